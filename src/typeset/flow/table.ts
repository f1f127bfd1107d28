import type { Table } from '../../book/nodes.js';
import { allInlines, inlineRuns } from '../../book/walk.js';
import type { Style } from '../../config/theme/style.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import { SMALLEST_TYPE } from '../house-style.js';
import { addCaptionAbove } from './caption.js';
import { add, addFloat, asHeader, bind, type Flow, hold, space, vboxesOf } from './flow.js';
import { aligned, type FlowScope, isInMainText, lengthIn, tagged } from './scope.js';
import { sidewaysLength, sidewaysPages } from './sideways.js';
import { addDisplay, styleFor, withType } from './style.js';
import { type Extent, measureColumns, shareWidth, sum } from './table-columns.js';
import { addRows, type Columns, rule } from './table-rows.js';
import { depthOf, fuse, PENALTY, stack, type VBox } from './vbox.js';

/** The gap between columns, in ems: as wanted, and at the tightest. */
const GAP = { usual: 1.4, least: 0.8 };
const SIZE_STEP = 0.25;
/** A table that needs more than this share of the measure takes all of it. */
const NEARLY_FULL = 0.6;
/** A head deeper than this share of a page is not repeated. */
const DEEPEST_HEAD = 0.3;
/** The deepest table, as a share of a page, that floats; and that moves whole to the next page when it cannot. */
const DEEPEST_FLOAT = 0.7;
const DEEPEST_WHOLE = 0.35;

export function addTable(flow: Flow, outer: FlowScope, table: Table): void {
  const style = styleFor(outer, 'table', table);
  addDisplay(flow, outer, style, (box) => addFitted(flow, box, table, style));
}

/** A table too wide for the measure gets smaller type, then turns sideways, and at last has words broken. */
function addFitted(flow: Flow, outer: FlowScope, table: Table, style: Style): void {
  const scope = withType(outer, style);
  const { size } = scope.text;
  const extents = measureColumns(scope, table);
  const upright = fittingSize(extents, size, scope.width);
  const length = upright || outer.enclosed ? 0 : sidewaysLength(flow, outer, hasNotes(table));
  const turned = length > scope.width;
  const fitting = upright ?? (turned ? fittingSize(extents, size, length) : undefined);
  if (!fitting) {
    const message = `This table is too wide for the page even at ${SMALLEST_TYPE} pt, so words in it were broken.`;
    const hint = 'Use fewer columns or shorter words, or a larger trim.';
    scope.context.report(diagnostic('table-too-wide', message, table.at, hint));
  }
  const chosen = fitting ?? SMALLEST_TYPE;
  const scaled = extents.map(({ min, max }) => ({ min: (min * chosen) / size, max: (max * chosen) / size }));
  const fill = (into: Flow, room: FlowScope) => {
    const whole = tagged(room, 'Table');
    addCaptionAbove(into, whole, table.caption);
    const text = { ...scope.text, size: chosen };
    const leading = (scope.leading * chosen) / size;
    addGrid(into, { ...whole, text, leading, align: scope.align, enclosed: true }, table, scaled);
  };
  const vboxes = turned ? sidewaysPages(outer, length, fill) : vboxesOf(outer, (own) => fill(own, outer));
  place(flow, outer, vboxes, style, { captioned: table.caption !== undefined, turned });
}

/** A table with a caption floats like a figure, unless it is long, has notes, or the text above leads into it. */
function place(
  flow: Flow,
  scope: FlowScope,
  vboxes: VBox[],
  style: Style,
  kind: { captioned: boolean; turned: boolean },
): void {
  const [top, ...rest] = vboxes;
  if (!top) return;
  const placed = stack(vboxes);
  const share = depthOf(placed) / scope.house.height;
  const free =
    kind.captioned && isInMainText(scope) && flow.penalty === 0 && !vboxes.some(({ notes }) => notes);
  if (free && (kind.turned || share <= DEEPEST_FLOAT)) {
    for (const content of kind.turned ? vboxes : [fuse(placed)]) addFloat(flow, scope, content, style);
    return;
  }
  const first = flow.vboxes.length;
  space(flow, Math.max(lengthIn(scope, style.spaceAbove), top.space));
  // Numbered tables keep their order.
  add(flow, scope, { ...top, followsFloats: top.followsFloats || kind.captioned });
  for (const vbox of rest) flow.vboxes.push(vbox);
  if (share <= DEEPEST_WHOLE) bind(flow, first, PENALTY.loneLine);
  space(flow, lengthIn(scope, style.spaceBelow));
}

/** The largest size, from the one at which the columns were measured down, at which no word is broken. */
function fittingSize(extents: Extent[], measured: number, width: number): number | undefined {
  const ems = sum(extents.map(({ min }) => min)) / measured + GAP.least * (extents.length - 1);
  const size = Math.min(measured, Math.floor(width / ems / SIZE_STEP) * SIZE_STEP);
  return size >= SMALLEST_TYPE ? size : undefined;
}

function addGrid(flow: Flow, room: FlowScope, table: Table, extents: Extent[]): void {
  const { hairline, color } = room.house;
  const gaps = Math.max(1, extents.length - 1);
  const spare = (room.width - sum(extents.map(({ min }) => min))) / gaps;
  const tightest = Math.min(GAP.least * room.text.size, room.width / gaps / 4);
  const gap = Math.max(tightest, Math.min(GAP.usual * room.text.size, spare));
  const between = gap * (extents.length - 1);
  const natural = sum(extents.map(({ max }) => max)) + between * 1.5;
  const width = natural > room.width * NEARLY_FULL ? room.width : natural;
  const scope = { ...room, x: aligned(room, room.align, width), width };
  const columns: Columns = { widths: shareWidth(extents, width - between), gap, aligns: table.columns };
  const heavy = { thickness: Math.max(hairline, 0.8) };
  const light = { thickness: hairline, color: color('rule') };

  const first = flow.vboxes.length;
  add(flow, scope, { items: [rule(scope, 0, heavy)], x: 0, height: heavy.thickness });
  hold(flow);
  if (table.head.length > 0) {
    const last = table.body.length > 0 ? { thickness: hairline } : heavy;
    addRows(flow, tagged(scope, 'THead'), table.head, columns, { head: true, between: light, last });
  }
  if (table.body.length === 0) return;
  const header = asHeader(scope, flow.vboxes.slice(first));
  const body = flow.vboxes.length;
  hold(flow);
  addRows(flow, tagged(scope, 'TBody'), table.body, columns, { head: false, between: light, last: heavy });
  if (header.height > scope.context.maxHeight * DEEPEST_HEAD) return;
  for (const vbox of flow.vboxes.slice(body)) vbox.header = header;
}

function hasNotes(table: Table): boolean {
  return inlineRuns([table]).some((run) => allInlines(run).some(({ kind }) => kind === 'note-reference'));
}
