import type { Inline } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import type { Place } from './places.js';

const NUMBER = /^[\p{Lu}\d.]+$/u;
/** What stands between the numbers in "Figures 1, 2 and 4". */
const BETWEEN_NUMBERS = /^(?:,?\s(?:and|or|to|&)\s|,\s|[–-])$/u;
/** In lower case, others such as "list." and "tab." may be whole words that end a sentence. */
const SURELY_SHORT = /^(?:\p{Lu}|(?:fig|eq)s?$)/u;
const LAST_WORD = /(?<!\p{L})(\p{L}{2,30})(\.?)\s$/u;

/** Whether the author has typed the word of a place's label already, as in `Figure @fig-x` or `Figs. @fig-x and @fig-y`. */
export function endsInLabelWord(before: readonly Inline[], { label, number }: Place): boolean {
  if (!number || !label?.endsWith(number)) return false;
  const word = label.slice(0, -number.length).trim().toLowerCase();
  const textAt = (index: number) => plainText(before.slice(index, index + 1));
  const isNumber = (index: number) => before[index]?.kind === 'link' && NUMBER.test(textAt(index));
  let last = before.length - 1;
  while (isNumber(last - 1) && BETWEEN_NUMBERS.test(textAt(last))) last -= 2;
  const [, typed, stop] = LAST_WORD.exec(textAt(last)) ?? [];
  if (!typed) return false;
  const singular = typed.toLowerCase().replace(/s$/, '');
  if (!stop) return word === singular || word === typed.toLowerCase();
  return SURELY_SHORT.test(typed) && word.startsWith(singular) && word !== singular;
}

/** No line ends between that word and its number, as none does within a label. */
export function tieToNumber(before: Inline[]): void {
  const last = before.at(-1);
  if (last?.kind === 'text')
    before[before.length - 1] = { ...last, text: last.text.replace(/[ \n]$/, '\u00A0') };
}
