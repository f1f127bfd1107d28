import type { Token, TokenRole } from '../../book/nodes.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { Item } from '../items.js';
import { resolveLevels } from './bidi.js';
import type { InlineContext, Line, ParagraphStyle } from './line.js';
import { setLines } from './lines.js';
import { reportFallbacks } from './notices.js';
import { shapePieces } from './pieces.js';
import { append, emptyProse, type Prose } from './prose.js';
import { baseRunStyle, changed, type RunStyle, withStyle } from './run-style.js';

const TAB_STOP = 4;

/** How many columns a wrapped line stands in from its own indentation. The mark is drawn in them. */
const WRAP_COLUMNS = 2;

/** The share of the measure that a wrapped line's indent may take. */
const DEEPEST_HANG = 0.4;

/** An arrow that turns down and to the right. It is a drawing, so that it is never copied with the code. */
const WRAP_MARK = {
  width: 0.8,
  ascent: 0.66,
  corners: '10,0 15,0 15,39 52,39 52,26 78,41.5 52,57 52,44 10,44'
    .split(' ')
    .map((corner): [number, number] => {
      const [across = 0, down = 0] = corner.split(',').map(Number);
      return [across / 80, down / 66];
    }),
};

/** One or more lines for each line of a listing. Code reads from left to right in any book. */
export function setCode(
  lines: readonly Token[][],
  style: ParagraphStyle,
  at: Source,
  context: InlineContext,
): Line[] {
  const { size, width } = style;
  const plain = changed(baseRunStyle(style, style.tag), { code: true });
  const looks = new Map<TokenRole | undefined, RunStyle>([[undefined, plain]]);
  const lookOf = (role: TokenRole | undefined) => {
    let look = looks.get(role);
    if (!look) {
      // A token keeps the size of its line, so that columns stay aligned.
      const own = { ...context.theme.styles[`code-${role as TokenRole}`], size: undefined };
      look = withStyle(plain, own, context.theme);
      looks.set(role, look);
    }
    return look;
  };
  const column = context.fonts.font(plain.font).space * size;
  const lineStyle: ParagraphStyle = { ...style, direction: 'ltr', align: 'start', hyphenate: false };

  const set: Line[] = [];
  let offset = 0;
  for (const [number, tokens] of lines.entries()) {
    const prose = emptyProse();
    for (const { text, role } of tokens) appendCode(prose, text, lookOf(role));
    resolveLevels(prose, 'ltr');
    const pieces = shapePieces(prose, context.fonts);
    reportFallbacks(prose, pieces, { file: at.file, line: at.line + number }, context);
    const indentation = Math.max(0, prose.text.search(/[^ ]/));
    const hang = Math.min((indentation + WRAP_COLUMNS) * column, width * DEEPEST_HANG);
    // A line of nothing but indentation would pass for a blank one.
    prose.joins.push(indentation);
    lineStyle.hang = hang;
    const parts = setLines(prose, pieces, lineStyle, context);
    for (const [index, line] of parts.entries()) {
      if (index > 0)
        line.items.unshift(wrapMark(Math.max(0, hang - WRAP_COLUMNS * column), Math.min(size, hang)));
      line.from += offset;
      line.to += offset + (index === parts.length - 1 && number < lines.length - 1 ? '\n'.length : 0);
      set.push(line);
    }
    offset += prose.plainLength + '\n'.length;
  }
  return set;
}

function appendCode(prose: Prose, text: string, look: RunStyle): void {
  if (!text.includes('\t')) {
    append(prose, text, look);
    return;
  }
  for (const [index, part] of text.split('\t').entries()) {
    if (index > 0) append(prose, ' '.repeat(TAB_STOP - (prose.text.length % TAB_STOP)), look, 1);
    append(prose, part, look);
  }
}

function wrapMark(x: number, size: number): Item {
  const { width, ascent, corners } = WRAP_MARK;
  return {
    kind: 'polygon',
    x,
    y: -ascent * size,
    width: width * size,
    height: ascent * size,
    corners,
  };
}
