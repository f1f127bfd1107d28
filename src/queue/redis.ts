import { once } from 'node:events';
import { Redis } from 'ioredis';
import { reasonOf } from '../build/errors.js';
import { Failure } from '../diagnostics/failure.js';
import type { RedisAddress } from './address.js';

/** Starts every key that Codexis keeps. */
export const PREFIX = 'codexis';

const CONNECT_WITHIN_MS = 5000;
const RECONNECT_AFTER_MS = 500;
const KEEP_ALIVE_MS = 10_000;

/**
 * Rejects with a Failure unless the first attempt succeeds. From then on the connection is remade whenever it
 * breaks, and commands wait for it.
 */
export async function connect(address: RedisAddress): Promise<Redis> {
  const { host, port, db, username, password } = address;
  const redis = new Redis({
    host,
    port,
    db,
    username,
    password,
    ...(address.tls && { tls: {} }),
    connectTimeout: 2 * CONNECT_WITHIN_MS,
    disconnectTimeout: 0,
    keepAlive: KEEP_ALIVE_MS,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_AFTER_MS,
  });
  // Unheard, an error would be printed.
  redis.on('error', () => {});
  const signal = AbortSignal.timeout(CONNECT_WITHIN_MS);
  try {
    await once(redis, 'ready', { signal });
    return redis;
  } catch (thrown) {
    redis.disconnect();
    throw redisFailure(address, signal.aborted ? 'it does not answer' : thrown);
  }
}

/** Only the error's words are kept: its other fields hold the command, which may be AUTH. */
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
