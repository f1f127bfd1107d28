// Which books a list of editions stands for, and which formats each is made in.
import { editionName, isEditionName, noSuchEdition } from '../config/edition-names.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import type { EditionList, ListedEdition } from '../manuscript/project/editions.js';
import { reasonOf } from './errors.js';
import { chooseFormats, type FormatSet } from './format-set.js';

/** Throws a RangeError for an empty list, or a word that could name no edition. */
export function checkEditionNames(typed: readonly string[]): void {
  if (!Array.isArray(typed) || typed.length === 0) throw new RangeError('No edition was named.');
  const odd = typed.find((name) => editionName(name) !== 'all' && !isEditionName(editionName(name)));
  if (odd !== undefined) throw new RangeError(`No edition can be called "${odd}".`);
}

/** The names in a user's list, once each, with `all` spelt out. */
export function chooseEditions(typed: readonly string[], list: EditionList | undefined): string[] {
  const all = list?.editions.map(({ name }) => name) ?? [];
  return [...new Set(typed.map(editionName).flatMap((name) => (name === 'all' ? all : name)))];
}

/** Throws a RangeError unless the book has all that a user's list asks for. */
export function requireEditions(typed: readonly string[], list: EditionList): void {
  const known = list.editions.map(({ name }) => name);
  const chosen = chooseEditions(typed, list);
  if (chosen.length === 0) throw new RangeError('The book has no editions. Add "editions" to codexis.yaml.');
  const unknown = chosen.find((name) => !known.includes(name) && !list.profiles.includes(name));
  if (unknown === undefined) return;
  const { message, hint } = noSuchEdition(unknown, known);
  throw new RangeError(`${message} ${hint}`);
}

/** Those asked for, or else the edition's own, and then the files that its store wants with them. */
export function formatsOfEdition(
  set: FormatSet,
  edition: ListedEdition | undefined,
  asked: readonly string[] | undefined,
): { formats: Format[]; error?: FormatError } {
  let formats: Format[];
  try {
    formats = chooseFormats(set, asked ?? edition?.formats);
  } catch (thrown) {
    const message = `The formats of the edition "${edition?.name}" are wrong. ${reasonOf(thrown)}`;
    return { formats: chooseFormats(set), error: { code: 'input', message } };
  }
  const names = formats.map(({ name }) => name);
  const store = edition?.store;
  return { formats: [...formats, ...set.formats.filter(({ goesWith }) => store && goesWith?.(names, store))] };
}
