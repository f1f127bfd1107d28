// The program of the process that `ProofProcess` starts.
import { createBirpc } from 'birpc';
import { startWatchdog } from '../../build/workers/watchdog.js';
import { Cache } from '../../cache/cache.js';
import type { ProofListener, ProofSetup } from './process.js';
import { createProofer, type Proofer } from './proofer.js';

const PROGRESS_EVERY_MS = 100;

const { manuscript, options, cacheFolder, watchdog }: ProofSetup = JSON.parse(process.argv[2] ?? '');
let toldAt = 0;

const proofer = createProofer(manuscript, options, {
  memo: new Cache(cacheFolder).memo,
  layouts: { pdf: new Map(), print: new Map() },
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

if (watchdog) startWatchdog(watchdog);
// Ctrl-C reaches the whole process group, and the parent decides what it means.
process.on('SIGINT', () => {});
process.on('disconnect', () => process.exit());
