import type { Book, Metadata, Section } from '../../book/book.js';
import { copyrightLines } from '../../book/copyright.js';
import type { Block, Inline } from '../../book/nodes.js';
import { add, type Flow, space, stripsOf } from '../flow/flow.js';
import { headingScope } from '../flow/heading.js';
import { addDisplayText, textOf } from '../flow/lines.js';
import { aligned, type Scope, styled, tagged } from '../flow/scope.js';
import { depthOf, stack } from '../flow/strip.js';
import { typeSize } from '../house-style.js';
import type { TextStyle } from '../inline/line.js';
import { measureInlines } from '../inline/paragraph.js';
import { addSink } from './opener.js';

export type TitleFacts = Pick<Metadata, 'title' | 'subtitle' | 'authors' | 'publisher'>;

const TITLE_SINK = 0.18;
const HALF_TITLE_SCALE = 1.4;
/** The title's size as a share of the measure, and the most lines that it should take at that size. */
const TITLE_SIZE = 0.088;
const TITLE_LINES = 3;
/** Beside large type on a small page, the title is still this many times the size of the text. */
const LEAST_CONTRAST = 1.9;
/** More authors than this run on, and do not get a line each. */
const MOST_STACKED = 6;

export function addTitlePage(
  flow: Flow,
  page: Scope,
  { title, subtitle, authors, publisher }: TitleFacts,
): void {
  const { design, height, hairline } = page.house;
  const serif = design.headings === 'serif';
  const scope: Scope = { ...page, align: design.opener.align, enclosed: true, gridded: true };
  const look = { family: 'heading', bold: !serif } as const;
  const usual = Math.max(page.width * TITLE_SIZE, design.fontSize * LEAST_CONTRAST);
  const largest = titleSize(styled(scope, { ...look, size: usual }), title);
  const addLine = (into: Flow, text: string, scale: number, look: Partial<TextStyle>) => {
    const size = typeSize(Math.max(design.fontSize, Math.min(usual * scale, largest * 0.7)));
    addDisplayText(into, styled(tagged(scope, 'P'), { family: 'heading', size, ...look }), textOf(text));
  };
  const names = serif ? ({ smallCaps: 'lower', tracking: 0.08 } as const) : {};

  addSink(flow, scope, TITLE_SINK);
  const heading = styled(headingScope(scope, 1), { ...look, size: largest }, largest * 1.2);
  // What follows a colon starts a line.
  for (const clause of title.split(/(?<=\p{L}:)\s+/u)) addDisplayText(flow, heading, textOf(clause));
  if (subtitle) {
    space(flow, design.leading * 0.8);
    addLine(flow, subtitle, 0.48, { italic: serif && page.house.italics });
  }
  if (authors.length > 0) {
    const width = page.width * 0.12;
    space(flow, design.leading * 1.8);
    const x = aligned(scope, scope.align, width);
    add(flow, scope, {
      items: [{ kind: 'rectangle', x: 0, y: 0, width, height: hairline }],
      x,
      height: hairline,
    });
    space(flow, design.leading * 1.8);
  }
  const credits =
    authors.length > MOST_STACKED
      ? [authors.map((name) => name.replaceAll(' ', '\u00a0')).join(', ')]
      : authors;
  for (const credit of credits) addLine(flow, credit, authors.length > 3 ? 0.4 : 0.5, names);
  if (publisher) {
    const imprint = stripsOf(scope, (own) => addLine(own, publisher, 0.36, names));
    const room = height - depthOf(stack(flow.strips)) - depthOf(stack(imprint)) - design.leading;
    flow.strips.push(
      ...imprint.map((strip, index) =>
        index > 0 ? strip : { ...strip, space: Math.max(room, design.leading) },
      ),
    );
  }
}

export function addHalfTitle(flow: Flow, page: Scope, title: string): void {
  const { design } = page.house;
  const scope: Scope = { ...tagged(page, 'P'), align: design.opener.align, enclosed: true };
  addSink(flow, scope, TITLE_SINK);
  const size = typeSize(design.fontSize * HALF_TITLE_SCALE);
  addDisplayText(flow, styled(scope, { family: 'heading', size }), textOf(title));
}

/** Smaller for a long title, and for a word that would not fit a line. */
function titleSize({ text, context, width, house }: Scope, title: string): number {
  const { min, max } = measureInlines(textOf(title), text, context);
  const scale = Math.min(1, (width * 0.98) / min, Math.sqrt((width * TITLE_LINES * 0.85) / max));
  return typeSize(Math.max(house.design.fontSize, text.size * scale));
}

/** The blocks of a generated copyright page. */
export function copyrightBlocks(book: Book, at: Section['at']): Block[] {
  const lines = copyrightLines(book).map(textOf);
  const title: Inline[] = [{ kind: 'styled', style: 'emphasis', children: textOf(book.metadata.title) }];
  return [title, ...lines].map((inlines) => ({ kind: 'paragraph', at, inlines }));
}
