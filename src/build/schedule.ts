import { type Diagnostic, diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import { builtinChoices } from '../formats/route-options.js';
import { TOOL_FAULTS } from './breaker.js';
import { CANCELLED, faultOf } from './errors.js';
import { type Artifact, type BookJobs, type Job, type JobResult, notStarted } from './job.js';
import { chainCost, type PlannedJob, planner, type Router } from './plan.js';
import type { FailedFormat } from './result.js';
import type { JobEvent } from './submission.js';
import { unlessAborted } from './timing.js';

/**
 * Runs a book's jobs as a graph. A job is handed to `run` only when its needs have settled, so it never waits
 * inside a slot. `run` must not reject.
 */
export async function schedule(
  jobs: BookJobs,
  known: readonly Format[],
  run: (job: Job, planned: PlannedJob) => Promise<JobResult>,
  router?: Router,
): Promise<void> {
  const { inputFor, folder, signal, choices } = jobs;
  const plan = planner(known, (format) => ({ ...choices, settings: inputFor(format).settings }), router);
  const planBuiltin = planner(
    known,
    (format) => ({ ...builtinChoices(format), settings: inputFor(format).settings }),
    router,
  );
  const results = new Map<PlannedJob, Promise<JobResult>>();
  const isWanted = (planned: PlannedJob) => jobs.formats.includes(planned.format);

  function resultOf(planned: PlannedJob): Promise<JobResult> {
    const result = results.get(planned) ?? runPlanned(planned);
    results.set(planned, result);
    return result;
  }

  async function runPlanned(planned: PlannedJob): Promise<JobResult> {
    if (signal.aborted) return notStarted(CANCELLED);
    if ('error' in planned) return { ...notStarted(planned.error), attempts: 1 };
    const needs = await Promise.all(
      [...planned.needs].map(async (need) => [need, await resultOf(need)] as const),
    );
    if (signal.aborted) return notStarted(CANCELLED);
    const inputs: Record<string, Artifact> = {};
    const inherited: Diagnostic[] = [];
    for (const [need, made] of needs) {
      if (made.status !== 'built') return skipped(need.format.name, isWanted(need) ? undefined : made.error);
      inputs[need.format.name] = made.artifact;
      // A need that has no entry of its own in the result map passes its diagnostics to the formats made from it.
      if (!isWanted(need)) inherited.push(...made.diagnostics);
    }
    const result = await run(
      {
        format: planned.format,
        route: planned.route,
        buildInput: inputFor(planned.format),
        inputs,
        folder,
        priority: { book: jobs.id, chain: () => chainCost(planned) },
        signal,
        emit: (event) => emitFor(jobs, planned, event),
      },
      planned,
    );
    if (result.status === 'failed' && planned.route.fallsBack && isToolsFault(result.error)) {
      return afterFailure(result, await resultOf(await planBuiltin(planned.format)));
    }
    if (result.status !== 'built') return result;
    return { ...result, diagnostics: [...inherited, ...result.diagnostics] };
  }

  const settling = jobs.formats.map(async (format) => {
    const result = await unlessAborted(plan(format), signal).then(resultOf, (thrown) =>
      notStarted(signal.aborted ? CANCELLED : faultOf(thrown).error),
    );
    await jobs.settle(format, result);
  });
  await Promise.all(settling);
}

/** The events of a job that was not asked for are given to the formats that need it. */
export function emitFor(jobs: BookJobs, planned: PlannedJob, event: JobEvent): void {
  if (jobs.formats.includes(planned.format)) jobs.emit(planned.format.name, event);
  else if (event.type !== 'attempt') {
    const passedOn = event.type === 'progress' ? { ...event, fraction: 0 } : event;
    for (const dependent of planned.dependents) emitFor(jobs, dependent, passedOn);
  }
}

const isToolsFault = ({ code }: FormatError) => code === 'circuit-open' || TOOL_FAULTS.includes(code);

/** The built-in route's result, with the tool's failure as a notice. The notice is not cached, and so is always today's. */
function afterFailure(failed: FailedFormat, result: JobResult): JobResult {
  if (result.status !== 'built') return result;
  const message = `The built-in writer made this file, since the converter could not. ${failed.error.message}`;
  return {
    ...result,
    diagnostics: [
      diagnostic('converter-fallback', message, undefined, failed.error.hint),
      ...result.diagnostics,
    ],
    cached: result.cached && failed.attempts === 0,
    attempts: failed.attempts + result.attempts,
    durationMs: failed.durationMs + result.durationMs,
  };
}

/** `cause` is for a need that has no entry of its own in the result map. */
function skipped(need: string, cause?: FormatError): JobResult {
  const hint = cause && [cause.message, cause.hint ?? []].flat().join(' ');
  return {
    status: 'skipped',
    error: { code: 'dependency-failed', message: `It needs ${need}.`, ...(hint && { hint }) },
  };
}
