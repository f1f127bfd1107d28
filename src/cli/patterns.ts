import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';

const WILDCARD = /[*?[{]/;

/**
 * Expands the patterns that the shell did not. A path that exists is never a pattern, and a pattern that matches
 * nothing stays, to be reported as a missing manuscript.
 */
export async function expandPatterns(given: readonly string[]): Promise<string[]> {
  const expanded: string[][] = [];
  for (const text of given) {
    const matches = WILDCARD.test(text) && !existsSync(text) ? await matching(text) : [];
    expanded.push(matches.length > 0 ? matches : [text]);
  }
  return expanded.flat();
}

async function matching(text: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const pattern = process.platform === 'win32' ? text.replaceAll('\\', '/') : text;
  const paths = await glob(pattern, {
    onlyFiles: false,
    expandDirectories: false,
    absolute: isAbsolute(text),
  });
  return paths.map((path) => path.replace(/\/$/, '')).sort();
}
