import { copyFile, mkdtemp, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Book } from '../book/book.js';
import { diagnostic, type Report } from '../diagnostics/diagnostic.js';
import { Failure } from '../diagnostics/failure.js';
import { type ProgramResult, run } from './run.js';
import { flawIn, type KindleFormat } from './whole-file.js';

/** A program that was found. */
export interface Converter {
  name: string;
  version: string;
  path: string;
}

/** How one converter is called, and how what it prints is read. */
export interface Dialect {
  command(call: ConverterCall): { args: string[]; env?: Record<string, string> };
  /** The exit codes with which it has written a book. */
  successes: number[];
  progress(line: string): { fraction: number; stage: string } | undefined;
  /** Matches a line that tells of something lost or changed in a book that was built. */
  warning: RegExp;
  /** Matches a line that tells why no book was built. */
  error: RegExp;
  /** Matches a line that it prints whatever happens. */
  noise: RegExp;
}

interface ConverterCall {
  source: string;
  target: string;
  to: KindleFormat;
  /** Holds both files, and is for temporary ones too. */
  folder: string;
  /** As in the Book's metadata. */
  published?: string;
}

export interface Conversion {
  converter: Converter;
  dialect: Dialect;
  source: { path: string; format: 'epub' | 'mobi' };
  to: KindleFormat;
  /** What to try when the converter fails. */
  hint?: string;
}

export interface ConversionJob {
  book: Book;
  output: string;
  scratch: string;
  report: Report;
  progress(fraction: number, stage: string): void;
  signal: AbortSignal;
}

const MOST_LINES_TOLD = 4;
const MOST_WARNINGS = 20;
const LONGEST_LINE = 300;

/** Runs a converter in a folder of its own, and moves what it wrote to `job.output` if that is a whole book. */
export async function convert(conversion: Conversion, job: ConversionJob): Promise<void> {
  const { converter, dialect, to } = conversion;
  // The converter sees only names of ours, so no name of the author's can be read as a flag or as a format.
  const folder = await mkdtemp(join(job.scratch, 'converter-'));
  const source = join(folder, `source.${conversion.source.format}`);
  const target = join(folder, `book.${to}`);
  await copyFile(conversion.source.path, source);

  const { args, env } = dialect.command({
    source,
    target,
    to,
    folder,
    published: job.book.metadata.published,
  });
  const warnings = new Set<string>();
  const tidy = (line: string) =>
    stripVTControlCharacters(line).replaceAll(folder, '.').trim().slice(0, LONGEST_LINE);
  const result = await run({
    path: converter.path,
    args,
    cwd: folder,
    env: { ...env, TMPDIR: folder, TEMP: folder, TMP: folder },
    signal: job.signal,
    onLine(line) {
      const step = dialect.progress(line);
      if (step) job.progress(step.fraction, step.stage);
      else if (dialect.warning.test(line) && warnings.size < MOST_WARNINGS) warnings.add(tidy(line));
    },
  });

  const told = errorLines(result.lines, dialect).map(tidy).join('\n');
  const failure = (code: Failure['code'], what: string) =>
    new Failure(code, `${converter.name} ${what}${told ? `: ${told}` : '.'}`, conversion.hint);
  if (result.exitCode === undefined || !dialect.successes.includes(result.exitCode)) {
    throw failure(codeOf(result), endingOf(result));
  }
  const flaw = flawIn(await readFile(target).catch(absent), to);
  if (flaw) throw failure('tool-failed', `finished, but its ${to.toUpperCase()} file ${flaw}`);

  for (const warning of warnings)
    job.report(diagnostic('converter-warning', `${converter.name}: ${warning}`));
  await rename(target, job.output);
}

function absent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'EISDIR') throw error;
  return undefined;
}

/** The lines that name an error or, failing those, the last that are not routine. */
function errorLines(lines: string[], dialect: Dialect): string[] {
  const unusual = lines.filter((line) => !dialect.noise.test(line) && !dialect.progress(line));
  const errors = unusual.filter((line) => dialect.error.test(line));
  return [...new Set(errors.length > 0 ? errors : unusual)].slice(-MOST_LINES_TOLD);
}

/** A converter that was killed, or ran out of disk, may succeed another time; one that refused the book will not. */
function codeOf({ endedBy, lines }: ProgramResult): Failure['code'] {
  if (endedBy) return 'crash';
  return lines.some((line) => line.includes('No space left on device')) ? 'io' : 'tool-failed';
}

function endingOf({ exitCode, endedBy }: ProgramResult): string {
  if (endedBy) return `was ended by ${endedBy}`;
  return exitCode === undefined ? 'could not be started' : `failed with exit code ${exitCode}`;
}
