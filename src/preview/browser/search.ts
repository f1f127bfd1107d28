import type { Place } from '../place.js';
import type { SearchResults } from '../protocol.js';
import { byId, counted, element } from './dom.js';
import { request } from './server.js';

interface Listeners {
  show(place: Place): void;
  /** The words that are marked on the page have changed. */
  onQuery(): void;
}

/** Long enough that a word being typed is searched for once. */
const TYPING_MS = 200;

/** The search box, whose results stand in place of the contents while it holds any words. */
export function searchBox({ show, onQuery }: Listeners) {
  const input = byId<HTMLInputElement>('search');
  const [count, list] = [byId('match-count'), byId('matches')];
  let query = '';
  let current = -1;
  let timer: number | undefined;

  const buttons = () => [...list.querySelectorAll('button')];

  async function search(): Promise<void> {
    clearTimeout(timer);
    const typed = input.value.trim();
    const path = `search?${new URLSearchParams({ find: typed })}`;
    const results = typed ? await request<SearchResults>(path).catch(() => undefined) : undefined;
    if (typed !== input.value.trim()) return;
    draw(results ?? { count: 0, matches: [] });
    document.body.classList.toggle('searching', typed !== '');
    if (typed === query) return;
    [query, current] = [typed, -1];
    onQuery();
  }

  function draw({ count: all, matches }: SearchResults): void {
    const shown = all > matches.length ? `The first ${matches.length} of ` : '';
    count.textContent = all === 0 ? 'Not found' : shown + counted(all, 'place');
    const rows = matches.map(({ chapter, before, words, after, place }, index) => [
      ...(place.section === matches[index - 1]?.place.section
        ? []
        : [element('h2', { dir: 'auto' }, chapter)]),
      element(
        'button',
        { type: 'button', dir: 'auto', onclick: () => choose(index, place) },
        before,
        element('mark', {}, words),
        after,
      ),
    ]);
    list.replaceChildren(...rows.flat());
  }

  function choose(index: number, place: Place): void {
    current = index;
    for (const [at, button] of buttons().entries()) button.classList.toggle('chosen', at === index);
    buttons()[index]?.scrollIntoView({ block: 'nearest' });
    show(place);
  }

  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  };
  input.onkeydown = async ({ key, shiftKey, isComposing }) => {
    if (key === 'Escape') {
      input.value = '';
      input.blur();
    } else if (key !== 'Enter' || isComposing) return;
    if (input.value.trim() !== query) await search();
    const all = buttons();
    if (key === 'Enter') all.at((shiftKey ? Math.max(0, current) - 1 : current + 1) % all.length)?.click();
  };
  return {
    query: () => query,
    /** Searches the book as it now stands. */
    refresh: () => void (query && search()),
    focus: () => input.select(),
  };
}
