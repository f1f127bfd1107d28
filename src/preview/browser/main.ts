import type { FormatError } from '../../diagnostics/failure.js';
import type { Place } from '../place.js';
import type { BookNotice, WorkNotice } from '../protocol.js';
import { checkPanel } from './check.js';
import { contentsList } from './contents.js';
import { designPanel } from './design.js';
import { byId } from './dom.js';
import { downloadsPanel } from './downloads.js';
import { buttonFor, isForFocus, moveFor, scrollFor } from './keys.js';
import { recall, type ViewName } from './memory.js';
import { type Problem, problemOf, problemsPanel } from './problems.js';
import { searchBox } from './search.js';
import { listen, send } from './server.js';
import { bodySwitch, NARROW, schemeSwitch, sideSwitches, WIDE } from './switches.js';
import type { Move, Shown } from './view.js';
import { createViewer } from './viewer.js';

const stage = byId('stage');
const slider = byId<HTMLInputElement>('slider');
const back = byId<HTMLButtonElement>('back');
const forward = byId<HTMLButtonElement>('forward');
const viewButtons = [...byId('views').querySelectorAll('button')];

let state: BookNotice = { type: 'book', diagnostics: [] };
let shown: Shown | undefined;
/** Why the last move showed nothing. */
let refusal: FormatError | undefined;

const viewer = createViewer({
  stage,
  onKey,
  onShown,
  query: () => search.query(),
  noteMarkedAt: (id) => state.book?.notes[id],
  onRefusal(reason) {
    refusal = reason;
    showProblems();
  },
});
const problems = problemsPanel(byId('problems'), byId('toggle-problems'), findPage);
const downloads = downloadsPanel(byId('downloads'));
const design = designPanel();
const check = checkPanel(findPage);
const search = searchBox({ show: (place) => jump({ place }), onQuery: markAgain });
const closeSide = sideSwitches((name) => {
  openContents(wantsContents());
  if (name === 'design') startDesigning();
  else if (name === 'check') check.onOpen();
});
/** Beside a panel, the book needs the room more than its contents do. */
const isCrowded = () =>
  NARROW.matches || (!WIDE.matches && document.querySelector('.side:not([hidden])') !== null);
const wantsContents = () => !isCrowded() && (recall('contents') ?? true);
const openContents = bodySwitch('contents', wantsContents());
const showContents = contentsList(byId('contents'), (id) => {
  jump({ id });
  if (NARROW.matches) openContents(false);
});

/** Goes somewhere in the text, which the cover does not show. */
function jump(move: Move): void {
  if (viewer.view() === 'cover') setView('print');
  viewer.jump(move);
}

/** A design shows best on the paperback's pages, and least on those before the text. */
function startDesigning(): void {
  if (viewer.view() === 'pdf') chooseView('print');
  const id = state.book?.firstChapter;
  const first = shown?.contents?.find((line) => line.id === id);
  if (id && shown?.place && (first ? shown.position < first.position : shown.place.order < 0)) jump({ id });
  design.onOpen();
}

function findPage({ code, file, line, page }: Problem): (() => void) | undefined {
  if (/\b(cover|spine|wrap)\b/.test(code)) return () => chooseView('cover');
  if (page) {
    return () => {
      setView('print');
      jump({ page: page - 1 });
    };
  }
  if (!file || !line || !state.book?.files.includes(file)) return undefined;
  return async () => {
    const found = await send<{ place?: Place }>('places/source', { file, line }).catch(() => undefined);
    if (found?.place) jump({ place: found.place });
  };
}

function onBook(notice: BookNotice): void {
  const { book } = notice;
  if (book && book.revision !== state.book?.revision) {
    viewer.go('again');
    search.refresh();
    document.title = `${book.title} · Codexis`;
    byId('title').textContent = book.title;
    byId('authors').textContent = book.authors.join(', ');
    stage.dir = byId('pager').dir = book.direction;
  }
  if (!book) byId('waiting').textContent = 'The book will appear here when its errors are mended.';
  if (JSON.stringify(notice) !== JSON.stringify(state)) {
    refusal = undefined;
    check.onChange();
  }
  state = notice;
  design.onBook(book);
  showProblems();
}

function onWork({ fraction }: WorkNotice): void {
  byId('work').hidden = fraction === undefined;
  byId('work').style.setProperty('--done', String(fraction ?? 0));
}

function onShown(next: Shown): void {
  shown = next;
  refusal = undefined;
  byId('waiting').hidden = true;
  byId('position').textContent = next.label;
  slider.max = String(next.last);
  if (!slider.matches(':active')) slider.value = String(next.position);
  back.disabled = next.atStart;
  forward.disabled = next.atEnd;
  byId('pager').hidden = !next.place;
  if (next.contents) showContents(next.contents, next.current);
  showProblems();
}

function showProblems(): void {
  const { diagnostics } = state;
  // An error in the book is reason enough that a page cannot be shown.
  const { failure = diagnostics.some(({ severity }) => severity === 'error') ? undefined : refusal } = state;
  const found = [...(failure ? [problemOf(failure)] : []), ...diagnostics];
  const stale = shown !== undefined && found.some(({ severity }) => severity === 'error');
  problems.update(stale ? found : [...found, ...(shown?.diagnostics ?? [])], stale);
  stage.classList.toggle('stale', stale);
}

function setView(view: ViewName): void {
  viewer.choose(view);
  byId<HTMLButtonElement>('toggle-zoom').disabled = view !== 'pdf' && view !== 'print';
  for (const button of viewButtons) button.ariaPressed = String(button.value === view);
}

function chooseView(view: ViewName): void {
  setView(view);
  showAgain();
}

function showAgain(): void {
  if (state.book) viewer.go('again');
}

/** An ebook's screen is marked where it stands, and so keeps the focus. */
function markAgain(): void {
  if (['phone', 'reader'].includes(viewer.view()) && shown) viewer.go({ turn: 0 });
  else showAgain();
}

function onKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey } = event;
  const command = ctrlKey || metaKey;
  if (altKey || (!command && key !== 'Escape' && isForFocus(event))) return;
  if (command ? key === 'f' : key === '/') {
    event.preventDefault();
    openContents(true);
    search.focus();
  } else if (command) {
    if (key !== 's') return;
    event.preventDefault();
    byId('save').click();
  } else if (key === 'Escape') {
    if (event.target === byId('search') || byId('downloads').matches(':popover-open')) return;
    if (byId('problems').hidden) closeSide();
    else problems.close();
  } else if (key.toLowerCase() === 'e') {
    event.preventDefault();
    byId('edition').focus();
  } else {
    buttonFor(event)?.click();
    turnFor(event);
  }
}

function turnFor(event: KeyboardEvent): void {
  const move = shown && moveFor(event, shown, stage.dir);
  if (!shown || !move) return;
  event.preventDefault();
  // A key that is held would otherwise go on turning pages after it is let go.
  if (event.repeat && viewer.isBusy()) return;
  if (viewer.isBusy()) viewer.go(move);
  else if (scrollFor(event, move, stage)) return;
  else if (!('turn' in move) || !(move.turn > 0 ? shown.atEnd : shown.atStart)) viewer.go(move);
}

bodySwitch('zoom', recall('zoom') ?? false);
byId('toggle-zoom').addEventListener('click', showAgain);
schemeSwitch(showAgain);
chooseView(viewer.view());
for (const button of viewButtons) button.onclick = () => chooseView(button.value as ViewName);
back.onclick = () => viewer.go({ turn: -1 });
forward.onclick = () => viewer.go({ turn: 1 });
slider.oninput = () => viewer.go({ page: slider.valueAsNumber });
byId('downloads').addEventListener('toggle', () => byId('downloads').querySelector('button')?.focus());
document.addEventListener('keydown', onKey);
// A button that took the focus from a click would take the space bar too.
document.addEventListener('mousedown', (event) => {
  if (!(event.target as Element).closest('button')) return;
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
});
NARROW.onchange = () => openContents(wantsContents());
new ResizeObserver(showAgain).observe(stage, { box: 'border-box' });

listen(
  (notice) => {
    if (notice.type === 'book') onBook(notice);
    else if (notice.type === 'work') onWork(notice);
    else if (notice.type === 'design') design.onNotice(notice);
    else downloads.update(notice.downloads);
  },
  (open) => {
    byId('offline').hidden = open;
    downloads.onConnection(open);
    if (!open) onWork({ type: 'work' });
  },
);
