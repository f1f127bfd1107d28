import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Book, ImageInfo } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { AssetId } from '../book/nodes.js';
import type { Resources } from '../book/resources.js';
import { shownImages } from '../book/walk.js';
import { renderImage } from '../images/render.js';
import {
  type Rendition,
  type RenditionRequest,
  type RenditionRequests,
  SCREEN,
} from '../images/rendition.js';
import type { Profile } from './context.js';

/** A rendition or a font that waits on disk, so that memory does not grow with the number of images. */
export interface StoredFile {
  /** Made from the bytes, so that equal files have one name. */
  name: string;
  type: string;
  read(): Promise<Buffer>;
}

/** Only the web page keeps transparency, and no store limits its pixels. */
const LEAN = { leanPngPixels: SCREEN.maxWidth * SCREEN.maxHeight, leanTransparentPixels: 10_000_000 };

/** A drawing is rasterised at this many pixels to each of its own, to stay sharp on a dense screen. */
const DRAWING_DENSITY = 2;

const NAME_LENGTH = 16;

function requestFor({ width }: ImageInfo, profile: Profile): RenditionRequest {
  // Readers paint the page black at night, where dark lines on a transparent ground would vanish.
  const opaque = profile !== 'html';
  const pixels = Math.min(Math.ceil(width * DRAWING_DENSITY), SCREEN.maxWidth);
  if (profile === 'kindle') return { ...SCREEN, opaque, svg: pixels };
  return { ...SCREEN, ...LEAN, opaque, svg: 'keep' };
}

export function screenRequests(book: Book, profile: Profile): RenditionRequests {
  return new Map(
    shownImages(book).map(({ asset }) => [asset, requestFor(book.images[asset] as ImageInfo, profile)]),
  );
}

export async function screenImage(
  info: ImageInfo,
  profile: Profile,
  resources: Resources,
): Promise<Rendition> {
  return renderImage(info, requestFor(info, profile), resources);
}

export async function storeFile(
  { bytes, type }: { bytes: Buffer; type: string },
  scratch: string,
): Promise<StoredFile> {
  const extension = type.replace(/^\w+\/|\+xml$/g, '').replace('jpeg', 'jpg');
  const name = `${digest(bytes).slice(0, NAME_LENGTH)}.${extension}`;
  const path = join(scratch, name);
  await writeFile(path, bytes);
  return { name, type, read: () => readFile(path) };
}

/** Makes the rendition of each of `assets` once, and gives them in that order. `progress` gets the share that is done. */
export async function storeImages(
  assets: Iterable<AssetId>,
  profile: Profile,
  job: Resources & { book: Book; scratch: string },
  progress: (fraction: number) => void,
): Promise<Map<AssetId, StoredFile>> {
  const images = [...new Set(assets)].flatMap((asset) => job.book.images[asset] ?? []);
  // A PDF and the web page start at the front. An ebook made beside them starts at the back, so that no picture is
  // decoded by two jobs at once, and each finds the other's half in the memo.
  const inTurn = <Item>(list: Item[]) => (profile === 'html' ? list : list.toReversed());
  let done = 0;
  const stored = inTurn(images).map(async (info) => {
    const file = await storeFile(await screenImage(info, profile, job), job.scratch);
    progress(++done / images.length);
    return [info.asset, file] as const;
  });
  return new Map(inTurn(await Promise.all(stored)));
}
