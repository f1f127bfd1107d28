// The workers that are alive: a Redis hash from each one's id to its capabilities and the time of its last heartbeat.
import type { Redis } from 'ioredis';
import * as z from 'zod/mini';
import { release } from '../installation.js';
import { PREFIX, serverTime } from './connections.js';
import { anyWorkerSchema, type Capabilities, capabilitiesSchema, parseJson } from './messages.js';

const KEY = `${PREFIX}:workers`;

export const HEARTBEAT_MS = 2000;
/** A worker that has been silent for this long is taken to be gone, and its jobs go to others. */
export const SILENCE_MS = 10_000;

const entrySchema = z.looseObject({ ...anyWorkerSchema.shape, at: z.number() });

export interface WorkerRegistry {
  /** Of this release. */
  workers: Capabilities[];
  /** The versions that the workers of other releases run. */
  otherVersions: string[];
}

export async function register(redis: Redis, id: string, capabilities: Capabilities): Promise<void> {
  await redis.hset(KEY, id, JSON.stringify({ ...capabilities, at: await serverTime(redis) }));
  await redis.pexpire(KEY, SILENCE_MS);
}

export async function unregister(redis: Redis, id: string): Promise<void> {
  await redis.hdel(KEY, id);
}

/** Also removes the entries of workers that died. */
export async function readRegistry(redis: Redis): Promise<WorkerRegistry> {
  const [now, entries] = await Promise.all([serverTime(redis), redis.hgetall(KEY)]);
  const registry: WorkerRegistry = { workers: [], otherVersions: [] };
  for (const [id, text] of Object.entries(entries)) {
    const entry = parseJson(entrySchema, text);
    if (!entry || now - entry.at > SILENCE_MS) await unregister(redis, id);
    else if (entry.release.fingerprint !== release.fingerprint)
      registry.otherVersions.push(entry.release.version);
    else {
      const capabilities = capabilitiesSchema.safeParse(entry).data;
      if (capabilities) registry.workers.push(capabilities);
    }
  }
  return registry;
}
