import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { faultOf } from '../build/errors.js';
import type { BookOptions } from '../build/options.js';
import type { BuildResult } from '../build/result.js';
import type { BuildEvent, Builder } from '../build/submission.js';
import { withEdition } from '../config/edition-names.js';
import { diagnostic } from '../diagnostics/diagnostic.js';
import { bookName } from '../manuscript/project/name.js';
import type { Download } from './protocol.js';

interface DownloadsSetup {
  builder: Builder;
  manuscript: string;
  /** Those of the book that is shown. */
  options(): BookOptions;
  formats: readonly string[];
  /** A private folder, so that nothing is written among the author's files. */
  folder: string;
  onChange(downloads: Record<string, Download>): void;
}

const IDLE: Download = { state: 'idle' };

/** Stands among the formats for an archive of the edition's files. */
const ALL = 'all';

/** What that archive holds when no edition is chosen. */
const USUAL_FORMATS = ['print', 'cover', 'epub', 'pdf'];

/** Builds formats when they are asked for, and keeps the last file of each. */
export class Downloads {
  readonly #states: Map<string, Download>;
  readonly #files = new Map<string, string>();
  readonly #building = new Map<string, { cancel(): void; done: Promise<Download> }>();
  /** Counts the changes to the book. */
  #version = 0;

  constructor(private readonly setup: DownloadsSetup) {
    this.#states = new Map([ALL, ...setup.formats].map((format) => [format, IDLE]));
    setup.onChange(Object.fromEntries(this.#states));
  }

  offers(format: string): boolean {
    return this.#states.has(format);
  }

  /** Builds the book as it now stands, in place of any earlier build of that format. */
  async build(format: string): Promise<Download> {
    const { builder, manuscript, folder } = this.setup;
    // Another request may have started one during the wait.
    while (this.#building.has(format)) await this.cancel(format);
    this.#set(format, { state: 'building', fraction: 0, stage: 'reading' });
    const [options, version, out] = [this.setup.options(), this.#version, join(folder, format)];
    const { result, cancel } = builder.submit(manuscript, {
      ...options,
      formats: format !== ALL ? [format] : options.edition ? undefined : USUAL_FORMATS,
      out,
      onEvent: (event) => this.#hear(format, event),
    });
    const done = result
      .then((built) => (format === ALL ? archiveOf(built, out, options) : downloadOf(built, format)))
      .catch((thrown): Download => ({ state: 'failed', error: faultOf(thrown).error }))
      .finally(() => this.#building.delete(format));
    this.#building.set(format, { cancel, done });
    const download = await done;
    if (download.state === 'built') this.#files.set(format, join(out, download.file));
    // The one who asked is still told, but the panel says nothing of a book that has changed since.
    if (!this.#building.has(format)) this.#set(format, version === this.#version ? download : IDLE);
    return download;
  }

  async cancel(format: string): Promise<void> {
    const building = this.#building.get(format);
    building?.cancel();
    await building?.done;
  }

  /** The book has changed, so what was said of its files no longer holds. */
  forget(): void {
    this.#version++;
    for (const [format, { state }] of this.#states)
      if (state === 'built' || state === 'failed') this.#set(format, IDLE);
  }

  pathOf(format: string): string | undefined {
    return this.#files.get(format);
  }

  #hear(format: string, event: BuildEvent): void {
    if (event.type !== 'attempt' && event.type !== 'progress') return;
    const { fraction = 0, stage = 'starting' } = event.type === 'progress' ? event : {};
    // It may be made from another format.
    const named = event.format === format ? stage : `${event.format}: ${stage}`;
    this.#set(format, { state: 'building', fraction, stage: named });
  }

  #set(format: string, download: Download): void {
    this.#states.set(format, download);
    this.setup.onChange(Object.fromEntries(this.#states));
  }
}

function downloadOf({ formats, diagnostics }: BuildResult, format: string): Download {
  const result = formats[format];
  if (result?.status === 'built') {
    return { state: 'built', file: result.path, bytes: result.bytes, pages: result.pages, diagnostics };
  }
  return !result || result.error.code === 'cancelled' ? IDLE : { state: 'failed', error: result.error };
}

/** A format that failed is named as an error, and costs no other its place. */
async function archiveOf(built: BuildResult, out: string, { cwd = '.' }: BookOptions): Promise<Download> {
  const downloads = Object.keys(built.formats).map((format) => ({ format, ...downloadOf(built, format) }));
  if (downloads.some(({ state }) => state === 'idle')) return IDLE;
  const files: Record<string, Uint8Array> = {};
  const failures = [];
  for (const one of downloads) {
    if (one.state === 'built') files[one.file] = await readFile(join(out, one.file));
    else if (one.state === 'failed') failures.push(one);
  }
  if (failures[0] && failures.length === downloads.length)
    return { state: 'failed', error: failures[0].error };
  const missing = failures.map(({ format, error }) =>
    diagnostic('not-built', `The ${format} file could not be built. ${error.message}`, {}, error.hint),
  );
  const file = `${withEdition(await bookName(built.manuscript, cwd), built.edition)}.zip`;
  // The files are compressed already.
  const archive = zipSync(files, { level: 0 });
  await writeFile(join(out, file), archive);
  return { state: 'built', file, bytes: archive.length, diagnostics: [...missing, ...built.diagnostics] };
}
