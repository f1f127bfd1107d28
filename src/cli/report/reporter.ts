import type { BuildResult } from '../../build/result.js';
import type { BuildEvent } from '../../build/submission.js';
import { stopwatch } from '../../build/timing.js';
import { bookLabel, counted, duration, harmless } from '../text.js';
import { closingLine, plainLine, problemLines, tableLines } from './outcome.js';
import { bar, Progress } from './progress.js';
import { Screen } from './screen.js';

/** Tells a person, on stderr, how a build is going. */
interface Reporter {
  hear(event: BuildEvent): void;
  /** Prints a line that is about no one book. */
  note(message: string): void;
  close(): void;
}

interface ReporterOptions {
  books: number;
  out: string;
  /** Redraws progress in place, where otherwise lines are only added. */
  live: boolean;
  /** Books that start after it aborts are counted, and not listed. */
  signal?: AbortSignal;
}

const UNBUILT_LISTED = 20;

export function openReporter(options: ReporterOptions): Reporter {
  return options.books > 1 ? batchReporter(options) : bookReporter(options);
}

function bookReporter({ out, live }: ReporterOptions): Reporter {
  const progress = new Progress();
  const screen = new Screen(live ? () => progress.lines(false) : undefined);
  return {
    hear(event) {
      progress.hear(event);
      if (event.type === 'fault' && event.retrying) screen.print([retryLine(event)]);
      if (event.type === 'settled' && !live && event.result.status === 'built') {
        screen.print([plainLine(event.format, event.result, out)]);
      }
      if (event.type === 'finished') {
        const { result } = event;
        const table = live && result.status !== 'failed' ? tableLines(result, out) : [];
        screen.print([...problemLines(result), ...table, closingLine(result)]);
      }
    },
    note: (message) => screen.print([harmless(message)]),
    close: () => screen.close(),
  };
}

function batchReporter({ books, out, live, signal }: ReporterOptions): Reporter {
  const elapsed = stopwatch();
  const progress = new Progress();
  const tally = { built: 0, partial: 0, failed: 0 };
  const unbuilt: string[] = [];
  const notStarted = new Set<number>();
  let told = { manuscript: '', said: new Set<string>() };
  const finished = () => tally.built + tally.partial + tally.failed;
  const overall = () => `${bar(finished() / books)}  ${finished()} of ${counted(books, 'book')}`;
  const screen = new Screen(live ? () => [overall(), ...progress.lines(true)] : undefined);
  return {
    hear(event) {
      if (event.type === 'started' && signal?.aborted) notStarted.add(event.id);
      if (notStarted.has(event.id)) return;
      progress.hear(event);
      if (event.type === 'fault' && event.retrying) screen.print([retryLine(event)]);
      if (event.type !== 'finished') return;
      const { result } = event;
      tally[result.status]++;
      if (result.status !== 'built' && unbuilt.length < UNBUILT_LISTED) unbuilt.push(`  ${verdict(result)}`);
      // A title's editions share most of their problems.
      if (result.manuscript !== told.manuscript || !result.edition)
        told = { manuscript: result.manuscript, said: new Set() };
      const diagnostics = result.diagnostics.filter(
        (found) => found.severity === 'error' || !told.said.has(JSON.stringify(found)),
      );
      for (const found of diagnostics) told.said.add(JSON.stringify(found));
      const lines = [
        ...problemLines({ ...result, diagnostics }),
        ...(live ? [] : [`[${finished()}/${books}] ${verdict(result)}`]),
      ];
      if (lines.length > 0) screen.print(lines);
    },
    note: (message) => screen.print([harmless(message)]),
    close() {
      screen.close();
      const others = Object.entries({
        'partly built': tally.partial,
        failed: tally.failed,
        'not started': books - finished(),
      }).flatMap(([what, count]) => (count > 0 ? `, ${count} ${what}` : []));
      const unlisted = tally.partial + tally.failed - unbuilt.length;
      const share = tally.built === books ? '' : `${tally.built} of `;
      screen.print([
        `Built ${share}${counted(books, 'book')} into ${harmless(out)} in ${duration(elapsed())}${others.join('')}.`,
        ...unbuilt,
        ...(unlisted > 0 ? [`  and ${unlisted} more`] : []),
      ]);
    },
  };
}

function verdict({ formats, ...book }: BuildResult): string {
  const said = Object.entries(formats).map(([format, result]) => {
    if (result.status !== 'built') return `${format} ${result.status} (${result.error.code})`;
    return result.cached ? `${result.path} (cached)` : result.path;
  });
  return harmless(`${bookLabel(book)}: ${said.join(', ')}`);
}

function retryLine({ format, error, ...book }: Extract<BuildEvent, { type: 'fault' }>): string {
  return harmless(`${bookLabel(book)}: ${format}: ${error.message} Trying again.`);
}
