import type { Executor } from '../build/job.js';
import { unlessAborted } from '../build/timing.js';
import type { Format } from '../formats/format.js';
import type { Addresses } from './address.js';
import { openConnections, redisFailure, serverTime } from './connections.js';
import { Dispatcher } from './dispatcher.js';
import { type ClientContext, executeOnQueue } from './executor.js';
import { Fleet, type FleetOptions } from './fleet.js';
import { readRegistry } from './worker-registry.js';

/** The time that Redis has to remove the last jobs. Any that it keeps will expire. */
const WITHDRAW_WITHIN_MS = 3000;

interface QueueClient extends Executor {
  /** How many jobs the workers can now run at once. */
  slots(): number;
  /** Call it when no book is being built. */
  close(): Promise<void>;
}

/** Rejects with a Failure when Redis or the storage cannot be used. */
export async function openClient(
  addresses: Addresses,
  formats: readonly Format[],
  options: FleetOptions,
): Promise<QueueClient> {
  const { redis, storage, disconnect } = await openConnections(addresses, options.onNotice);
  const [registry, now] = await Promise.all([readRegistry(redis), serverTime(redis)]).catch((thrown) => {
    disconnect();
    throw redisFailure(addresses.redis, thrown);
  });
  const fleet = new Fleet(redis, addresses.redis, registry, options);
  const dispatcher = new Dispatcher(redis, now, options.isolate ?? false);
  const withdrawals = new Set<Promise<unknown>>();
  const context: ClientContext = {
    formats,
    storage,
    fleet,
    dispatcher,
    redisFailure: (thrown) => redisFailure(addresses.redis, thrown),
    withdraw(jobs) {
      const withdrawal: Promise<unknown> = dispatcher
        .withdraw(jobs)
        .then(() => withdrawals.delete(withdrawal));
      withdrawals.add(withdrawal);
    },
  };
  return {
    execute: (jobs) => executeOnQueue(jobs, context),
    slots: () => fleet.workers.reduce((sum, { jobs }) => sum + jobs, 0),
    async close() {
      fleet.close();
      await unlessAborted(Promise.all(withdrawals), AbortSignal.timeout(WITHDRAW_WITHIN_MS)).catch(() => {});
      dispatcher.close();
      disconnect();
    },
  };
}
