import { type Conversion, type ConversionJob, type Converter, convert } from './conversion.js';
import { calibreDialect, kindlegenDialect } from './dialects.js';
import { KINDLEGEN } from './kindlegen.js';
import type { KindleFormat } from './whole-file.js';

interface Job extends ConversionJob {
  tool?: Converter;
  inputs: Record<string, { path: string }>;
}

/** The renderer of a format that the route's tool makes from the file of `need`. */
export function convertingRenderer(need: 'kindle-epub' | 'mobi', to: KindleFormat, hint?: string) {
  return async (job: Job): Promise<Record<string, never>> => {
    const { tool: converter } = job;
    const path = job.inputs[need]?.path;
    if (!converter || !path) throw new Error(`The job for ${to} lacks its converter or its ${need}.`);
    const source: Conversion['source'] = { path, format: need === 'mobi' ? 'mobi' : 'epub' };
    const dialect = converter.name === KINDLEGEN.name ? kindlegenDialect : calibreDialect;
    await convert({ converter, dialect, source, to, hint }, job);
    return {};
  };
}
