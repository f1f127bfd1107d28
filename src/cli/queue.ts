import { reasonOf } from '../build/errors.js';
import { type Addresses, redisAddress, storageAddress } from '../queue/address.js';
import { UsageError } from './exit.js';

export interface QueueFlags {
  queue?: string;
  artifacts?: string;
}

/** Checked here and not by commander, whose errors repeat the argument, password and all. */
export function addressesOf({ queue, artifacts }: QueueFlags): Addresses {
  if (queue === undefined)
    throw new UsageError('--queue is missing: give the URL of a Redis, such as redis://host:6379.');
  try {
    const redis = redisAddress(queue);
    if (artifacts !== undefined) return { redis, storage: storageAddress(artifacts) };
  } catch (thrown) {
    throw new UsageError(reasonOf(thrown));
  }
  throw new UsageError(
    '--queue needs --artifacts: a folder or s3://bucket/prefix that every machine can reach.',
  );
}

/** Call it last. While Redis is away, BullMQ keeps timers that nothing can cancel, and the process would never end. */
export function exitEvenIfBusy(): void {
  setTimeout(() => process.stdout.write('', () => process.exit()), 100).unref();
}
