import type { Answer, Task } from '../task.js';

export interface WorkerSetup {
  cacheFolder?: string;
  /** The formats whose renderers it loads while it waits for its first task. */
  preload: string[];
}

/** `finish` asks it to complete its writes to the cache, and exit. */
export type ToWorker = Task | { type: 'finish' };

export type FromWorker =
  | { type: 'progress'; fraction: number; stage: string }
  | { type: 'answer'; answer: Answer<unknown>; residentBytes: number };

export const LOOK_EVERY_MS = 50;

/** What a worker says on stderr as it dies for want of memory. V8 uses the same words when its heap is full. */
export const OUT_OF_MEMORY = 'out of memory';
