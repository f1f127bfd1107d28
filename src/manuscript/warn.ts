import { type DiagnosticCode, diagnostic, type Report } from '../diagnostics/diagnostic.js';
import type { Document } from './draft.js';

/** Reports at a line of one document's text, counted from 0. */
export type Warn = (code: DiagnosticCode, message: string, line: number, hint?: string) => void;

export function warnIn(document: Document, report: Report): Warn {
  return (code, message, line, hint) => report(diagnostic(code, message, document.origin(line), hint));
}

const LONGEST_QUOTATION = 80;

/** The author's own words, for a message. */
export function quoted(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const characters = [...line.slice(0, LONGEST_QUOTATION * 2 + 1)];
  return `"${characters.length > LONGEST_QUOTATION ? `${characters.slice(0, LONGEST_QUOTATION).join('')}…` : line}"`;
}
