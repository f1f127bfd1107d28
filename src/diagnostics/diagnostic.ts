import { CODES } from './codes.js';

/** An error stops the book. A warning stops it only under `--strict`. Info never does. */
export type Severity = 'error' | 'warning' | 'info';

export type DiagnosticCode = keyof typeof CODES;

/** A place in the author's files. `file` is relative to the working folder and has forward slashes. */
export interface Source {
  file: string;
  line: number;
}

export interface Diagnostic {
  severity: Severity;
  code: DiagnosticCode;
  message: string;
  hint?: string;
  file?: string;
  line?: number;
  /** The text of that line. */
  source?: string;
  /** The other places where the same thing was found. */
  repeats?: Source[];
}

export type Report = (diagnostic: Diagnostic) => void;

export function diagnostic(
  code: DiagnosticCode,
  message: string,
  at?: Partial<Source>,
  hint?: string,
): Diagnostic {
  return {
    severity: CODES[code],
    code,
    message,
    ...(hint !== undefined && { hint }),
    ...(at?.file !== undefined && { file: at.file }),
    ...(at?.line !== undefined && { line: at.line }),
  };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}
