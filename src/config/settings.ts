import type { ImageInfo } from '../book/book.js';
import type { AssetId, Inline } from '../book/nodes.js';
import type { Source } from '../diagnostics/diagnostic.js';
import type { Store } from './stores.js';
import type { CoverDesign } from './theme/cover-designs.js';
import type { FamilyName } from './theme/families.js';
import type { DrawingName } from './theme/ornaments.js';
import type { Colors, FaceUse, Styles } from './theme/style.js';

/** Every setting that formats use, with the theme and all defaults applied. Lengths are in points. */
export interface Settings {
  design: Design;
  print: PrintSettings;
  ebook: EbookSettings;
  /** What only the printed cover shows. */
  cover?: CoverSettings;
  /** Present when the files are made for one store. */
  store?: Store;
  /** The lines of a submission's contact block. */
  contact?: string[];
}

export interface Size {
  width: number;
  height: number;
}

/** The author's own font files. A missing style falls back to `regular`. */
export interface FontFamily {
  regular: AssetId;
  italic?: AssetId;
  bold?: AssetId;
  boldItalic?: AssetId;
}

export type RunningHead = 'author' | 'title' | 'chapter' | 'none';

export interface PageDesign {
  trim: Size;
  /** Around the text block. Running heads and folios stand in the top and bottom margins. */
  margins: { top: number; bottom: number; inner: number; outer: number };
  fontSize: number;
  /** From baseline to baseline. */
  leading: number;
}

/** A theme's page at 6x9 in, from which its page at any other trim or type size follows. */
export interface Proportions extends Omit<PageDesign, 'trim'> {
  /** The longest line that still reads well, in ems. A wider page gets wider margins. */
  measure: number;
  /** The size of the type is a promise, as in large print, and never shrinks. */
  keepSize: boolean;
}

/** A theme with the author's settings over it, as plain data. It does not say which theme it was. */
export interface Design extends PageDesign {
  proportions: Proportions;
  styles: { paged: Styles; reflow: Styles };
  colors: Colors;
  faces: Record<FaceUse, FamilyName>;
  /** Whether EPUB and HTML carry those of `faces` that they use. */
  embedFonts?: boolean;
  coverDesign: CoverDesign;
  /** The size of an ebook's text, as a multiple of the size that the reader chose. */
  ebookScale: number;
  /** The HTML page: the size of its text in rems, and the length of its lines in ems. */
  web: { phoneSize: number; desktopSize: number; measure: number };
  /** The author's own, which take the place of `faces`. */
  fonts: { body?: FontFamily; heading?: FontFamily; code?: FontFamily; fallback: AssetId[] };
  paragraphs: 'indented' | 'spaced';
  justify: boolean;
  hyphenate: boolean;
  /** Words with a hyphen wherever they may be divided. One without any never is. */
  hyphenation?: string[];
  opener: {
    /** How a chapter's text begins. */
    firstWords: 'plain' | 'small-caps' | 'drop-cap';
  };
  runningHeads: { left: RunningHead; right: RunningHead };
  /** The author's own words, with fields in braces, in place of `runningHeads`. */
  runningHeadTexts?: { left?: string; right?: string };
  /** With `any`, a chapter does not wait for a right-hand page. */
  chapterStart?: 'right' | 'any';
  /** The ornament of a scene break, as text. */
  sceneBreak: string;
  /** What is drawn in place of that text, where drawings can be shown. */
  sceneBreakDrawing?: DrawingName;
  /** A scene break is an empty line, and shows its ornament only at the edge of a page. */
  sceneBreakBlank?: boolean;
  notes: 'footnotes' | 'endnotes';
  /** The deepest heading level on the contents page: 1 lists sections only, and 0 leaves the page out. */
  contentsDepth: number;
  /** Whether pages have the contents. `auto` leaves them out where they would list only numbers. */
  printedContents: 'auto' | 'always' | 'never';
}

export type Paper = 'white' | 'cream' | 'groundwood';

export interface PrintSettings {
  bleed: boolean;
  color: boolean;
  paper: Paper;
  /** Without it, a paperback. */
  binding?: 'paperback' | 'hardcover';
  /** The spine's width from the printer's template, in place of the one that is worked out. */
  spine?: number;
  standard?: 'pdf/x-1a';
  /** The printer's ICC profile, for `standard`. */
  profile?: AssetId;
}

/** Each text is a list of paragraphs. */
export interface CoverSettings {
  /** A designer's back, spine and front, and where it was named. */
  wrap?: { image: ImageInfo; at?: Source };
  blurb?: Inline[][];
  /** The book's description with its emphasis, which stands in for a blurb. */
  description?: Inline[][];
  praise?: { quote: Inline[][]; by?: Inline[] }[];
  authorPhoto?: ImageInfo;
  authorBio?: Inline[][];
}

export interface EbookSettings {
  /** The author's extra style sheets, as text, for EPUB and HTML. */
  css: string;
  /** Whether the EPUB carries the page numbers of `print`. */
  pageList: boolean;
}
