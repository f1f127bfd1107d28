// After an edit, most of a book's layouts are those of its last build. A worker reads them while it waits for the book.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Memo, setWhenIdle } from '../../book/resources.js';
import type { UnitLayout } from '../set-unit.js';
import { deserializeLayout } from './serialize.js';

export interface ReadAhead {
  memo: Memo;
  /** See `RenderJob.lineage`. */
  lineage: string;
  /** Aborts when the worker has a task. */
  signal: AbortSignal;
}

let ahead = new Map<string, UnitLayout>();

const listKey = (lineage: string) => `layouts of ${lineage}`;

/** Leaves the next build the keys of this one's layouts. */
export function listLayouts(memo: Memo, lineage: string, keys: readonly string[]): Promise<void> {
  return setWhenIdle(memo, listKey(lineage), () => Buffer.from(keys.join('\n')));
}

export async function readLayoutsAhead({ memo, lineage, signal }: ReadAhead): Promise<void> {
  const list = await memo.get(listKey(lineage));
  for (const key of list?.toString().split('\n') ?? []) {
    // Reading takes no turn of the event loop, in which the task would arrive.
    await nextTurn();
    const bytes = !signal.aborted && (await memo.get(key));
    if (bytes) ahead.set(key, deserializeLayout(bytes));
  }
}

/** What has been read so far, by key. Each is under its own key, so a wrong guess changes no page. */
export function takeLayoutsAhead(): Map<string, UnitLayout> {
  const taken = ahead;
  ahead = new Map();
  return taken;
}
