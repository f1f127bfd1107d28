import type { Diagnostic, Source } from '../diagnostics/diagnostic.js';
import { Failure, type FormatError } from '../diagnostics/failure.js';
import { foldRepeats } from '../diagnostics/fold.js';
import { withTemporaryFolder } from '../disk/temporary.js';
import type { Format } from '../formats/format.js';
import { choicesFor } from '../formats/route-options.js';
import type { Input } from '../manuscript/manuscript.js';
import {
  type Destination,
  editedClash,
  inputClash,
  publish,
  RESULT_SUFFIX,
  writeResultMap,
} from './destination.js';
import { CANCELLED, faultOf } from './errors.js';
import { type BuiltJob, type Executor, notStarted } from './job.js';
import type { BookOptions } from './options.js';
import { readFormats } from './readings.js';
import { type BuildResult, type FormatResult, overallStatus } from './result.js';
import type { Runtime } from './runtime.js';
import type { BookEvent } from './submission.js';
import { stopwatch } from './timing.js';
import type { InTurn } from './turns.js';

export interface BookRequest {
  id: number;
  manuscript: string;
  formats: readonly Format[];
  options: BookOptions;
  destination: Destination;
  /** Why nothing can be written there, if so. */
  unwritable?: FormatError;
  /** Why the book cannot be built, if that is known before it is read. */
  refusal?: FormatError;
  /** For a book that takes turns with other editions of its title. */
  inTurn?: InTurn;
  signal: AbortSignal;
  emit(event: BookEvent): void;
}

const HAS_ERRORS: FormatError = { code: 'input', message: 'The manuscript has errors.' };
const HAS_WARNINGS: FormatError = { code: 'input', message: 'There are warnings, and --strict allows none.' };

/** Takes one book from its manuscript to its files and result map. It never rejects. */
export async function buildBook(
  request: BookRequest,
  runtime: Runtime,
  executor: Executor,
): Promise<BuildResult> {
  const { manuscript, formats, options, destination, unwritable, emit } = request;
  const elapsed = stopwatch();
  const results = new Results(formats, emit);
  emit({ type: 'started', formats: formats.map(({ name }) => name) });
  const stopped =
    unwritable ??
    request.refusal ??
    (await makeFormats(request, runtime, executor, results).catch((thrown) => faultOf(thrown).error));
  const settled = results.close(stopped ?? CANCELLED);

  let result: BuildResult = {
    version: 1,
    manuscript,
    ...(options.edition && { edition: options.edition }),
    status: overallStatus(Object.values(settled)),
    durationMs: elapsed(),
    formats: settled,
    diagnostics: await runtime.reader.quote(results.diagnostics(), results.leftOutLines, manuscript, options),
  };
  const error =
    unwritable ??
    (await inputClash(destination, RESULT_SUFFIX, results.inputs)) ??
    (await writeResultMap(destination, result));
  if (error) result = { ...result, status: result.status === 'built' ? 'partial' : result.status, error };
  emit({ type: 'finished', result });
  return result;
}

/** Resolves to the error for the formats that it leaves unsettled, if the book was stopped. */
async function makeFormats(
  { id, manuscript: path, formats, options, destination, inTurn, signal, emit }: BookRequest,
  runtime: Runtime,
  executor: Executor,
  results: Results,
): Promise<FormatError | undefined> {
  const upcoming = (runtime.oneBook || inTurn) && executor === runtime.executor ? formats : [];
  const stage: InTurn = inTurn ?? ((_, work) => work());
  const readings = await stage('read', () =>
    readFormats(runtime.reader, { id, path, options, upcoming, signal }, formats),
  );
  if ('error' in readings) return readings.error;
  const inputs = readings.all.flatMap((reading) => reading.inputs);
  const breaksStrict = () =>
    options.strict && results.diagnostics().some(({ severity }) => severity === 'warning');
  results.inputs = inputs;
  results.leftOutLines = readings.all.flatMap(({ leftOutLines = [] }) => leftOutLines);
  results.ofManuscript = readings.all.flatMap(({ diagnostics }) => diagnostics);
  // An error in text that only some formats show costs only those.
  const readable = formats.filter(({ name }) => readings.of(name)?.buildInput);
  if (readable.length === 0) return HAS_ERRORS;
  for (const format of formats)
    if (!readable.includes(format)) results.settle(format, notStarted(HAS_ERRORS));
  if (breaksStrict()) return HAS_WARNINGS;

  const publishOrFail = async (format: Format, built: BuiltJob) => {
    const { attempts, durationMs } = built;
    const error = breaksStrict()
      ? HAS_WARNINGS
      : ((await inputClash(destination, format.suffix, inputs)) ?? (await editedClash(destination, format)));
    results.settle(
      format,
      error ? { status: 'failed', attempts, durationMs, error } : await publish(destination, format, built),
    );
  };
  // Under --strict nothing is published until every format has finished, since the last may bring a warning.
  const held = new Map<Format, BuiltJob>();
  const render = async (folder: string) => {
    await executor.execute({
      id,
      name: destination.name,
      formats: readable,
      inputFor({ name }) {
        const input = readings.of(name)?.buildInput;
        if (!input) throw new Failure('input', `It needs ${name}, whose text has errors.`);
        return input;
      },
      choices: choicesFor(runtime.set.formats, options),
      folder,
      signal,
      emit: (format, event) => emit({ ...event, format }),
      async settle(format, result) {
        if (result.status !== 'built') return results.settle(format, result);
        results.ofFormat.set(format, result.diagnostics);
        if (options.strict) held.set(format, result);
        else await publishOrFail(format, result);
      },
    });
    if (!signal.aborted) await Promise.all([...held].map(([format, built]) => publishOrFail(format, built)));
  };
  await stage('render', () => withTemporaryFolder(render));
  runtime.upkeep.tidyIfDue();
  return undefined;
}

/** What has become of a book's formats so far. Each settles once. */
class Results {
  inputs: readonly Input[] = [];
  leftOutLines: readonly Source[] = [];
  ofManuscript: Diagnostic[] = [];
  readonly ofFormat = new Map<Format, Diagnostic[]>();
  readonly #results = new Map<Format, FormatResult>();

  constructor(
    private readonly formats: readonly Format[],
    private readonly emit: (event: BookEvent) => void,
  ) {}

  settle(format: Format, result: FormatResult): void {
    if (this.#results.has(format)) return;
    this.#results.set(format, result);
    this.emit({ type: 'settled', format: format.name, result });
  }

  /** In the order of the formats, whichever finished first. */
  diagnostics(): Diagnostic[] {
    const rendering = this.formats.flatMap((format) => this.ofFormat.get(format) ?? []);
    return foldRepeats([...this.ofManuscript, ...rendering]);
  }

  /** Fails the formats that are still unsettled, and gives all the results. */
  close(error: FormatError): Record<string, FormatResult> {
    const entries = this.formats.map((format) => {
      const result = this.#results.get(format) ?? notStarted(error);
      this.settle(format, result);
      return [format.name, result];
    });
    return Object.fromEntries(entries);
  }
}
