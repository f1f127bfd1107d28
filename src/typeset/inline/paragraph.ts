import type { Inline } from '../../book/nodes.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { resolveLevels } from './bidi.js';
import { Breakpoints } from './breakpoints.js';
import { collect } from './collect.js';
import { afterDropCap, dropCapOf, styleFirstWords } from './first-words.js';
import type { InlineContext, Line, ParagraphStyle, TextStyle } from './line.js';
import { type Cutout, setLines } from './lines.js';
import { reportFallbacks, reportUnhyphenated } from './notices.js';
import { addsHyphen, Break } from './opportunities.js';
import { shapePieces } from './pieces.js';
import { moved } from './place.js';
import type { Prose } from './prose.js';
import { baseRunStyle } from './run-style.js';

/** A drop capital is as deep as the theme says, or as a narrow measure allows, but never less than this. */
const FEWEST_DROP_LINES = 2;

/** In ems: an image can shrink to this, so it asks no more of a narrow column. */
const NARROW_IMAGE = 6;

const NO_HYPHENATION = new Map();

/** At least one line, even for no text. */
export function setParagraph(
  inlines: readonly Inline[],
  style: ParagraphStyle,
  at: Source,
  context: InlineContext,
): Line[] {
  const { direction, width, firstWords } = style;
  const setting = { context, direction, at, formulaWidth: width, imageWidth: width };
  const prose = collect(inlines, baseRunStyle(style, style.tag), setting);
  resolveLevels(prose, direction);
  if (firstWords) styleFirstWords(prose, context);
  const pieces = shapePieces(prose, context.fonts);
  reportFallbacks(prose, pieces, at, context);
  if (style.hyphenate) reportUnhyphenated(prose, context);
  const dropped =
    firstWords?.kind === 'drop-cap' ? setWithDropCap(prose, style, firstWords.leading, context) : undefined;
  if (dropped) return dropped;
  const { besideDropCap } = style;
  const lines = setLines(prose, pieces, style, context, besideDropCap);
  return besideDropCap ? keptBeside(lines, besideDropCap) : lines;
}

/** Keeps the lines beside a drop capital on one page, and says how far it reaches below the last. */
function keptBeside(lines: Line[], { lines: depth, width }: Cutout): Line[] {
  for (const line of lines.slice(0, depth - 1)) line.keepWithNext = true;
  const last = lines.at(-1);
  if (last && lines.length < depth) last.dropCapBelow = { lines: depth - lines.length, width };
  return lines;
}

function setWithDropCap(
  prose: Prose,
  style: ParagraphStyle,
  leading: number,
  context: InlineContext,
): Line[] | undefined {
  if (style.align === 'center' || style.align === 'end') return undefined;
  const { lines: deepest = FEWEST_DROP_LINES } = context.theme.styles['drop-cap'];
  for (let depth = deepest; depth >= FEWEST_DROP_LINES; depth--) {
    const capital = dropCapOf(prose, depth, leading, context);
    if (!capital || capital.width > style.width / 3) continue;
    const rest = afterDropCap(prose, capital);
    const lines = setLines(rest, shapePieces(rest, context.fonts), { ...style, indent: 0 }, context, capital);
    const [first] = lines;
    if (!first) continue;
    const { beside } = style;
    first.items.unshift(
      ...moved(capital.items, beside?.side === 'start' && beside.from === 0 ? beside.width : 0),
    );
    first.left = 0;
    return keptBeside(lines, capital);
  }
  return undefined;
}

/** The narrowest measure at which no word is divided, and the narrowest at which no line is. */
export function measureInlines(
  inlines: readonly Inline[],
  style: TextStyle,
  context: InlineContext,
): { min: number; max: number } {
  const quiet = { ...context, report() {} };
  function measure(imageWidth: number) {
    const setting = {
      context: quiet,
      direction: style.direction,
      at: undefined,
      formulaWidth: Infinity,
      imageWidth,
    };
    const prose = collect(inlines, baseRunStyle(style, undefined), setting);
    resolveLevels(prose, style.direction);
    const pieces = shapePieces(prose, context.fonts);
    const all = new Breakpoints(prose, pieces, false, { fonts: context.fonts, hyphenation: NO_HYPHENATION });
    const optional = pieces.flatMap((_, index) =>
      [(index > 0 && all.before(index)) || [], all.within(index)].flat(),
    );
    const points = [...all.forced(), ...optional].sort((a, b) => a.at - b.at);
    let [min, max, wordStart, lineStart] = [0, 0, 0, 0];
    for (const { kind, start, end } of points) {
      if (addsHyphen(kind) || kind === Break.seam) continue;
      min = Math.max(min, end - wordStart);
      max = Math.max(max, end - lineStart);
      wordStart = start;
      if (kind === Break.forced) lineStart = start;
    }
    return { min, max, hasObjects: prose.runs.some(({ object }) => object) };
  }
  const { min, max, hasObjects } = measure(Infinity);
  return { min: hasObjects ? measure(NARROW_IMAGE * style.size).min : min, max };
}
