import type { Id, Index, IndexEntry, Inline } from '../../../book/nodes.js';
import { plainText, sectionInlines } from '../../../book/walk.js';
import type { Element } from './elements.js';
import { paragraph, words } from './inlines.js';
import { aligned, inset, type Scope } from './scope.js';

/** How far in an entry goes on when it is longer than a line. */
const TURNOVER = 2;

export function indexElements({ groups }: Index, scope: Scope): Element[] {
  const chapters = new Map<Id, string>();
  for (const section of scope.book.sections) {
    const name = section.opener?.label ?? plainText(section.title);
    for (const inline of sectionInlines(section)) if (inline.kind === 'anchor') chapters.set(inline.id, name);
  }

  const entryElements = ({ term, marks, subentries }: IndexEntry, depth: number): Element[] => {
    const style = { ...aligned('start', scope), ...inset(TURNOVER + depth, scope), indent: -TURNOVER };
    return [
      ...paragraph([words(term), ...locators(marks, chapters)], style, scope),
      ...subentries.flatMap((entry) => entryElements(entry, depth + 1)),
    ];
  };

  const letterStyle = { ...aligned('start', scope), bold: true, marginTop: 1, keepWithNext: true } as const;
  return groups.flatMap(({ letter, entries }) => [
    ...paragraph([words(letter)], letterStyle, scope),
    ...entries.flatMap((entry) => entryElements(entry, 0)),
  ]);
}

/** With no page numbers to give, the first link into a chapter bears its name and the others their count. */
function locators(marks: Id[], chapters: Map<Id, string>): Inline[] {
  let count = 0;
  let previous: string | undefined;
  return marks.flatMap((id): Inline[] => {
    const chapter = chapters.get(id);
    count = chapter === previous ? count + 1 : 1;
    previous = chapter;
    const label = count === 1 && chapter ? chapter : `(${count})`;
    return [words(', '), { kind: 'link', target: { id }, children: [words(label)] }];
  });
}
