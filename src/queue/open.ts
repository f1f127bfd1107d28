import type { Redis } from 'ioredis';
import type { Addresses } from './address.js';
import { connect } from './redis.js';
import { Store } from './store/store.js';

/** Opens both Redis and the store, or neither. Rejects with a Failure. */
export async function openBoth(addresses: Addresses): Promise<{ redis: Redis; store: Store }> {
  const store = await Store.open(addresses.store);
  try {
    return { redis: await connect(addresses.redis), store };
  } catch (thrown) {
    store.close();
    throw thrown;
  }
}
