import { randomUUID } from 'node:crypto';
import { Worker } from 'bullmq';
import type { Runtime } from '../build/runtime.js';
import { unlessAborted } from '../build/timing.js';
import type { Addresses } from './address.js';
import { bullOptions, openConnections, redisFailure } from './connections.js';
import { isWithdrawn, SWEEP_EVERY_MS, sweep } from './expiry.js';
import { findCapabilities, PDF_LANE, queueName } from './lanes.js';
import type { Capabilities } from './messages.js';
import { processJob, type WorkerEvent } from './process-job.js';
import type { WorkerContext } from './run-job.js';
import { inputFetcher } from './stored-input.js';
import { HEARTBEAT_MS, register, SILENCE_MS, unregister } from './worker-registry.js';

/** How long a stopping worker waits for Redis. If a reply is lost, the next worker finds the result in the storage. */
const LEAVE_WITHIN_MS = 5000;
/** The same error from Redis is reported at most this often. */
const REPEAT_AFTER_MS = 60_000;

const WORKER_OPTIONS = {
  lockDuration: SILENCE_MS,
  stalledInterval: 2000,
  runRetryDelay: 1000,
  // High, since BullMQ counts a worker's death against every job that it held. `processJob` has the real limit.
  maxStalledCount: 20,
};

interface Listeners {
  onEvent(event: WorkerEvent): void;
  /** Called with warnings about Redis. The worker waits for it to come back. */
  onNotice(message: string): void;
}

interface QueueWorker {
  capabilities: Capabilities;
  /** Takes no more jobs, and resolves when those that it has are done. */
  close(): Promise<void>;
}

/** Takes jobs from every lane that this machine has the tools for. Rejects with a Failure if it cannot start. */
export async function startWorker(
  addresses: Addresses,
  runtime: Runtime,
  { onEvent, onNotice }: Listeners,
): Promise<QueueWorker> {
  const { jobs, pdfJobs } = runtime.limits;
  await runtime.check();
  const finding = findCapabilities(runtime);
  const { redis, storage, disconnect } = await openConnections(addresses, onNotice);
  const capabilities = await finding;
  const id = randomUUID();
  const queues = capabilities.lanes.flatMap((lane) =>
    (runtime.isolate ? [false, true] : [false]).map((isolated) => ({
      lane,
      name: queueName(lane, isolated),
    })),
  );
  const tidy = () =>
    sweep(
      redis,
      queues.map(({ name }) => name),
    );
  try {
    await tidy();
    await register(redis, id, capabilities);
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
  const heartbeat = () => redis.status === 'ready' && register(redis, id, capabilities).catch(complain);
  const timers = [
    setInterval(heartbeat, HEARTBEAT_MS),
    setInterval(() => tidy().catch(complain), SWEEP_EVERY_MS),
  ];
  // Each lane listens to the connection.
  redis.setMaxListeners(0);
  redis.on('ready', () => {
    told.message = '';
    onNotice(`Redis at ${addresses.redis.shown} is back.`);
    heartbeat();
  });

  const context: WorkerContext = {
    runtime,
    storage,
    fetchInput: inputFetcher(storage, 2 * jobs),
    isWithdrawn: (job) => isWithdrawn(redis, job),
  };
  const running = new Set<Promise<unknown>>();
  const lanes = queues.map(({ lane, name }) =>
    new Worker(
      name,
      (queued) => {
        const reply = processJob(queued, context, onEvent).finally(() => running.delete(reply));
        running.add(reply);
        return reply;
      },
      {
        ...WORKER_OPTIONS,
        ...bullOptions(redis),
        concurrency: lane === PDF_LANE ? Math.min(jobs, pdfJobs) : jobs,
      },
    ).on('error', complain),
  );

  return {
    capabilities,
    async close() {
      const closed = Promise.all(lanes.map((lane) => lane.close()));
      const inTime = (work: Promise<unknown>) =>
        unlessAborted(work, AbortSignal.timeout(LEAVE_WITHIN_MS)).catch(() => {});
      // A job that was on its way may arrive meanwhile, but only one for each lane.
      do {
        await Promise.allSettled(running);
        await inTime(closed);
      } while (running.size > 0);
      // The heartbeat stops last, or clients would give up on the jobs that this worker was finishing.
      for (const timer of timers) clearInterval(timer);
      if (redis.status === 'ready') await inTime(unregister(redis, id));
      disconnect();
    },
  };
}
