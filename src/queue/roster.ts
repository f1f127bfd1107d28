// Who is working: a hash from a worker's id to its advert, which it stamps with the time again and again.
import type { Redis } from 'ioredis';
import * as z from 'zod/mini';
import { release } from '../installation.js';
import { type Advert, advertSchema, parseJson, strangerSchema } from './messages.js';
import { PREFIX, serverTime } from './redis.js';

const KEY = `${PREFIX}:workers`;

export const SIGN_EVERY_MS = 2000;
/** A worker that has been silent for this long is taken to be gone, and its jobs go to others. */
export const SILENCE_MS = 10_000;

const entrySchema = z.looseObject({ ...strangerSchema.shape, at: z.number() });

export interface Roster {
  /** Of this release. */
  workers: Advert[];
  /** The versions that the others run. */
  strangers: string[];
}

export async function signIn(redis: Redis, id: string, advert: Advert): Promise<void> {
  await redis.hset(KEY, id, JSON.stringify({ ...advert, at: await serverTime(redis) }));
  await redis.pexpire(KEY, SILENCE_MS);
}

export async function signOut(redis: Redis, id: string): Promise<void> {
  await redis.hdel(KEY, id);
}

/** Also strikes off the workers that died without signing out. */
export async function readRoster(redis: Redis): Promise<Roster> {
  const [now, entries] = await Promise.all([serverTime(redis), redis.hgetall(KEY)]);
  const roster: Roster = { workers: [], strangers: [] };
  for (const [id, text] of Object.entries(entries)) {
    const entry = parseJson(entrySchema, text);
    if (!entry || now - entry.at > SILENCE_MS) await signOut(redis, id);
    else if (entry.release.fingerprint !== release.fingerprint) roster.strangers.push(entry.release.version);
    else {
      const advert = advertSchema.safeParse(entry).data;
      if (advert) roster.workers.push(advert);
    }
  }
  return roster;
}
