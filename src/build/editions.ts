// Which books a list of editions stands for, and which formats each is made in.

import { editionName, isEditionName, noSuchEdition } from '../config/edition-names.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import { reasonOf } from './errors.js';
import { chooseFormats } from './format-set.js';
import type { ManuscriptReader, ReadRequest } from './reader.js';
import type { Runtime } from './runtime.js';

/** Throws a RangeError for an empty list, or a word that could name no edition. */
export function checkEditionNames(typed: readonly string[]): void {
  if (!Array.isArray(typed) || typed.length === 0) throw new RangeError('No edition was named.');
  const odd = typed.find((name) => editionName(name) !== 'all' && !isEditionName(editionName(name)));
  if (odd !== undefined) throw new RangeError(`No edition can be called "${odd}".`);
}

/**
 * The editions of one book that a user's list names, once each and with `all` spelt out. With `insist`, it throws a
 * RangeError unless the book has them. A book whose settings cannot be read has none, and says why when it is built.
 */
export async function editionsAskedFor(
  reader: ManuscriptReader,
  request: ReadRequest,
  typed: readonly string[],
  insist: boolean,
): Promise<string[]> {
  const listing = await reader.listEditions(request);
  const list = 'editions' in listing ? listing.editions : undefined;
  const known = list?.editions.map(({ name }) => name) ?? [];
  const chosen = [...new Set(typed.map(editionName).flatMap((name) => (name === 'all' ? known : name)))];
  if (!list || !insist) return chosen;
  if (chosen.length === 0) throw new RangeError('The book has no editions. Add "editions" to codexis.yaml.');
  const unknown = chosen.find((name) => !known.includes(name) && !list.profiles.includes(name));
  if (unknown === undefined) return chosen;
  const { message, hint } = noSuchEdition(unknown, known);
  throw new RangeError(`${message} ${hint}`);
}

/** Those asked for, or else the edition's own, and then the files that its store wants with them. */
export async function formatsOfEdition(
  { set, reader }: Runtime,
  request: ReadRequest,
  asked: readonly string[] | undefined,
): Promise<{ formats: Format[]; refusal?: FormatError }> {
  const wanted = request.options.edition;
  // What keeps the editions from being listed is reported when the book is read.
  const listing = wanted === undefined ? undefined : await reader.listEditions(request);
  const list = listing && 'editions' in listing ? listing.editions : undefined;
  const edition = list?.editions.find(({ name }) => name === wanted);
  let formats: Format[];
  try {
    formats = chooseFormats(set, asked ?? edition?.formats);
  } catch (thrown) {
    const message = `The formats of the edition "${edition?.name}" are wrong. ${reasonOf(thrown)}`;
    return { formats: chooseFormats(set), refusal: { code: 'input', message } };
  }
  const names = formats.map(({ name }) => name);
  const store = edition?.store;
  return {
    formats: [...formats, ...set.formats.filter(({ goesWith }) => store && goesWith?.(names, store))],
  };
}
