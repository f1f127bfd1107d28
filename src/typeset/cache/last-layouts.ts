// After an edit, most of a book's layouts are those of its last build. A worker that made that build still holds them,
// and a new one reads them while it waits for the book.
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

/** Each is under the key of all that it depends on, so a wrong guess changes no page. */
type Layouts = Map<string, UnitLayout>;

/** A process holds those of one book. */
let held: { lineage: string; layouts: Layouts } | undefined;

const listKey = (lineage: string) => `layouts of ${lineage}`;

export async function leaveLayouts(memo: Memo, lineage: string, layouts: Layouts): Promise<void> {
  if (memo.forgets) return;
  held = { lineage, layouts };
  const list = Buffer.from([...layouts.keys()].join('\n'));
  await setWhenIdle(memo, listKey(lineage), () => list);
}

export async function readLayoutsAhead({ memo, lineage, signal }: ReadAhead): Promise<void> {
  if (signal.aborted) return;
  const layouts: Layouts = new Map();
  held = { lineage, layouts };
  const list = await memo.get(listKey(lineage));
  for (const key of list?.toString().split('\n') ?? []) {
    // Reading takes no turn of the event loop, in which the task would arrive.
    await nextTurn();
    const bytes = !signal.aborted && (await memo.get(key));
    if (bytes) layouts.set(key, deserializeLayout(bytes));
  }
}

/** Those that this process has of the lineage. It lets go of any others. */
export function takeLayouts(lineage: string | undefined): Layouts {
  const taken = held?.lineage === lineage ? held?.layouts : undefined;
  held = undefined;
  return taken ?? new Map();
}
