import type { Note, Section } from '../../../book/book.js';
import type { Inline } from '../../../book/nodes.js';
import { allInlines } from '../../../book/walk.js';
import { blockElements } from './blocks.js';
import { container, DISPLAYED } from './boxes.js';
import { type Element, isText, type Style } from './elements.js';
import { SMALL_PRINT } from './front-matter.js';
import { openingHeading } from './headings.js';
import { type Phrase, phrase, words } from './inlines.js';
import { beginningWith } from './lists.js';
import { aligned, type Scope, takeMarks, withAttributes, withText } from './scope.js';
import { blank } from './text.js';

const PART_TITLE_SIZE = 2;
const NOTE_SIZE = 0.9;
/** The space above a dedication or an epigraph that has its page to itself. */
const LONE_TEXT_SINK = 5;

export function sectionElements(section: Section, outer: Scope): Element[] {
  const scope = scopeOf(section, withAttributes(outer, section));
  scope.waiting.push(section.id);
  const elements = [...opener(section, scope), ...body(section, scope), ...notes(section.notes, scope)];
  // What ends a section, or is an empty one, has nothing after it to stand on.
  if (elements.length > 0 && scope.waiting.length === 0) return elements;
  const last = elements.at(-1);
  if (!last || !isText(last)) return [...elements, ...blank(takeMarks(scope))];
  last.marks.push(...takeMarks(scope, last.length - 1));
  return elements;
}

function scopeOf({ role }: Section, scope: Scope): Scope {
  const display = (style: Style): Scope => ({ ...withText(scope, style), paragraphs: 'spaced' });
  if (role === 'dedication') return display({ align: 'center', italic: true });
  if (role === 'copyright') return display({ ...aligned('start', scope), size: SMALL_PRINT });
  return scope;
}

function opener({ showTitle, title, opener, role }: Section, scope: Scope): Element[] {
  if (!showTitle) {
    for (const inline of allInlines(title)) if ('id' in inline) scope.waiting.push(inline.id);
    return [];
  }
  const size = role === 'part' ? PART_TITLE_SIZE : undefined;
  if (!opener) return openingHeading(title, scope, size);
  if (opener.title.length === 0) return openingHeading([words(opener.label)], scope, size);
  const label = phrase({ size: 1, smallCaps: true }, words(opener.label));
  const lines: Phrase[] = [label, { kind: 'line-break' }, ...opener.title];
  return openingHeading(lines, scope, size);
}

function body(section: Section, scope: Scope): Element[] {
  const elements = blockElements(section.blocks, scope);
  const [first] = elements;
  const alone = !section.showTitle && section.form === 'inscription';
  if (first && alone) first.style = { ...first.style, marginTop: LONE_TEXT_SINK };
  return elements;
}

function notes(all: Note[], scope: Scope): Element[] {
  if (all.length === 0) return [];
  const inner: Scope = { ...withText(scope, { size: NOTE_SIZE }), paragraphs: 'spaced' };
  return [container('rule', [], DISPLAYED), ...all.map((note) => noteElement(note, inner))];
}

/** A pop-up shows the one element that the marker aims at, so that element holds the whole note. */
function noteElement({ at, id, label, reference, blocks }: Note, scope: Scope): Element {
  const back: Inline = { kind: 'link', target: { id: reference }, children: [words(`${label}.`)] };
  const children = blockElements(beginningWith([back, words(' ')], blocks, at), scope);
  const [first] = children;
  const kind = children.every((child) => child.kind === 'text') ? 'group' : 'box';
  const whole = first && children.length === 1 ? first : container(kind, children);
  const note = scope.design.notes === 'endnotes' ? 'endnote' : 'footnote';
  return { ...whole, note, marks: [{ id, offset: 0 }, ...whole.marks] };
}
