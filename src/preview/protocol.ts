// What the server and its page say to each other. The browser's code reads this too, so it names nothing of Node's.
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Place } from './place.js';

/** The formats that are shown as typeset pages. */
export type PagedFormat = 'pdf' | 'print';

/** Pushed to every open page. The last of each type is all that a page which opens later needs. */
export type Notice = BookNotice | WorkNotice | DownloadsNotice | DesignNotice;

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
  /** The id of the first chapter of the body. */
  firstChapter?: string;
  /** The id of each note, by the id of the mark that its link leads back to. */
  notes: Record<string, string>;
  /** The files that its text comes from, as diagnostics name them. */
  files: string[];
  /** What each control stands at, by its key. */
  design: Record<string, string>;
  /** Differs whenever the themes' thumbnails may. */
  thumbnails: string;
}

export interface DesignNotice {
  type: 'design';
  /** Differs whenever Save would write something else. Only a page that has heard it can save. */
  revision: string;
  /** The name of the settings file, which may not exist yet. */
  file: string;
  editions: string[];
  /** The one that is shown. */
  edition?: string;
  /** Choices go among that edition's settings, and not the book's. */
  changesEdition: boolean;
  controls: Control[];
  /** The keys of the controls that the file would state. */
  stated: string[];
  /** How many choices wait for Save. */
  unsaved: number;
  /** Why nothing can be chosen. */
  obstacle?: string;
  /** What last happened to the file. */
  remark?: string;
}

export interface Control {
  key: string;
  label: string;
  /** The heading of the controls that start with this one. */
  group?: string;
  shape: 'thumbnails' | 'list' | 'buttons' | 'ornaments';
  options: Option[];
}

export interface Option {
  value: string;
  label: string;
  description?: string;
  drawing?: { path: string; width: number; height: number };
}

/** The paperback's length, and what KDP charges for a copy if it prints such a book. */
export interface Printing {
  pages: number;
  cost?: { amount: number; currency: string };
}

export interface SearchResults {
  count: number;
  /** The first of them. */
  matches: { chapter: string; before: string; words: string; after: string; place: Place }[];
}

/** What `codexis check` says. */
export interface Checked {
  passed: boolean;
  stores: string[];
  /** `page` counts from 1 in the paperback's file. */
  diagnostics: (Diagnostic & { page?: number })[];
  checked: string[];
  notChecked: string[];
}

/** The printed cover. Lengths are in points, from the top left corner of the whole sheet. */
export interface Wrap {
  svg: string;
  width: number;
  height: number;
  /** Where it is cut, or turned over the boards. */
  trim: Area;
  /** How far across each lies. */
  folds: number[];
  /** Where text is safe from the cuts and the folds. */
  safe: Area[];
  spine: number;
  pages: number;
  diagnostics: Diagnostic[];
}

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface WorkNotice {
  type: 'work';
  /** How far the typesetter has come, from 0 to 1. Absent when it is idle. */
  fraction?: number;
}

export interface DownloadsNotice {
  type: 'downloads';
  /** By format, with every one that can be asked for, and under `all` an archive of the edition's files. */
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
  /** It names each glyph's outline by its place in `outlines`, so that each is sent once. */
  svg: string;
  outlines: string[];
  /** The SVG holds only outlines. */
  text: string;
  /** Where the words that are searched for stand. */
  found: Area[];
}

export interface Ebook {
  /** In reading order. One that Codexis generates has its name for a `section`. */
  documents: ({ name: string } & Pick<Place, 'section' | 'order'>)[];
  contents: ContentsLine[];
  diagnostics: Diagnostic[];
}
