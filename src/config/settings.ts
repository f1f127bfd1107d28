import type { AssetId } from '../book/nodes.js';

/** Every setting that formats use, with the theme and all defaults applied. Lengths are in points. */
export interface Settings {
  design: Design;
  print: PrintSettings;
  ebook: EbookSettings;
}

export type ThemeName = 'novel' | 'technical' | 'large-print';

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

export interface Design {
  theme: ThemeName;
  trim: Size;
  /** Around the text block. Running heads and folios stand in the top and bottom margins. */
  margins: { top: number; bottom: number; inner: number; outer: number };
  fontSize: number;
  /** From baseline to baseline. */
  leading: number;
  fonts: { body?: FontFamily; heading?: FontFamily; code?: FontFamily; fallback: AssetId[] };
  /** Which bundled family sets headings, where `fonts.heading` is absent. */
  headings: 'serif' | 'sans';
  paragraphs: 'indented' | 'spaced';
  justify: boolean;
  hyphenate: boolean;
  opener: {
    align: 'center' | 'start';
    /** The share of the text block's height that stays empty above a chapter's heading. */
    sink: number;
    /** How a chapter's text begins. */
    firstWords: 'plain' | 'small-caps' | 'drop-cap';
  };
  runningHeads: { left: RunningHead; right: RunningHead };
  /** The ornament of a scene break. */
  sceneBreak: string;
  notes: 'footnotes' | 'endnotes';
  /** The deepest heading level on the contents page: 1 lists sections only, and 0 leaves the page out. */
  contentsDepth: number;
}

export type Paper = 'white' | 'cream' | 'groundwood';

export interface PrintSettings {
  bleed: boolean;
  color: boolean;
  paper: Paper;
}

export interface EbookSettings {
  /** The author's extra style sheets, as text, for EPUB and HTML. */
  css: string;
  /** Whether the EPUB carries the page numbers of `print`. */
  pageList: boolean;
}
