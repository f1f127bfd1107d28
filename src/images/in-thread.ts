// V8 collects the whole heap after every 64 MB of pixels. Beside a typeset book that takes longer than decoding them, so
// large pictures go to a thread that holds nothing else.
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import pLimit from 'p-limit';
import { installedFile } from '../installation.js';
import { loadSharp } from './sharp.js';
import type { PixelWork } from './thread.js';

interface Thread {
  worker: Worker;
  rpc: BirpcReturn<PixelWork>;
  waiting: number;
}

/** Each picture is whole in memory while it is worked on. */
const atOnce = pLimit(3);

let thread: Thread | undefined;

function start(): Thread {
  // sharp's libraries must outlive the thread, and a fault in loading them is reported from here.
  loadSharp();
  const worker = new Worker(installedFile('pictures.js'), {
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  const rpc = createBirpc<PixelWork>(
    {},
    { post: (message) => worker.postMessage(message), on: (hear) => worker.on('message', hear), timeout: -1 },
  );
  worker.on('error', (error) => {
    thread = undefined;
    rpc.$close(error);
  });
  return { worker, rpc, waiting: 0 };
}

/** The thread keeps the process alive only while a call waits for it. */
async function call<Result>(make: (rpc: Thread['rpc']) => Promise<Result>): Promise<Result> {
  thread ??= start();
  const own = thread;
  if (own.waiting++ === 0) own.worker.ref();
  try {
    return await atOnce(make, own.rpc);
  } finally {
    if (--own.waiting === 0) own.worker.unref();
  }
}

export const inThread: PixelWork = {
  async makeRenditions(...request) {
    const made = await call((rpc) => rpc.makeRenditions(...request));
    // A Buffer arrives as a plain Uint8Array.
    for (const rendition of made.renditions) {
      const { buffer, byteOffset, length } = rendition.bytes;
      rendition.bytes = Buffer.from(buffer, byteOffset, length);
    }
    return made;
  },
  hasTransparentPixels: (source) => call((rpc) => rpc.hasTransparentPixels(source)),
};
