// A client removes its own jobs from Redis. This is for those that it cannot: it died, or a worker holds them.
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { unlessAborted } from '../build/timing.js';
import { bullOptions, PREFIX, serverTime } from './connections.js';

/** Every release's queues, each scored with the last time that a worker swept it. */
const KEY = `${PREFIX}:queues`;

export const FINISHED_KEPT_SECONDS = 60 * 60;
export const SWEEP_EVERY_MS = 10 * 60 * 1000;
const ANSWER_WITHIN_MS = 1000;
const UNSERVED_KEPT_MS = 24 * 60 * 60 * 1000;

const withdrawalKey = (id: string) => `${PREFIX}:${id}:withdrawn`;

/** BullMQ lets only its worker remove a job that has been taken, even while that job still waits for a slot. */
export async function markWithdrawn(redis: Redis, id: string): Promise<void> {
  await redis.set(withdrawalKey(id), '', 'EX', FINISHED_KEPT_SECONDS);
}

/** A worker does not wait for a Redis that is away: it then does the job. */
export async function isWithdrawn(redis: Redis, id: string): Promise<boolean> {
  if (redis.status !== 'ready') return false;
  const asking = unlessAborted(redis.exists(withdrawalKey(id)), AbortSignal.timeout(ANSWER_WITHIN_MS));
  return (await asking.catch(() => 0)) > 0;
}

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
  const queue = new Queue(name, bullOptions(redis)).on('error', () => {});
  try {
    await use(queue);
  } finally {
    await queue.close();
  }
}
