import { createRequire } from 'node:module';
import type Sharp from 'sharp';
import { Failure } from '../diagnostics/failure.js';

export const MAX_PIXELS = 250_000_000;

let sharp: typeof Sharp | undefined;

/** Loads sharp on first use, as CommonJS, which takes less than half as long as importing it. */
export function loadSharp(): typeof Sharp {
  if (!sharp) {
    try {
      sharp = createRequire(import.meta.url)('sharp') as typeof Sharp;
    } catch (error) {
      throw installationFault(error as Error);
    }
    // Each image is read once and has a slot of its own, so libvips' cache and threads would only add memory.
    sharp.cache(false);
    sharp.concurrency(1);
  }
  return sharp;
}

/** sharp is native code in an optional package for each system, so it is the one part that an install may lack. */
function installationFault({ message }: Error): Failure {
  const [reason = ''] = message.split('\n');
  return new Failure(
    'tool-missing',
    `Codexis is not fully installed: sharp, which it needs for pictures and covers, does not load (${reason}).`,
    'Install Codexis again on this machine, with "npm install --include=optional". If that does not help, see https://sharp.pixelplumbing.com/install.',
  );
}
