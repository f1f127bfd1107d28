import type { Section } from '../../book/book.js';
import type { Block, Id, Image, Inline } from '../../book/nodes.js';
import { allInlines, plainText } from '../../book/walk.js';
import { openerRoles, type Role } from '../../config/theme/roles.js';
import { alignOf, type Style } from '../../config/theme/style.js';
import { add, elasticSpace, type Flow, hold, pad, space } from '../flow/flow.js';
import { headingScope } from '../flow/heading.js';
import { addDisplayText, asInlines } from '../flow/lines.js';
import { decorativeImage, lowered } from '../flow/ornament.js';
import { addLead } from '../flow/paragraph.js';
import { aligned, type FlowScope, lengthIn, tagged } from '../flow/scope.js';
import { addBoxed, styleFor, withType } from '../flow/style.js';
import { ELASTIC, snap } from '../flow/vbox.js';
import { addPageFrame } from './page-frame.js';

/** A title of more characters than this keeps only such a share of its lead in size over the text. */
const LONG_TITLE = { characters: 60, contrast: 0.6 };

/** The most of the page's height that the picture above a heading takes, without a stated width and with one. */
const OPENER_IMAGE = { usual: 0.25, sized: 0.5 };

/** Leaves the top of a section's first page empty. */
export function addSink(flow: Flow, scope: FlowScope, { sink = 0 }: Style): void {
  pad(flow, scope, snap(scope.house.height * sink, scope.house.design.leading));
  hold(flow);
}

/** A section's heading, sunk below the top of its page: its label, title and subtitle. Gives the blocks that remain. */
export function addOpener(flow: Flow, page: FlowScope, section: Section): Block[] {
  const { label, title } = printedHeading(section);
  const roles = openerRoles(section);
  const [first, ...rest] = section.blocks;
  const subtitle = first?.kind === 'paragraph' && first.role === 'chapter-subtitle' ? first : undefined;
  const own = styleFor(page, roles.opener);
  const isAlone = section.blocks.length === (subtitle ? 1 : 0) && section.notes.length === 0;
  const opener = isAlone && section.role === 'part' ? addPageFrame(flow, page, own) : own;
  if (section.openerImage) addOpenerImage(flow, page, section.openerImage, opener);
  else addSink(flow, page, opener);
  if (!label && title.length === 0) return section.blocks;

  addBoxed(flow, { ...page, enclosed: true }, opener, (box) => {
    const scope = withType(box, opener);
    const heading = headingScope(scope, 1);
    if (label) addLine(flow, heading, title.length > 0 ? roles.label : roles.number, asInlines(label));
    if (title.length > 0) addLine(flow, heading, roles.title, title);
    if (!subtitle) return;
    if (subtitle.id) flow.ids.push(subtitle.id);
    const line = tagged({ ...scope, at: subtitle.at }, 'P');
    addLead(flow, line, subtitle, styleFor(scope, 'chapter-subtitle', subtitle));
  });
  flow.space = 0;
  elasticSpace(flow, lengthIn(page, opener.spaceBelow), ELASTIC.opener);
  flow.stretch = 0;
  hold(flow);
  return subtitle ? rest : section.blocks;
}

/** A picture takes its room from the sink, so that the heading stays as near its usual place as it can. */
function addOpenerImage(flow: Flow, page: FlowScope, image: Image, opener: Style): void {
  const { height, design } = page.house;
  const item = decorativeImage(page, image, height * (image.width ? OPENER_IMAGE.sized : OPENER_IMAGE.usual));
  const room = snap(Math.max(height * (opener.sink ?? 0), item.height + design.leading), design.leading);
  const items = lowered(item, room - design.leading - item.height);
  add(flow, page, { items, x: aligned(page, alignOf(opener) ?? 'center', item.width), height: room });
  hold(flow);
}

function addLine(flow: Flow, scope: FlowScope, role: Role, inlines: Inline[]): void {
  const style = styleFor(scope, role);
  const { size } = style;
  const isLong = size?.unit === 'em' && size.value > 1 && plainText(inlines).length > LONG_TITLE.characters;
  const type = isLong
    ? { ...style, size: { ...size, value: 1 + (size.value - 1) * LONG_TITLE.contrast } }
    : style;
  space(flow, lengthIn(scope, style.spaceAbove), 0);
  addBoxed(flow, scope, style, (box) => addDisplayText(flow, withType(box, type), inlines));
  space(flow, lengthIn(scope, style.spaceBelow), 0);
  hold(flow);
}

export function printedHeading({ showTitle, opener, number, title }: Section): {
  label?: string;
  title: Inline[];
} {
  return showTitle ? (opener ?? { label: number, title }) : { title: [] };
}

/** A title as the contents and running heads repeat it. The stop of an initial or an ellipsis stays. */
export function withoutFullStop(title: Inline[]): Inline[] {
  const last = title.at(-1);
  return last?.kind === 'text'
    ? title.with(-1, { ...last, text: last.text.replace(/(?<=\p{L}{2})\.\s*$/u, '') })
    : title;
}

/** The ids in the part of a heading that is not printed. Links to them lead to the top of its page. */
export function unprintedIds(section: Section): Id[] {
  const idsOf = (inlines: Inline[]) =>
    allInlines(inlines).flatMap((inline) => ('id' in inline ? inline.id : []));
  const printed = new Set(idsOf(printedHeading(section).title));
  return idsOf(section.title).filter((id) => !printed.has(id));
}
