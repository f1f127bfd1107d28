import type { Book, ImageInfo, Matter, Volume } from '../book/book.js';
import type { Memo } from '../book/resources.js';
import type { Stated } from '../config/schema.js';
import type { Report, Source } from '../diagnostics/diagnostic.js';
import type { Bibliography } from './citations/bibliography.js';
import type { Dialect, DialectOptions } from './dialects/rules.js';
import type { WordDocument } from './docx/read.js';
import type { ImageFinder } from './project/images.js';
import type { Project } from './project/project.js';
import type { Target } from './selection/names.js';

/** Whether a tool makes a web page of each file, where the others join the files into one text. */
export function isSiteTool(dialect: Dialect): boolean {
  return dialect === 'mdbook' || dialect === 'gitbook' || dialect === 'myst' || dialect === 'mkdocs';
}

export function usesKnitr(dialect: Dialect): boolean {
  return dialect === 'quarto' || dialect === 'bookdown';
}

export type LineBreaks = NonNullable<Stated['line-breaks']>;

/** A book's files, found and decoded but not yet parsed. */
export interface Draft {
  /** In reading order. */
  entries: (Document | PartTitle)[];
  /** Where the order came from: one file, a list or folder of files, or a `SUMMARY.md`. */
  layout: 'single' | 'files' | 'summary';
  /** Nothing lists the files, so they are in the order of their names. */
  unlisted?: boolean;
  dialect: Dialect;
  /** The title from the metadata, if it gives one. */
  title?: string;
  /** The metadata names an author. */
  signed: boolean;
  /** Every end of a line in a paragraph is a break, as in Obsidian. */
  keepsLineEnds: boolean;
  /** The files are notes of Obsidian's. */
  inVault?: boolean;
  lineBreaks?: LineBreaks;
  lang: string;
  numberSections: boolean;
  smartPunctuation: boolean;
  /** Present when the settings name works to cite. */
  bibliography?: Bibliography;
  /** Which uses of the glossary's terms link to it, where the settings say. */
  linkTerms?: 'first' | 'marked';
  /** Which lists of captions the book has. */
  lists?: { figures?: boolean; tables?: boolean };
  /** Which text is wanted, where it has conditions. That of the PDF by default. */
  target?: Target;
  /** The same for the files whose metadata adds to it, by their paths. */
  fileTargets?: ReadonlyMap<string, Target>;
  /** It will be cut down to so many chapters. */
  sample?: number;
  /** Where the headings are that a sample has for itself. Those after the story are no chapters. */
  sampleHeadings?: readonly Source[];
  macros?: Macros[];
  /** Finds an image as `from` names it. When there is none to show, it has reported why. */
  image(reference: string, from: Document, at: Source, embed: boolean): Promise<ImageInfo | undefined>;
  diagram: ImageFinder['draw'];
  placeholder: ImageFinder['placeholder'];
  memo?: Memo;
  /** See `Meanwhile`. */
  meanwhile?(made: Pick<Book, 'sections' | 'images'>, signal: AbortSignal): Promise<void>;
  report: Report;
}

/** TeX whose definitions hold for every formula. */
export interface Macros {
  tex: string;
  /** Present when it is a file of nothing but macros, in which a fault is reported. */
  file?: string;
  /** Present when it holds in one volume only. */
  volume?: DraftVolume;
}

/** A book as it would be read alone. */
export type OwnBook = Pick<Project, 'entries' | 'stated' | 'dialect' | 'source' | 'vault'>;

/** A book that is one volume of a box set. */
export interface DraftVolume extends Pick<Volume, 'subtitle' | 'authors'>, Pick<Draft, 'layout'> {
  /** What its own settings, the set's list and its file or folder call it. */
  names: { own?: string; listed: string; file: string };
  series?: string;
  rights?: string;
  /** Its own, which its conditions may name. */
  editions: string[];
  own: OwnBook;
  /** Absolute. */
  folder: string;
}

export interface Document {
  kind: 'document';
  /** The volume that it belongs to. */
  volume?: DraftVolume;
  /** Absolute. */
  path: string;
  /** With `\n` line ends and includes expanded. Front matter is blanked out. */
  text: string;
  /** A Word file comes parsed. Its `text` is then only its words, and its lines are its paragraphs. */
  word?: WordDocument;
  /** Where a line of `text`, counted from 0, was written. */
  origin(line: number): Source;
  /** Its title in `SUMMARY.md` or its own front matter, as inline Markdown, for a file that has no heading. */
  title?: string;
  /** Its nesting in `SUMMARY.md`, not counting parts; else 0. */
  depth: number;
  /** Where `SUMMARY.md` puts it before or after the numbered chapters. */
  matter?: Matter;
  /** What the list of chapters says that it is. */
  role?: 'part' | 'appendix';
  /** The list of chapters says that it has no number. */
  unnumbered?: boolean;
  /** The list of chapters has it for these formats only, named as in the attribute `only`. */
  only?: string;
  /** A site's menu has it beside its parts, and not in the one before it. */
  outsideParts?: boolean;
  options?: DialectOptions;
  /** From its own front matter, where that is not the book's. */
  lang?: string;
  /** From its own front matter. */
  lineBreaks?: LineBreaks;
}

/** A part, or a chapter without a file, that only `SUMMARY.md` or `codexis.yaml` names. */
export interface PartTitle {
  kind: 'part';
  /** The volume that it belongs to. */
  volume?: DraftVolume;
  /** It stands for the book at this absolute path, which `opens` describes once it has been read. */
  book?: string;
  opens?: DraftVolume;
  /** Inline Markdown. */
  title: string;
  /** A list item of `SUMMARY.md`, which holds only what is nested under it. A part holds all up to the next. */
  item?: true;
  outsideParts?: boolean;
  at: Source;
  depth: number;
}
