// Where large pictures are decoded. See `in-thread.ts`.
import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { makeRenditions } from './renditions.js';
import { hasTransparentPixels } from './transparency.js';

const calls = { makeRenditions, hasTransparentPixels };

export type PixelWork = typeof calls;

createBirpc(calls, {
  post: (message) => parentPort?.postMessage(message),
  on: (hear) => parentPort?.on('message', hear),
});
