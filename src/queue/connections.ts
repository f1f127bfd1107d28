import { once } from 'node:events';
import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { reasonOf } from '../build/errors.js';
import { unlessAborted } from '../build/timing.js';
import { Failure } from '../diagnostics/failure.js';
import type { Addresses, RedisAddress } from './address.js';
import { Storage } from './storage/storage.js';

/** Every Redis key of Codexis begins with this. */
export const PREFIX = 'codexis';

/** For every BullMQ object. BullMQ would check the server for each, and print what it found: `checkServer` does it once. */
export const bullOptions = (connection: Redis) => ({ connection, prefix: PREFIX, skipVersionCheck: true });

const OLDEST_REDIS = 5;
const CONNECT_WITHIN_MS = 5000;
const RECONNECT_AFTER_MS = 500;
const KEEP_ALIVE_MS = 10_000;

/**
 * Rejects with a Failure unless the first attempt succeeds. From then on the connection is remade whenever it
 * breaks, and commands wait for it.
 */
async function connect(address: RedisAddress, onNotice: (message: string) => void): Promise<Redis> {
  const { host, port, db, username, password } = address;
  const redis = new Redis({
    host,
    port,
    db,
    username,
    password,
    // A hosted Redis is often found by the server name, which Node sends only if told to. TLS forbids an IP address there.
    ...(address.tls && { tls: isIP(host) ? {} : { servername: host } }),
    connectTimeout: 2 * CONNECT_WITHIN_MS,
    disconnectTimeout: 0,
    keepAlive: KEEP_ALIVE_MS,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_AFTER_MS,
  });
  // Without a listener, ioredis prints each error.
  redis.on('error', () => {});
  const signal = AbortSignal.timeout(CONNECT_WITHIN_MS);
  try {
    await once(redis, 'ready', { signal });
    await unlessAborted(checkServer(redis, address, onNotice), signal);
    return redis;
  } catch (thrown) {
    redis.disconnect();
    throw redisFailure(address, signal.aborted ? 'it does not answer' : thrown);
  }
}

async function checkServer(redis: Redis, { shown }: RedisAddress, onNotice: (message: string) => void) {
  const info = await redis.info();
  const field = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  const version = field('redis_version') ?? '';
  if (Number.parseInt(version, 10) < OLDEST_REDIS) throw new Error(`version ${version} is too old`);
  const policy = field('maxmemory_policy');
  if (policy && policy !== 'noeviction') {
    onNotice(`Redis at ${shown} can lose jobs: its maxmemory-policy is ${policy}. Set it to noeviction.`);
  }
}

/** Only the error's message is kept: its other fields hold the command, which may be AUTH. */
export function redisFailure({ shown, password }: RedisAddress, thrown: unknown): Failure {
  // Each address of a host has an error of its own.
  const said = reasonOf(thrown instanceof AggregateError ? thrown.errors[0] : thrown).trim();
  // A server that does not know a command quotes its arguments.
  const reason = said.replace(/, with args .*/s, '').replace(/\.$/, '');
  const hint = /^(NOAUTH|WRONGPASS)/.test(reason)
    ? 'Give the right password, in --queue or in CODEXIS_QUEUE_PASSWORD.'
    : 'Check --queue, and that Redis is running there.';
  const safe = password ? reason.replaceAll(password, '***') : reason;
  return new Failure('io', `Cannot use Redis at ${shown}: ${safe}.`, hint);
}

/** In milliseconds. Machines disagree about the time, so all go by the server's. */
export async function serverTime(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
}

interface Connections {
  redis: Redis;
  storage: Storage;
  disconnect(): void;
}

/** Opens both Redis and the storage, or neither. Rejects with a Failure. */
export async function openConnections(
  addresses: Addresses,
  onNotice: (message: string) => void,
): Promise<Connections> {
  const storage = await Storage.open(addresses.storage);
  try {
    const redis = await connect(addresses.redis, onNotice);
    return {
      redis,
      storage,
      disconnect() {
        redis.disconnect();
        storage.close();
      },
    };
  } catch (thrown) {
    storage.close();
    throw thrown;
  }
}
