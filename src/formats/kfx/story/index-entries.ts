import type { Index, IndexEntry, Inline } from '../../../book/nodes.js';
import type { Element } from './elements.js';
import { paragraph, words } from './inlines.js';
import { aligned, inset, type Scope } from './scope.js';

const TURNOVER = 2;

export function indexElements({ groups }: Index, scope: Scope): Element[] {
  const letterStyle = { ...aligned('start', scope), bold: true, marginTop: 1, keepWithNext: true } as const;
  return groups.flatMap(({ letter, entries }) => [
    ...paragraph([words(letter)], letterStyle, scope),
    ...entries.flatMap((entry) => entryElements(entry, 0, scope)),
  ]);
}

/** There are no page numbers to give, so an entry's links count its places. */
function entryElements({ term, marks, subentries }: IndexEntry, depth: number, scope: Scope): Element[] {
  const links = marks.flatMap((id, index): Inline[] => [
    words(', '),
    { kind: 'link', target: { id }, children: [words(String(index + 1))] },
  ]);
  const style = { ...aligned('start', scope), ...inset(TURNOVER + depth, scope), indent: -TURNOVER };
  return [
    ...paragraph([words(term), ...links], style, scope),
    ...subentries.flatMap((entry) => entryElements(entry, depth + 1, scope)),
  ];
}
