import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file that the build put in `lib/`. It holds from `src/` and from a bundled chunk alike. */
export function installedFile(name: string): string {
  return fileURLToPath(new URL(`../lib/${name}`, import.meta.url));
}

interface Release {
  version: string;
  /** Differs whenever the code does, even within one version. Every cache key includes it. */
  fingerprint: string;
}

export const release: Release = JSON.parse(readFileSync(installedFile('release.json'), 'utf8'));
