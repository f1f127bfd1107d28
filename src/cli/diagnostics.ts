import type { Diagnostic, Severity } from '../diagnostics/diagnostic.js';
import { annotations } from './annotations.js';
import { harmless, type Style, styled } from './text.js';

const COLOURS: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'cyan' };
const REPEATS_SHOWN = 5;

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const line of diagnostics.flatMap(diagnosticLines)) process.stderr.write(`${line}\n`);
}

/** `file:line: severity: message [code]`, then the source line, the hint and the other places. */
export function diagnosticLines(found: Diagnostic): string[] {
  const { severity, code, message, hint, file, line, source, repeats = [] } = found;
  const place = file === undefined ? '' : `${styled('bold', harmless(placeOf({ file, line })))}: `;
  const lines = [
    `${place}${styled(COLOURS[severity], severity)}: ${harmless(message)} ${styled('dim', `[${code}]`)}`,
  ];
  if (source) lines.push(`${styled('dim', `  ${line} |`)} ${harmless(source)}`);
  if (hint) lines.push(hintLine(hint));
  if (repeats.length > 0) {
    const more = repeats.length - REPEATS_SHOWN;
    const places = repeats.slice(0, REPEATS_SHOWN).map(placeOf).join(', ');
    lines.push(`  ${styled('dim', 'also at')} ${harmless(places)}${more > 0 ? ` and ${more} more` : ''}`);
  }
  return [...lines, ...annotations(found)];
}

export function hintLine(hint: string): string {
  return `  ${styled('dim', 'hint:')} ${harmless(hint)}`;
}

function placeOf({ file, line }: { file: string; line?: number }): string {
  return line === undefined ? file : `${file}:${line}`;
}
