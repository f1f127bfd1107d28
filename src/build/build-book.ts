import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import { foldRepeats } from '../diagnostics/fold.js';
import type { Format } from '../formats/format.js';
import { withSourceLines } from '../manuscript/project/source-lines.js';
import { type Destination, inputClash, publish, writeResultMap } from './destination.js';
import { CANCELLED, faultOf } from './errors.js';
import type { BookEvent } from './events.js';
import { type Fulfil, type Made, refused } from './job.js';
import { type BookOptions, DEFAULTS } from './options.js';
import { type BuildResult, type FormatResult, overallStatus, stopwatch } from './result.js';
import type { Workshop } from './workshop.js';

export interface BookRequest {
  id: number;
  manuscript: string;
  formats: readonly Format[];
  options: BookOptions;
  destination: Destination;
  /** Why nothing can be written there, if so. */
  unwritable?: FormatError;
  signal: AbortSignal;
  emit(event: BookEvent): void;
}

const HAS_ERRORS: FormatError = { code: 'input', message: 'The manuscript has errors.' };
const HAS_WARNINGS: FormatError = { code: 'input', message: 'There are warnings, and --strict allows none.' };

/** Takes one book from its manuscript to its files and result map. It never rejects. */
export async function buildBook(
  request: BookRequest,
  workshop: Workshop,
  fulfil: Fulfil,
): Promise<BuildResult> {
  const { manuscript, formats, options, destination, unwritable, emit } = request;
  const elapsed = stopwatch();
  const ledger = new Ledger(request);
  emit({ type: 'started', formats: formats.map(({ name }) => name) });
  const stopped =
    unwritable ??
    (await makeFormats(request, workshop, fulfil, ledger).catch((thrown) => faultOf(thrown).error));
  const results = ledger.close(stopped ?? CANCELLED);

  let result: BuildResult = {
    version: 1,
    manuscript,
    status: overallStatus(Object.values(results)),
    durationMs: elapsed(),
    formats: results,
    diagnostics: await withSourceLines(ledger.diagnostics(), options),
  };
  const error = unwritable ?? (await writeResultMap(destination, result));
  if (error) result = { ...result, status: result.status === 'built' ? 'partial' : result.status, error };
  emit({ type: 'finished', result });
  return result;
}

/** Resolves to what stopped the formats that it leaves unsettled. */
async function makeFormats(
  { id, manuscript: path, formats, options, destination, signal, emit }: BookRequest,
  workshop: Workshop,
  fulfil: Fulfil,
  ledger: Ledger,
): Promise<FormatError | undefined> {
  const upcoming = fulfil === workshop.fulfil ? formats : [];
  const reading = await workshop.read({ id, path, options, upcoming, signal });
  if ('error' in reading) return reading.error;
  const { edition, inputs, diagnostics } = reading;
  const breaksStrict = () =>
    options.strict && ledger.diagnostics().some(({ severity }) => severity === 'warning');
  ledger.ofManuscript = diagnostics;
  if (!edition || hasErrors(diagnostics)) return HAS_ERRORS;
  if (breaksStrict()) return HAS_WARNINGS;

  const release = async (format: Format, made: Made) => {
    const { attempts, durationMs } = made;
    const error = breaksStrict() ? HAS_WARNINGS : await inputClash(destination, format.suffix, inputs);
    ledger.settle(
      format,
      error ? { status: 'failed', attempts, durationMs, error } : await publish(destination, format, made),
    );
  };
  // Under --strict, the last format to finish may still bring a warning.
  const held = new Map<Format, Made>();
  await workshop.withFolder(async (folder) => {
    await fulfil({
      id,
      edition,
      formats,
      kfxVia: options.kfxVia ?? DEFAULTS.kfxVia,
      folder,
      signal,
      emit: (format, event) => emit({ ...event, format }),
      async settle(format, outcome) {
        if (outcome.status !== 'built') return ledger.settle(format, outcome);
        ledger.ofFormat.set(format, outcome.diagnostics);
        if (options.strict) held.set(format, outcome);
        else await release(format, outcome);
      },
    });
    if (!signal.aborted) await Promise.all([...held].map(([format, made]) => release(format, made)));
  });
  return undefined;
}

/** What has become of a book's formats so far. Each settles once. */
class Ledger {
  ofManuscript: Diagnostic[] = [];
  readonly ofFormat = new Map<Format, Diagnostic[]>();
  readonly #results = new Map<Format, FormatResult>();

  constructor(private readonly request: Pick<BookRequest, 'formats' | 'emit'>) {}

  settle(format: Format, result: FormatResult): void {
    if (this.#results.has(format)) return;
    this.#results.set(format, result);
    this.request.emit({ type: 'settled', format: format.name, result });
  }

  /** In the order of the formats, whichever finished first. */
  diagnostics(): Diagnostic[] {
    const rendering = this.request.formats.flatMap((format) => this.ofFormat.get(format) ?? []);
    return foldRepeats([...this.ofManuscript, ...rendering]);
  }

  /** Fails the formats that are still unsettled, and gives all the results. */
  close(error: FormatError): Record<string, FormatResult> {
    const entries = this.request.formats.map((format) => {
      const result = this.#results.get(format) ?? refused(error);
      this.settle(format, result);
      return [format.name, result];
    });
    return Object.fromEntries(entries);
  }
}
