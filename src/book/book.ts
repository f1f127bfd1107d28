import type { Source } from '../diagnostics/diagnostic.js';
import type { AssetId, Attributes, Block, Direction, Id, Image, Inline } from './nodes.js';

/** A manuscript, read and resolved: plain data that survives JSON. Every format is made from it alone. */
export interface Book {
  metadata: Metadata;
  /** In reading order, at least one. The title page and the contents are not sections; formats make them. */
  sections: Section[];
  images: Record<AssetId, ImageInfo>;
  /** Which pages the formats make, in order, and where. Without it they are those of `usualGeneratedPages`. */
  generatedPages?: GeneratedPage[];
  /** The roles that may be guessed from how text was typed. Without it, all may. */
  guesses?: Guess[];
  /** The publisher's mark, for the generated title page. */
  logo?: Image;
}

export type Guess = 'subheads' | 'datelines' | 'poems' | 'plays';

/** A page that is made from the metadata or the headings. One that would have nothing to say is left out. */
export interface GeneratedPage {
  kind: 'half-title' | 'title-page' | 'copyright' | 'contents';
  /** The section that it stands before. Without one, it ends the book. */
  before?: Id;
  /** The author's own heading for the contents. */
  title?: string;
}

export interface Metadata {
  title: string;
  subtitle?: string;
  authors: string[];
  /** A well-formed BCP 47 tag. */
  lang: string;
  direction: Direction;
  /** As the author wrote it, for printing. */
  date?: string;
  /** The same as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, where it is unambiguous. */
  published?: string;
  /** `YYYY-MM-DDThh:mm:ssZ`, for formats that demand a time. Never the clock's, so that builds repeat. */
  modified: string;
  publisher?: string;
  rights?: string;
  /** Plain text; a blank line parts paragraphs. */
  description?: string;
  subjects: string[];
  /** The author's, the ISBN as a URN, or a UUID URN that does not change when the text does. */
  identifier: string;
  isbn?: string;
  series?: { name: string; number?: number };
  /** The notice that the pages of a review copy carry. */
  reviewCopy?: string;
  /** A key of `Book.images`. */
  cover?: AssetId;
}

/** One whole book in a box set. */
export interface Volume {
  title: string;
  subtitle?: string;
  /** Such as `Book One`. */
  label?: string;
  /** None where they are the set's. */
  authors: string[];
}

export type Matter = 'front' | 'body' | 'back';

export type SectionRole =
  | 'chapter'
  | 'part'
  | 'copyright'
  | 'dedication'
  | 'epigraph'
  | 'foreword'
  | 'preface'
  | 'introduction'
  | 'prologue'
  | 'epilogue'
  | 'afterword'
  | 'appendix'
  | 'glossary'
  | 'bibliography'
  | 'acknowledgements'
  | 'about-the-author'
  | 'colophon'
  | 'index'
  /** Text before the first heading. */
  | 'preamble';

/** A page around the text that is displayed rather than read. The author's own title page replaces the generated one. */
export type MatterPage = 'half-title' | 'title-page' | 'frontispiece' | 'praise' | 'also-by';

/** What kind of text a section holds. */
export type SectionForm =
  | 'prose'
  | 'poetry'
  | 'drama'
  /** Paragraphs to be looked up, as in a bibliography. */
  | 'entries'
  /** A few words with a page to themselves, such as a dedication. */
  | 'inscription';

/** What starts a page in print and a file in an EPUB: a chapter, a part's own page, or front or back matter. */
export interface Section extends Attributes {
  at: Source;
  id: Id;
  matter: Matter;
  role: SectionRole;
  /** It says more than `role`, which is `chapter` for all of these. */
  page?: MatterPage;
  /** This part is a volume's title page. The deeper sections after it are that book, with its front and back matter. */
  volume?: Volume;
  /** The reader gives every section one. */
  form?: SectionForm;
  /** It belongs to a chapter, as the nested files of an mdBook do. */
  minor?: boolean;
  /** It does not wait for a right-hand page: a minor section, or a poem after another in a collection. */
  runsOn?: boolean;
  /** 0 at the top of the contents. A deeper section belongs to the nearest shallower one before it. */
  depth: number;
  /** The whole heading, for the contents and running heads. Empty when there is none. */
  title: Inline[];
  /** Such as `3` or `A`, when headings are numbered. It is not part of `title`. */
  number?: string;
  /**
   * The heading as an opener sets it, on two levels. `Chapter 1: Ebb` has the label `Chapter 1`, the separator
   * `: ` and the title `Ebb`, which may be empty. A numbered section has a generated label and no separator.
   */
  opener?: {
    label: string;
    separator: string;
    title: Inline[];
    /** The label's number in figures or roman numerals, where a design rewrote the label. For the contents. */
    numeral?: string;
    /** The label as the text and the book's own settings have it, where a theme writes it otherwise. */
    unthemedLabel?: string;
  };
  /** A picture above the heading. */
  openerImage?: Image;
  /** A picture behind the section's first page. */
  background?: Image;
  /** What running heads say in place of the title. */
  runningHead?: string;
  /** False for a dedication and the like, whose heading is not printed. */
  showTitle: boolean;
  /** False keeps it out of the contents. */
  listed: boolean;
  blocks: Block[];
  /** In the order of their first references. Each is referred to, and none holds a note reference. */
  notes: Note[];
}

export interface Note {
  at: Source;
  id: Id;
  label: string;
  /** The id of its first reference. */
  reference: Id;
  blocks: Block[];
}

export interface ImageInfo {
  asset: AssetId;
  /** As the manuscript names it, for messages. */
  name: string;
  format: 'png' | 'jpeg' | 'gif' | 'webp' | 'avif' | 'tiff' | 'svg';
  /** Pixels when upright; for SVG, CSS pixels. */
  width: number;
  height: number;
  /** Its pixels to an inch of paper, where the text gives it no size. When absent, 96, as on a screen. */
  dpi?: number;
}

/** Where a printed page starts in the Book. */
export interface PageStart {
  folio: string;
  /** An index into `Book.sections`. */
  section: number;
  /** An index into `inlineRuns` of the section's blocks, and an offset in that run's `plainText`. Absent on its first page. */
  place?: { run: number; offset: number };
}
