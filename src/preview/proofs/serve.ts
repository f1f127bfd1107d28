import { createBirpc } from 'birpc';
import { becomeChild } from '../../build/workers/child.js';
import { Cache } from '../../cache/cache.js';
import type { ProofListener, ProofSetup } from './process.js';
import { createProofer, type Proofer } from './proofer.js';

const PROGRESS_EVERY_MS = 100;
/** By so long after its last answer, the browser has drawn it and the cache may be written. */
const IDLE_AFTER_MS = 200;

const { manuscript, options, cacheFolder } = becomeChild<ProofSetup>();
const cache = new Cache(cacheFolder);
const idle = setTimeout(() => cache.catchUp(), IDLE_AFTER_MS);
let toldAt = 0;

const proofer = createProofer(manuscript, options, {
  memo: cache.patientMemo,
  layouts: { pdf: new Map(), print: new Map() },
  fonts: new Map(),
  progress(fraction) {
    if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = performance.now();
    parent.progress(fraction);
  },
});
const parent: ProofListener = createBirpc<ProofListener, Proofer>(proofer, {
  post(message) {
    process.send?.(message);
    idle.refresh();
  },
  on: (hear) => process.on('message', hear),
  eventNames: ['progress'],
});
