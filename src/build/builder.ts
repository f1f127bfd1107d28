import { setMaxListeners } from 'node:events';
import { basename, resolve } from 'node:path';
import { editionName, isEditionName, withEdition } from '../config/edition-names.js';
import { removeAbandoned } from '../disk/temporary.js';
import { checkChoices } from '../formats/route-options.js';
import { bookName } from '../manuscript/project/name.js';
import { type BookRequest, buildBook } from './build-book.js';
import { prepareFolder } from './destination.js';
import { formatsOfEdition } from './editions.js';
import { chooseFormats } from './format-set.js';
import type { Executor } from './job.js';
import { type BookOptions, DEFAULTS } from './options.js';
import { checkReadOptions } from './reader.js';
import type { BuildResult } from './result.js';
import type { Runtime } from './runtime.js';
import type { BookEvent, Builder, Listener, Submission } from './submission.js';
import { type InTurn, Turns } from './turns.js';

/** A builder that reads and publishes here, and leaves the jobs to `executor`. Closing it closes the runtime. */
export function openBuilder(runtime: Runtime, executor: Executor = runtime.executor): Builder {
  const listeners = new Set<Listener>();
  const running = new Set<Submission>();
  const turns = new Turns();
  let lastId = 0;
  let lastTidied: string | undefined;
  let closing: Promise<void> | undefined;

  async function start(request: Omit<BookRequest, 'destination' | 'formats'>): Promise<BuildResult> {
    const { manuscript, options } = request;
    const cwd = resolve(options.cwd ?? '.');
    const name = options.name ?? withEdition(await bookName(manuscript, cwd), options.edition);
    const destination = { cwd, out: options.out ?? DEFAULTS.out, name };
    const unwritable = await prepareFolder(destination);
    // Once for a batch, since listing its growing folder for each book would take quadratic time.
    const folder = resolve(cwd, destination.out);
    if (folder !== lastTidied) {
      lastTidied = folder;
      await removeAbandoned(folder);
    }
    const { id, signal } = request;
    const own = await formatsOfEdition(runtime, { id, path: manuscript, options, signal }, options.formats);
    const hasWarmWorkers = executor === runtime.executor && !runtime.isolate;
    const takesTurns =
      hasWarmWorkers && options.edition !== undefined && own.formats.every(({ quick }) => quick);
    const inTurn: InTurn | undefined = takesTurns
      ? (stage, work) => turns.take(`${stage} ${resolve(cwd, manuscript)}`, signal, work)
      : undefined;
    return buildBook({ ...request, ...own, destination, unwritable, inTurn }, runtime, executor);
  }

  return {
    submit(manuscript, given = {}) {
      if (closing) throw new Error('The builder is closed.');
      const edition = given.edition === undefined ? undefined : editionName(given.edition);
      const options = { ...given, edition };
      checkBookOptions(options, runtime);
      const { signal, onEvent } = options;
      const id = ++lastId;
      const stop = new AbortController();
      // Every waiting job listens.
      setMaxListeners(0, stop.signal);
      const cancel = () => stop.abort();
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      const emit = (event: BookEvent) => {
        for (const listener of [onEvent, ...listeners])
          callListener(() => listener?.({ ...event, id, manuscript, ...(edition && { edition }) }));
      };
      const result = start({ id, manuscript, options, signal: stop.signal, emit }).finally(() => {
        signal?.removeEventListener('abort', cancel);
        running.delete(submission);
      });
      const submission = { id, result, cancel };
      running.add(submission);
      return submission;
    },

    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },

    close() {
      for (const { cancel } of running) cancel();
      closing ??= Promise.allSettled([...running].map(({ result }) => result)).then(() => runtime.close());
      return closing;
    },
  };
}

/** Throws a RangeError for a value that makes no sense. */
function checkBookOptions(options: BookOptions, { set, isolate }: Runtime): void {
  const { name, edition } = options;
  if (edition !== undefined && !isEditionName(edition)) {
    throw new RangeError(
      'The option edition must be the name of one edition. For several, use buildEditions.',
    );
  }
  if (name !== undefined && (name === '' || name !== basename(name))) {
    throw new RangeError('The option name must be a file name, with no folder.');
  }
  checkReadOptions(options, isolate);
  checkChoices(set.formats, options);
  chooseFormats(set, options.formats);
}

/** What a listener throws does not fail the book. It becomes an uncaught exception, as it does from an EventTarget. */
function callListener(call: () => void): void {
  try {
    call();
  } catch (thrown) {
    process.nextTick(() => {
      throw thrown;
    });
  }
}
