import { readFile, writeFile } from 'node:fs/promises';
import { encode } from '../../images/encode.js';
import type { RenditionRequest } from '../../images/rendition.js';
import type { Rendered, RenderJob } from '../format.js';
import { writeAzw3 } from './file/write.js';
import { readKindleEpub } from './read-epub.js';

/** The size of a cover in a Kindle's library. */
const THUMBNAIL: RenditionRequest = { maxWidth: 330, maxHeight: 470, svg: 330, jpeg: true };

/** The built-in writer. It repackages the Kindle EPUB, and changes nothing but its addresses. */
export async function renderAzw3(job: RenderJob): Promise<Rendered> {
  const source = job.inputs['kindle-epub'];
  if (!source) throw new Error('The job for azw3 lacks its kindle-epub.');
  job.progress(0, 'writing');
  const epub = readKindleEpub(await readFile(source.path));
  const thumbnail = await encode(epub.cover.bytes, THUMBNAIL);
  const { bytes, textLength } = writeAzw3(epub, thumbnail.bytes, job.book.metadata, job.report);
  await writeFile(job.output, bytes);
  return { textLength };
}
