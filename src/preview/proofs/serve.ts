import { createBirpc } from 'birpc';
import { becomeChild } from '../../build/workers/child.js';
import { Cache } from '../../cache/cache.js';
import type { ProofListener, ProofSetup } from './process.js';
import { createProofer, type Proofer } from './proofer.js';

const PROGRESS_EVERY_MS = 100;

const { manuscript, options, cacheFolder } = becomeChild<ProofSetup>();
let toldAt = 0;

const proofer = createProofer(manuscript, options, {
  memo: new Cache(cacheFolder).memo,
  layouts: { pdf: new Map(), print: new Map() },
  fonts: new Map(),
  progress(fraction) {
    if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = performance.now();
    parent.progress(fraction);
  },
});
const parent: ProofListener = createBirpc<ProofListener, Proofer>(proofer, {
  post: (message) => process.send?.(message),
  on: (hear) => process.on('message', hear),
  eventNames: ['progress'],
});
