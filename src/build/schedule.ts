import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import { CANCELLED } from './errors.js';
import type { JobEvent } from './events.js';
import { type Artifact, type Job, type Order, type Outcome, refused } from './job.js';
import { needsOf, plan, type Step } from './plan.js';

/**
 * Runs an order's jobs as a graph. A job is handed to `run` only when its needs have settled, so it never waits
 * inside a slot. `run` must not reject.
 */
export async function schedule(
  order: Order,
  known: readonly Format[],
  run: (job: Job) => Promise<Outcome>,
): Promise<void> {
  const { edition, folder, signal, kfxVia } = order;
  const steps = await plan(order.formats, known, { settings: edition.settings, kfxVia });
  const outcomes = new Map<string, Promise<Outcome>>();
  const isWanted = (name: string) => order.formats.some((format) => format.name === name);

  /** A job that nobody asked for shows as a stage of those that wait for it. */
  const emit = (name: string, event: JobEvent): void => {
    if (isWanted(name)) order.emit(name, event);
    else if (event.type === 'progress') {
      for (const { format } of steps.filter((step) => needsOf(step).includes(name))) {
        emit(format.name, { ...event, fraction: 0 });
      }
    }
  };

  const outcomeOf = async (step: Step): Promise<Outcome> => {
    if ('error' in step) return { ...refused(step.error), attempts: 1 };
    const { format, route, chain } = step;
    const inputs: Record<string, Artifact> = {};
    const inherited = [];
    for (const name of route.needs) {
      const need = await outcomes.get(name);
      if (signal.aborted) return refused(CANCELLED);
      if (need?.status !== 'built') return skipped(name, isWanted(name) ? undefined : need?.error);
      inputs[name] = need.artifact;
      // What went wrong in a need is in the files that are made from it, and must be told once at least.
      if (!isWanted(name)) inherited.push(...need.diagnostics);
    }
    const outcome = await run({
      format,
      route,
      edition,
      inputs,
      folder,
      priority: { book: order.id, chain },
      signal,
      emit: (event) => emit(format.name, event),
    });
    if (outcome.status !== 'built') return outcome;
    return { ...outcome, diagnostics: [...inherited, ...outcome.diagnostics] };
  };

  const settling = steps.map(async (step) => {
    const outcome = outcomeOf(step);
    outcomes.set(step.format.name, outcome);
    await outcome;
    if (isWanted(step.format.name)) await order.settle(step.format, await outcome);
  });
  await Promise.all(settling);
}

/** `cause` is for a need that has no entry of its own in the result map. */
export function skipped(need: string, cause?: FormatError): Outcome {
  const hint = cause && [cause.message, cause.hint ?? []].flat().join(' ');
  return {
    status: 'skipped',
    error: { code: 'dependency-failed', message: `It needs ${need}.`, ...(hint && { hint }) },
  };
}
