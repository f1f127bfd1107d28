import { join } from 'node:path';
import type { BuildResult, BuiltFormat, FormatResult } from '../../build/result.js';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import type { FormatError } from '../../diagnostics/failure.js';
import { annotations } from '../annotations.js';
import { diagnosticLines, hintLine } from '../diagnostics.js';
import { bookLabel, counted, duration, fileSize, harmless, styled } from '../text.js';
import { MARKS } from './progress.js';

/** A book's diagnostics, and each reason for a format's failure once. */
export function problemLines({ manuscript, edition, formats, diagnostics, error }: BuildResult): string[] {
  const reasons = new Map<string, { error: FormatError; names: string[] }>();
  for (const [name, result] of Object.entries(formats)) {
    if (result.status === 'built' || result.error.code === 'cancelled') continue;
    // The diagnostics have said it better.
    if (result.error.code === 'input' && hasErrors(diagnostics)) continue;
    const reason = reasons.get(result.error.message) ?? { error: result.error, names: [] };
    reason.names.push(name);
    reasons.set(result.error.message, reason);
  }
  if (error && !reasons.has(error.message)) reasons.set(error.message, { error, names: ['result map'] });

  const failures = [...reasons.values()].flatMap(({ error: { code, message, hint }, names }) => {
    const saying = `${names.join(', ')}: ${message}`;
    const place = styled('bold', harmless(bookLabel({ manuscript, edition })));
    return [
      `${place}: ${styled('red', 'error')}: ${harmless(saying)} ${styled('dim', `[${code}]`)}`,
      ...(hint ? [hintLine(hint)] : []),
      ...annotations({ severity: 'error', code, message: saying, hint, file: manuscript }),
    ];
  });
  return [...diagnostics.flatMap(diagnosticLines), ...failures];
}

/** One format's result, for a log that is read from top to bottom. */
export function plainLine(format: string, result: FormatResult, out: string): string {
  if (result.status !== 'built') return `${format}: ${result.status} (${result.error.code})`;
  const [path, ...facts] = factsOf(result, out);
  return `${format}: built ${path} (${facts.filter(Boolean).join(', ')})`;
}

export function tableLines({ formats }: BuildResult, out: string): string[] {
  const rows = Object.entries(formats).map(([format, result]) => ({
    mark: MARKS[result.status](),
    cells: [format, ...(result.status === 'built' ? factsOf(result, out) : [result.error.code])],
  }));
  const widthOf = (column: number) => Math.max(...rows.map(({ cells }) => cells[column]?.length ?? 0));
  return rows.map(({ mark, cells }) => {
    const padded = cells.map((cell, at) => (at < 2 ? cell.padEnd(widthOf(at)) : cell.padStart(widthOf(at))));
    return `${mark} ${padded.filter(Boolean).join('  ')}`.trimEnd();
  });
}

function factsOf({ path, bytes, pages, cached, durationMs }: BuiltFormat, out: string): string[] {
  return [
    harmless(join(out, path)),
    fileSize(bytes),
    pages === undefined ? '' : counted(pages, 'page'),
    cached ? 'cached' : duration(durationMs),
  ];
}

export function closingLine({ formats, durationMs, diagnostics }: BuildResult): string {
  const results = Object.values(formats);
  const built = results.filter(({ status }) => status === 'built').length;
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').length;
  const share = built === results.length ? '' : `${built} of `;
  const caveat = warnings > 0 ? `, with ${counted(warnings, 'warning')}` : '';
  if (built === 0) return 'Nothing was built.';
  return `Built ${share}${counted(results.length, 'format')} in ${duration(durationMs)}${caveat}.`;
}
