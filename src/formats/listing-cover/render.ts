import { readFile, writeFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import { renderImage } from '../../images/render.js';
import type { RenditionRequest } from '../../images/rendition.js';
import type { Renderer } from '../format.js';

/** Twice the 1600x2560 that KDP calls ideal, and within what every store takes. A photograph is never enlarged. */
const ART: RenditionRequest = {
  maxWidth: 3200,
  maxHeight: 5120,
  svg: 1600,
  jpeg: true,
  opaque: true,
  quality: 92,
};

export const renderListingCover: Renderer = async (job) => {
  const { metadata, images } = job.book;
  const art = metadata.cover && images[metadata.cover];
  await writeFile(
    job.output,
    art ? (await renderImage(art, ART, job)).bytes : await coverInEpub(job.inputs.epub?.path),
  );
  return {};
};

/** A cover that is made from the title is large enough for every store as it is. */
async function coverInEpub(path = ''): Promise<Uint8Array> {
  const [cover] = Object.values(
    unzipSync(await readFile(path), { filter: ({ name }) => name.endsWith('/cover.jpg') }),
  );
  if (!cover) throw new Error('The EPUB has no cover.');
  return cover;
}
