import { buildBatch } from '../../build/batch.js';
import { openBuilder } from '../../build/builder.js';
import { RESULT_SUFFIX } from '../../build/destination.js';
import { reasonOf } from '../../build/errors.js';
import { chooseFormats } from '../../build/format-set.js';
import { INSTALLED } from '../../build/installed.js';
import { nameBooks } from '../../build/names.js';
import { type BookOptions, type BuilderOptions, DEFAULTS } from '../../build/options.js';
import { type BuildResult, overallStatus } from '../../build/result.js';
import { Workshop } from '../../build/workshop.js';
import type { Format } from '../../formats/format.js';
import { EXIT, UsageError } from '../exit.js';
import { interruptible } from '../interruption.js';
import { type LogFlags, logEvent, openLog } from '../log.js';
import { expandPatterns } from '../patterns.js';
import { checkReadingFlags } from '../reading.js';
import { jsonPrinter } from '../report/json.js';
import { openReporter } from '../report/reporter.js';
import { isTerminal } from '../text.js';

export interface BuildFlags extends BookOptions, BuilderOptions, LogFlags {
  json?: boolean;
}

/** More books than slots are in flight, so that a slot need not idle while a book is being published. */
const BOOKS_PER_SLOT = 2;

export async function build(given: string[], flags: BuildFlags): Promise<number> {
  const suffixes = [...formatsOf(flags).map(({ suffix }) => suffix), RESULT_SUFFIX];
  await checkReadingFlags(flags);
  const log = await openLog(flags);
  const books = await nameBooks(await expandPatterns(given), process.cwd(), suffixes);

  return interruptible(async (signal) => {
    const workshop = new Workshop(INSTALLED, { ...flags, oneBook: books.length === 1 });
    const builder = openBuilder(workshop);
    const logsToStderr = log !== undefined && flags.logFile === undefined;
    const live = isTerminal() && !process.env.CI && !logsToStderr;
    const reporter = openReporter({ books: books.length, out: flags.out ?? DEFAULTS.out, live });
    const json = flags.json ? jsonPrinter(books.length) : undefined;
    const statuses = new Set<BuildResult['status']>();
    builder.subscribe(reporter.hear);
    if (log) builder.subscribe((event) => logEvent(log, event));
    try {
      await buildBatch(builder, {
        books,
        options: { ...flags, signal },
        inFlight: workshop.limits.jobs * BOOKS_PER_SLOT,
        onResult(result, index) {
          statuses.add(result.status);
          json?.add(result, index);
        },
      });
    } finally {
      reporter.close();
      json?.close();
      await builder.close();
    }
    return EXIT[overallStatus([...statuses].map((status) => ({ status })))];
  });
}

function formatsOf({ formats }: BuildFlags): Format[] {
  try {
    return chooseFormats(INSTALLED, formats);
  } catch (thrown) {
    throw new UsageError(reasonOf(thrown));
  }
}
