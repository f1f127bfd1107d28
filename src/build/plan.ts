import type { FormatError } from '../diagnostics/failure.js';
import type { Format, Route, RouteRequest } from '../formats/format.js';
import { faultOf } from './errors.js';
import { formatNamed } from './format-set.js';

/** A format and how it will be made, or why it cannot be. */
export type PlannedJob = {
  format: Format;
  needs: Set<PlannedJob>;
  /** The jobs that need it, of those planned so far. */
  dependents: Set<PlannedJob>;
} & ({ route: Route } | { error: FormatError });

/** Decides how a format will be made, or rejects with why it cannot be. */
export type Router = (format: Format, request: RouteRequest) => Promise<Route>;

const HERE: Router = (format, request) => format.route(request);

/**
 * Gives a function that plans a format and all that it needs, with one job for each format however often it is
 * needed. Formats are planned apart, since finding a tool can be slow and should hold up nothing else.
 */
export function planner(
  known: readonly Format[],
  requestFor: (format: Format) => RouteRequest,
  router = HERE,
): (format: Format) => Promise<PlannedJob> {
  const jobs = new Map<Format, Promise<PlannedJob>>();
  const plan = async (format: Format, above: Format[]): Promise<PlannedJob> => {
    if (above.includes(format)) throw new Error(`The format ${format.name} needs itself.`);
    const routing = jobs.get(format) ?? routed(format, requestFor(format), router);
    jobs.set(format, routing);
    const planned = await routing;
    for (const name of 'route' in planned ? planned.route.needs : []) {
      const need = await plan(formatNamed(known, name), [...above, format]);
      planned.needs.add(need);
      need.dependents.add(planned);
    }
    return planned;
  };
  return (format) => plan(format, []);
}

/** The cost of the longest chain of jobs that starts with this one. */
export function chainCost(planned: PlannedJob): number {
  return (
    ('route' in planned ? planned.route.cost : 0) + Math.max(0, ...[...planned.dependents].map(chainCost))
  );
}

async function routed(format: Format, request: RouteRequest, router: Router): Promise<PlannedJob> {
  const planned = { format, needs: new Set<PlannedJob>(), dependents: new Set<PlannedJob>() };
  try {
    return { ...planned, route: await router(format, request) };
  } catch (thrown) {
    return { ...planned, error: faultOf(thrown).error };
  }
}
