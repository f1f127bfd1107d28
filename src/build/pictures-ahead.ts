// A long bibliography keeps one core busy for seconds after the text has been read. The other makes pictures meanwhile.
import type { Memo } from '../book/resources.js';
import type { Format } from '../formats/format.js';
import { renderImage } from '../images/render.js';
import type { PreparedBook } from '../manuscript/manuscript.js';
import { resourcesOf } from './build-input.js';

/** A larger picture may want more memory than there is, which must cost its formats and not the reading. */
const MOST_PIXELS = 40_000_000;

/**
 * Leaves in the memo the renditions that these formats are likely to want, one picture at a time. It starts none once
 * `signal` has aborted. The smallest come first, so that a short wait is not drawn out by a large one.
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
    .filter(({ format, width, height }) => format !== 'svg' && width * height <= MOST_PIXELS)
    .sort((a, b) => a.width * a.height - b.width * b.height);
  for (const picture of pictures) {
    for (const request of await alsoWanted(picture.asset)) {
      if (signal.aborted) return;
      // The job that needs a damaged picture reports it.
      await renderImage(picture, request, resources).catch(() => {});
    }
  }
}
