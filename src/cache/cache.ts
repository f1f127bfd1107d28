import { createHash } from 'node:crypto';
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import pLimit from 'p-limit';
import { digest } from '../book/digest.js';
import type { Memo } from '../book/resources.js';
import { replaceWhole } from '../disk/temporary.js';
import { release } from '../installation.js';
import { entriesFolder, incomingFolder, type Kind } from './location.js';

const SEAL_BYTES = 32;
/** A book may leave thousands of pieces at once, and a process may open as few as 256 files. */
const OPEN_FILES = 16;

/**
 * Bytes kept on disk by key, shared between processes. It never rejects: an entry that is damaged or cannot be read
 * is a miss, and one that cannot be written is not kept.
 */
export class Cache {
  readonly #writing = new Map<string, { bytes: Buffer; written: Promise<void> }>();
  readonly #folders = new Set<string>();
  readonly #writes = pLimit(OPEN_FILES);

  readonly #later = new Map<string, () => Buffer>();

  readonly memo: Memo;
  /** The same with `setLater`, for a process that calls `catchUp` when it is idle. */
  readonly patientMemo: Memo;

  /** Without a folder, nothing is kept. */
  constructor(readonly folder: string | undefined) {
    this.memo = {
      forgets: folder === undefined,
      get: (key) => this.get('pieces', key),
      // A copy, since the renderer may reuse its bytes before they are written.
      set: async (key, bytes) => this.set('pieces', key, Buffer.from(bytes)),
    };
    this.patientMemo = {
      ...this.memo,
      get: async (key) => this.#later.get(key)?.() ?? this.get('pieces', key),
      setLater: (key, make) => void (folder !== undefined && this.#later.set(key, make)),
    };
  }

  /** Makes and keeps what `setLater` was given. */
  catchUp(): void {
    for (const [key, make] of this.#later) this.set('pieces', key, make());
    this.#later.clear();
  }

  async get(kind: Kind, key: string): Promise<Buffer | undefined> {
    if (this.folder === undefined) return undefined;
    const path = entryPath(this.folder, kind, key);
    const pending = this.#writing.get(path);
    return pending || !existsSync(path) ? pending?.bytes : readEntry(path, key);
  }

  /** Returns at once. `flush` waits for the disk. A caller that has the bytes' `digest` saves a second hashing. */
  set(kind: Kind, key: string, bytes: Buffer, sha256?: string): void {
    const { folder } = this;
    if (folder === undefined) return;
    const path = entryPath(folder, kind, key);
    const written = this.#writes(() => this.#write(folder, path, [seal(key, sha256 ?? digest(bytes)), bytes]))
      // The cache may have been cleared under us.
      .catch(() => this.#folders.clear())
      .then(() => {
        if (this.#writing.get(path)?.written === written) this.#writing.delete(path);
      });
    this.#writing.set(path, { bytes, written });
  }

  /** What `setValue` kept. The key holds the release, so the value has the shape that this code gave it. */
  async getValue<Value>(kind: Kind, key: string): Promise<Value | undefined> {
    const bytes = await this.get(kind, key);
    return bytes && deserialize(bytes);
  }

  setValue(kind: Kind, key: string, value: unknown): void {
    if (this.folder !== undefined) this.set(kind, key, serialize(value));
  }

  async flush(): Promise<void> {
    await Promise.all([...this.#writing.values()].map(({ written }) => written));
  }

  async #write(cache: string, path: string, parts: Buffer[]): Promise<void> {
    const incoming = incomingFolder(cache);
    for (const folder of [incoming, dirname(path)]) {
      if (this.#folders.has(folder)) continue;
      await mkdir(folder, { recursive: true });
      this.#folders.add(folder);
    }
    await replaceWhole(path, (temporary) => writeFile(temporary, parts), incoming);
  }
}

/** Binds a key to this release and to Node's version, whose zlib and Unicode tables shape the bytes of a book. */
export function releaseKey(key: string): string {
  return digest(`${release.fingerprint}\n${process.version}\n${key}`);
}

function entryPath(cache: string, kind: Kind, key: string): string {
  return join(entriesFolder(cache), kind, releaseKey(key));
}

/** An entry starts with this, which shows that it is whole and that it is the one asked for. */
function seal(key: string, sha256: string): Buffer {
  return createHash('sha256').update(key).update(sha256).digest();
}

/**
 * It takes no turn of the event loop, so jobs that are ready together reach their slots together, and a book's hundred
 * layouts do not each wait for a busy core.
 */
function readEntry(path: string, key: string): Buffer | undefined {
  let whole: Buffer | undefined;
  try {
    const entry = readFileSync(path);
    const bytes = entry.subarray(SEAL_BYTES);
    if (!seal(key, digest(bytes)).equals(entry.subarray(0, SEAL_BYTES))) return undefined;
    whole = bytes;
    // The entries used longest ago are the first to go.
    const now = new Date();
    utimesSync(path, now, now);
  } catch {
    // What cannot be read is a miss, and a read-only cache still serves.
  }
  return whole;
}
