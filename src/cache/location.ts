import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The folder that was asked for, else `CODEXIS_CACHE_DIR`, else one in the user's cache folder. */
export function cacheFolder(asked?: string): string {
  return resolve(asked || process.env.CODEXIS_CACHE_DIR || join(userCacheFolder(), 'codexis'));
}

/** Nothing when the cache is turned off. */
export function cacheFolderOf({
  cache,
  cacheDir,
}: {
  cache?: boolean;
  cacheDir?: string;
}): string | undefined {
  return cache === false ? undefined : cacheFolder(cacheDir);
}

function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (process.platform === 'win32') return LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return XDG_CACHE_HOME || join(homedir(), '.cache');
}

/** Entries have a folder of their own, so that nothing else is ever removed from a folder that the user named. */
export function entriesFolder(cache: string): string {
  return join(cache, 'codexis-entries');
}

/** Where entries are written before they are renamed into place. */
export function incomingFolder(cache: string): string {
  return join(entriesFolder(cache), 'incoming');
}

export const KINDS = ['manuscripts', 'artifacts', 'pieces'] as const;

/** Read manuscripts, finished files, and all else: image renditions, layouts, pages and the records of jobs. */
export type Kind = (typeof KINDS)[number];
