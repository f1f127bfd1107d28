import type { ContentsEntry } from '../../../book/contents.js';
import { copyrightLines } from '../../../book/copyright.js';
import type { Element, Style } from './elements.js';
import { headingElement, openingHeading } from './headings.js';
import { paragraph, words } from './inlines.js';
import { aligned, inset, type Scope, withText } from './scope.js';

export const SMALL_PRINT = 0.85;
const CONTENTS_STEP = 1.5;

export function halfTitle(scope: Scope): Element[] {
  const style: Style = {
    ...aligned(scope.design.opener.align, scope),
    size: 1.4,
    marginTop: 4,
    hyphenate: false,
  };
  return paragraph([words(scope.book.metadata.title)], style, scope);
}

export function titlePage(outer: Scope): Element[] {
  const { title, subtitle, authors, publisher, date } = outer.book.metadata;
  const scope = withText(outer, { ...aligned(outer.design.opener.align, outer), hyphenate: false });
  const line = (text: string | undefined, style: Style) => paragraph([words(text ?? '')], style, scope);
  return [
    ...headingElement([words(title)], 1, { size: 2, marginTop: 3, marginBottom: 0.5 }, scope),
    ...line(subtitle, { size: 1.25, italic: true }),
    ...authors.flatMap((author, index) => line(author, { size: 1.25, marginTop: index === 0 ? 2.5 : 0 })),
    ...[publisher, copyrightLines(outer.book).length > 0 ? undefined : date]
      .filter(Boolean)
      .flatMap((text, index) => line(text, { marginTop: index === 0 ? 4 : 0 })),
  ];
}

export function copyrightPage(scope: Scope): Element[] {
  const style: Style = { ...aligned('start', scope), size: SMALL_PRINT, marginTop: 1 };
  return copyrightLines(scope.book).flatMap((line) => paragraph([words(line)], style, scope));
}

export function contentsPage(entries: ContentsEntry[], scope: Scope): Element[] {
  return [...openingHeading([words(scope.words.contents)], scope), ...entryLines(entries, 0, scope)];
}

function entryLines(entries: ContentsEntry[], depth: number, scope: Scope): Element[] {
  const style: Style = {
    ...aligned('start', scope),
    ...inset((depth + 1) * CONTENTS_STEP, scope),
    indent: -CONTENTS_STEP,
    marginTop: depth === 0 ? 0.5 : 0.2,
  };
  return entries.flatMap(({ id, number, title, children }) => [
    ...paragraph(
      [{ kind: 'link', target: { id }, children: number ? [words(`${number} `), ...title] : title }],
      style,
      scope,
    ),
    ...entryLines(children, depth + 1, scope),
  ]);
}
