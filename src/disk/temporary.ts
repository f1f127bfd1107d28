import { randomBytes } from 'node:crypto';
import { lstat, mkdir, readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { digest } from '../book/digest.js';
import { renameWhenFree } from './rename.js';

const MACHINE = digest(hostname()).slice(0, 8);
const TEMPORARY = /^\.codexis-(?<machine>[\da-f]{8})-(?<pid>\d+)-[\da-f]{12}\.tmp$/;
/** Another machine's processes cannot be asked after, so only age shows that their files were abandoned. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** A fresh path in `folder` that names this process, so that `removeAbandoned` can tell when nobody owns it. */
export function temporaryIn(folder: string): string {
  return join(folder, `.codexis-${MACHINE}-${process.pid}-${randomBytes(6).toString('hex')}.tmp`);
}

/** Gives `use` an empty private folder, and removes it afterwards. */
export async function withTemporaryFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = temporaryIn(resolve(tmpdir()));
  await mkdir(folder, { mode: 0o700 });
  try {
    return await use(folder);
  } finally {
    await discard(folder);
  }
}

/** Has `write` fill a temporary file, and renames it: `path` is always the old whole file or the new one. */
export async function replaceWhole(
  path: string,
  write: (temporary: string) => Promise<void>,
  beside = dirname(path),
): Promise<void> {
  const temporary = temporaryIn(beside);
  try {
    await write(temporary);
    await renameWhenFree(temporary, path);
  } catch (error) {
    await discard(temporary);
    throw error;
  }
}

/** Removes a file or folder if it can. What stays is left for `removeAbandoned`. */
export function discard(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true }).catch(() => {});
}

/** Removes the temporary files and folders that killed processes left in `folder`. It never rejects. */
export async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const owner = TEMPORARY.exec(name)?.groups;
    if (!owner) continue;
    const path = join(folder, name);
    if (owner.machine === MACHINE ? !isRunning(Number(owner.pid)) : await isOld(path)) await discard(path);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isOld(path: string): Promise<boolean> {
  return lstat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs > ABANDONED_AFTER_MS,
    () => false,
  );
}
