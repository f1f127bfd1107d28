// Printers measure a margin to the nearest ink, so hanging punctuation and the overhang of italics count.
import type { Book } from '../book/book.js';
import type { Direction } from '../book/nodes.js';
import type { Design, Settings } from '../config/settings.js';
import { INCH } from '../config/trim.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Fonts } from '../fonts/fonts.js';
import { inkBounds } from '../paint/ink-bounds.js';
import type { Layout } from '../typeset/layout.js';
import { type TypesetServices, typesetBook } from '../typeset/typeset.js';
import { gutterFor } from './paperback.js';
import { LEAST_MARGINS } from './rules.js';

export const SIDES = ['inner', 'outer', 'top', 'bottom'] as const;

/** For each side, the least distance in points from the trim to any ink, and the page that has it, counted from 1. */
export type InkMargins = Record<(typeof SIDES)[number], { points: number; page: number }>;

/** In ems: the room beside the text block that punctuation and italics of the bundled faces need. */
const USUAL_OVERHANG = 0.25;

/** Covers the rounding of positions in the PDF. In points. */
const ROUNDING = 0.1;

/** In ems. Ink that stands further out of the text block is an `overflow`, for which no margin is widened. */
const MOST_OVERHANG = 1.5;

/** A narrower measure makes more pages, which may need a wider gutter. There are five widths of gutter. */
const MOST_ROUNDS = 6;

/** In ems. The measure is not made narrower than this. */
const LEAST_MEASURE = 10;

/**
 * Sets a paperback so that its ink stays out of the gutter that its pages need, and out of each printer's margin that
 * the design's own margins satisfy. The text block moves sideways where that is enough, and is narrowed where not.
 */
export async function typesetPaperback(
  book: Book,
  { design, print }: { design: Design; print: Pick<Settings['print'], 'bleed'> },
  services: TypesetServices,
): Promise<{ layout: Layout; margins: InkMargins }> {
  const { trim, fontSize, margins: stated } = design;
  const rules = LEAST_MARGINS.map((rule) => (print.bleed ? rule.withBleed : rule.plain) * INCH);
  const satisfied = (margin: number) => Math.max(0, ...rules.filter((least) => least <= margin));
  // An outer margin that is below every rule is the author's choice, and is left as it is.
  const leastOuter = satisfied(stated.outer) || stated.outer - USUAL_OVERHANG * fontSize;
  const leastInner = (pages: number) => Math.max(gutterFor(pages), satisfied(stated.inner));
  const overhang = { inner: USUAL_OVERHANG * fontSize, outer: USUAL_OVERHANG * fontSize };
  let width = trim.width - stated.inner - stated.outer;
  let pages = 0;

  for (let round = 1; ; round++) {
    const gutter = (count: number) => leastInner(count) + overhang.inner;
    const outer = leastOuter + overhang.outer;
    width = Math.min(width, Math.max(LEAST_MEASURE * fontSize, trim.width - gutter(pages) - outer));
    const inner = Math.min(stated.inner, trim.width - width - outer);
    const fitted = { ...design, margins: { ...stated, inner, outer: trim.width - width - inner } };
    const found: Diagnostic[] = [];
    const layout = await typesetBook(
      book,
      { design: fitted, medium: 'print', gutter },
      { ...services, report: (one) => found.push(one) },
    );
    const margins = measureMargins(layout, book.metadata.direction, services.fonts);
    pages = layout.pages.length;

    const placed = Math.max(inner, gutter(pages));
    const block = { inner: placed, outer: trim.width - width - placed };
    const least = { inner: leastInner(pages), outer: leastOuter };
    let fits = true;
    for (const side of ['inner', 'outer'] as const) {
      const measured = block[side] - margins[side].points + ROUNDING;
      const needed = Math.min(measured, MOST_OVERHANG * fontSize);
      if (block[side] - needed > least[side] - ROUNDING / 2) continue;
      fits = false;
      overhang[side] = Math.max(overhang[side], needed);
    }
    if (fits || round === MOST_ROUNDS) {
      for (const one of found) services.report(one);
      return { layout, margins };
    }
  }
}

function measureMargins({ pages, trim }: Layout, direction: Direction, fonts: Fonts): InkMargins {
  const none = { points: Infinity, page: 0 };
  const margins: InkMargins = { inner: none, outer: none, top: none, bottom: none };
  for (const [index, { body, furniture }] of pages.entries()) {
    const { left, top, right, bottom } = inkBounds([body, ...furniture], fonts);
    const [inner, outer] = isBoundOnLeft(index, direction)
      ? [left, trim.width - right]
      : [trim.width - right, left];
    const own = { inner, outer, top, bottom: trim.height - bottom };
    for (const side of SIDES) {
      if (own[side] < margins[side].points) margins[side] = { points: own[side], page: index + 1 };
    }
  }
  return margins;
}

/** `index` counts pages from 0, and the first is a recto. */
export function isBoundOnLeft(index: number, direction: Direction): boolean {
  return (index % 2 === 0) === (direction === 'ltr');
}
