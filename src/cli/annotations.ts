import { relative, resolve, sep } from 'node:path';
import type { Diagnostic } from '../diagnostics/diagnostic.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

type Finding = Pick<Diagnostic, 'severity' | 'message' | 'hint' | 'file' | 'line' | 'repeats'> & {
  code: string;
};

/** On GitHub Actions, the workflow commands that show a finding at each of its places. Elsewhere, none. */
export function annotations({ severity, code, message, hint, file, line, repeats = [] }: Finding): string[] {
  if (process.env.GITHUB_ACTIONS !== 'true') return [];
  const text = escaped(hint ? `${message}\n${hint}` : message, /[%\r\n]/g);
  return [{ file, line }, ...repeats].map((place) => {
    const properties = Object.entries({
      file: place.file && inRepository(place.file),
      line: place.line,
      title: code,
    })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
    return `::${COMMANDS[severity]} ${properties.join(',')}::${text}`;
  });
}

/** GitHub takes paths from the root of the checkout, wherever the step runs. */
function inRepository(file: string): string {
  return relative(process.env.GITHUB_WORKSPACE ?? '.', resolve(file)).replaceAll(sep, '/');
}

function escaped(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}
