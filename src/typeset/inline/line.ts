import type { ImageInfo } from '../../book/book.js';
import type { Alignment, AssetId, Direction, Id } from '../../book/nodes.js';
import type { FaceUse } from '../../config/theme/style.js';
import type { Report } from '../../diagnostics/diagnostic.js';
import type { Fonts } from '../../fonts/fonts.js';
import type { HouseStyle } from '../house-style.js';
import type { Color, Item, TagId } from '../items.js';
import type { Tag } from '../tags.js';
import type { Hyphenation } from './hyphenation.js';
import type { MathSetter } from './math-setter.js';

export interface TextStyle {
  family: FaceUse;
  size: number;
  lang: string;
  direction: Direction;
  bold?: boolean;
  italic?: boolean;
  /** `all` turns capitals into small capitals too. */
  smallCaps?: 'lower' | 'all';
  letters?: 'upper' | 'lower';
  underline?: boolean;
  /** Extra space between letters, in ems. */
  tracking?: number;
  /** Old-style in body text and lining in other families, unless it says otherwise. */
  numerals?: 'old-style' | 'lining' | 'tabular';
  color?: Color;
}

export interface ParagraphStyle extends TextStyle {
  /** The measure. */
  width: number;
  align: Alignment | 'justify';
  hyphenate: boolean;
  /** Of the first line. */
  indent?: number;
  /** Of every line that does not start the paragraph or follow a line break: the turnovers of verse. */
  hang?: number;
  /** Makes the lines about equally long, as headings and captions want. */
  balance?: boolean;
  /** Opens with a few words in small capitals, or with a drop capital, given the leading. */
  firstWords?: { kind: 'small-caps' } | { kind: 'drop-cap'; leading: number };
  /** The room that so many lines leave at one side for a picture, after the first `from`. */
  beside?: { from: number; lines: number; width: number; side: 'start' | 'end' };
  /** The room that the drop capital of an earlier paragraph still takes. */
  besideDropCap?: { lines: number; width: number };
  /** The tag of its text; links, formulas and the like get tags under it. Absent for decoration. */
  tag?: TagId;
}

/** One set line. Its items are placed from the left of the measure and from the baseline. */
export interface Line {
  items: Item[];
  /** How far it reaches above and below the baseline. For plain text they add up to about the font size. */
  ascent: number;
  descent: number;
  /** How far its ruby reaches above the baseline. That is no part of `ascent`, since it may lie between the lines. */
  rubyTop?: number;
  /** Where its text starts and ends, from the left of the measure. Punctuation may hang a fifth of an em beyond. */
  left: number;
  right: number;
  /** Its range of the paragraph's `plainText`, or of the code's lines joined by `\n`. Ranges follow without a gap. */
  from: number;
  to: number;
  /** It ends in a hyphen that the text does not have. */
  hyphenated?: boolean;
  /** The next line must be on the same page, as beside a drop capital. */
  keepWithNext?: boolean;
  /** On a paragraph's last line: the room that a drop capital takes below it. */
  dropCapBelow?: { lines: number; width: number };
  /** The notes that it refers to. */
  notes?: Id[];
}

/** What setting text needs. All of it is loaded beforehand, so that setting is synchronous. */
export interface InlineContext {
  fonts: Fonts;
  theme: Pick<HouseStyle, 'styles' | 'color'>;
  hyphenation: Hyphenation;
  images: Record<AssetId, ImageInfo>;
  /** Absent in a book without math. */
  math?: MathSetter;
  /** The tallest that an image may be. */
  maxHeight: number;
  /** Whether links are coloured and get link areas. */
  links: boolean;
  /** The tags of the section being set. */
  tags: Tag[];
  report: Report;
}
