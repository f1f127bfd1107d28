// A lane is one BullMQ queue. Every worker on a lane can do all of its jobs, so no job is taken and then put back.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { faultOf } from '../build/errors.js';
import type { Runtime } from '../build/runtime.js';
import { defaultSettings } from '../config/resolve.js';
import type { RouteChoices } from '../formats/choices.js';
import type { Format, Route, RouteRequest } from '../formats/format.js';
import { builtinChoices, choicesFor, everyChoice } from '../formats/route-options.js';
import { release } from '../installation.js';
import type { Fleet } from './fleet.js';
import type { Capabilities } from './messages.js';

/** PDFs have a lane of their own, so that a worker takes no more of them than `--pdf-jobs` lets it start. */
export const PDF_LANE = 'pdf';

const LOOK_EVERY_MS = 100;

/** How the workers will make a format. The one that takes the job works out its options and finds its tool. */
export interface RemoteRoute extends Route {
  lane: string;
  /** What to send, so that the worker takes this route even if it has the tools for another. */
  choices: RouteChoices;
}

function laneOf(format: Format, { tool }: Pick<Route, 'tool'>): string {
  if (tool) return `${format.name}-${tool.name.toLowerCase()}`;
  return format.pdf ? PDF_LANE : 'plain';
}

/**
 * Each release has queues of its own, since a Book that one has read means something only to the same code. So do
 * the jobs of a client with `--isolate`, which only workers with `--isolate` may take.
 */
export function queueName(lane: string, isolated = false): string {
  return `${lane}${isolated ? '.isolated' : ''}.${release.fingerprint.slice(0, 16)}`;
}

/** Finds out what this machine can make. Which tool a format needs never depends on a book's settings. */
export async function findCapabilities({ set, limits, isolate }: Runtime): Promise<Capabilities> {
  const found: Capabilities = {
    release,
    jobs: limits.jobs,
    isolates: isolate,
    lanes: [],
    converts: [],
    lacks: [],
  };
  for (const format of set.formats) {
    for (const choices of everyChoice(format)) {
      const request = { format: format.name, choices };
      try {
        const route = await format.route({ ...choices, settings: defaultSettings() });
        const lane = laneOf(format, route);
        if (!found.lanes.includes(lane)) found.lanes.push(lane);
        const { tool, needs, cost, fallsBack } = route;
        if (tool) found.converts.push({ ...request, lane, needs, cost, fallsBack });
      } catch (thrown) {
        found.lacks.push({ ...request, error: faultOf(thrown).error });
      }
    }
  }
  return found;
}

/** Chooses by the workers' tools, never by this machine's. It waits for a worker until the fleet gives up. */
export async function remoteRoute(
  fleet: Fleet,
  format: Format,
  request: RouteRequest,
  signal: AbortSignal,
): Promise<RemoteRoute> {
  const wanted = choicesFor([format], request);
  const matches = (entry: { format: string; choices: RouteChoices }) =>
    entry.format === format.name && isDeepStrictEqual(entry.choices, wanted);
  const isAble = ({ lacks }: Capabilities) => !lacks.some(matches);
  for (;;) {
    const failure = fleet.lack(format.name, isAble);
    if (failure) throw failure;
    if (fleet.workers.some(isAble)) break;
    await sleep(LOOK_EVERY_MS, undefined, { signal });
  }
  // Sorted, so that the choice between tools does not depend on which worker joined first.
  const [converted] = fleet.workers
    .flatMap(({ converts }) => converts.filter(matches))
    .sort((a, b) => a.lane.localeCompare(b.lane, 'en'));
  if (converted) return { ...converted, options: undefined };
  const choices = builtinChoices(format);
  const route = await format.route({ ...choices, settings: request.settings });
  return { ...route, lane: laneOf(format, route), choices };
}
