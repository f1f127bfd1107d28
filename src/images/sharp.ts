import type Sharp from 'sharp';

export const MAX_PIXELS = 250_000_000;

let loading: Promise<typeof Sharp> | undefined;

/** Loads sharp on first use, since most of a novel's builds never need it. */
export function loadSharp(): Promise<typeof Sharp> {
  loading ??= import('sharp').then(({ default: sharp }) => {
    // Each image is read once and has a slot of its own, so libvips' cache and threads would only add memory.
    sharp.cache(false);
    sharp.concurrency(1);
    return sharp;
  });
  return loading;
}
