import { randomUUID } from 'node:crypto';
import { Worker } from 'bullmq';
import { unlessAborted } from '../build/abort.js';
import type { Addresses } from './address.js';
import type { Premises } from './carry-out.js';
import { SWEEP_EVERY_MS, sweep } from './expiry.js';
import { PDF_LANE, queueName, survey } from './lanes.js';
import type { Advert } from './messages.js';
import { openBoth } from './open.js';
import { parcelsOf } from './parcel.js';
import { PREFIX, redisFailure } from './redis.js';
import { SIGN_EVERY_MS, SILENCE_MS, signIn, signOut } from './roster.js';
import { take, type WorkEvent } from './take.js';

/** The time that Redis has to take the last replies. A job whose reply it misses is found done by another worker. */
const LEAVE_WITHIN_MS = 5000;
/** The same trouble is not told again sooner. */
const REPEAT_AFTER_MS = 60_000;

const WORKER_OPTIONS = {
  prefix: PREFIX,
  lockDuration: SILENCE_MS,
  stalledInterval: 2000,
  runRetryDelay: 1000,
  // Only a backstop, since it counts against a job the deaths that its neighbours caused. See `take`.
  maxStalledCount: 20,
};

interface Listeners {
  onEvent(event: WorkEvent): void;
  /** Hears of trouble with Redis, which the worker sits out. */
  onNotice(message: string): void;
}

interface QueueWorker {
  advert: Advert;
  /** Takes no more jobs, and resolves when those that it has are done. */
  close(): Promise<void>;
}

/** Takes jobs from every lane that this machine has the tools for. Rejects with a Failure if it cannot start. */
export async function startWorker(
  addresses: Addresses,
  { workshop, cache }: Pick<Premises, 'workshop' | 'cache'>,
  { onEvent, onNotice }: Listeners,
): Promise<QueueWorker> {
  const { jobs, pdfJobs } = workshop.limits;
  const surveying = survey(workshop.set.formats, jobs);
  const { redis, store, disconnect } = await openBoth(addresses);
  const advert = await surveying;
  const id = randomUUID();
  const tidy = () => sweep(redis, advert.lanes.map(queueName));
  try {
    await tidy();
    await signIn(redis, id, advert);
  } catch (thrown) {
    disconnect();
    throw redisFailure(addresses.redis, thrown);
  }

  let told = { message: '', at: 0 };
  const complain = (thrown: unknown) => {
    const { message } = redisFailure(addresses.redis, thrown);
    if (message === told.message && performance.now() - told.at < REPEAT_AFTER_MS) return;
    told = { message, at: performance.now() };
    onNotice(message);
  };
  const sign = () => redis.status === 'ready' && signIn(redis, id, advert).catch(complain);
  const timers = [
    setInterval(sign, SIGN_EVERY_MS),
    setInterval(() => tidy().catch(complain), SWEEP_EVERY_MS),
  ];
  // Each lane listens to the connection.
  redis.setMaxListeners(0);
  redis.on('ready', () => {
    told.message = '';
    onNotice(`Redis at ${addresses.redis.shown} is back.`);
    sign();
  });

  const premises = { workshop, cache, store, parcel: parcelsOf(store, 2 * jobs) };
  const running = new Set<Promise<unknown>>();
  const lanes = advert.lanes.map((lane) =>
    new Worker(
      queueName(lane),
      (queued) => {
        const reply = take(queued, premises, onEvent).finally(() => running.delete(reply));
        running.add(reply);
        return reply;
      },
      {
        ...WORKER_OPTIONS,
        connection: redis,
        concurrency: lane === PDF_LANE ? Math.min(jobs, pdfJobs) : jobs,
      },
    ).on('error', complain),
  );

  return {
    advert,
    async close() {
      const closed = Promise.all(lanes.map((lane) => lane.close()));
      const inTime = (work: Promise<unknown>) =>
        unlessAborted(work, AbortSignal.timeout(LEAVE_WITHIN_MS)).catch(() => {});
      // A job that was on its way may arrive meanwhile, but only one for each lane.
      do {
        await Promise.allSettled(running);
        await inTime(closed);
      } while (running.size > 0);
      // Not sooner, or clients would give up the jobs that it was finishing.
      for (const timer of timers) clearInterval(timer);
      if (redis.status === 'ready') await inTime(signOut(redis, id));
      disconnect();
    },
  };
}
