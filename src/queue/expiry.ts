// A client removes its jobs when it has their results. This is for the jobs of one that died.
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { PREFIX, serverTime } from './redis.js';

/** Every release's queues, each scored with the last time that a worker swept it. */
const KEY = `${PREFIX}:queues`;

export const FINISHED_KEPT_SECONDS = 60 * 60;
export const SWEEP_EVERY_MS = 10 * 60 * 1000;
const UNSERVED_KEPT_MS = 24 * 60 * 60 * 1000;

/** Removes old finished jobs from the queues that this worker serves, and whole queues that none has served for long. */
export async function sweep(redis: Redis, served: string[]): Promise<void> {
  const now = await serverTime(redis);
  for (const name of served) {
    await redis.zadd(KEY, now, name);
    // BullMQ looks for old jobs only when another finishes.
    await withQueue(redis, name, async (queue) => {
      await queue.clean(FINISHED_KEPT_SECONDS * 1000, 0, 'completed');
      await queue.clean(FINISHED_KEPT_SECONDS * 1000, 0, 'failed');
    });
  }
  for (const name of await redis.zrangebyscore(KEY, 0, now - UNSERVED_KEPT_MS)) {
    await withQueue(redis, name, (queue) => queue.obliterate({ force: true }));
    await redis.zrem(KEY, name);
  }
}

async function withQueue(redis: Redis, name: string, use: (queue: Queue) => Promise<void>): Promise<void> {
  const queue = new Queue(name, { connection: redis, prefix: PREFIX }).on('error', () => {});
  try {
    await use(queue);
  } finally {
    await queue.close();
  }
}
