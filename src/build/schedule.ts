import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import { unlessAborted } from './abort.js';
import { CANCELLED, faultOf } from './errors.js';
import type { JobEvent } from './events.js';
import { type Artifact, type Job, type Order, type Outcome, refused } from './job.js';
import { chainCost, planner, type Router, type Step } from './plan.js';

/**
 * Runs an order's jobs as a graph. A job is handed to `run` only when its needs have settled, so it never waits
 * inside a slot. `run` must not reject.
 */
export async function schedule(
  order: Order,
  known: readonly Format[],
  run: (job: Job, step: Step) => Promise<Outcome>,
  router?: Router,
): Promise<void> {
  const { edition, folder, signal, kfxVia } = order;
  const plan = planner(known, { settings: edition.settings, kfxVia }, router);
  const outcomes = new Map<Step, Promise<Outcome>>();
  const isWanted = (step: Step) => order.formats.includes(step.format);

  function outcomeOf(step: Step): Promise<Outcome> {
    const outcome = outcomes.get(step) ?? runStep(step);
    outcomes.set(step, outcome);
    return outcome;
  }

  async function runStep(step: Step): Promise<Outcome> {
    if (signal.aborted) return refused(CANCELLED);
    if ('error' in step) return { ...refused(step.error), attempts: 1 };
    const needs = await Promise.all(
      [...step.needs].map(async (need) => [need, await outcomeOf(need)] as const),
    );
    if (signal.aborted) return refused(CANCELLED);
    const inputs: Record<string, Artifact> = {};
    const inherited: Diagnostic[] = [];
    for (const [need, made] of needs) {
      if (made.status !== 'built') return skipped(need.format.name, isWanted(need) ? undefined : made.error);
      inputs[need.format.name] = made.artifact;
      // What was found in a need holds for the files that are made from it.
      if (!isWanted(need)) inherited.push(...made.diagnostics);
    }
    const outcome = await run(
      {
        format: step.format,
        route: step.route,
        edition,
        inputs,
        folder,
        priority: { book: order.id, chain: () => chainCost(step) },
        signal,
        emit: (event) => emitFor(order, step, event),
      },
      step,
    );
    if (outcome.status !== 'built') return outcome;
    return { ...outcome, diagnostics: [...inherited, ...outcome.diagnostics] };
  }

  const settling = order.formats.map(async (format) => {
    const outcome = await unlessAborted(plan(format), signal).then(outcomeOf, (thrown) =>
      refused(signal.aborted ? CANCELLED : faultOf(thrown).error),
    );
    await order.settle(format, outcome);
  });
  await Promise.all(settling);
}

/** A job that nobody asked for shows as a stage of those that wait for it. */
export function emitFor(order: Order, step: Step, event: JobEvent): void {
  if (order.formats.includes(step.format)) order.emit(step.format.name, event);
  else if (event.type !== 'attempt') {
    const passedOn = event.type === 'progress' ? { ...event, fraction: 0 } : event;
    for (const dependent of step.dependents) emitFor(order, dependent, passedOn);
  }
}

/** `cause` is for a need that has no entry of its own in the result map. */
function skipped(need: string, cause?: FormatError): Outcome {
  const hint = cause && [cause.message, cause.hint ?? []].flat().join(' ');
  return {
    status: 'skipped',
    error: { code: 'dependency-failed', message: `It needs ${need}.`, ...(hint && { hint }) },
  };
}
