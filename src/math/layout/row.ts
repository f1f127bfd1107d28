import { coreOf, hasClass, type MathElement } from '../mathml/element.js';
import { MEDIUM, THICK, THIN } from '../mathml/operators.js';
import { type Box, emptyBox, inLine, type PartKind, type RowParts } from './box.js';
import { type Context, layOut, type Stretch } from './context.js';
import { growsUpright } from './tokens.js';

/** The space on each side of an operator whose MathML gives none, in ems. */
const USUAL_SPACE: Partial<Record<PartKind, [number, number]>> = {
  bin: [MEDIUM, MEDIUM],
  rel: [THICK, THICK],
  punct: [0, THIN],
  op: [THIN, THIN],
};

/** The children of an element, side by side. */
export function rowBox(element: MathElement, context: Context, stretch?: Stretch): Box {
  const { children } = element;
  if (children.length === 1 && !hasClass(element, 'math-part')) return layOut(children[0], context, stretch);
  const rigid = children.map((child) => {
    const core = coreOf(child);
    return core && growsUpright(core) && !core.attributes.maxsize ? undefined : layOut(child, context);
  });
  const extent = { ascent: 0, descent: 0 };
  for (const box of rigid) {
    extent.ascent = Math.max(extent.ascent, box?.ascent ?? 0);
    extent.descent = Math.max(extent.descent, box?.descent ?? 0);
  }
  const boxes = rigid.map((box, index) => box ?? layOut(children[index], context, extent));

  const parts: RowParts['parts'] = [];
  let pending = 0;
  for (const [index, box] of boxes.entries()) {
    const { kind, before, after } = spacingOf(children, boxes, index, context);
    parts.push({ box, before: pending + before, kind });
    pending = after;
  }
  const row = inLine(parts);
  // The space after a last operator stays with it when rows are joined.
  if (pending) parts.push({ box: emptyBox(pending), before: 0, kind: 'space' });
  row.width += pending;
  row.italic = pending ? 0 : (boxes.at(-1)?.italic ?? 0);
  row.row = { parts, grouped: element.name === 'mrow' && !element.attributes.class?.startsWith('math-') };
  return row;
}

function spacingOf(
  children: MathElement[],
  boxes: Box[],
  index: number,
  { size, depth }: Context,
): { kind: PartKind; before: number; after: number } {
  const { operator } = boxes[index] as Box;
  const child = children[index] as MathElement;
  if (!operator) return { kind: child.name === 'mspace' ? 'space' : 'ord', before: 0, after: 0 };
  const [previous, next] = [boxes[index - 1], boxes[index + 1]];
  if (child.text === '\u2061') {
    // Unless a space is given, a function's name is parted from an argument that has no brackets.
    const stated =
      children[index + 1]?.name === 'mspace' || next?.operator || next?.row?.parts[0]?.kind === 'open';
    return { kind: 'ord', before: 0, after: stated ? 0 : THIN * size };
  }
  const isPrefix = !previous || (previous.operator && !/^(close|ord)$/.test(previous.operator.kind));
  const unspaced = depth > 0 || (operator.kind === 'bin' && (isPrefix || !next));
  const [left, right] = (!unspaced && USUAL_SPACE[operator.kind]) || [0, 0];
  const { before = left * size, after = right * size } = operator;
  // What an operator does is told by its space: a minus that has none is a sign.
  const widest = Math.max(before, after) / size;
  const bracket = /^(open|close|punct|op)$/.test(operator.kind);
  const kind = bracket ? operator.kind : widest > 0.25 ? 'rel' : widest > 0.2 ? 'bin' : 'ord';
  return { kind, before, after };
}
