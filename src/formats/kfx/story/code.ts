import { drawingScale } from '../../../book/drawings.js';
import type { Code, Token } from '../../../book/nodes.js';
import type { Element, Style } from './elements.js';
import { captionElements } from './figures.js';
import type { StoryScope } from './scope.js';
import { codePoints, type Segment, textElement } from './text.js';
import { lettersOf, styledBlocks, styleFor } from './theme.js';

const TAB_STOP = 4;
const PLAIN: Style = {};

export function codeElements(code: Code, outer: StoryScope): Element[] {
  const above = captionElements(code.caption, { marginTop: 1, keepWithNext: true }, outer);
  const tokenStyles = new Map<Token['role'], Style>([[undefined, PLAIN]]);
  const styleOf = (role: Token['role']): Style => {
    const known = tokenStyles.get(role);
    if (known) return known;
    // Most Kindles are grey, where the palette's colours would only make code faint.
    const { color, ...letters } = styleFor(outer, role && `code-${role}`);
    const style = lettersOf({ ...letters, size: undefined, ...(color?.startsWith('#') && { color }) }, outer);
    tokenStyles.set(role, style);
    return style;
  };
  const segments = code.lines.flatMap((tokens, index) => lineSegments(tokens, index > 0, styleOf));
  const listing = ({ text: { family, size: usual, color, bold } }: StoryScope) => {
    const size = code.drawing ? Number(((usual ?? 1) * drawingScale(code)).toFixed(2)) : usual;
    const style: Style = { family, size, color, bold, align: 'left', indent: 0, hyphenate: false };
    return textElement(segments, outer.direction === 'rtl' ? { ...style, direction: 'ltr' } : style, outer);
  };
  return [
    ...above,
    ...styledBlocks(styleFor(outer, 'code', code), outer, listing, above.length > 0 ? { marginTop: 0 } : {}),
  ];
}

function lineSegments(
  tokens: Token[],
  afterBreak: boolean,
  styleOf: (role: Token['role']) => Style,
): Segment[] {
  const segments: Segment[] = afterBreak ? [{ text: '\n', look: { style: PLAIN } }] : [];
  let column = 0;
  for (const token of tokens) {
    const text = token.text.replace(/\t|[^\t]+/g, (part) => {
      const spelt = part === '\t' ? ' '.repeat(TAB_STOP - (column % TAB_STOP)) : part;
      column += codePoints(spelt);
      return spelt;
    });
    segments.push({ text, look: { style: styleOf(token.role) } });
  }
  return segments;
}
