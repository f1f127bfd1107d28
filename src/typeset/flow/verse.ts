import type { Inline, Verse } from '../../book/nodes.js';
import { measureInlines } from '../inline/paragraph.js';
import { bind, type Flow, hold, space } from './flow.js';
import { addText, type Shape } from './lines.js';
import type { Poem } from './poems.js';
import { blockSpace, inset, isFlush, paragraphIndent, type Scope, tagged, withAttributes } from './scope.js';
import { PENALTY } from './strip.js';

/** In ems. A turnover stands deeper than any usual indent, so that it is not taken for a line. */
const TURNOVER = 2;
const TYPED_SPACE = 0.5;

/** A stanza of up to so many lines moves to the next page whole. */
const SHORT_STANZA = 6;

export function verseStyle(scope: Scope): Shape {
  return { align: 'start', hyphenate: false, hang: Math.min(scope.text.size * TURNOVER, scope.width / 4) };
}

/** `centred` puts its longest line in the middle of the measure. */
export function addVerse(flow: Flow, outer: Scope, { lines }: Verse, centred: boolean): void {
  const flush = isFlush(outer.align);
  const scope = flush
    ? inset(outer, (centred && centringMargin(outer, lines)) || paragraphIndent(outer))
    : outer;
  let stanza: { scope: Scope; first: number } | undefined;
  space(flow, blockSpace(scope));
  lines.forEach(({ indent, inlines }, index) => {
    if (inlines.length === 0) {
      space(flow, blockSpace(scope));
      return;
    }
    const last = !lines[index + 1]?.inlines.length;
    if (stanza && (last || !lines[index - 2]?.inlines.length)) hold(flow, PENALTY.loneLine);
    const first = flow.strips.length;
    stanza ??= { scope: tagged(scope, 'P'), first };
    const line = { ...stanza.scope, at: { ...scope.at, line: scope.at.line + index } };
    if (flush) addText(flow, inset(line, indent * TYPED_SPACE * scope.text.size), inlines, verseStyle(scope));
    else addText(flow, line, inlines, { hyphenate: false });
    bind(flow, first, PENALTY.loneLine);
    if (!last) return;
    bindStanza(flow, stanza.first);
    stanza = undefined;
  });
  space(flow, blockSpace(scope));
}

export function addPoem(flow: Flow, outer: Scope, { stanzas }: Poem, centred: boolean): void {
  const poem = inset(outer, centred ? centringMargin(outer, stanzas) : 0);
  for (const stanza of stanzas) {
    const scope = tagged(withAttributes({ ...poem, at: stanza.at }, stanza), 'P');
    const first = flow.strips.length;
    if (stanza.id) flow.ids.push(stanza.id);
    space(flow, blockSpace(scope));
    addText(flow, scope, stanza.inlines, verseStyle(scope));
    bindStanza(flow, first);
  }
  space(flow, blockSpace(outer));
}

function bindStanza(flow: Flow, first: number): void {
  bind(flow, first, flow.strips.length - first <= SHORT_STANZA ? PENALTY.unwise : PENALTY.hyphen);
}

function centringMargin(scope: Scope, lines: readonly { indent?: number; inlines: Inline[] }[]): number {
  const { text, context, width } = scope;
  let longest = 0;
  for (const { indent = 0, inlines } of lines) {
    longest = Math.max(
      longest,
      measureInlines(inlines, text, context).max + indent * TYPED_SPACE * text.size,
    );
  }
  return Math.max(0, (width - longest) / 2);
}
