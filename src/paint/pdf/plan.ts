import type { Book } from '../../book/book.js';
import type { AssetId } from '../../book/nodes.js';
import type { Face, FaceId } from '../../fonts/face.js';
import type { OutlineEntry, Page } from '../../typeset/layout.js';
import type { Sheet } from '../sheet.js';

/** All that goes into one PDF. */
export interface PdfPlan {
  book: Pick<Book, 'metadata' | 'images'>;
  sheets: Sheet[];
  fonts: { face(id: FaceId): Face };
  profile: OutputProfile;
  /** With this, the file is for reading, and has tags and links. Without it, it is for a press. */
  navigation?: { outline: OutlineEntry[]; labels: PageLabel[] };
}

/** How colours and images are reproduced. */
export interface OutputProfile {
  grey: boolean;
  /** The pixels to the inch that images keep. */
  dpi: number;
  /** A PNG of up to so many pixels keeps them all, if fewer would take no fewer bytes. */
  leanPngPixels?: number;
  /** Of JPEG. */
  quality: number;
  /** With this, the file is PDF/X-1a, and its colour is CMYK. */
  pdfx?: PdfxSettings;
}

export interface PdfxSettings {
  /** The printer's ICC profile. */
  profile?: AssetId;
  /** The most that the four inks may add up to, as a percentage. */
  mostInk: number;
}

/** A page's folio, or the name of a page that has none. */
export type PageLabel = Pick<Page, 'number' | 'numbering'> | string;
