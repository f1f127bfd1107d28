import { unlessAborted } from '../build/abort.js';
import type { Fulfil } from '../build/job.js';
import type { Format } from '../formats/format.js';
import type { Addresses } from './address.js';
import { type Agency, delegate } from './delegate.js';
import { Dispatcher } from './dispatcher.js';
import { Fleet, type FleetOptions } from './fleet.js';
import { openBoth } from './open.js';
import { redisFailure, serverTime } from './redis.js';
import { readRoster } from './roster.js';

/** The time that Redis has to let go of the last jobs. Any that it keeps will expire. */
const WITHDRAW_WITHIN_MS = 3000;

interface QueueClient {
  fulfil: Fulfil;
  /** How many jobs the workers can now run at once. */
  slots(): number;
  /** Call it when no order is being fulfilled. */
  close(): Promise<void>;
}

/** Rejects with a Failure when Redis or the store cannot be used. */
export async function openClient(
  addresses: Addresses,
  formats: readonly Format[],
  options: FleetOptions,
): Promise<QueueClient> {
  const { redis, store, disconnect } = await openBoth(addresses);
  const blame = (thrown: unknown) => redisFailure(addresses.redis, thrown);
  const [roster, now] = await Promise.all([readRoster(redis), serverTime(redis)]).catch((thrown) => {
    disconnect();
    throw blame(thrown);
  });
  const fleet = new Fleet(redis, addresses.redis, roster, options);
  const dispatcher = new Dispatcher(redis, now);
  const withdrawals = new Set<Promise<unknown>>();
  const agency: Agency = {
    formats,
    store,
    fleet,
    dispatcher,
    blame,
    release(tickets) {
      const withdrawal: Promise<unknown> = dispatcher
        .withdraw(tickets)
        .then(() => withdrawals.delete(withdrawal));
      withdrawals.add(withdrawal);
    },
  };
  return {
    fulfil: (order) => delegate(order, agency),
    slots: () => fleet.workers.reduce((sum, { jobs }) => sum + jobs, 0),
    async close() {
      fleet.close();
      await unlessAborted(Promise.all(withdrawals), AbortSignal.timeout(WITHDRAW_WITHIN_MS)).catch(() => {});
      dispatcher.close();
      disconnect();
    },
  };
}
