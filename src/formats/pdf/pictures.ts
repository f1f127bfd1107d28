import type { Book, ImageInfo } from '../../book/book.js';
import { shownImages } from '../../book/walk.js';
import type { Design } from '../../config/settings.js';
import type { RenditionRequests } from '../../images/rendition.js';
import { pictureRequests } from '../../paint/pdf/picture-requests.js';
import type { OutputProfile } from '../../paint/pdf/plan.js';
import { houseStyle } from '../../typeset/house-style.js';
import { imageSize } from '../../typeset/inline/image-size.js';

/** Sharp on a dense screen, and on a desk printer. */
export const SCREEN_PROFILE: OutputProfile = {
  grey: false,
  dpi: 220,
  leanPngPixels: 10_000_000,
  quality: 82,
};

/** A taller picture may have to yield to its caption or a heading, so only its page can tell its size. */
const SURE_TO_FIT = 0.75;

/** What the pages will ask of their pictures, if each has the whole measure to stand in. */
export function likelyRequests(book: Book, design: Design): RenditionRequests {
  const { width, height } = houseStyle(design, 'screen', book.metadata);
  const shown = shownImages(book).map((image) => ({
    asset: image.asset,
    ...imageSize(image, book.images[image.asset] as ImageInfo, design.fontSize, width, height),
  }));
  const fitting = shown.filter((size) => size.height <= height * SURE_TO_FIT);
  return pictureRequests(fitting, book.images, SCREEN_PROFILE);
}
