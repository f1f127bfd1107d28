import { writeFile } from 'node:fs/promises';
import type { Design } from '../../config/settings.js';
import type { RenditionRequest } from '../../images/rendition.js';
import { coverImage, EBOOK_COVER } from '../../paint/cover-image.js';
import type { Renderer } from '../format.js';

/** Twice the 1600x2560 that KDP calls ideal, and within what every store takes. Art is never enlarged. */
const ART: RenditionRequest = { ...EBOOK_COVER, maxWidth: 3200, maxHeight: 5120, quality: 92 };

export const renderListingCover: Renderer<{ design: Design }> = async (job) => {
  const { book, options } = job;
  // A cover that is made from the title is the one in the EPUB, which is large enough for every store.
  const request = book.metadata.cover ? ART : EBOOK_COVER;
  const { bytes, usedEnvironment } = await coverImage(book, options.design, request, job);
  await writeFile(job.output, bytes);
  return { usedEnvironment };
};
