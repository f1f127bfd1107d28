import { setTimeout as sleep } from 'node:timers/promises';
import type { KfxVia } from '../config/kfx-via.js';
import type { Format, Route, RouteRequest } from '../formats/format.js';
import type { Fleet } from './fleet.js';
import { laneOf } from './lanes.js';
import type { Advert } from './messages.js';

const LOOK_EVERY_MS = 100;

/** How the workers will make a format. The one that takes the job works out its options and finds its tool. */
export interface RemoteRoute extends Route {
  lane: string;
  /** What to ask the worker for, so that it takes this route whatever else it could. */
  kfxVia: KfxVia;
}

/** Goes by the workers' tools, and never by this machine's. It waits for a worker as long as the fleet has hope. */
export async function remoteRoute(
  fleet: Fleet,
  format: Format,
  { settings, kfxVia }: RouteRequest,
  signal: AbortSignal,
): Promise<RemoteRoute> {
  const isWish = (entry: { format: string; kfxVia: KfxVia }) =>
    entry.format === format.name && entry.kfxVia === kfxVia;
  const isAble = ({ lacks }: Advert) => !lacks.some(isWish);
  for (;;) {
    const failure = fleet.lack(format.name, isAble);
    if (failure) throw failure;
    if (fleet.workers.some(isAble)) break;
    await sleep(LOOK_EVERY_MS, undefined, { signal });
  }
  // Sorted, so that the choice between tools does not depend on who joined first.
  const [converted] = fleet.workers
    .flatMap(({ converts }) => converts.filter(isWish))
    .sort((a, b) => a.lane.localeCompare(b.lane, 'en'));
  if (converted) return { ...converted, options: undefined };
  const route = await format.route({ settings, kfxVia: 'builtin' });
  return { ...route, lane: laneOf(format, route), kfxVia: 'builtin' };
}
