import type { MatterPage, Note, Section } from '../../../book/book.js';
import { isEndnotes } from '../../../book/endnotes.js';
import type { Inline } from '../../../book/nodes.js';
import { isPlate } from '../../../book/placements.js';
import { allInlines } from '../../../book/walk.js';
import { matterPageRoles } from '../../../config/theme/roles.js';
import { blockElements } from './blocks.js';
import { container, DISPLAYED } from './boxes.js';
import { type Element, isText } from './elements.js';
import { titlePage } from './front-matter.js';
import { headingElements, openerElements, spacedAs } from './headings.js';
import { displayed, imageElement } from './images.js';
import { words } from './inlines.js';
import { beginningWith } from './lists.js';
import { type StoryScope, takeMarks, withAttributes } from './scope.js';
import { blank } from './text.js';
import { styleFor, withType } from './theme.js';

export function sectionElements(section: Section, outer: StoryScope): Element[] {
  const scope = withType(withAttributes(outer, section), styleFor(outer, undefined, section));
  scope.waiting.push(section.id);
  const picture = section.openerImage ? [displayed(imageElement(section.openerImage, scope), scope)] : [];
  const elements = [...picture, ...textElements(section, scope), ...notes(section, scope)];
  // What ends a section, or is an empty one, has nothing after it to stand on.
  if (elements.length > 0 && scope.waiting.length === 0) return elements;
  const last = elements.at(-1);
  if (!last || !isText(last)) return [...elements, ...blank(takeMarks(scope))];
  last.marks.push(...takeMarks(scope, last.length - 1));
  return elements;
}

function textElements(section: Section, scope: StoryScope): Element[] {
  if (section.page) return matterPage(section, section.page, scope);
  if (section.volume) return titlePage(scope, section.volume);
  const { showTitle, title, opener, role, form, blocks } = section;
  const style = styleFor(
    scope,
    role === 'copyright' || role === 'dedication' ? role : form === 'inscription' ? 'inscription' : undefined,
  );
  // A quotation or a poem has an alignment of its own.
  const quoted = form === 'inscription' && blocks.some(({ kind }) => kind !== 'paragraph');
  const inner = withType(scope, quoted ? { ...style, align: 'start' } : style);
  if (!showTitle) {
    for (const inline of allInlines(title)) if ('id' in inline) scope.waiting.push(inline.id);
    return spacedAs(style, blockElements(blocks, inner), scope);
  }
  const [first, ...rest] = blocks;
  const subtitle = first?.kind === 'paragraph' && first.role === 'chapter-subtitle' ? first : undefined;
  const heading = openerElements(section, { ...(opener ?? { title }), subtitle }, scope);
  return [...heading, ...blockElements(subtitle ? rest : blocks, inner)];
}

function matterPage({ showTitle, title, blocks }: Section, page: MatterPage, outer: StoryScope): Element[] {
  const [first] = blocks;
  if (!showTitle && isPlate(first)) return blockElements(blocks, outer);
  const roles = matterPageRoles(page);
  const style = styleFor(outer, roles.page);
  const scope = withType({ ...outer, paragraphs: 'spaced' }, style);
  const heading = showTitle ? headingElements(title, 1, styleFor(scope, roles.title), scope) : [];
  return spacedAs(style, [...heading, ...blockElements(blocks, scope)], outer);
}

function notes(section: Section, scope: StoryScope): Element[] {
  const all = section.notes;
  if (all.length === 0) return [];
  const style = styleFor(scope, scope.design.notes === 'endnotes' ? 'endnote' : 'footnote');
  const inner: StoryScope = { ...withType(scope, style), paragraphs: 'spaced' };
  if (isEndnotes(section))
    return section.groups.flatMap(({ number, title, notes: own }) => [
      ...headingElements(
        number ? [words(`${number} `), ...title] : title,
        2,
        styleFor(scope, 'heading-2'),
        scope,
      ),
      ...own.map((note) => noteElement(note, inner)),
    ]);
  return [container('rule', [], DISPLAYED), ...all.map((note) => noteElement(note, inner))];
}

/** A pop-up shows the one element that the marker aims at, so that element holds the whole note. */
function noteElement({ at, id, label, reference, blocks }: Note, scope: StoryScope): Element {
  const back: Inline = { kind: 'link', target: { id: reference }, children: [words(`${label}.`)] };
  const children = blockElements(beginningWith([back, words(' ')], blocks, at), scope);
  const [first] = children;
  const kind = children.every((child) => child.kind === 'text') ? 'group' : 'box';
  const whole = first && children.length === 1 ? first : container(kind, children);
  const note = scope.design.notes === 'endnotes' ? 'endnote' : 'footnote';
  return { ...whole, note, marks: [{ id, offset: 0 }, ...whole.marks] };
}
