import type { Memo } from '../book/resources.js';
import { type PlainStated, plainStated } from '../config/plain-stated.js';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.js';
import { Failure } from '../diagnostics/failure.js';
import { foldRepeats } from '../diagnostics/fold.js';
import type { Format, Rendered, RenderJob, Route } from '../formats/format.js';
import type { RenditionRequests } from '../images/rendition.js';
import type { Manuscript, Meanwhile, ReadOptions } from '../manuscript/manuscript.js';
import type { EditionList } from '../manuscript/project/editions.js';
import { type BuildInput, packInput, resourcesOf, unpackBook } from './build-input.js';
import { type Fault, faultOf } from './errors.js';
import { formatNamed } from './format-set.js';

export interface ReadTask {
  type: 'read';
  path: string;
  options: Omit<ReadOptions, 'signal'> & { cwd: string };
  /** Only the list of editions is wanted, so no text is parsed. */
  listsEditions?: boolean;
  /** The formats that will be made here next, and that foresee their pictures. */
  upcoming?: string[];
}

export interface RenderTask
  extends Pick<RenderJob, 'options' | 'tool' | 'inputs' | 'output' | 'scratch'>,
    Pick<Route, 'toolSettings'> {
  type: 'render';
  format: string;
  buildInput: BuildInput;
  /** The other unfinished jobs of this input that will want pictures. */
  beside?: { format: string; options: unknown }[];
}

/** One attempt at reading a manuscript or at a job, as plain data, so that it can be sent to another process. */
export type Task = ReadTask | RenderTask;

export interface Reading extends Omit<Manuscript, 'prepared'> {
  /** Absent when `diagnostics` has an error. */
  buildInput?: BuildInput;
  stated?: PlainStated;
  /** From a task that lists them, unless the book's settings cannot be read. */
  editions?: EditionList;
}

export interface Rendering {
  rendered: Rendered;
  diagnostics: Diagnostic[];
}

export type TaskValue<Of extends Task> = Of extends ReadTask ? Reading : Rendering;

export type TaskResult<Value> = { value: Value } | Fault;

export type Controls = Pick<RenderJob, 'progress' | 'signal'>;

/** What the process that performs a task must have of its own. */
export interface TaskContext {
  formats: readonly Format[];
  memo: Memo;
}

/** Where tasks are performed: in a pool of workers, or each in a container. */
export interface TaskRunner {
  /** Settles only when all that the task started has stopped. */
  run<Of extends Task>(task: Of, controls: Controls): Promise<TaskResult<TaskValue<Of>>>;
  /** Rejects with a Failure when no task can run. */
  check?(): Promise<void>;
  /** Gets ready for a task of each of these formats, of the book that is being read. */
  warm?(formats: string[], reading: ReadTask): void;
  /** Gives a test of whether a task can see a real path. Without it, a task sees what this process does. */
  visibleTo?(task: ReadTask): Promise<(real: string) => boolean>;
  /** Call it when no task is running. */
  close?(): Promise<void>;
}

const PROGRESS_EVERY_MS = 80;

/** Does a task in this process. It never rejects. */
export async function perform<Of extends Task>(
  task: Of,
  context: TaskContext,
  controls: Controls,
): Promise<TaskResult<TaskValue<Of>>> {
  try {
    const value = await (task.type === 'read'
      ? read(task, context, controls)
      : render(task, context, controls));
    return { value: value as TaskValue<Of> };
  } catch (thrown) {
    return faultOf(thrown);
  }
}

export function lineageOf({ path, options }: ReadTask): string {
  return JSON.stringify([options.cwd, path, options.edition]);
}

/** See `RenderJob.lineage`. */
export function formatLineage(ofBook: string, format: string): string {
  return `${format} ${ofBook}`;
}

async function read(task: ReadTask, context: TaskContext, { signal }: Controls): Promise<Reading> {
  const { path, options, listsEditions } = task;
  const { loadEditions, loadWithPlaces } = await import('../manuscript/load.js');
  if (listsEditions) return loadEditions(path, { ...options, signal });
  const { manuscript, stated } = await loadWithPlaces(
    path,
    { ...options, signal },
    context.memo,
    meanwhileFor(task, context),
  );
  const { prepared, ...rest } = manuscript;
  const buildInput = prepared && { ...packInput(prepared), lineage: lineageOf(task) };
  return { ...rest, buildInput, stated: stated && plainStated(stated) };
}

function meanwhileFor({ upcoming = [] }: ReadTask, { formats, memo }: TaskContext): Meanwhile | undefined {
  const wanting = formats.filter(({ name }) => upcoming.includes(name));
  if (memo.forgets || wanting.length === 0) return undefined;
  return async (soFar, signal) =>
    (await import('./pictures-ahead.js')).makePicturesAhead(soFar, wanting, memo, signal);
}

async function render(
  { format, buildInput, beside = [], options, tool, inputs, output, scratch }: RenderTask,
  { formats, memo }: TaskContext,
  { progress, signal }: Controls,
): Promise<Rendering> {
  const renderer = await formatNamed(formats, format).load();
  const diagnostics: Diagnostic[] = [];
  const book = unpackBook(buildInput);
  let wanted: Promise<(RenditionRequests | undefined)[]> | undefined;
  const rendered = await renderer({
    ...resourcesOf(buildInput, memo),
    async alsoWanted(asset) {
      // A fault of another format is for its own job to meet.
      wanted ??= Promise.all(
        beside.map((other) => formatNamed(formats, other.format).likelyRequests?.(book, other.options)),
      ).catch(() => []);
      return (await wanted).flatMap((requests) => requests?.get(asset) ?? []);
    },
    book,
    options,
    tool,
    lineage: buildInput.lineage && formatLineage(buildInput.lineage, format),
    inputs,
    output,
    scratch,
    report: (found) => diagnostics.push(found),
    progress: throttled(progress),
    signal,
  });
  if (hasErrors(diagnostics)) {
    const { message = '', hint } = diagnostics.find(({ severity }) => severity === 'error') ?? {};
    throw new Failure('input', message, hint);
  }
  return { rendered, diagnostics: foldRepeats(diagnostics) };
}

function throttled(progress: Controls['progress']): Controls['progress'] {
  let last = { stage: '', at: Number.NEGATIVE_INFINITY };
  return (fraction, stage) => {
    const at = performance.now();
    if (stage === last.stage && at - last.at < PROGRESS_EVERY_MS) return;
    last = { stage, at };
    progress(Math.min(1, Math.max(0, fraction || 0)), stage);
  };
}
