import type { Sharp } from 'sharp';
import type { ImageInfo } from '../book/book.js';
import { DamagedImage, Failure } from '../diagnostics/failure.js';
import { loadSharp, MAX_PIXELS } from './sharp.js';

/** What the JPEG decoder only warns of, though part of the picture is lost. Its other warnings are about sound files. */
const LOST_PIXELS = /premature end|bad huffman code|bad arithmetic code|instead of RST/i;
const FROM_JPEG_DECODER = /VipsJpeg:/;
const MOST_TRIES = 10;

// libvips has one buffer of messages for all its threads. A JPEG that fails beside others may get another's message, so
// it is decoded again while no other JPEG is.
const decoding = new Set<Promise<unknown>>();
let lastAlone: Promise<unknown> = Promise.resolve();

/** Gives `use` the image, and rejects if any of its pixels are lost. */
export async function decodeWhole<Result>(
  source: Uint8Array,
  use: (image: Sharp) => Promise<Result>,
): Promise<Result> {
  const decode = (failOn: 'warning' | 'error') =>
    use(loadSharp()(source, { autoOrient: true, failOn, limitInputPixels: MAX_PIXELS }));
  const isJpeg = source[0] === 0xff && source[1] === 0xd8;
  if (!isJpeg) return decode('error');
  return besideOthers(() => decode('warning')).catch(() =>
    alone(async () => {
      for (let tries = 1; ; tries++) {
        try {
          return await decode('warning');
        } catch (error) {
          const { message } = error as Error;
          if (LOST_PIXELS.test(message) || tries === MOST_TRIES) throw error;
          // With no word from the decoder, work on another kind of image has emptied the buffer.
          if (FROM_JPEG_DECODER.test(message)) return decode('error');
        }
      }
    }),
  );
}

const THUMBNAIL = 16;

/** Decodes all of an image at the least cost. */
export function decodeSmall(image: Sharp): Promise<unknown> {
  return image.resize(THUMBNAIL, THUMBNAIL, { fit: 'fill' }).raw().toBuffer();
}

async function besideOthers<Result>(decode: () => Promise<Result>): Promise<Result> {
  for (let awaited: unknown; awaited !== lastAlone; ) {
    awaited = lastAlone;
    await lastAlone;
  }
  const running = decode();
  decoding.add(running);
  return running.finally(() => decoding.delete(running));
}

function alone<Result>(decode: () => Promise<Result>): Promise<Result> {
  const running = lastAlone.then(() => Promise.allSettled(decoding)).then(decode);
  lastAlone = running.catch(() => {});
  return running;
}

export function asDamageTo(image: ImageInfo): (error: Error) => never {
  return (error) => {
    if (error instanceof Failure) throw error;
    throw new DamagedImage(image, error.message.split('\n')[0] ?? '');
  };
}
