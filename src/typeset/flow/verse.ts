import type { Inline, Verse } from '../../book/nodes.js';
import { allInlines, plainText } from '../../book/walk.js';
import { measureInlines } from '../inline/paragraph.js';
import { type Flow, hold, space } from './flow.js';
import { addText, type Shape } from './lines.js';
import { blockSpace, inset, paragraphIndent, type Scope, tagged } from './scope.js';
import { PENALTY } from './strip.js';

/** In ems. A turnover stands deeper than any usual indent, so that it is not taken for a line. */
const TURNOVER = 2;
const TYPED_SPACE = 0.5;

/** Lines that the author broke, and that average fewer characters than this, are not prose. */
const LONGEST_VERSE = 90;

/** Whether a paragraph is short lines with hard breaks, like a stanza or an address. */
export function isLineated(inlines: Inline[]): boolean {
  const breaks = allInlines(inlines).filter(({ kind }) => kind === 'line-break').length;
  return breaks > 0 && plainText(inlines).length / (breaks + 1) < LONGEST_VERSE;
}

export function verseStyle(scope: Scope): Shape {
  return { align: 'start', hyphenate: false, hang: Math.min(scope.text.size * TURNOVER, scope.width / 4) };
}

export function addVerse(flow: Flow, outer: Scope, { lines }: Verse): void {
  const flush = outer.align === 'justify' || outer.align === 'start';
  const scope = flush ? inset(outer, margin(outer, lines)) : outer;
  let stanza: Scope | undefined;
  space(flow, blockSpace(scope));
  lines.forEach(({ indent, inlines }, index) => {
    if (inlines.length === 0) {
      space(flow, blockSpace(scope));
      stanza = undefined;
      return;
    }
    if (stanza) {
      const edge = !lines[index - 2]?.inlines.length || !lines[index + 1]?.inlines.length;
      hold(flow, edge ? PENALTY.loneLine : PENALTY.hyphen);
    }
    stanza ??= tagged(scope, 'P');
    const first = flow.strips.length;
    const line = { ...stanza, at: { ...scope.at, line: scope.at.line + index } };
    if (flush) addText(flow, inset(line, indent * TYPED_SPACE * scope.text.size), inlines, verseStyle(scope));
    else addText(flow, line, inlines, { hyphenate: false });
    for (const turnover of flow.strips.slice(first + 1)) turnover.penalty = PENALTY.loneLine;
  });
  space(flow, blockSpace(scope));
}

/** A poem is centred on its longest line where pages are centred, and indented elsewhere. */
function margin(scope: Scope, lines: Verse['lines']): number {
  const indent = paragraphIndent(scope);
  if (scope.house.design.opener.align !== 'center' || scope.enclosed) return indent;
  let longest = 0;
  for (const line of lines) {
    const { max } = measureInlines(line.inlines, scope.text, scope.context);
    longest = Math.max(longest, max + line.indent * TYPED_SPACE * scope.text.size);
  }
  const centred = (scope.width - longest) / 2;
  return centred > 0 ? centred : indent;
}
