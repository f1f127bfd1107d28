import { join } from 'node:path';
import type { BookOptions } from '../build/options.js';
import type { BuildResult } from '../build/result.js';
import type { BuildEvent, Builder, Submission } from '../build/submission.js';
import type { Download } from './protocol.js';

interface DownloadsSetup {
  builder: Builder;
  manuscript: string;
  options: BookOptions;
  formats: readonly string[];
  /** A private folder, so that nothing is written among the author's files. */
  folder: string;
  onChange(downloads: Record<string, Download>): void;
}

const IDLE: Download = { state: 'idle' };

/** Builds formats when they are asked for, and keeps the last file of each. */
export class Downloads {
  readonly #states: Map<string, Download>;
  readonly #building = new Map<string, Submission>();

  constructor(private readonly setup: DownloadsSetup) {
    this.#states = new Map(setup.formats.map((format) => [format, IDLE]));
    setup.onChange(Object.fromEntries(this.#states));
  }

  offers(format: string): boolean {
    return this.#states.has(format);
  }

  /** Builds the book as it now stands, in place of any earlier build of that format. */
  async build(format: string): Promise<Download> {
    const { builder, manuscript, options, folder } = this.setup;
    // Another request may have started one during the wait.
    while (this.#building.has(format)) await this.cancel(format);
    this.#set(format, { state: 'building', fraction: 0, stage: 'reading' });
    const submission = builder.submit(manuscript, {
      ...options,
      formats: [format],
      out: join(folder, format),
      onEvent: (event) => this.#hear(format, event),
    });
    this.#building.set(format, submission);
    const result = await submission.result;
    this.#building.delete(format);
    return this.#set(format, downloadOf(result, format));
  }

  async cancel(format: string): Promise<void> {
    const submission = this.#building.get(format);
    submission?.cancel();
    await submission?.result;
  }

  pathOf(format: string): string | undefined {
    const download = this.#states.get(format);
    return download?.state === 'built' ? join(this.setup.folder, format, download.file) : undefined;
  }

  #hear(format: string, event: BuildEvent): void {
    if (event.type !== 'attempt' && event.type !== 'progress') return;
    const { fraction = 0, stage = 'starting' } = event.type === 'progress' ? event : {};
    // It may be made from another format.
    const named = event.format === format ? stage : `${event.format}: ${stage}`;
    this.#set(format, { state: 'building', fraction, stage: named });
  }

  #set(format: string, download: Download): Download {
    this.#states.set(format, download);
    this.setup.onChange(Object.fromEntries(this.#states));
    return download;
  }
}

function downloadOf({ formats, diagnostics }: BuildResult, format: string): Download {
  const result = formats[format];
  if (result?.status === 'built') {
    return { state: 'built', file: result.path, bytes: result.bytes, pages: result.pages, diagnostics };
  }
  return !result || result.error.code === 'cancelled' ? IDLE : { state: 'failed', error: result.error };
}
