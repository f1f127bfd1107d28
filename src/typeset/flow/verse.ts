import type { Inline, Verse } from '../../book/nodes.js';
import type { Style } from '../../config/theme/style.js';
import { measureInlines } from '../inline/paragraph.js';
import { bind, type Flow, hold, space } from './flow.js';
import { addText, type Shape } from './lines.js';
import type { Poem } from './poems.js';
import { blockSpace, type FlowScope, inset, isFlush, lengthIn, tagged, withAttributes } from './scope.js';
import { addStyled, styleFor, withType } from './style.js';
import { PENALTY } from './vbox.js';

/** In ems. */
const TYPED_SPACE = 0.5;

/** A stanza of up to so many lines moves to the next page whole. */
const SHORT_STANZA = 6;

type Lines = readonly { indent?: number; inlines: Inline[] }[];

/** Lines that the author broke. One that is too long turns over, further in. */
export function verseShape(scope: FlowScope): Shape {
  if (!isFlush(scope.align)) return { hyphenate: false };
  const hang = lengthIn(scope, scope.hang ?? scope.house.styles.verse.hang);
  return { align: 'start', hyphenate: false, hang: Math.min(hang, scope.width / 4) };
}

/** The style with the inset that places these lines: none where they are aligned, and else what centres the longest. */
function placed(outer: FlowScope, style: Style, lines: Lines, mayCentre: boolean): Style {
  const scope = withType(outer, style);
  if (!isFlush(scope.align)) return { ...style, insetStart: undefined };
  const margin = mayCentre && style.centerBlock ? centringMargin(scope, lines) : 0;
  return margin > 0 ? { ...style, insetStart: { value: margin, unit: 'pt' }, insetEnd: undefined } : style;
}

export function addVerse(flow: Flow, outer: FlowScope, verse: Verse, mayCentre: boolean): void {
  const style = placed(outer, styleFor(outer, verse.role ?? 'verse', verse), verse.lines, mayCentre);
  addStyled(flow, outer, style, (scope) => addVerseLines(flow, scope, verse));
}

function addVerseLines(flow: Flow, scope: FlowScope, { lines }: Verse): void {
  let stanza: { scope: FlowScope; first: number } | undefined;
  lines.forEach(({ indent, inlines }, index) => {
    if (inlines.length === 0) {
      space(flow, blockSpace(scope));
      return;
    }
    const last = !lines[index + 1]?.inlines.length;
    if (stanza && (last || !lines[index - 2]?.inlines.length)) hold(flow, PENALTY.loneLine);
    const first = flow.vboxes.length;
    stanza ??= { scope: tagged(scope, 'P'), first };
    const line = { ...stanza.scope, at: { ...scope.at, line: scope.at.line + index } };
    const typed = isFlush(scope.align) ? indent * TYPED_SPACE * scope.text.size : 0;
    addText(flow, inset(line, typed), inlines, verseShape(scope));
    bind(flow, first, PENALTY.loneLine);
    if (!last) return;
    bindStanza(flow, stanza.first);
    stanza = undefined;
  });
}

export function addPoem(flow: Flow, outer: FlowScope, { stanzas }: Poem, mayCentre: boolean): void {
  addStyled(flow, outer, placed(outer, styleFor(outer, 'poem'), stanzas, mayCentre), (poem) => {
    stanzas.forEach((stanza, index) => {
      const own = tagged(withAttributes({ ...poem, at: stanza.at }, stanza), 'P');
      const first = flow.vboxes.length;
      if (stanza.id) flow.ids.push(stanza.id);
      if (index > 0) space(flow, blockSpace(own));
      addStyled(flow, own, styleFor(own, undefined, stanza), (scope) =>
        addText(flow, scope, stanza.inlines, verseShape(scope)),
      );
      bindStanza(flow, first);
    });
  });
}

function bindStanza(flow: Flow, first: number): void {
  bind(flow, first, flow.vboxes.length - first <= SHORT_STANZA ? PENALTY.unwise : PENALTY.hyphen);
}

function centringMargin(scope: FlowScope, lines: Lines): number {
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
