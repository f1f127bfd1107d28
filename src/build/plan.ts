import type { FormatError } from '../diagnostics/failure.js';
import type { Format, Route, RouteRequest } from '../formats/format.js';
import { faultOf } from './errors.js';
import { formatNamed } from './format-set.js';

/** A format and how it will be made, or why it cannot be. */
export type Step = {
  format: Format;
  needs: Set<Step>;
  /** Those planned so far. */
  dependents: Set<Step>;
} & ({ route: Route } | { error: FormatError });

/** Decides how a format will be made, or rejects with why it cannot be. */
export type Router = (format: Format, request: RouteRequest) => Promise<Route>;

const HERE: Router = (format, request) => format.route(request);

/**
 * Gives a function that plans a format and all that it needs, with one step for each format however often it is
 * needed. Formats are planned apart, since finding a tool can be slow and should hold up nothing else.
 */
export function planner(
  known: readonly Format[],
  request: RouteRequest,
  router = HERE,
): (format: Format) => Promise<Step> {
  const steps = new Map<Format, Promise<Step>>();
  const plan = async (format: Format, above: Format[]): Promise<Step> => {
    if (above.includes(format)) throw new Error(`The format ${format.name} needs itself.`);
    const routing = steps.get(format) ?? routed(format, request, router);
    steps.set(format, routing);
    const step = await routing;
    for (const name of 'route' in step ? step.route.needs : []) {
      const need = await plan(formatNamed(known, name), [...above, format]);
      step.needs.add(need);
      need.dependents.add(step);
    }
    return step;
  };
  return (format) => plan(format, []);
}

/** The cost of the longest chain of steps that starts with this one. */
export function chainCost(step: Step): number {
  return ('route' in step ? step.route.cost : 0) + Math.max(0, ...[...step.dependents].map(chainCost));
}

async function routed(format: Format, request: RouteRequest, router: Router): Promise<Step> {
  const step = { format, needs: new Set<Step>(), dependents: new Set<Step>() };
  try {
    return { ...step, route: await router(format, request) };
  } catch (thrown) {
    return { ...step, error: faultOf(thrown).error };
  }
}
