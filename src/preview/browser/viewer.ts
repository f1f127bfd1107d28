import type { FormatError } from '../../diagnostics/failure.js';
import type { Place } from '../place.js';
import { coverView } from './cover-view.js';
import { ebookView } from './ebook-view.js';
import { recall, remember, type ViewName } from './memory.js';
import { Refusal, Unanswered } from './server.js';
import { spreadView } from './spread-view.js';
import type { Host, Move, Shown, View } from './view.js';

interface Listeners extends Omit<Host, 'go' | 'follow'> {
  /** The id of the note whose own link leads back to this mark. */
  noteMarkedAt(id: string): string | undefined;
  onShown(shown: Shown): void;
  onRefusal(reason: FormatError): void;
}

/** `again` shows the place as it will be by then, and `return` the one that Back or Forward has led to. */
type Step = { move: Move | 'again' | 'return'; jumps?: boolean };

/** Moves through the book one step at a time, and carries the place from each state and view to the next. */
export function createViewer({ onShown, onRefusal, noteMarkedAt, ...page }: Listeners) {
  const host = { ...page, go, follow };
  const views: Record<ViewName, View> = {
    pdf: spreadView('pdf', host),
    print: spreadView('print', host),
    phone: ebookView('phone', host),
    reader: ebookView('reader', host),
    cover: coverView(host),
  };
  let name = recall('view') ?? 'pdf';
  /** Each entry of the browser's history has a place of its own. */
  let entry = entryNow();
  let place = recall(`place ${entry}`);
  /** Where the reader was when a link to each id was last followed. */
  const followedFrom = new Map<string, Place>();
  const waiting: Step[] = [];
  let busy = false;

  async function take(step: Step): Promise<void> {
    const [last, move] = [waiting.at(-1)?.move, step.move];
    // Only the last place that a dragged slider passed is worth drawing.
    const isPage = (one?: Step['move']) => typeof one === 'object' && 'page' in one;
    if (last === move || (isPage(last) && isPage(move))) waiting.pop();
    waiting.push(step);
    if (busy) return;
    busy = true;
    for (let next = waiting.shift(); next; next = waiting.shift()) await show(next);
    busy = false;
  }

  async function show({ move, jumps }: Step): Promise<void> {
    if (jumps || move === 'return') {
      remember(`scroll ${entry}`, page.stage.scrollTop);
      if (jumps) history.pushState({ entry: crypto.randomUUID() }, '');
      entry = entryNow();
      place = recall(`place ${entry}`) ?? place;
    }
    try {
      const shown = await views[name].show(typeof move === 'object' ? move : place ? { place } : { page: 0 });
      if (move === 'return') page.stage.scrollTop = recall(`scroll ${entry}`) ?? 0;
      place = shown.place ?? place;
      if (place) remember(`place ${entry}`, place);
      onShown(shown);
    } catch (thrown) {
      if (thrown instanceof Refusal) onRefusal(thrown.reason);
      else if (!(thrown instanceof Unanswered)) reportError(thrown);
    }
  }

  function go(move: Move | 'again'): void {
    void take({ move });
  }

  /** A move that Back undoes. */
  function jump(move: Move): void {
    void take({ move, jumps: true });
  }

  /** A note's link leads to its first mark, but the reader may have come from a later one. */
  function follow(id: string): void {
    const mark = followedFrom.get(noteMarkedAt(id) ?? '');
    if (place) followedFrom.set(id, place);
    jump(mark ? { place: mark } : { id });
  }

  addEventListener('popstate', () => void take({ move: 'return' }));
  return {
    go,
    jump,
    isBusy: () => busy,
    view: () => name,
    choose(view: ViewName): void {
      name = view;
      remember('view', view);
    },
  };
}

function entryNow(): string {
  return history.state?.entry ?? 'first';
}
