// What the server and its page say to each other. The browser's code reads this too, so it names nothing of Node's.
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Place } from './place.js';

/** The formats that are shown as typeset pages. */
export type PagedFormat = 'pdf' | 'print';

/** Pushed to every open page. The last of each type is all that a page which opens later needs. */
export type Notice = BookNotice | WorkNotice | DownloadsNotice;

export interface BookNotice {
  type: 'book';
  /** The last that had no error. */
  book?: BookFacts;
  /** Of the manuscript as it now stands. */
  diagnostics: Diagnostic[];
  /** Why it cannot be shown, when no diagnostic says so. */
  failure?: FormatError;
}

export interface BookFacts {
  /** Differs whenever the book may. */
  revision: string;
  title: string;
  authors: string[];
  direction: 'ltr' | 'rtl';
}

export interface WorkNotice {
  type: 'work';
  /** How far the typesetter has come, from 0 to 1. Absent when it is idle. */
  fraction?: number;
}

export interface DownloadsNotice {
  type: 'downloads';
  /** By format, with every one that can be asked for. */
  downloads: Record<string, Download>;
}

export type Download =
  | { state: 'idle' }
  | { state: 'building'; fraction: number; stage: string }
  | { state: 'built'; file: string; bytes: number; pages?: number; diagnostics: Diagnostic[] }
  | { state: 'failed'; error: FormatError };

/** Where to open the book. `page` counts from 0, and is brought within the book. */
export type Goal = { place: Place } | { id: string } | { page: number };

export interface ContentsLine {
  id: string;
  title: string;
  depth: number;
  /** Counted from 0: the page that it starts on or, in an ebook, the document that it lies in. */
  position: number;
  folio?: string;
}

export interface Spread {
  /** The verso and then the recto. The first and last spreads may have only one. */
  pages: DrawnPage[];
  /** The page that the goal led to, and its place. */
  focus: number;
  place: Place;
  pageCount: number;
  /** In points. */
  trim: { width: number; height: number };
  /** It is printed without colour. */
  grey: boolean;
  contents: ContentsLine[];
  /** What the typesetter found. */
  diagnostics: Diagnostic[];
}

export interface DrawnPage {
  index: number;
  folio: string;
  svg: string;
  /** The SVG holds only outlines. */
  text: string;
}

export interface Ebook {
  /** In reading order. One that Codexis generates has its name for a `section`. */
  documents: ({ name: string } & Pick<Place, 'section' | 'order'>)[];
  contents: ContentsLine[];
  diagnostics: Diagnostic[];
}
