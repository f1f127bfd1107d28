import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Diagnostic, Source } from '../../diagnostics/diagnostic.js';
import type { ReadOptions } from '../manuscript.js';
import { placeKey } from '../selection/absent-lines.js';
import { decoderFor } from './decode.js';
import { WORD_FILE } from './folder.js';
import { LIMITS } from './limits.js';
import { wordPlaces } from './word-files.js';

/** A paragraph is often one line, and its start is enough to know it by. */
const LONGEST_EXCERPT = 200;

/** The same diagnostics, each with the text of its line where that can still be read and is not one of `withheld`. */
export async function withSourceLines(
  diagnostics: readonly Diagnostic[],
  options: ReadOptions,
  withheld: readonly Source[] = [],
): Promise<Diagnostic[]> {
  const places = new Set(withheld.map(placeKey));
  const files = new Map<string, string[]>();
  const shown: Diagnostic[] = [];
  for (const found of diagnostics) {
    const { file, line } = found;
    if (
      file === undefined ||
      line === undefined ||
      found.source !== undefined ||
      places.has(placeKey(found))
    ) {
      shown.push(found);
      continue;
    }
    if (!files.has(file)) files.set(file, await linesOf(file, options).catch(() => []));
    const source = excerpt(files.get(file)?.[line - 1] ?? '');
    shown.push(source ? { ...found, source } : found);
  }
  return shown;
}

async function linesOf(file: string, { cwd = '.', encoding }: ReadOptions): Promise<string[]> {
  const path = resolve(cwd, file);
  const found = await stat(path);
  if (!found.isFile() || found.size > (WORD_FILE.test(file) ? LIMITS.assetBytes : LIMITS.textBytes))
    return [];
  if (WORD_FILE.test(file)) return wordPlaces(await readFile(path));
  const decoder = await decoderFor(encoding);
  return decoder?.decode(await readFile(path), { fatal: false }).split('\n') ?? [];
}

function excerpt(line: string): string {
  const characters = [...line.slice(0, 2 * LONGEST_EXCERPT + 1).trimEnd()];
  const start =
    characters.slice(0, LONGEST_EXCERPT).join('') + (characters.length > LONGEST_EXCERPT ? '…' : '');
  // A control character would be a command to the terminal that shows it.
  return start.replace(/[^\P{Cc}\t]/gu, '\uFFFD');
}
