import type { Redis } from 'ioredis';
import type { Addresses } from './address.js';
import { connect } from './redis.js';
import { Store } from './store/store.js';

interface Opened {
  redis: Redis;
  store: Store;
  disconnect(): void;
}

/** Opens both Redis and the store, or neither. Rejects with a Failure. */
export async function openBoth(addresses: Addresses): Promise<Opened> {
  const store = await Store.open(addresses.store);
  try {
    const redis = await connect(addresses.redis);
    return {
      redis,
      store,
      disconnect() {
        redis.disconnect();
        store.close();
      },
    };
  } catch (thrown) {
    store.close();
    throw thrown;
  }
}
