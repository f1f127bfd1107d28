import type { Book, Section } from '../../book/book.js';
import { copyrightLines } from '../../book/copyright.js';
import type { Block, Inline } from '../../book/nodes.js';
import type { TitleFacts } from '../../book/title-page.js';
import type { Role } from '../../config/theme/roles.js';
import { isFramed, type Style } from '../../config/theme/style.js';
import { type Flow, pad, vboxesOf } from '../flow/flow.js';
import { headingScope } from '../flow/heading.js';
import { addDisplayText, addText, asInlines } from '../flow/lines.js';
import { type FlowScope, lengthIn, tagged } from '../flow/scope.js';
import { addBoxed, addStyled, styleFor, withType } from '../flow/style.js';
import { depthOf, stack } from '../flow/vbox.js';
import { typeSize } from '../house-style.js';
import { measureInlines } from '../inline/paragraph.js';
import { addSink } from './opener.js';
import { addPageFrame } from './page-frame.js';

/** The title page follows the page more than the text: its em is this share of the measure, or else of the text's size. */
const EM = { ofMeasure: 0.0352, ofText: 0.76 };
/** The most lines that the title should take at its own size. */
const TITLE_LINES = 3;
/** Beside a title that had to shrink, other lines stay under this share of its size. */
const LESSER_LINE = 0.7;
/** More authors than these are set smaller; and run on, without a line each. */
const AUTHORS = { large: 3, smaller: 0.8, stacked: 6 };

export function addTitlePage(flow: Flow, page: FlowScope, facts: TitleFacts): void {
  const style = addPageFrame(flow, page, styleFor(page, 'title-page'));
  addSink(flow, page, style);
  const scope = { ...page, enclosed: true, gridded: true };
  addBoxed(flow, scope, style, (box) => addCredits(flow, withType(box, style), facts));
}

function addCredits(
  flow: Flow,
  scope: FlowScope,
  { title, subtitle, series, authors, publisher, logo }: TitleFacts,
): void {
  const { design, height, width } = scope.house;
  const em = Math.max(width * EM.ofMeasure, design.fontSize * EM.ofText);
  const sizeOf = ({ size }: Style) => (size?.unit === 'pt' ? size.value : em * (size?.value ?? 1));
  const sized = (style: Style, value: number): Style => ({ ...style, size: { value, unit: 'pt' } });
  const titleStyle = styleFor(scope, 'book-title');
  const usual = sizeOf(titleStyle);
  const largest = fittingSize(withType(scope, sized(titleStyle, usual)), usual, title);
  const addLines = (into: Flow, role: Role, lines: string[], scale = 1) => {
    const style = styleFor(scope, role);
    const own = sizeOf(style) * scale;
    const size = Math.max(design.fontSize, Math.min(own, largest * Math.max(LESSER_LINE, own / usual)));
    addStyled(into, scope, sized(style, size), (inner) => {
      for (const line of lines) addDisplayText(into, tagged(inner, 'P'), asInlines(line));
    });
  };

  addStyled(flow, headingScope(scope, 1), sized(titleStyle, largest), (heading) => {
    // What follows a colon starts a line.
    for (const clause of title.split(/(?<=\p{L}:)\s+/u)) addDisplayText(flow, heading, asInlines(clause));
  });
  if (subtitle) addLines(flow, 'book-subtitle', [subtitle]);
  if (series) addLines(flow, 'series', [series]);
  const credits =
    authors.length > AUTHORS.stacked
      ? [authors.map((name) => name.replaceAll(' ', '\u00a0')).join(', ')]
      : authors;
  if (credits.length > 0)
    addLines(flow, 'book-author', credits, authors.length > AUTHORS.large ? AUTHORS.smaller : 1);
  if (!publisher && !logo) return;
  // The publisher stands a line above the foot of the page.
  const imprint = vboxesOf(scope, (own) => {
    if (logo) addText(own, tagged(scope, 'P'), [logo]);
    if (logo && publisher) pad(own, scope, design.leading / 2);
    if (publisher) addLines(own, 'publisher', [publisher]);
  });
  // The space above the publisher belongs above the mark.
  if (logo) for (const vbox of imprint.slice(1, 3)) vbox.space = 0;
  const padding = isFramed(styleFor(scope, 'title-page'))
    ? lengthIn(scope, styleFor(scope, 'title-page').padding?.ends)
    : 0;
  const room = height - depthOf(stack(flow.vboxes)) - depthOf(stack(imprint)) - design.leading - padding;
  flow.vboxes.push(
    ...imprint.map((vbox, index) => (index > 0 ? vbox : { ...vbox, space: Math.max(room, vbox.space) })),
  );
}

export function addHalfTitle(flow: Flow, page: FlowScope, title: string): void {
  const style = styleFor(page, 'half-title');
  addSink(flow, page, style);
  addStyled(flow, { ...tagged(page, 'P'), enclosed: true }, style, (scope) =>
    addDisplayText(flow, scope, asInlines(title)),
  );
}

/** Smaller than `size` for a long title, and for a word that would not fit a line. */
function fittingSize({ text, context, width, house }: FlowScope, size: number, title: string): number {
  const { min, max } = measureInlines(asInlines(title), { ...text, size }, context);
  const scale = Math.min(1, (width * 0.98) / min, Math.sqrt((width * TITLE_LINES * 0.85) / max));
  return typeSize(Math.max(house.design.fontSize, size * scale));
}

/** The blocks of a generated copyright page. */
export function copyrightBlocks(book: Book, at: Section['at']): Block[] {
  const lines = copyrightLines(book).map(asInlines);
  const title: Inline[] = [{ kind: 'styled', style: 'emphasis', children: asInlines(book.metadata.title) }];
  return [title, ...lines].map((inlines) => ({ kind: 'paragraph', at, inlines }));
}
