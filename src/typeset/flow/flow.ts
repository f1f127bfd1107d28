import type { Id } from '../../book/nodes.js';
import type { Item } from '../items.js';
import type { Scope } from './scope.js';
import { type Content, PENALTY, type Strip } from './strip.js';

/** A vertical list in the making, with what waits for its next strip. */
export interface Flow {
  strips: Strip[];
  space: number;
  stretch: number;
  elastic: boolean;
  penalty: number;
  newPage: boolean;
  ids: Id[];
}

/** How much a space may grow to level a page, where there is no grid to keep to. */
const STRETCH = 0.6;

export function newFlow(): Flow {
  return { strips: [], space: 0, stretch: 0, elastic: false, penalty: 0, newPage: false, ids: [] };
}

export function add(flow: Flow, scope: Scope, content: Content): Strip {
  const { x = scope.x, baseline = 0 } = content;
  const destinations = flow.ids.map((id): Item => ({ kind: 'destination', id, x: 0, y: 0 - baseline }));
  const strip: Strip = {
    items: destinations.length > 0 ? destinations.concat(content.items) : content.items,
    x,
    baseline,
    height: content.height,
    space: flow.space,
    stretch: scope.gridded ? 0 : flow.stretch,
    elastic: scope.gridded && flow.elastic,
    gridAt: content.gridAt,
    penalty: flow.penalty,
    newPage: flow.newPage,
    frames: scope.frames,
    shares: content.shares ?? [],
    at: scope.at,
    notes: content.notes,
    floats: content.floats,
    followsFloats: content.followsFloats,
    header: undefined,
  };
  flow.strips.push(strip);
  flow.space = flow.stretch = flow.penalty = flow.ids.length = 0;
  flow.newPage = flow.elastic = false;
  return strip;
}

/** Asks for space before the next strip. Spaces that meet collapse to the larger. */
export function space(flow: Flow, amount: number, stretch = amount * STRETCH): void {
  if (amount <= flow.space) return;
  flow.space = amount;
  flow.stretch = stretch;
}

/** Space that sets off a heading, where a line more or less is hardly seen. */
export function elasticSpace(flow: Flow, amount: number): void {
  space(flow, amount);
  flow.elastic = true;
}

/** Discourages a page break before the next strip. */
export function hold(flow: Flow, penalty = PENALTY.keep): void {
  flow.penalty = Math.max(flow.penalty, penalty);
}

/** Space that no page break swallows. */
export function pad(flow: Flow, scope: Scope, height: number): Strip {
  return add(flow, scope, { items: [], height });
}

/** The strips, once any id that still waits has been given a place. */
export function finish(flow: Flow, scope: Scope): Strip[] {
  if (flow.ids.length > 0) {
    Object.assign(flow, { space: 0, stretch: 0, newPage: false, penalty: PENALTY.keep });
    pad(flow, scope, 0);
  }
  return flow.strips;
}

/** Sets something apart from any flow. */
export function stripsOf(scope: Scope, fill: (flow: Flow) => void): Strip[] {
  const flow = newFlow();
  fill(flow);
  return finish(flow, scope);
}

/** The height of the strips that are bound to the next one. */
export function heldHeight(flow: Flow): number {
  let height = 0;
  let next: Pick<Strip, 'penalty' | 'space'> = flow;
  for (let index = flow.strips.length - 1; next.penalty >= PENALTY.keep; index--) {
    const strip = flow.strips[index];
    if (!strip) break;
    height += strip.height + next.space;
    next = strip;
  }
  return height;
}
