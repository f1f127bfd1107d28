import type { FormatError } from '../diagnostics/failure.js';
import type { Format, Route, RouteRequest } from '../formats/format.js';
import { faultOf } from './errors.js';
import { formatNamed } from './format-set.js';

/** A format and how it will be made, or why it cannot be. */
export type Step = {
  format: Format;
  /** The cost of the longest chain of steps that starts with this one. */
  chain: number;
} & ({ route: Route } | { error: FormatError });

/** The wanted formats and all that they need, once each. Every step comes after its needs. */
export async function plan(
  wanted: readonly Format[],
  known: readonly Format[],
  request: RouteRequest,
): Promise<Step[]> {
  const steps = new Map<string, Step>();
  const add = async (format: Format, dependents: string[]): Promise<void> => {
    const { name } = format;
    if (dependents.includes(name)) throw new Error(`The format ${name} needs itself.`);
    if (steps.has(name)) return;
    const step = await routed(format, request);
    for (const need of needsOf(step)) await add(formatNamed(known, need), [...dependents, name]);
    steps.set(name, step);
  };
  for (const format of wanted) await add(format, []);

  // Backwards, each step's chain is complete before it is passed to its needs.
  for (const step of [...steps.values()].reverse()) {
    if ('route' in step) step.chain += step.route.cost;
    for (const name of needsOf(step)) {
      const need = steps.get(name);
      if (need) need.chain = Math.max(need.chain, step.chain);
    }
  }
  return [...steps.values()];
}

export function needsOf(step: Step): string[] {
  return 'route' in step ? step.route.needs : [];
}

async function routed(format: Format, request: RouteRequest): Promise<Step> {
  try {
    return { format, chain: 0, route: await format.route(request) };
  } catch (thrown) {
    return { format, chain: 0, error: faultOf(thrown).error };
  }
}
