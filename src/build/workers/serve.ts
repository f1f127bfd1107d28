import { Cache } from '../../cache/cache.js';
import type { Format } from '../../formats/format.js';
import { formatNamed } from '../format-set.js';
import { perform } from '../task.js';
import { becomeChild } from './child.js';
import type { FromWorker, ToWorker, WorkerSetup } from './protocol.js';

/** Makes this process a worker, which does its parent's tasks one at a time. */
export function serve(formats: readonly Format[]): void {
  const setup = becomeChild<WorkerSetup>();
  const cache = new Cache(setup.cacheFolder);
  const send = (message: FromWorker) => process.send?.(message);
  // A task is stopped by killing the process.
  const { signal } = new AbortController();

  process.on('message', async (message: ToWorker) => {
    if (message.type === 'finish') {
      await cache.flush();
      process.exit();
    }
    const answer = await perform(
      message,
      { formats, memo: cache.memo },
      { signal, progress: (fraction, stage) => send({ type: 'progress', fraction, stage }) },
    );
    send({ type: 'answer', answer, residentBytes: process.memoryUsage.rss() });
  });

  for (const format of setup.preload.map((name) => formatNamed(formats, name))) {
    // The task that needs the renderer reports why it does not load.
    format
      .load()
      .then(format.preload)
      .catch(() => {});
  }
}
