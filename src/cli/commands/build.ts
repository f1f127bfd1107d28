import { EventEmitter } from 'node:events';
import { type Batch, buildBatch, type NamedBook, nameBooks } from '../../build/batch.js';
import { openBuilder } from '../../build/builder.js';
import { RESULT_SUFFIX } from '../../build/destination.js';
import { reasonOf } from '../../build/errors.js';
import { chooseFormats, INSTALLED } from '../../build/format-set.js';
import { type BookOptions, type BuilderOptions, DEFAULTS } from '../../build/options.js';
import { type BuildResult, overallStatus } from '../../build/result.js';
import { openRuntime } from '../../build/runtime.js';
import type { Builder } from '../../build/submission.js';
import type { Format } from '../../formats/format.js';
import { editionsNamed, namesSeveral } from '../editions.js';
import { EXIT, UsageError } from '../exit.js';
import { interruptible } from '../interruption.js';
import { type LogFlags, logEvent, openLog } from '../log.js';
import { expandPatterns } from '../patterns.js';
import { addressesOf, exitEvenIfBusy, type QueueFlags } from '../queue.js';
import { checkReadingFlags } from '../reading.js';
import { jsonPrinter } from '../report/json.js';
import { openReporter } from '../report/reporter.js';
import { formatAdvice } from '../slips.js';
import { harmless, isTerminal } from '../text.js';

interface BuildFlags extends Omit<BookOptions, 'edition'>, BuilderOptions, LogFlags, QueueFlags {
  edition?: string[];
  json?: boolean;
  queueWait?: number;
  watch?: boolean;
}

/** More books than slots are in flight, so that a slot need not idle while a book is being published. */
const BOOKS_PER_SLOT = 2;
/** However many the workers have, since each book in flight is in this process's memory. */
const MOST_REMOTE_SLOTS = 128;

/** What the queue is waiting for. */
type Notices = EventEmitter<{ notice: [string] }>;

export async function build(given: string[], { edition: editions, ...flags }: BuildFlags): Promise<number> {
  const formats = formatsOf(flags);
  const suffixes = [...(editions ? INSTALLED.formats : formats).map(({ suffix }) => suffix), RESULT_SUFFIX];
  const addresses = (flags.queue ?? flags.artifacts) === undefined ? undefined : addressesOf(flags);
  await checkReadingFlags(flags);
  if (flags.isolate && flags.allowRemote)
    throw new UsageError('--allow-remote needs a network, and --isolate gives none.');
  const log = await openLog(flags);
  const manuscripts = await expandPatterns(given);
  const plain = await nameBooks(manuscripts, process.cwd(), suffixes);
  const oneBook = plain.length === 1 && !namesSeveral(editions) && !flags.watch;
  const runtime = openRuntime(INSTALLED, { ...flags, oneBook });
  await runtime.check();
  /** Among many books, one that lacks an edition fails alone, and one that has none is built as it is. */
  const withEditions = async (signal: AbortSignal, insist: boolean) =>
    editions
      ? nameBooks(manuscripts, process.cwd(), suffixes, (path) =>
          editionsNamed(runtime.reader, { path, options: flags, signal }, editions, insist),
        )
      : plain;
  const logsToStderr = log !== undefined && flags.logFile === undefined;
  const notices: Notices = new EventEmitter();
  const printNotice = (message: string) => process.stderr.write(`${harmless(message)}\n`);
  // Notices are printed directly until there is a reporter.
  if (!logsToStderr) notices.on('notice', printNotice);
  if (log) notices.on('notice', (message) => log.warn({ type: 'notice' }, message));
  const queue =
    addresses &&
    (await (
      await import('../../queue/client.js')
    ).openClient(addresses, INSTALLED.formats, {
      wait: flags.queueWait ?? DEFAULTS.queueWait,
      isolate: flags.isolate,
      onNotice: (message) => notices.emit('notice', message),
    }));
  notices.off('notice', printNotice);

  return interruptible(async (signal) => {
    const builder = openBuilder(runtime, queue);
    const live = isTerminal() && !process.env.CI && !logsToStderr;
    const inFlight = () =>
      Math.max(runtime.limits.jobs, Math.min(queue?.slots() ?? 0, MOST_REMOTE_SLOTS)) * BOOKS_PER_SLOT;
    const buildAll = (books: readonly NamedBook[], stop: AbortSignal) =>
      buildAndReport(
        builder,
        { books, options: { ...flags, signal: stop }, inFlight },
        { ...flags, edition: editions, live, notices },
      );
    if (log) builder.subscribe((event) => logEvent(log, event));
    try {
      const books = await withEditions(signal, plain.length === 1);
      if (!flags.watch) return await buildAll(books, signal);
      const { watchBooks } = await import('../watch.js');
      await watchBooks(
        manuscripts,
        () => withEditions(signal, false),
        runtime,
        { ...flags, signal },
        buildAll,
      );
      return EXIT.built;
    } finally {
      await builder.close();
      await queue?.close().then(exitEvenIfBusy);
    }
  });
}

/** Resolves to the exit code. */
async function buildAndReport(
  builder: Builder,
  batch: Omit<Batch, 'onResult'>,
  {
    out = DEFAULTS.out,
    json: asJson,
    edition,
    live,
    notices,
  }: BuildFlags & { live: boolean; notices: Notices },
): Promise<number> {
  const reporter = openReporter({ books: batch.books.length, out, live, signal: batch.options.signal });
  const json = asJson ? jsonPrinter(batch.books.length > 1 || namesSeveral(edition)) : undefined;
  const statuses = new Set<BuildResult['status']>();
  const unsubscribe = builder.subscribe(reporter.hear);
  notices.on('notice', reporter.note);
  try {
    await buildBatch(builder, {
      ...batch,
      onResult(result, index) {
        statuses.add(result.status);
        json?.add(result, index);
      },
    });
  } finally {
    unsubscribe();
    notices.off('notice', reporter.note);
    reporter.close();
    json?.close();
  }
  return EXIT[overallStatus([...statuses].map((status) => ({ status })))];
}

function formatsOf({ formats }: BuildFlags): Format[] {
  try {
    return chooseFormats(INSTALLED, formats);
  } catch (thrown) {
    throw new UsageError([reasonOf(thrown), ...formatAdvice(formats)].join(' '));
  }
}
