import type { Id, Index, IndexEntry, Inline } from '../../../book/nodes.js';
import { pagelessLocators, placesOf } from '../../../book/places.js';
import type { Element } from './elements.js';
import { paragraph, words } from './inlines.js';
import { aligned, inset, type Scope } from './scope.js';

/** How far in an entry goes on when it is longer than a line. */
const TURNOVER = 2;

export function indexElements({ groups }: Index, scope: Scope): Element[] {
  const places = placesOf(scope.book);
  const locators = (marks: Id[]) =>
    pagelessLocators(marks, places).flatMap(({ id, text }): Inline[] => [
      words(', '),
      { kind: 'link', target: { id }, children: [words(text)] },
    ]);

  const entryElements = ({ term, marks, subentries }: IndexEntry, depth: number): Element[] => {
    const style = { ...aligned('start', scope), ...inset(TURNOVER + depth, scope), indent: -TURNOVER };
    return [
      ...paragraph([words(term), ...locators(marks)], style, scope),
      ...subentries.flatMap((entry) => entryElements(entry, depth + 1)),
    ];
  };

  const letterStyle = { ...aligned('start', scope), bold: true, marginTop: 1, keepWithNext: true } as const;
  return groups.flatMap(({ letter, entries }) => [
    ...paragraph([words(letter)], letterStyle, scope),
    ...entries.flatMap((entry) => entryElements(entry, 0)),
  ]);
}
