import type { Section } from '../../book/book.js';
import type { Id, Inline } from '../../book/nodes.js';
import { allInlines, plainText } from '../../book/walk.js';
import { elasticSpace, type Flow, hold, pad, space } from '../flow/flow.js';
import { headingScope } from '../flow/heading.js';
import { addDisplayText, textOf } from '../flow/lines.js';
import { inset, type Scope, styled } from '../flow/scope.js';
import { ELASTIC, snap } from '../flow/strip.js';
import { typeSize } from '../house-style.js';

/** The share of the page above a part's title. */
const PART_SINK = 0.26;

/** A title of more characters than this is set a size smaller. */
const LONG_TITLE = 60;

/** Leaves the top of a section's first page empty. */
export function addSink(flow: Flow, scope: Scope, share: number): void {
  pad(flow, scope, snap(scope.house.height * share, scope.house.design.leading));
  hold(flow);
}

/** A section's heading, sunk below the top of its page: the label in small type, and the title below it. */
export function addOpener(flow: Flow, page: Scope, section: Section, minor = false): void {
  const { design, customs } = page.house;
  const part = section.role === 'part';
  addSink(flow, page, part ? PART_SINK : design.opener.sink);
  const { label, title } = printedHeading(section);
  if (!label && title.length === 0) return;

  const { align } = design.opener;
  const margin = align === 'center' ? page.width * 0.06 : 0;
  const scope: Scope = { ...inset(headingScope(page, 1), margin, margin), align, enclosed: true };
  const serif = design.headings === 'serif';
  // Large type needs less contrast, and has less room for it.
  const contrast =
    (serif ? 0.65 : 1.15) * (design.theme === 'large-print' ? 0.5 : 1) * (part ? 1.4 : minor ? 0.65 : 1);
  const size = typeSize(design.fontSize * (1 + contrast * (plainText(title).length > LONG_TITLE ? 0.6 : 1)));
  const titleScope = styled(scope, { family: 'heading', size, bold: !serif }, size * 1.25 * customs.leading);

  if (label) {
    const alone = title.length === 0;
    const labelSize = typeSize(alone ? size * (serif ? 0.9 : 1) : design.fontSize * (part ? 1.25 : 1.08));
    const look = serif
      ? ({ smallCaps: 'all', tracking: 0.12, numerals: 'old-style' } as const)
      : { bold: true, color: alone ? undefined : page.house.colors.quiet };
    addDisplayText(flow, styled(scope, { family: 'heading', size: labelSize, ...look }), textOf(label));
    space(flow, design.leading * (serif ? 0.7 : 0.35), 0);
    hold(flow);
  }
  if (title.length > 0) addDisplayText(flow, titleScope, title);
  elasticSpace(flow, design.leading * 2, ELASTIC.opener);
  flow.stretch = 0;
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
