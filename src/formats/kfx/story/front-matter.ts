import type { Volume } from '../../../book/book.js';
import type { ContentsEntry } from '../../../book/contents.js';
import { copyrightLines } from '../../../book/copyright.js';
import { ownContentsTitle } from '../../../book/reading-order.js';
import { titleFacts, volumeFacts } from '../../../book/title-page.js';
import { contentsRoles, type Role } from '../../../config/theme/roles.js';
import type { Style as ThemeStyle } from '../../../config/theme/style.js';
import type { Element } from './elements.js';
import { headingElements, openerElements, spacedAs } from './headings.js';
import { type Phrase, paragraph, phrase, words } from './inlines.js';
import { PARAGRAPH_SPACE } from './paragraphs.js';
import { inset, type StoryScope, withText } from './scope.js';
import { lettersOf, styledBlocks, styledText, styleFor, withType } from './theme.js';

const CONTENTS_STEP = 1.5;

export function halfTitle(scope: StoryScope): Element[] {
  return styledText([words(scope.book.metadata.title)], styleFor(scope, 'half-title'), scope, {
    hyphenate: false,
  });
}

/** The book's own, or that of one of its volumes. */
export function titlePage(outer: StoryScope, volume?: Volume): Element[] {
  const { book } = outer;
  const { title, subtitle, series, authors, publisher, logo } = volume
    ? volumeFacts(volume, book)
    : titleFacts(book);
  const date = volume ? undefined : book.metadata.date;
  const page = styleFor(outer, 'title-page');
  const scope = withType(withText(outer, { hyphenate: false }), page);
  const lines = (role: Role, texts: (string | undefined)[]) =>
    styledBlocks(styleFor(scope, role), scope, (inner) =>
      texts.flatMap((text) => paragraph([words(text ?? '')], {}, inner)),
    );
  const elements = [
    ...headingElements([words(title)], 1, styleFor(scope, 'book-title'), scope),
    ...styledText([words(subtitle ?? '')], styleFor(scope, 'book-subtitle'), scope),
    ...styledText([words(series ?? '')], styleFor(scope, 'series'), scope),
    ...lines('book-author', authors),
    ...styledText(logo ? [logo] : [], styleFor(scope, 'publisher'), scope),
    ...lines('publisher', [publisher, copyrightLines(outer.book).length > 0 ? undefined : date]),
  ];
  return spacedAs(page, elements, outer);
}

export function copyrightPage(outer: StoryScope): Element[] {
  const style = styleFor(outer, 'copyright');
  const scope = withType(outer, style);
  const lines = copyrightLines(scope.book).flatMap((line) =>
    paragraph([words(line)], { marginTop: PARAGRAPH_SPACE }, scope),
  );
  return spacedAs(style, lines, outer);
}

export function contentsPage(entries: ContentsEntry[], outer: StoryScope): Element[] {
  const heading = openerElements(
    { role: 'chapter', matter: 'front' },
    { title: [words(ownContentsTitle(outer.book) ?? outer.words.contents)] },
    outer,
  );
  const scope = withType(outer, styleFor(outer, 'contents'));
  const rolesOf = contentsRoles(entries);
  const label = lettersOf(styleFor(scope, 'contents-label'), scope, scope.text.size);
  const linesOf = (siblings: ContentsEntry[], depth: number): Element[] =>
    siblings.flatMap((entry) => {
      const { id, number, title, children } = entry;
      const style: ThemeStyle = Object.assign({}, ...rolesOf(entry).map((role) => styleFor(scope, role)));
      const text: Phrase[] = number ? [phrase(label, words(`${number} `)), ...title] : title;
      const place = {
        ...inset((depth + 1) * CONTENTS_STEP, scope),
        indent: -CONTENTS_STEP,
        marginBottom: 0.3,
      };
      const link: Phrase = { kind: 'phrase', style: {}, link: { id }, children: text };
      return [...styledText([link], style, scope, place), ...linesOf(children, depth + 1)];
    });
  return [...heading, ...linesOf(entries, 0)];
}
