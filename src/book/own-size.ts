import type { ImageInfo } from './book.js';

/** CSS pixels, in which an author sees a picture on screen. */
export const SCREEN_DPI = 96;

/** In points: how wide a picture is on paper, when the text gives it no size. */
export function ownWidth({ width, dpi = SCREEN_DPI }: Pick<ImageInfo, 'width' | 'dpi'>): number {
  return (width * 72) / dpi;
}
