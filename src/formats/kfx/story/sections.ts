import type { Note, Section, SectionRole } from '../../../book/book.js';
import type { Block, Inline } from '../../../book/nodes.js';
import { allInlines } from '../../../book/walk.js';
import { blockElements } from './blocks.js';
import { container, DISPLAYED } from './boxes.js';
import { type Element, isText, type Style } from './elements.js';
import { openingHeading } from './headings.js';
import { type Phrase, phrase, words } from './inlines.js';
import { beginningWith } from './lists.js';
import { aligned, type Scope, takeMarks, withAttributes, withText } from './scope.js';
import { blank } from './text.js';

const PART_TITLE_SIZE = 2;
const NOTE_SIZE = 0.9;
/** The sections whose text begins as the design's opener says. */
const NARRATIVE: SectionRole[] = ['chapter', 'prologue', 'epilogue'];
const FIRST_WORDS = /^\S+(\s\S+){0,2}/;
/** A capital with any punctuation before it, in a paragraph long enough to run round it. */
const INITIAL = /^\p{P}{0,2}\p{Lu}\p{M}*(?=.{120})/u;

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
  if (role === 'copyright') return display({ ...aligned('start', scope), size: 0.85 });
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

function body({ blocks, role, showTitle }: Section, scope: Scope): Element[] {
  const firstWords = showTitle && NARRATIVE.includes(role) ? scope.design.opener.firstWords : 'plain';
  const elements = blockElements(firstWords === 'small-caps' ? withSmallCaps(blocks) : blocks, scope);
  const [first] = elements;
  if (first && (role === 'dedication' || role === 'epigraph') && !showTitle) {
    first.style = { ...first.style, marginTop: 5 };
  }
  if (firstWords === 'drop-cap' && blocks[0]?.kind === 'paragraph' && first?.kind === 'text') {
    const [opening] = first.pieces;
    const initial = typeof opening === 'string' && INITIAL.exec(opening)?.[0];
    if (initial) first.style = { ...first.style, dropCap: [...initial].length };
  }
  return elements;
}

function withSmallCaps(blocks: Block[]): Block[] {
  const [first, ...rest] = blocks;
  if (first?.kind !== 'paragraph') return blocks;
  const [opening, ...inlines] = first.inlines;
  const lead = opening?.kind === 'text' && FIRST_WORDS.exec(opening.text)?.[0];
  if (!lead) return blocks;
  const capitals: Inline = { kind: 'styled', style: 'small-caps', children: [words(lead)] };
  return [{ ...first, inlines: [capitals, words(opening.text.slice(lead.length)), ...inlines] }, ...rest];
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
