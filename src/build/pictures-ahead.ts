// A long bibliography keeps one core busy for seconds after the text has been read. The other makes pictures meanwhile.
import type { Memo } from '../book/resources.js';
import type { Format } from '../formats/format.js';
import { renderImage } from '../images/render.js';
import type { PreparedBook } from '../manuscript/manuscript.js';
import { resourcesOf } from './build-input.js';

/**
 * Leaves in the memo the renditions that these formats are likely to want, one picture at a time and the largest first.
 * It starts no picture once `signal` has aborted.
 */
export async function makePicturesAhead(
  soFar: PreparedBook,
  formats: readonly Format[],
  memo: Memo,
  signal: AbortSignal,
): Promise<void> {
  const { book, settings } = soFar;
  const foreseen = await Promise.all(
    formats.map(async (format) => format.likelyRequests?.(book, (await format.route({ settings })).options)),
  );
  const alsoWanted = async (asset: string) => foreseen.flatMap((requests) => requests?.get(asset) ?? []);
  const resources = { ...resourcesOf(soFar, memo), alsoWanted };
  const pictures = Object.values(book.images)
    .filter(({ format }) => format !== 'svg')
    .sort((a, b) => b.width * b.height - a.width * a.height);
  for (const picture of pictures) {
    for (const request of await alsoWanted(picture.asset)) {
      if (signal.aborted) return;
      // The job that needs a damaged picture reports it.
      await renderImage(picture, request, resources).catch(() => {});
    }
  }
}
