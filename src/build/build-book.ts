import { hasErrors } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import { withSourceLines } from '../manuscript/project/source-lines.js';
import { type Destination, inputClash, publish, RESULT_SUFFIX, writeResultMap } from './destination.js';
import { CANCELLED, faultOf } from './errors.js';
import type { BookEvent } from './events.js';
import type { Fulfil, Made } from './job.js';
import { Ledger } from './ledger.js';
import { type BookOptions, DEFAULTS } from './options.js';
import { type BuildResult, overallStatus } from './result.js';
import { stopwatch } from './stopwatch.js';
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
  const ledger = new Ledger(formats, emit);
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
  const error =
    unwritable ??
    (await inputClash(destination, RESULT_SUFFIX, ledger.inputs)) ??
    (await writeResultMap(destination, result));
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
  ledger.inputs = inputs;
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
      name: destination.name,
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
