import type { Inline } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { labelOf } from '../structure/labels.js';

/** In characters. */
export const LONGEST_SUBHEAD = 60;

/** A bold line such as `II.` or `XIV. THE SECRET.` is a title, though it ends as a sentence does. */
export function isNumberedTitle(inlines: Inline[]): boolean {
  const [only] = inlines;
  if (inlines.length > 1 || only?.kind !== 'styled' || only.style !== 'strong') return false;
  const text = plainText(inlines);
  const found = text.length <= LONGEST_SUBHEAD && labelOf(text);
  if (!found) return false;
  const rest = text.slice(found.label.length + found.separator.length);
  return !rest || (found.separator.trim() !== '' && !/\p{Sentence_Terminal}\s+\S/u.test(rest));
}
