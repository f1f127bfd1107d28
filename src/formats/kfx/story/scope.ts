import type { Book } from '../../../book/book.js';
import type { Alignment, Attributes, Direction, Id } from '../../../book/nodes.js';
import type { Words } from '../../../book/words.js';
import type { Design } from '../../../config/settings.js';
import type { Pictures } from '../pictures.js';
import type { Mark, Style } from './elements.js';

/** What holds at one place in the book. KFX has no cascade, so each text element is given its whole style. */
export interface StoryScope {
  book: Book;
  design: Design;
  words: Words;
  pictures: Pictures;
  /** The ids of things that have begun but have no text or image yet. Shared by all scopes. */
  waiting: Id[];
  /** The style of text here. */
  text: Style;
  direction: Direction;
  /** How one paragraph is told from the next. */
  paragraphs: Design['paragraphs'] | 'tight';
  /** In ems: of a paragraph's first line where paragraphs are indented, and of its other lines. */
  indent: number;
  hang?: number;
  listDepth: number;
}

/** Marks for an element that begins now. A Kindle does not follow a menu entry that aims at a wrapper. */
export function takeMarks(scope: StoryScope, offset = 0): Mark[] {
  return scope.waiting.splice(0).map((id) => ({ id, offset }));
}

export function withText(scope: StoryScope, style: Style): StoryScope {
  return { ...scope, text: { ...scope.text, ...style } };
}

export function languageStyle({ lang, direction }: Attributes): Style {
  return { ...(lang && { lang }), ...(direction && { direction }) };
}

export function withAttributes(scope: StoryScope, attributes: Attributes): StoryScope {
  if (!attributes.lang && !attributes.direction) return scope;
  const inner = {
    ...withText(scope, languageStyle(attributes)),
    direction: attributes.direction ?? scope.direction,
  };
  // Ragged text hugs the side that its lines start from.
  return scope.text.align === startSide(scope) ? withText(inner, { align: startSide(inner) }) : inner;
}

export function startSide(scope: StoryScope): 'left' | 'right' {
  return scope.direction === 'rtl' ? 'right' : 'left';
}

export function aligned(alignment: Alignment, scope: StoryScope): Style {
  if (alignment === 'center') return { align: 'center' };
  return { align: (alignment === 'start') === (scope.direction === 'ltr') ? 'left' : 'right' };
}

export function inset(ems: number, scope: StoryScope): Style {
  return startSide(scope) === 'left' ? { marginLeft: ems } : { marginRight: ems };
}
