import { checkEditionNames, editionsAskedFor } from '../build/editions.js';
import type { ManuscriptReader, ReadRequest } from '../build/reader.js';
import { editionName } from '../config/edition-names.js';
import { UsageError } from './exit.js';

/** The editions of one book that `--edition` names, and none without that flag. See `editionsAskedFor`. */
export async function editionsNamed(
  reader: ManuscriptReader,
  request: ReadRequest,
  typed: readonly string[] | undefined,
  insist = true,
): Promise<string[]> {
  if (!typed) return [];
  try {
    checkEditionNames(typed);
    return await editionsAskedFor(reader, request, typed, insist);
  } catch (thrown) {
    throw thrown instanceof RangeError ? new UsageError(thrown.message) : thrown;
  }
}

/** Whether `--json` prints an array. It follows from the flag alone, so that a script need not know the book. */
export function namesSeveral(typed: readonly string[] = []): boolean {
  return typed.length > 1 || typed.map(editionName).includes('all');
}
