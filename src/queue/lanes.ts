// A lane is one BullMQ queue. It holds jobs that any worker on it can do, so none is taken and then put back.
import { faultOf } from '../build/errors.js';
import { KFX_ROUTES } from '../config/kfx-via.js';
import { defaultSettings } from '../config/themes.js';
import type { Format, Route } from '../formats/format.js';
import { release } from '../installation.js';
import type { Advert } from './messages.js';

/** Apart from the rest, so that a worker takes no more PDFs than `--pdf-jobs` lets it start. */
export const PDF_LANE = 'pdf';

export function laneOf(format: Format, { tool }: Pick<Route, 'tool'>): string {
  if (tool) return `${format.name}-${tool.name.toLowerCase()}`;
  return format.pdf ? PDF_LANE : 'plain';
}

/** Each release has queues of its own: a Book that one has read means something only to the same code. */
export function queueName(lane: string): string {
  return `${lane}.${release.fingerprint.slice(0, 16)}`;
}

/** Finds out what this machine can make. Which tool a format needs never depends on a book's settings. */
export async function survey(formats: readonly Format[], jobs: number): Promise<Advert> {
  const advert: Advert = { release, jobs, lanes: [], converts: [], lacks: [] };
  for (const format of formats) {
    for (const kfxVia of KFX_ROUTES) {
      const wish = { format: format.name, kfxVia };
      try {
        const route = await format.route({ settings: defaultSettings(), kfxVia });
        const lane = laneOf(format, route);
        if (!advert.lanes.includes(lane)) advert.lanes.push(lane);
        if (route.tool) advert.converts.push({ ...wish, lane, needs: route.needs, cost: route.cost });
      } catch (thrown) {
        advert.lacks.push({ ...wish, error: faultOf(thrown).error });
      }
    }
  }
  return advert;
}
