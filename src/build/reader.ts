import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Cache } from '../cache/cache.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import { inputsUnchanged } from '../manuscript/project/inputs.js';
import { realPath } from '../manuscript/project/real-path.js';
import { withSourceLines } from '../manuscript/project/source-lines.js';
import { CANCELLED, faultOf } from './errors.js';
import type { Supervisor } from './supervisor.js';
import type { Reading, ReadTask, TaskRunner } from './task.js';

interface ReadRequest {
  /** Of the submission. The earlier book is read first. */
  id?: number;
  path: string;
  options: ReadOptions;
  /** The formats that will be made here next, whose renderers spare workers load meanwhile. */
  upcoming?: readonly Format[];
  signal: AbortSignal;
}

/** Only the options that bear on reading, as plain data, with the working folder fixed. */
export function readOptionsOf({ cwd = '.', root, encoding, allowRemote, trim, theme }: ReadOptions) {
  return { cwd: resolve(cwd), root, encoding, allowRemote, trim, theme } satisfies ReadOptions;
}

/** Reads manuscripts in workers, under the limits of any job, unless the cache has a reading that still holds. */
export class ManuscriptReader {
  constructor(
    private readonly cache: Cache,
    private readonly supervisor: Supervisor,
    private readonly runner: TaskRunner,
  ) {}

  /** It never rejects. */
  read(request: ReadRequest): Promise<Reading | { error: FormatError }> {
    return this.#read(request).catch((thrown) => ({ error: faultOf(thrown).error }));
  }

  /** Adds the text of each diagnostic's line, from the files that the reading of this manuscript could see. */
  async quote(diagnostics: Diagnostic[], path: string, options: ReadOptions): Promise<Diagnostic[]> {
    const task = taskOf(path, options);
    const canSee = await this.runner.visibleTo?.(task);
    if (!canSee) return withSourceLines(diagnostics, options);
    const visible: Diagnostic[] = [];
    for (const found of diagnostics) {
      const file = resolve(task.options.cwd, found.file ?? '');
      if (await realPath(file).then(canSee, () => false)) visible.push(found);
    }
    const quoted = await withSourceLines(visible, options);
    const quotes = new Map(visible.map((found, index) => [found, quoted[index]]));
    return diagnostics.map((found) => quotes.get(found) ?? found);
  }

  async #read({ id = 0, path, options, upcoming = [], signal }: ReadRequest) {
    if (signal.aborted) return { error: CANCELLED };
    await this.runner.check?.();
    const task = taskOf(path, options);
    const key = JSON.stringify([path, task.options, process.env.SOURCE_DATE_EPOCH]);
    const cached = await this.cache.getValue<Reading>('manuscripts', key);
    if (cached && (await inputsUnchanged(cached.inputs))) return cached;

    const done = await this.supervisor.run({
      priority: { book: id, chain: () => 0 },
      signal,
      emit() {},
      attempt: (controls) => {
        const reading = this.runner.run(task, controls);
        this.#warm(upcoming);
        return reading;
      },
    });
    if ('error' in done) return { error: whileReading(done.error) };
    // A download, or the cause of an error, can change while every input stays the same.
    if (done.value.buildInput && !done.value.remote) this.cache.setValue('manuscripts', key, done.value);
    return done.value;
  }

  /** Uses the cores that reading leaves free. PDFs take longest, so their renderers come first. */
  #warm(formats: readonly Format[]): void {
    const spare = Math.min(this.supervisor.limits.jobs, availableParallelism()) - 1;
    const first = formats.toSorted((a, b) => Number(b.pdf ?? false) - Number(a.pdf ?? false));
    this.runner.warm?.(first.slice(0, spare).map(({ name }) => name));
  }
}

function taskOf(path: string, options: ReadOptions) {
  return { type: 'read', path, options: readOptionsOf(options) } satisfies ReadTask;
}

/** Every format fails with this error, so it has to say that reading was the cause. */
function whileReading(error: FormatError): FormatError {
  if (error.code !== 'timeout' && error.code !== 'out-of-memory') return error;
  return { ...error, message: `The manuscript could not be read. ${error.message}` };
}
