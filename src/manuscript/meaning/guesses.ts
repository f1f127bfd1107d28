// The roles that are guessed from how text was typed: which are allowed, and the one notice that tells of them.
import type { Guess } from '../../book/book.js';
import { type Diagnostic, diagnostic, type Source } from '../../diagnostics/diagnostic.js';

/** Asked before each guess is made. It is made only if this says so. */
export type Guesser = (guess: Guess, at: Source) => boolean;

export const NO_GUESSES: Guesser = () => false;

const NAMES: Record<Guess, [one: string, several: string]> = {
  subheads: ['bold line as a subhead or subtitle', 'bold lines as subheads or subtitles'],
  datelines: ['italic line as a dateline', 'italic lines as datelines'],
  poems: ['paragraph as verse', 'paragraphs as verse'],
  plays: ['section as a play', 'sections as a play'],
};

/** Where each kind of guess was made, in reading order. */
export type GuessesMade = Map<Guess, Source[]>;

/** Without a list, every guess is allowed. */
export function guesserFor(allowed: readonly Guess[] | undefined, made?: GuessesMade): Guesser {
  return (guess, at) => {
    if (allowed && !allowed.includes(guess)) return false;
    if (made && !made.get(guess)?.push(at)) made.set(guess, [at]);
    return true;
  };
}

/** It stands at the first guess, and names the first place of each other kind. */
export function guessNotice(made: GuessesMade): Diagnostic | undefined {
  const [first] = made.values();
  if (!first) return undefined;
  const kinds = [...made].map(([guess, places]) => {
    const where = places === first ? '' : ` (from ${places[0]?.file}:${places[0]?.line})`;
    return `${places.length} ${NAMES[guess][places.length > 1 ? 1 : 0]}${where}`;
  });
  const hint = `Put "::: prose" around text that is not, or set "guess-roles" to true, false or some of ${Object.keys(NAMES).join(', ')}.`;
  return diagnostic(
    'guessed-roles',
    `Some text is set by how it was typed: ${kinds.join('; ')}.`,
    first[0],
    hint,
  );
}
