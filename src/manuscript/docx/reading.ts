import type { DiagnosticCode } from '../../diagnostics/diagnostic.js';
import type { Link, Picture, Problem } from './model.js';
import type { ListCounter } from './numbering.js';
import type { Part, WordPackage } from './package.js';
import type { Styles } from './styles.js';

/** A field that has begun and not ended. Its instruction comes first, and then the text that Word last showed. */
export interface Field {
  instruction: string;
  /** Absent while the instruction is being read. */
  result?: { link?: Link; dropped?: boolean };
}

/** What editors leave in a file, and what else is not the book's text, counted for the messages. */
export interface Tally {
  changes: number;
  comments: number;
  hidden: number;
  /** The paragraph of the first of those. */
  firstLine?: number;
  contents: boolean;
}

/** What is known and gathered while a document's XML is walked, in reading order. */
export interface Reading {
  file: WordPackage;
  styles: Styles;
  lists: ListCounter;
  /** Those of the part that is being read. */
  relationships: Part['relationships'];
  /** The width of the text on the author's page, in points. */
  measure: number;
  /** The number of the current paragraph. */
  line: number;
  /** How many tables and text boxes lie around it. */
  depth: number;
  boxes: number;
  /** How many of Word's own contents and lists of figures have begun. */
  contentsFields: number;
  fields: Field[];
  /** The labels of the notes that have been referred to. */
  noteLabels: Set<string>;
  /** The bookmarks that something links to. */
  linked: Set<string>;
  /** By the `src` that their `img` elements have. */
  pictures: Map<string, Picture>;
  tally: Tally;
  /** The latest text was hidden, so that more of it is the same passage. */
  hiding: boolean;
  problems: Problem[];
}

export function warn(reading: Reading, code: DiagnosticCode, message: string, hint?: string): void {
  reading.problems.push({ code, message, line: Math.max(0, reading.line), hint });
}

export function count({ tally, line }: Reading, what: 'changes' | 'comments' | 'hidden'): void {
  tally[what]++;
  tally.firstLine ??= Math.max(0, line);
}
