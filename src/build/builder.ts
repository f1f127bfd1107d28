import { setMaxListeners } from 'node:events';
import { resolve } from 'node:path';
import { removeAbandoned } from '../cache/temporary.js';
import { bookName } from '../manuscript/project/name.js';
import { type BookRequest, buildBook } from './build-book.js';
import { prepareFolder } from './destination.js';
import type { BookEvent, Listener } from './events.js';
import { chooseFormats } from './format-set.js';
import type { Fulfil } from './job.js';
import { checkBookOptions, DEFAULTS } from './options.js';
import type { BuildResult } from './result.js';
import type { Builder, Submission } from './submission.js';
import type { Workshop } from './workshop.js';

/** A builder that reads and publishes here, and leaves the jobs to `fulfil`. Closing it closes the workshop. */
export function openBuilder(workshop: Workshop, fulfil: Fulfil = workshop.fulfil): Builder {
  const listeners = new Set<Listener>();
  const running = new Set<Submission>();
  let lastId = 0;
  let lastTidied: string | undefined;
  let closing: Promise<void> | undefined;

  async function start(request: Omit<BookRequest, 'destination'>): Promise<BuildResult> {
    const { manuscript, options } = request;
    const cwd = resolve(options.cwd ?? '.');
    const name = options.name ?? (await bookName(manuscript, cwd));
    const destination = { cwd, out: options.out ?? DEFAULTS.out, name };
    const unwritable = await prepareFolder(destination);
    // Not for each book of a batch, whose folder grows with every one.
    const folder = resolve(cwd, destination.out);
    if (folder !== lastTidied) {
      lastTidied = folder;
      await removeAbandoned(folder);
    }
    return buildBook({ ...request, destination, unwritable }, workshop, fulfil);
  }

  return {
    submit(manuscript, options = {}) {
      if (closing) throw new Error('The builder is closed.');
      checkBookOptions(options);
      const { signal, onEvent } = options;
      const formats = chooseFormats(workshop.set, options.formats);
      const id = ++lastId;
      const stop = new AbortController();
      // Every waiting job listens.
      setMaxListeners(0, stop.signal);
      const cancel = () => stop.abort();
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      const emit = (event: BookEvent) => {
        for (const listener of [onEvent, ...listeners]) tell(() => listener?.({ ...event, id, manuscript }));
      };
      const result = start({ id, manuscript, formats, options, signal: stop.signal, emit }).finally(() => {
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
      closing ??= Promise.allSettled([...running].map(({ result }) => result)).then(() => workshop.close());
      return closing;
    },
  };
}

/** A listener's fault is not the book's. It surfaces as an uncaught exception, as it does from an EventTarget. */
function tell(call: () => void): void {
  try {
    call();
  } catch (thrown) {
    process.nextTick(() => {
      throw thrown;
    });
  }
}
