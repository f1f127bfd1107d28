import { createRequire } from 'node:module';
import type Sharp from 'sharp';

export const MAX_PIXELS = 250_000_000;

let sharp: typeof Sharp | undefined;

/** Loads sharp on first use, as CommonJS, which takes less than half as long as importing it. */
export function loadSharp(): typeof Sharp {
  if (!sharp) {
    sharp = createRequire(import.meta.url)('sharp') as typeof Sharp;
    // Each image is read once and has a slot of its own, so libvips' cache and threads would only add memory.
    sharp.cache(false);
    sharp.concurrency(1);
  }
  return sharp;
}
