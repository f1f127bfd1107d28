import { indexLine } from '../../../book/index-lines.js';
import type { Index, IndexEntry } from '../../../book/nodes.js';
import { pagelessLocators, placesOf } from '../../../book/places.js';
import type { Element } from './elements.js';
import { paragraph, words } from './inlines.js';
import { inset, type StoryScope } from './scope.js';
import { styledText, styleFor, withType } from './theme.js';

/** How far in an entry goes on when it is longer than a line. */
const TURNOVER = 2;

export function indexElements({ groups }: Index, outer: StoryScope): Element[] {
  const scope = withType(outer, styleFor(outer, 'index'));
  const places = placesOf(scope.book);

  const entryElements = (entry: IndexEntry, depth: number): Element[] => {
    const style = { ...inset(TURNOVER + depth, scope), indent: -TURNOVER };
    return [
      ...paragraph(indexLine(entry, pagelessLocators(entry.marks, places)), style, scope),
      ...entry.subentries.flatMap((one) => entryElements(one, depth + 1)),
    ];
  };

  return groups.flatMap(({ letter, entries }) => [
    ...styledText([words(letter)], styleFor(scope, 'index-letter'), scope, { keepWithNext: true }),
    ...entries.flatMap((entry) => entryElements(entry, 0)),
  ]);
}
