// What the printers of each language keep together at the end of a line. Pages and reflowed text both follow it.
import { languageOf } from './words.js';

/** The words of one letter that may not end a line. */
const LONE_WORDS = new Map([
  ['pl', 'aiouwz'],
  ['cs', 'aikosuvz'],
  ['sk', 'aikosuvz'],
]);

/** Here a dash amid a sentence may end a line but never start one, where it would read as the dash of dialogue. */
const DASH_STAYS_BEHIND = ['ru', 'uk', 'be', 'bg', 'pl', 'cs', 'sk'];

/** Here a word that is broken at its own hyphen has it again on the next line. Spanish lets a capital do instead. */
const REPEATS_HYPHEN = /^(?:pl|cs|sk|pt|hr|dsb)\b/i;
const REPEATS_BEFORE_LOWER_CASE = /^es\b/i;

export function repeatsHyphen(lang: string, nextLetter: string): boolean {
  return REPEATS_HYPHEN.test(lang) || (REPEATS_BEFORE_LOWER_CASE.test(lang) && /\p{Ll}/u.test(nextLetter));
}

const known = new Map<string, RegExp | undefined>();

/** Finds each space at which a line may not end. Most languages have none. */
export function tiedSpaces(lang: string): RegExp | undefined {
  if (!known.has(lang)) {
    const language = languageOf(lang);
    const letters = LONE_WORDS.get(language);
    const places = [
      letters && String.raw`(?<=(?:^|[\s\p{Ps}\p{Pi}»—–])[${letters}].)`,
      DASH_STAYS_BEHIND.includes(language) && String.raw`(?=[—–](?:\s|$))`,
    ].filter(Boolean);
    known.set(
      lang,
      places.length > 0 ? new RegExp(String.raw`[ \n](?:${places.join('|')})`, 'gisu') : undefined,
    );
  }
  return known.get(lang);
}

/** Text for a device that breaks its own lines, with no-break spaces where its language wants them. */
export function withTies(text: string, lang: string): string {
  const tied = tiedSpaces(lang);
  return tied ? text.replace(tied, '\u00a0') : text;
}

/** Whether a line that starts at `at` opens with the dash of dialogue and a space, which must not stretch. */
export function opensWithDash(text: string, at = 0): boolean {
  const first = text.charCodeAt(at);
  return first >= 0x2013 && first <= 0x2015 && /[ \n\u00a0]/.test(text.charAt(at + 1));
}
