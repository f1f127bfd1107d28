import { type Diagnostic, type DiagnosticCode, diagnostic, type Source } from '../diagnostics/diagnostic.js';
import type { Rule } from './rules.js';

/** A diagnostic that may rest on one store's rule. */
export interface Finding extends Diagnostic {
  rule?: Rule;
  /** The page of the printed book's file that it is about, counted from 1. */
  page?: number;
}

export function finding(
  { store, asOf, source, secondHand }: Rule,
  code: DiagnosticCode,
  message: string,
  at?: Partial<Source>,
  hint?: string,
): Finding {
  return {
    ...diagnostic(code, message, at, hint),
    rule: { store, asOf, source, ...(secondHand && { secondHand }) },
  };
}

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 100_000) / 10} MB`;
}
