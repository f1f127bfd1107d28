import { createBirpc } from 'birpc';
import { Cache } from '../../cache/cache.js';
import type { Format } from '../../formats/format.js';
import { formatNamed } from '../format-set.js';
import { type Controls, perform, type Task, type TaskResult } from '../task.js';
import { becomeChild } from './child.js';

export interface WorkerSetup {
  /** The job that it gets ready for while it waits for its first task. */
  preload?: { format: string; lineage: string; cacheFolder?: string };
}

/** What a parent calls in its worker. */
export interface WorkerCalls {
  /** `cacheFolder` is the same in every call. It is no part of the setup, since a worker may start before it is known. */
  perform(task: Task, cacheFolder?: string): Promise<{ result: TaskResult<unknown>; residentBytes: number }>;
  /** Completes its writes to the cache, and exits. */
  finish(): Promise<void>;
}

/** What a worker calls in its parent. */
export type ParentCalls = Pick<Controls, 'progress'>;

/** Makes this process a worker, which does its parent's tasks one at a time. */
export function serve(formats: readonly Format[]): void {
  const { preload } = becomeChild<WorkerSetup>();
  let cache: Cache | undefined;
  // It never aborts: a task is stopped by killing the process.
  const { signal } = new AbortController();
  const waiting = new AbortController();
  const calls: WorkerCalls = {
    async perform(task, cacheFolder) {
      waiting.abort();
      cache ??= new Cache(cacheFolder);
      const memo = cache.patientMemo;
      const result = await perform(task, { formats, memo }, { signal, progress: parent.progress });
      setImmediate(() => cache?.catchUp());
      return { result, residentBytes: process.memoryUsage.rss() };
    },
    async finish() {
      await cache?.flush();
      process.exit();
    },
  };
  const parent: ParentCalls = createBirpc<ParentCalls, WorkerCalls>(calls, {
    post: (message) => process.send?.(message),
    on: (hear) => process.on('message', hear),
    eventNames: ['progress'],
  });

  if (!preload) return;
  const format = formatNamed(formats, preload.format);
  const { memo } = new Cache(preload.cacheFolder);
  // The task that needs the renderer reports why it does not load.
  format
    .load()
    .then(() => format.preload?.({ memo, lineage: preload.lineage, signal: waiting.signal }))
    .catch(() => {});
}
