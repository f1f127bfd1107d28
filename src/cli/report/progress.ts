import type { BuildEvent } from '../../build/submission.js';
import { bookLabel, harmless, type Style, styled } from '../text.js';

const BAR_WIDTH = 24;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const SPIN_MS = 80;

export const MARKS = {
  built: () => styled('green', '✔'),
  failed: () => styled('red', '✖'),
  skipped: () => styled('yellow', '–'),
};

interface Row {
  state: 'waiting' | 'running' | keyof typeof MARKS;
  fraction: number;
  stage: string;
}

/** How far each format of the books in flight has come. */
export class Progress {
  readonly #books = new Map<number, { manuscript: string; rows: Map<string, Row> }>();

  hear(event: BuildEvent): void {
    const { id } = event;
    if (event.type === 'started') {
      const waiting: Row = { state: 'waiting', fraction: 0, stage: 'waiting' };
      this.#books.set(id, {
        manuscript: bookLabel(event),
        rows: new Map(event.formats.map((format) => [format, waiting])),
      });
    } else if (event.type === 'finished') this.#books.delete(id);
    else this.#books.get(id)?.rows.set(event.format, rowAfter(event));
  }

  /** A line for each format or, with `inBatch`, for each running job with its book. */
  lines(inBatch: boolean): string[] {
    return [...this.#books.values()].flatMap(({ manuscript, rows }) => {
      const width = Math.max(...[...rows.keys()].map(({ length }) => length));
      return [...rows]
        .filter(([, { state }]) => !inBatch || state === 'running')
        .map(([format, { state, fraction, stage }]) => {
          const detail = harmless(inBatch ? `${manuscript}: ${stage}` : stage);
          return `${markOf(state)} ${format.padEnd(width)}  ${bar(fraction)}  ${styled('dim', detail)}`;
        });
    });
  }
}

function rowAfter(event: Extract<BuildEvent, { format: string }>): Row {
  switch (event.type) {
    case 'attempt':
      return {
        state: 'running',
        fraction: 0,
        stage: event.attempt > 1 ? `attempt ${event.attempt}` : 'starting',
      };
    case 'progress':
      return { state: 'running', fraction: event.fraction, stage: event.stage };
    case 'fault':
      return { state: 'waiting', fraction: 0, stage: event.error.code };
    case 'settled': {
      const { status } = event.result;
      return { state: status, fraction: status === 'built' ? 1 : 0, stage: status };
    }
  }
}

function markOf(state: Row['state']): string {
  if (state === 'waiting') return styled('dim', '·');
  if (state !== 'running') return MARKS[state]();
  return styled('cyan', SPINNER.charAt(Math.floor(performance.now() / SPIN_MS) % SPINNER.length));
}

export function bar(fraction: number): string {
  const filled = Math.round(fraction * BAR_WIDTH);
  const colour: Style = fraction === 1 ? 'green' : 'cyan';
  const percent = `${Math.floor(fraction * 100)}%`.padStart(4);
  return `${styled(colour, '━'.repeat(filled))}${styled('dim', '─'.repeat(BAR_WIDTH - filled))} ${percent}`;
}
