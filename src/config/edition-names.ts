import { anyOf, didYouMean } from './suggest.js';

/** It becomes part of a file's name, and one word of a list. */
const EDITION_NAME = /^[\p{L}\d][\p{L}\p{M}\d_-]*$/u;

/** Letter case and Unicode form do not tell two names apart, since some file systems would not. A space is a hyphen. */
export function editionName(typed: string): string {
  return typed.trim().normalize().toLowerCase().replace(/\s+/g, '-');
}

export function isEditionName(name: string): boolean {
  return EDITION_NAME.test(name) && name !== 'all';
}

export function noSuchEdition(name: string, known: string[]): { message: string; hint: string } {
  const choices = known.length > 0 ? `Choose from ${anyOf(known)}.` : 'Add "editions" to codexis.yaml.';
  return { message: `The book has no edition called "${name}".`, hint: didYouMean(name, known) ?? choices };
}

/** What an edition's files are called. */
export function withEdition(book: string, edition: string | undefined): string {
  return edition === undefined ? book : `${book}-${edition}`;
}
