import type { Figure, Id } from '../../book/nodes.js';
import type { Style } from '../../config/theme/style.js';
import type { Item } from '../items.js';
import { type FlowScope, lengthIn } from './scope.js';
import { asDecoration, type Content, depthOf, fuse, PENALTY, snap, stack, type VBox } from './vbox.js';

/** A vertical list in the making, with what waits for its next vbox. */
export interface Flow {
  vboxes: VBox[];
  space: number;
  stretch: number;
  elastic: number;
  penalty: number;
  newPage: boolean;
  ids: Id[];
  wrap?: Wrap;
  /** How far below their places in the text some such pictures start. */
  delays?: ReadonlyMap<Figure, number>;
  /** The room that a drop capital takes below its own paragraph. Whatever does not stand beside it starts under it. */
  dropCap?: { lines: number; width: number; scope: FlowScope };
}

/** A picture that hangs `depth` down, and takes `width` from one side of the lines there. */
export interface Wrap {
  figure: Figure;
  /** The vbox that holds it, and the one at whose top it starts, which may be yet to come. */
  anchor: number;
  first: number;
  depth: number;
  width: number;
  side: 'start' | 'end';
}

/** How much a space may grow to level a page, where there is no grid to keep to. */
const STRETCH = 0.6;

export function newFlow(): Flow {
  return { vboxes: [], space: 0, stretch: 0, elastic: 0, penalty: 0, newPage: false, ids: [] };
}

export function add(flow: Flow, scope: FlowScope, content: Content): VBox {
  const { x = scope.x, baseline = 0 } = content;
  if (flow.dropCap) clearDropCap(flow, flow.dropCap);
  const destinations = flow.ids.map((id): Item => ({ kind: 'destination', id, x: 0, y: 0 - baseline }));
  const vbox: VBox = {
    items: destinations.length > 0 ? destinations.concat(content.items) : content.items,
    x,
    baseline,
    height: content.height,
    space: flow.space,
    stretch: scope.gridded ? 0 : flow.stretch,
    elastic: scope.gridded ? flow.elastic : 0,
    gridAt: content.gridAt,
    penalty: flow.penalty,
    newPage: flow.newPage,
    frames: scope.frames,
    ranges: content.ranges ?? [],
    at: scope.at,
    notes: content.notes,
    floats: content.floats,
    followsFloats: content.followsFloats,
    header: undefined,
  };
  flow.vboxes.push(vbox);
  flow.space = flow.stretch = flow.elastic = flow.penalty = flow.ids.length = 0;
  flow.newPage = false;
  return vbox;
}

function clearDropCap(flow: Flow, { lines, scope }: NonNullable<Flow['dropCap']>): void {
  const last = flow.vboxes.at(-1);
  if (last) last.height += lines * scope.leading;
  flow.dropCap = undefined;
}

/** Asks for space before the next vbox. Spaces that meet collapse to the larger. */
export function space(flow: Flow, amount: number, stretch = amount * STRETCH): void {
  if (amount <= flow.space) return;
  flow.space = amount;
  flow.stretch = stretch;
}

/** Space that sets off a heading, where a line more or less is hardly seen. */
export function elasticSpace(flow: Flow, amount: number, cost: number): void {
  space(flow, amount);
  flow.elastic = cost;
}

/** Discourages a page break before the next vbox. */
export function hold(flow: Flow, penalty = PENALTY.keep): void {
  flow.penalty = Math.max(flow.penalty, penalty);
}

/** Discourages a page break between any of the vboxes from `first` on. */
export function bind(flow: Flow, first: number, penalty = PENALTY.keep): void {
  for (const vbox of flow.vboxes.slice(first + 1)) vbox.penalty = Math.max(vbox.penalty, penalty);
}

/** How deep the vboxes from `first` on are. */
function depthFrom(flow: Flow, first: number): number {
  return depthOf(stack(flow.vboxes.slice(first)));
}

/** Text finds the grid again below the vboxes from `first` on. Half of the space that this takes goes above them. */
export function centreOnGrid(flow: Flow, first: number, leading: number): void {
  const top = flow.vboxes[first];
  if (!top) return;
  const depth = top.space + depthFrom(flow, first) + flow.space;
  top.space += (snap(depth, leading) - depth) / 2;
}

/** Adds what may wait for a later page. The page gives it a line of space, or its style's, so what was asked for is left for the text. */
export function addFloat(flow: Flow, scope: FlowScope, content: Content, style?: Style): void {
  const { space, stretch } = flow;
  const vbox = add(flow, scope, { ...content, floats: true, followsFloats: false });
  vbox.space = Math.max(space, lengthIn(scope, style?.spaceAbove));
  vbox.spaceBelow = lengthIn(scope, style?.spaceBelow);
  Object.assign(flow, { space, stretch });
}

/** Space that no page break swallows. */
export function pad(flow: Flow, scope: FlowScope, height: number): VBox {
  return add(flow, scope, { items: [], height });
}

/** The vboxes, once any id that still waits has been given a place. */
export function finish(flow: Flow, scope: FlowScope): VBox[] {
  if (flow.dropCap) clearDropCap(flow, flow.dropCap);
  if (flow.ids.length > 0) {
    Object.assign(flow, { space: 0, stretch: 0, newPage: false, penalty: PENALTY.keep });
    pad(flow, scope, 0);
  }
  return flow.vboxes;
}

/** Sets something apart from any flow. */
export function vboxesOf(scope: FlowScope, fill: (flow: Flow) => void): VBox[] {
  const flow = newFlow();
  fill(flow);
  return finish(flow, scope);
}

/** Vboxes as one that may be repeated at the top of a page or a column. */
export function asHeader(scope: FlowScope, vboxes: readonly VBox[]): VBox {
  const { items, height } = fuse(stack(vboxes.map((vbox) => ({ ...vbox, frames: [] }))));
  return add(newFlow(), scope, { items: asDecoration(items), x: 0, height });
}

/** The height of the vboxes that are bound to the next one. */
export function heldHeight(flow: Flow): number {
  let height = 0;
  let next: Pick<VBox, 'penalty' | 'space'> = flow;
  for (let index = flow.vboxes.length - 1; next.penalty >= PENALTY.keep; index--) {
    const vbox = flow.vboxes[index];
    if (!vbox) break;
    height += vbox.height + next.space;
    next = vbox;
  }
  return height;
}
