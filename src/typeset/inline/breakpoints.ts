import type { Fonts } from '../../fonts/fonts.js';
import { addsHyphen, Break, type Opportunities } from './opportunities.js';
import { fontOf, hasInk, type Piece } from './pieces.js';
import type { Run } from './prose.js';

/**
 * A place where a line may end, with running sums from the start of the paragraph, so that any line is measured
 * by subtraction. What lies between the end of one line and the start of the next is dropped with the break.
 */
export interface Breakpoint {
  at: number;
  kind: number;
  /** Up to the end of the line before it, with a hyphen if it adds one, and without what hangs. */
  endWidth: number;
  endStretch: number;
  endShrink: number;
  /** Up to the start of the line after it, and past what hangs. */
  startWidth: number;
  startStretch: number;
  startShrink: number;
}

/** How far punctuation stands out of a justified column, in ems, so that the edge looks straight. */
const HANGS_AT_END: Record<string, number> = {
  '-': 0.2,
  '‐': 0.2,
  '.': 0.15,
  ',': 0.15,
  '”': 0.15,
  '’': 0.12,
  '—': 0.12,
  '–': 0.12,
  '»': 0.1,
  ';': 0.07,
  ':': 0.07,
};
const HANGS_AT_START: Record<string, number> = { '“': 0.18, '„': 0.18, '‘': 0.12, '«': 0.1 };

function hangTable(hangs: Record<string, number>): Map<number, number> {
  return new Map(Object.entries(hangs).map(([character, ems]) => [character.charCodeAt(0), ems]));
}
const END_HANGS = hangTable(HANGS_AT_END);
const START_HANGS = hangTable(HANGS_AT_START);
const HYPHEN = 0x2d;

function hang(table: Map<number, number>, code: number, { look, level }: Run): number {
  const letter = code >= 0x41 && code <= 0x7a;
  return letter || look.code || look.dress || level > 0 ? 0 : (table.get(code) ?? 0) * look.size;
}

/** How far the end of a line hangs, given its last piece and where its text ends. */
export function endHang(text: string, end: number, kind: number, run: Run): number {
  if (kind === Break.forced) return 0;
  return hang(END_HANGS, addsHyphen(kind) ? HYPHEN : text.charCodeAt(end - 1), run);
}

export function startHang(text: string, start: number, kind: number, run: Run): number {
  return kind === Break.forced ? 0 : hang(START_HANGS, text.charCodeAt(start), run);
}

/** The first is the start of the paragraph, and the last its end. */
export function findBreakpoints(
  text: string,
  pieces: readonly Piece[],
  breaks: Opportunities,
  hanging: boolean,
  fonts: Fonts,
): Breakpoint[] {
  const points: Breakpoint[] = [];
  let width = 0;
  let stretch = 0;
  let shrink = 0;
  // The last piece with ink, and the sums at its end.
  let inked: Piece | undefined;
  let inkWidth = 0;
  let inkStretch = 0;
  let inkShrink = 0;
  let hyphenRun: Run | undefined;
  let hyphenWidth = 0;

  for (let index = 0; index <= pieces.length; index++) {
    const piece = pieces[index];
    const start = piece ? piece.start : text.length;
    const end = piece ? Math.max(piece.end, start + 1) : start + 1;
    for (let at = start; at < end; at++) {
      const kind = index === 0 && at === start ? Break.forced : (breaks[at] ?? Break.none);
      if (kind === Break.none) continue;
      const inside = piece !== undefined && at > start;
      const before = inside ? piece : inked;
      const startWidth = inside ? width + widthBefore(piece, at) : width;
      let endWidth = inside ? startWidth : inkWidth;
      if (before && addsHyphen(kind)) {
        if (hyphenRun !== before.run) {
          hyphenRun = before.run;
          hyphenWidth = (fontOf(hyphenRun, fonts).shape('-')[0]?.shaped.width ?? 0) * hyphenRun.look.size;
        }
        endWidth += hyphenWidth;
      }
      points.push({
        at,
        kind,
        endWidth:
          hanging && before ? endWidth - endHang(text, inside ? at : before.end, kind, before.run) : endWidth,
        endStretch: inside ? stretch : inkStretch,
        endShrink: inside ? shrink : inkShrink,
        startWidth: hanging && piece ? startWidth + startHang(text, at, kind, piece.run) : startWidth,
        startStretch: stretch,
        startShrink: shrink,
      });
    }
    if (!piece) break;
    width += piece.width;
    if (hasInk(piece)) {
      inked = piece;
      inkWidth = width;
      inkStretch = stretch;
      inkShrink = shrink;
    }
    width += piece.glue.width;
    stretch += piece.glue.stretch;
    shrink += piece.glue.shrink;
  }
  return points;
}

/**
 * The width of a piece's text before a place in it, read off its glyphs; a ligature is shared among its letters.
 * It can miss by a kern, which the spaces of the line take up once both halves are shaped again.
 */
function widthBefore({ start, end, fragment, run }: Piece, at: number): number {
  if (!fragment) return 0;
  const { clusters, advances, rtl } = fragment.shaped;
  const offset = at - start;
  let width = 0;
  for (let glyph = 0; glyph < clusters.length; glyph++) {
    const cluster = clusters[glyph] ?? 0;
    if (cluster >= offset && !rtl) break;
    if (cluster >= offset) continue;
    const next = rtl ? offset : (clusters[glyph + 1] ?? end - start);
    width += (advances[glyph] ?? 0) * (next > offset ? (offset - cluster) / (next - cluster) : 1);
  }
  return width * fragment.scale * run.look.size;
}
