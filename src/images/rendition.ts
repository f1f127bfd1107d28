import type { AssetId } from '../book/nodes.js';
import type { Resources } from '../book/resources.js';
import type { DrawnText } from './svg-text.js';

/** As large as the screens of tablets and e-readers, and well under Apple Books' 5.6 million pixels. */
export const SCREEN = { maxWidth: 1600, maxHeight: 2400 };

/** What a format needs of an image. Every rendition is upright and sRGB or grey, and is never enlarged. */
export interface RenditionRequest {
  /** The most pixels across, down, and in all. */
  maxWidth: number;
  maxHeight: number;
  maxPixels?: number;
  /** A PNG of up to so many pixels may keep them all, if making it smaller would save no bytes. */
  leanPngPixels?: number;
  /** The same for one that stays transparent, which takes three times as long to make smaller. */
  leanTransparentPixels?: number;
  /** It is not kept with an alpha channel, even one that hides nothing. */
  leanWithoutAlpha?: boolean;
  /** For an SVG: `keep` gives cleaned SVG where that is faithful; a number rasterises it that many pixels wide. */
  svg: 'keep' | number;
  /** Flattens transparency onto white. */
  opaque?: boolean;
  grey?: boolean;
  /** JPEG even for line art, as covers need. */
  jpeg?: boolean;
  /** JPEG quality. By default 80, which suits screens. */
  quality?: number;
}

export type RenditionRequests = Map<AssetId, RenditionRequest>;

export interface ImageResources extends Resources {
  /** The opaque renditions that the book's other jobs are likely to want of an image. */
  alsoWanted?(asset: AssetId): Promise<RenditionRequest[]>;
}

/** A PNG is never interlaced and has 8 bits a channel at most. A JPEG is baseline, and starts with a JFIF header. */
export interface Rendition {
  bytes: Buffer;
  type: 'image/jpeg' | 'image/png' | 'image/svg+xml';
  width: number;
  height: number;
  /** Present for a drawing whose text was rasterised. */
  text?: DrawnText;
}
