import type { Memo } from '../book/resources.js';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.js';
import { Failure } from '../diagnostics/failure.js';
import { foldRepeats } from '../diagnostics/fold.js';
import type { Format, Rendered, RenderJob } from '../formats/format.js';
import type { Manuscript, ReadOptions } from '../manuscript/manuscript.js';
import { type PackedEdition, packEdition, resourcesOf, unpackBook } from './edition.js';
import { type Fault, faultOf } from './errors.js';
import { formatNamed } from './format-set.js';

interface ReadTask {
  type: 'read';
  path: string;
  options: Omit<ReadOptions, 'signal'>;
}

interface RenderTask extends Pick<RenderJob, 'options' | 'tool' | 'inputs' | 'output' | 'scratch'> {
  type: 'render';
  format: string;
  edition: PackedEdition;
}

/** One attempt at some work, as plain data, so that it can be done in a worker or in this process. */
export type Task = ReadTask | RenderTask;

export interface Reading extends Omit<Manuscript, 'edition'> {
  edition?: PackedEdition;
}

export interface Rendering {
  rendered: Rendered;
  diagnostics: Diagnostic[];
}

export type Product<Of extends Task> = Of extends ReadTask ? Reading : Rendering;

export type Answer<Value> = { value: Value } | Fault;

export type Controls = Pick<RenderJob, 'progress' | 'signal'>;

export interface Equipment {
  formats: readonly Format[];
  memo: Memo;
}

const PROGRESS_EVERY_MS = 80;

/** It never rejects. */
export async function perform<Of extends Task>(
  task: Of,
  equipment: Equipment,
  controls: Controls,
): Promise<Answer<Product<Of>>> {
  try {
    const value = await (task.type === 'read' ? read(task, controls) : render(task, equipment, controls));
    return { value: value as Product<Of> };
  } catch (thrown) {
    return faultOf(thrown);
  }
}

async function read({ path, options }: ReadTask, { signal }: Controls): Promise<Reading> {
  const { loadManuscript } = await import('../manuscript/load.js');
  const { edition, ...manuscript } = await loadManuscript(path, { ...options, signal });
  return { ...manuscript, edition: edition && packEdition(edition) };
}

async function render(
  { format, edition, options, tool, inputs, output, scratch }: RenderTask,
  { formats, memo }: Equipment,
  { progress, signal }: Controls,
): Promise<Rendering> {
  const renderer = await formatNamed(formats, format).load();
  const diagnostics: Diagnostic[] = [];
  const rendered = await renderer({
    ...resourcesOf(edition, memo),
    book: unpackBook(edition),
    options,
    tool,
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
