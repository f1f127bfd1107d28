import { around, at, type Box, inLine, type PartKind } from './box.js';

/** A box that no line break divides, in the row that all the nested rows of a formula make. */
export interface Piece {
  box: Box;
  /** The space before it, which a break drops. */
  before: number;
  kind: PartKind;
  /** How many groups, and how many plain brackets, lie around the place before it. */
  groups: number;
  brackets: number;
}

/** Takes a row apart. Spaces that have no height go into the piece after them. */
export function piecesOf(root: Box): Piece[] {
  const pieces: Piece[] = [];
  let [pending, groups, brackets] = [0, 0, 0];
  let shallowest = 0;
  const add = (box: Box, kind: PartKind) => {
    if (box.row) {
      const [held, outside] = [box.row.grouped && box !== root ? 1 : 0, brackets];
      groups += held;
      for (const part of box.row.parts) {
        pending += part.before;
        add(part.box, part.kind);
      }
      groups -= held;
      if (held) brackets = outside;
      shallowest = Math.min(shallowest, groups);
    } else if (kind === 'space' && box.items.length === 0 && box.ascent + box.descent === 0)
      pending += box.width;
    else {
      pieces.push({ box, before: pending, kind, groups: shallowest, brackets });
      brackets = Math.max(0, brackets + (kind === 'open' ? 1 : kind === 'close' ? -1 : 0));
      [pending, shallowest] = [0, groups];
    }
  };
  add(root, 'ord');
  if (pending) pieces.push({ box: inLine([]), before: pending, kind: 'space', groups: 0, brackets: 0 });
  return pieces;
}

const isOperator = ({ kind }: Piece) => kind === 'rel' || kind === 'bin';
const isBlank = ({ box, kind }: Piece) => kind === 'space' || kind === 'word-space' || box.width === 0;

/** A gap of this many ems parts two statements. */
const QUAD = 0.95;

/**
 * How bad a break before this piece is, from 0. An operator ends its line in the text, and starts one in a display.
 * Nothing where there can be no break.
 */
export function breakCost(pieces: Piece[], index: number, display: boolean): number | undefined {
  const [last, piece] = [pieces[index - 1], pieces[index]];
  if (!last || !piece || isBlank(piece) || piece.kind === 'close' || piece.kind === 'punct') return undefined;
  if (last.kind === 'open' || (index === 1 && isBlank(last))) return undefined;
  // An operator that ends a row is not left on a line of its own.
  if (isOperator(piece) && index === pieces.findLastIndex((one) => !isBlank(one))) return undefined;
  const nesting = 4 * Math.max(piece.groups, piece.brackets);
  const [operator, other] = display ? [piece, last] : [last, piece];
  if (piece.before >= QUAD) return nesting;
  // A relation in brackets is a condition, as in P(a | b), and no step of a display.
  const relation = display && piece.brackets > 0 ? 8 : 1;
  if (isOperator(operator) && !isOperator(other)) return nesting + (operator.kind === 'rel' ? relation : 4);
  if (last.kind === 'punct' || last.kind === 'word-space') return nesting + 3;
  // Between two factors, when nothing else will do.
  const isFactor = piece.kind === 'open' || piece.kind === 'op' || last.kind === 'close';
  return isFactor && !isOperator(last) && !isOperator(piece) ? nesting + 14 : undefined;
}

/** Some of a row's pieces as one box, without the space before the first. */
export function lineOf(pieces: Piece[], from: number, to: number): Box {
  return inLine(
    pieces.slice(from, to).map((piece, index) => (index === 0 && from > 0 ? { ...piece, before: 0 } : piece)),
  );
}

/** In ems: of a line that carries on a formula, and of one that carries on a side of it. */
const INDENT = 1.5;
const FURTHER = 1.05;

/** What one more line costs, and what it costs not to align the relations, in the units of `breakCost`. */
const LINE_COST = 5;
const UNALIGNED_COST = 3;
const OVERFULL_COST = 1000;

/**
 * A row in lines no wider than `width`, if it can be, all measured from the same left edge. The relations that start
 * lines stand under the first one where there is room.
 */
export function brokenLines(row: Box, width: number): Box[] {
  if (row.width <= width || !row.row) return [row];
  const pieces = piecesOf(row);
  const relation = pieces.findIndex(
    ({ kind, groups, brackets }) => kind === 'rel' && groups + brackets === 0,
  );
  const hang = relation < 0 ? width : lineOf(pieces, 0, relation).width + (pieces[relation]?.before ?? 0);
  const indented = cheapestBreaks(pieces, width, INDENT, -1);
  const aligned = hang < width / 2 ? cheapestBreaks(pieces, width, hang, relation) : undefined;
  const { lines } = aligned && aligned.cost <= indented.cost + UNALIGNED_COST ? aligned : indented;
  return lines.map(({ from, to, indent }) => {
    const line = lineOf(pieces, from, to);
    return around(indent + line.width, [at(line, indent)]);
  });
}

interface Breaks {
  cost: number;
  lines: { from: number; to: number; indent: number }[];
}

/** No line but the first starts at or before the piece `after`, which is the relation to align with, or -1. */
function cheapestBreaks(pieces: Piece[], width: number, hang: number, after: number): Breaks {
  const best = new Map<number, { cost: number; from: number; indent: number }>([
    [0, { cost: 0, from: 0, indent: 0 }],
  ]);
  const costs = pieces.map((_, index) => (index > after ? breakCost(pieces, index, true) : undefined));
  for (const [from, first] of pieces.entries()) {
    const start = best.get(from);
    if (!start) continue;
    const indent = from === 0 ? 0 : hang + (first.kind === 'rel' || after < 0 ? 0 : FURTHER);
    let right = indent - (from === 0 ? 0 : first.before);
    for (let to = from + 1; to <= pieces.length; to++) {
      const { box, before } = pieces[to - 1] as Piece;
      right += before + box.width;
      const own = to === pieces.length ? 0 : costs[to];
      if (own === undefined) continue;
      const spare = (width - right) / width;
      const cost = start.cost + LINE_COST + own + (spare < 0 ? OVERFULL_COST * -spare + 50 : 3 * spare ** 2);
      if (cost < (best.get(to)?.cost ?? Number.POSITIVE_INFINITY)) best.set(to, { cost, from, indent });
      if (spare < 0) break;
    }
  }
  const lines: Breaks['lines'] = [];
  for (let to = pieces.length; to > 0; to = lines[0]?.from ?? 0) {
    const { from = 0, indent = 0 } = best.get(to) ?? {};
    lines.unshift({ from, to, indent });
  }
  return { cost: best.get(pieces.length)?.cost ?? 0, lines };
}
