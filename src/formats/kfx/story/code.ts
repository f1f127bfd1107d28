import type { Code, Token, TokenRole } from '../../../book/nodes.js';
import { boxAround, DISPLAYED } from './boxes.js';
import type { Element, Style } from './elements.js';
import { captionElements } from './figures.js';
import { aligned, type Scope } from './scope.js';
import { codePoints, type Segment, textElement } from './text.js';

const TAB_STOP = 4;
const PLAIN: Style = {};
const BOLD: Style = { bold: true };
const ITALIC: Style = { italic: true };

/** Most Kindles are grey, so code is told apart by weight and slant alone. */
const TOKEN_STYLES: Partial<Record<TokenRole, Style>> = { keyword: BOLD, inserted: BOLD, comment: ITALIC };

const CODE: Style = { family: 'monospace', size: 0.8, align: 'left', indent: 0, hyphenate: false };

export function codeElements({ lines, caption }: Code, scope: Scope): Element[] {
  const above = captionElements(
    caption,
    { ...aligned('start', scope), marginTop: 1, keepWithNext: true },
    scope,
  );
  const segments = lines.flatMap((tokens, index) => lineSegments(tokens, index > 0));
  const style: Style = scope.direction === 'rtl' ? { ...CODE, direction: 'ltr' } : CODE;
  const frame: Style = {
    ...DISPLAYED,
    border: 'all',
    padding: 0.4,
    ...(above.length > 0 && { marginTop: 0 }),
  };
  return [...above, ...boxAround(textElement(segments, style, scope), frame)];
}

function lineSegments(tokens: Token[], afterBreak: boolean): Segment[] {
  const segments: Segment[] = afterBreak ? [{ text: '\n', look: { style: PLAIN } }] : [];
  let column = 0;
  for (const token of tokens) {
    const text = token.text.replace(/\t|[^\t]+/g, (part) => {
      const spelt = part === '\t' ? ' '.repeat(TAB_STOP - (column % TAB_STOP)) : part;
      column += codePoints(spelt);
      return spelt;
    });
    segments.push({ text, look: { style: (token.role && TOKEN_STYLES[token.role]) ?? PLAIN } });
  }
  return segments;
}
