import { EventEmitter, once } from 'node:events';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type FSWatcher, watch } from 'chokidar';
import type { Input } from '../manuscript/manuscript.js';
import { isInside } from '../manuscript/project/files.js';
import { inputsUnchanged } from '../manuscript/project/inputs.js';

export interface Rounds<Reading> {
  /** Absolute. They are what is watched until a reading names its inputs. */
  manuscripts: readonly string[];
  /** Gives no inputs when it was cut short. `changed` aborts when the reading is outdated by something not on disk. */
  read(): Promise<Reading & { inputs?: readonly Input[]; changed?: AbortSignal }>;
  /** `outdated` aborts when an input changes, and with `signal`. The next round waits for this one to end. */
  use(reading: Reading, outdated: AbortSignal): Promise<void>;
  /** The system will not watch something, so some changes will be missed. */
  onTrouble(thrown: unknown): void;
  signal: AbortSignal;
}

/** A save is several calls, such as a truncation and a write, or two renames. They fall within this time. */
const SAVE_MS = 10;

/** Reads a manuscript and uses it, and again whenever something that reading looked at changes, until the abort. */
export async function repeatOnChange<Reading>(rounds: Rounds<Reading>): Promise<void> {
  const { manuscripts, read, use, onTrouble, signal } = rounds;
  const watcher = new InputWatcher(onTrouble);
  let inputs: readonly Input[] = manuscripts.map((path) => ({ path, kind: 'file', digest: '' }));
  try {
    while (!signal.aborted) {
      const reading = await read();
      // What the files held is then unknown, so even a return to their last known state is a change.
      inputs = reading.inputs ?? inputs.map((input) => ({ ...input, digest: '' }));
      const outdated = new AbortController();
      const stop = reading.changed ? AbortSignal.any([signal, reading.changed]) : signal;
      const changed = watcher.change(inputs, stop).finally(() => outdated.abort());
      await Promise.all([changed, signal.aborted || use(reading, outdated.signal)]);
    }
  } finally {
    await watcher.close();
  }
}

/** It stays open from one round to the next, so that nothing is missed while a manuscript is being read. */
class InputWatcher {
  readonly #events = new EventEmitter();
  readonly #touched = new Set<string>();
  #watcher: FSWatcher | undefined;
  #watched: string | undefined;

  constructor(private readonly onTrouble: (thrown: unknown) => void) {}

  /** Resolves when one of `inputs` is no longer as it was found, or on the abort. */
  async change(inputs: readonly Input[], signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // An input may have changed before the watcher was ready.
      if ((await this.#watch(inputs)) && !(await inputsUnchanged(inputs))) return;
      if (this.#touched.size === 0) await once(this.#events, 'touch', { signal }).catch(() => {});
      await sleep(SAVE_MS);
      const touched = [...this.#touched];
      this.#touched.clear();
      const suspects = inputs.filter(({ path }) =>
        touched.some((other) => dirname(other) === path || isInside(other, path)),
      );
      if (!(await inputsUnchanged(suspects))) return;
    }
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
  }

  /** Resolves to whether it had to start afresh. */
  async #watch(inputs: readonly Input[]): Promise<boolean> {
    const folders = new Set(inputs.flatMap(({ path, kind }) => (kind === 'folder' ? path : [])));
    // A watched folder tells of all that arrives in it. For each absent file, chokidar would list it again at every save.
    const paths = inputs.flatMap(({ path, kind }) =>
      kind === 'absent' && folders.has(dirname(path)) ? [] : path,
    );
    const watched = paths.join('\0');
    if (watched === this.#watched || paths.length === 0) return false;
    await this.close();
    this.#watched = watched;
    const watcher = watch(paths, {
      depth: 0,
      ignoreInitial: true,
      atomic: false,
      ignorePermissionErrors: true,
    });
    this.#watcher = watcher;
    watcher.on('error', this.onTrouble).on('all', (event, path) => {
      // A missing file was watched through the nearest folder that was there.
      if (event === 'addDir') this.#watched = undefined;
      this.#touched.add(path);
      this.#events.emit('touch');
    });
    await new Promise<void>((resolve) => watcher.once('ready', resolve));
    return true;
  }
}
