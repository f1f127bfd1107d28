import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Cache } from '../cache/cache.js';
import { editionName } from '../config/edition-names.js';
import { OUTLETS, outletOf } from '../config/outlets.js';
import type { Diagnostic, Source } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import { realPath } from '../disk/real-path.js';
import type { Format } from '../formats/format.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import { inputsUnchanged } from '../manuscript/project/inputs.js';
import { withSourceLines } from '../manuscript/project/source-lines.js';
import { CANCELLED, faultOf } from './errors.js';
import { DEFAULTS } from './options.js';
import type { Supervisor } from './supervisor.js';
import { perform, type Reading, type ReadTask, type TaskRunner } from './task.js';

export interface ReadRequest {
  /** The submission's number. The book with the lowest is read first. */
  id?: number;
  path: string;
  options: ReadOptions;
  /** The formats that will be made here next, whose renderers spare workers load meanwhile. */
  upcoming?: readonly Format[];
  signal: AbortSignal;
}

/** Only the options that bear on reading, with the working folder fixed. They are plain data, but for a filter that is an object. */
export function readOptionsOf(options: ReadOptions) {
  const { cwd = '.', root, encoding, allowRemote, trim, theme, draft, filters, edition, format } = options;
  return {
    cwd: resolve(cwd),
    root,
    encoding,
    allowRemote,
    trim,
    theme,
    draft,
    filters,
    edition: edition && editionName(edition),
    format,
    unsaved: options.unsaved,
  } satisfies ReadOptions;
}

/** Reads manuscripts in workers, under the limits of any job, unless the cache has a reading that still holds. */
export class ManuscriptReader {
  /** Each edition of a batch asks for its title's list, with the cache or without. */
  #lastListing: { key: string; reading: Reading } | undefined;

  constructor(
    private readonly cache: Cache,
    private readonly supervisor: Supervisor,
    private readonly runner: TaskRunner,
  ) {}

  /** It never rejects. */
  read(request: ReadRequest): Promise<Reading | { error: FormatError }> {
    return this.#read(request).catch((thrown) => ({ error: faultOf(thrown).error }));
  }

  /** A reading that has only `editions`. It never rejects. */
  async listEditions(request: ReadRequest): Promise<Reading | { error: FormatError }> {
    const options = { ...request.options, edition: undefined, format: undefined, filters: undefined };
    const key = JSON.stringify(taskOf(request.path, options));
    const last = this.#lastListing;
    if (last?.key === key && (await inputsUnchanged(last.reading.inputs))) return last.reading;
    const reading = await this.#read({ ...request, options }, true).catch((thrown) => ({
      error: faultOf(thrown).error,
    }));
    if ('editions' in reading) this.#lastListing = { key, reading };
    return reading;
  }

  /** Adds the text of each diagnostic's line, unless it is one of `withheld` or the reading could not see its file. */
  async quote(
    diagnostics: Diagnostic[],
    withheld: readonly Source[],
    path: string,
    options: ReadOptions,
  ): Promise<Diagnostic[]> {
    const task = taskOf(path, options);
    const canSee = await this.runner.visibleTo?.(task);
    if (!canSee) return withSourceLines(diagnostics, options, withheld);
    const visible: Diagnostic[] = [];
    for (const found of diagnostics) {
      const file = resolve(task.options.cwd, found.file ?? '');
      if (await realPath(file).then(canSee, () => false)) visible.push(found);
    }
    const quoted = await withSourceLines(visible, options, withheld);
    const quotes = new Map(visible.map((found, index) => [found, quoted[index]]));
    return diagnostics.map((found) => quotes.get(found) ?? found);
  }

  async #read({ id = 0, path, options, upcoming = [], signal }: ReadRequest, listsEditions = false) {
    if (signal.aborted) return { error: CANCELLED };
    await this.runner.check?.();
    const task = { ...taskOf(path, options), listsEditions, upcoming: this.#wantingPictures(upcoming) };
    const { format, ...anyFormat } = task.options;
    const keyFor = (text: string) => JSON.stringify([path, anyFormat, text, process.env.SOURCE_DATE_EPOCH]);
    // A book with one text for every format is kept once, so that a build of any format finds it.
    const [common, own] = [keyFor(listsEditions ? 'editions' : 'all'), keyFor(outletOf(format))];
    for (const key of options.filters?.length ? [] : listsEditions ? [common] : [common, own]) {
      const cached = await this.cache.getValue<Reading>('manuscripts', key);
      if (cached && (await inputsUnchanged(cached.inputs, this.cache.memo))) return cached;
    }

    const done = await this.supervisor.run({
      priority: { book: id, chain: () => 0 },
      signal,
      emit() {},
      attempt: (controls) => {
        // A function cannot be sent to a worker.
        const reading = hasFilterObject(options)
          ? perform(task, { formats: [], memo: this.cache.memo }, controls)
          : this.runner.run(task, controls);
        this.#warm(upcoming, task);
        return reading;
      },
    });
    if ('error' in done) return { error: whileReading(done.error) };
    // A download, a filter, a program, or the cause of an error, can change while every input stays the same.
    const { buildInput, editions, volatile, outlets = OUTLETS } = done.value;
    if ((buildInput || editions) && !volatile)
      this.cache.setValue('manuscripts', outlets.length === OUTLETS.length ? common : own, done.value);
    return done.value;
  }

  /** A reading makes pictures only where the user has not asked for one job at a time, or for little memory. */
  #wantingPictures(formats: readonly Format[]): string[] {
    const { jobs, maxMemory } = this.supervisor.limits;
    if (jobs === 1 || maxMemory < DEFAULTS.maxMemory) return [];
    return formats.filter(({ likelyRequests }) => likelyRequests).map(({ name }) => name);
  }

  /** Uses the cores that reading leaves free. PDFs take longest, so their renderers come first. */
  #warm(formats: readonly Format[], reading: ReadTask): void {
    const spare = Math.min(this.supervisor.limits.jobs, availableParallelism()) - 1;
    const first = formats.toSorted((a, b) => Number(b.pdf ?? false) - Number(a.pdf ?? false));
    this.runner.warm?.(
      first.slice(0, spare).map(({ name }) => name),
      reading,
    );
  }
}

/** Throws a RangeError for a value that makes no sense. */
export function checkReadOptions(options: ReadOptions, isolate = false): void {
  if (options.allowRemote && isolate)
    throw new RangeError('The option allowRemote needs a network, and isolate gives none.');
  if (options.filters !== undefined && !Array.isArray(options.filters))
    throw new RangeError('The option filters must be a list.');
  if (isolate && hasFilterObject(options))
    throw new RangeError(
      'With isolate, a filter must be the path of its module, so that it can run in the container.',
    );
}

function hasFilterObject({ filters = [] }: ReadOptions): boolean {
  return filters.some((filter) => typeof filter !== 'string');
}

function taskOf(path: string, options: ReadOptions) {
  return { type: 'read', path, options: readOptionsOf(options) } satisfies ReadTask;
}

/** Every format fails with this error, so it has to say that reading was the cause. */
function whileReading(error: FormatError): FormatError {
  if (error.code !== 'timeout' && error.code !== 'out-of-memory') return error;
  return { ...error, message: `The manuscript could not be read. ${error.message}` };
}
