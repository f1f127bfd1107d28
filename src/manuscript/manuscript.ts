import type { Book } from '../book/book.js';
import type { AssetId } from '../book/nodes.js';
import type { Outlet } from '../config/outlets.js';
import type { Settings } from '../config/settings.js';
import type { Store } from '../config/stores.js';
import type { Diagnostic, Source } from '../diagnostics/diagnostic.js';

/** What flags may say about reading. They win over `codexis.yaml` and front matter. */
export interface ReadOptions {
  /** What relative paths, and the file names in diagnostics, start from. The working folder by default. */
  cwd?: string;
  /** Nothing outside this folder is read on a manuscript's say-so. */
  root?: string;
  encoding?: string;
  allowRemote?: boolean;
  trim?: string;
  theme?: string;
  /** One of the book's `editions`. */
  edition?: string;
  /** The format whose text is wanted, where the text differs between formats. `pdf` by default. */
  format?: string;
  /** A missing image or include is a placeholder and a warning. */
  draft?: boolean;
  /** Run in order. A string is the path of an ES module. Nothing in a book's own files can add one. */
  filters?: readonly (string | Filter)[];
  /** Text to read in place of the book's `codexis.yaml`, which need not exist. The path is absolute. @internal */
  unsaved?: { path: string; text: string };
  signal?: AbortSignal;
}

/** Changes a book as it is read. It has either function or both, and either may be async. */
export interface Filter {
  /** Gives a file's Markdown, before it is parsed. */
  source?(text: string, context: { file: string }): string | Promise<string>;
  /** Gives the Book that the formats are made from. `at` may be a node's. */
  book?(book: Book, context: { warn(message: string, at?: Source): void }): Book | Promise<Book>;
}

/** One of a book's editions, with what it takes over from the book. */
export interface EditionSummary {
  name: string;
  /** As it lists them. Without any, it is built in the default formats. */
  formats?: string[];
  store?: Store;
  isbn?: string;
}

/** Something on disk that reading looked at, and what it found. Reading again is needless while all are the same. */
export interface Input {
  /** Absolute. */
  path: string;
  kind: 'file' | 'folder' | 'absent';
  /** Of a file's bytes or a folder's listing, together with where its path really led. */
  digest: string;
  /** It was read only to find that it is no part of the book, so an output may replace it. */
  unused?: boolean;
}

/**
 * Where an asset's bytes are on this machine. Downloads and `data:` images have no file. A Word file's picture is a `part`
 * of that file, whose own hash is `archive`.
 */
export type AssetSource = { path: string; part?: ZipPart & { archive: string } } | { base64: string };

/** Where one file lies in a zip archive. */
export interface ZipPart {
  name: string;
  start: number;
  packedLength: number;
  length: number;
  isDeflated: boolean;
}

/** All that formats are made from. */
export interface PreparedBook {
  book: Book;
  settings: Settings;
  /** The images of the book and the fonts of the settings. */
  assets: Record<AssetId, AssetSource>;
}

/**
 * Work for the time in which a reading only waits for its citations, which `signal` ends. The book is unfinished, and
 * must not be changed. The reading waits for the work to stop, and ignores its failure.
 */
export type Meanwhile = (soFar: PreparedBook, signal: AbortSignal) => Promise<void>;

export interface Manuscript {
  /** Absent when `diagnostics` has an error. */
  prepared?: PreparedBook;
  /** Those that get this very text. All of them, if it is absent. */
  outlets?: readonly Outlet[];
  /** The lines that hold text which is left out, and which no diagnostic may therefore quote. */
  leftOutLines?: Source[];
  diagnostics: Diagnostic[];
  inputs: Input[];
  /** True when something was downloaded, or a filter or another program had a part, so that `inputs` does not tell the whole story. */
  volatile: boolean;
}
