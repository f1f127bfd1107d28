import type { FormatError } from '../../diagnostics/failure.js';
import { ebookView } from './ebook-view.js';
import { recall, remember, type ViewName } from './memory.js';
import { Refusal, Unanswered } from './server.js';
import { spreadView } from './spread-view.js';
import type { Host, Move, Shown, View } from './view.js';

interface Listeners extends Omit<Host, 'go'> {
  onShown(shown: Shown): void;
  onRefusal(reason: FormatError): void;
}

/** Moves through the book one step at a time, and carries the place from each state and view to the next. */
export function createViewer({ onShown, onRefusal, ...page }: Listeners) {
  const host = { ...page, go };
  const views: Record<ViewName, View> = {
    pdf: spreadView('pdf', host),
    print: spreadView('print', host),
    phone: ebookView('phone', host),
    reader: ebookView('reader', host),
  };
  let name = recall('view') ?? 'pdf';
  let place = recall('place');
  /** `again` shows the place as it will be by then. */
  const waiting: (Move | 'again')[] = [];
  let busy = false;

  async function go(move: Move | 'again'): Promise<void> {
    const last = waiting.at(-1);
    // Only the last place that a dragged slider passed is worth drawing.
    if (
      last === move ||
      (typeof last === 'object' && typeof move === 'object' && 'page' in last && 'page' in move)
    ) {
      waiting.pop();
    }
    waiting.push(move);
    if (busy) return;
    busy = true;
    for (let next = waiting.shift(); next; next = waiting.shift()) await show(next);
    busy = false;
  }

  async function show(move: Move | 'again'): Promise<void> {
    try {
      const shown = await views[name].show(move !== 'again' ? move : place ? { place } : { page: 0 });
      place = shown.place;
      remember('place', place);
      onShown(shown);
    } catch (thrown) {
      if (thrown instanceof Refusal) onRefusal(thrown.reason);
      else if (!(thrown instanceof Unanswered)) reportError(thrown);
    }
  }

  return {
    go,
    isBusy: () => busy,
    view: () => name,
    choose(view: ViewName): void {
      name = view;
      remember('view', view);
    },
  };
}
