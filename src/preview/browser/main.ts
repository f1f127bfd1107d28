import type { FormatError } from '../../diagnostics/failure.js';
import type { BookNotice, WorkNotice } from '../protocol.js';
import { contentsList } from './contents.js';
import { byId } from './dom.js';
import { downloadsPanel } from './downloads.js';
import { buttonFor, moveFor } from './keys.js';
import { recall, type ViewName } from './memory.js';
import { problemOf, problemsPanel } from './problems.js';
import { listen } from './server.js';
import { bodySwitch, NARROW, schemeSwitch } from './switches.js';
import type { Shown } from './view.js';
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
  onRefusal(reason) {
    refusal = reason;
    showProblems();
  },
});
const problems = problemsPanel(byId('problems'), byId('toggle-problems'));
const showDownloads = downloadsPanel(byId('downloads'));
const wantsContents = () => !NARROW.matches && (recall('contents') ?? true);
const openContents = bodySwitch('contents', wantsContents());
const showContents = contentsList(byId('contents'), (id) => {
  viewer.go({ id });
  if (NARROW.matches) openContents(false);
});

function onBook(notice: BookNotice): void {
  const { book } = notice;
  if (book && book.revision !== state.book?.revision) {
    viewer.go('again');
    document.title = `${book.title} · Codexis`;
    byId('title').textContent = book.title;
    byId('authors').textContent = book.authors.join(', ');
    stage.dir = byId('pager').dir = book.direction;
  }
  if (!book) byId('waiting').textContent = 'The book will appear here when its errors are mended.';
  state = notice;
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
  showContents(next.contents, next.current);
  showProblems();
}

function showProblems(): void {
  const { diagnostics, failure = refusal } = state;
  const found = [...(failure ? [problemOf(failure)] : []), ...diagnostics];
  const stale = shown !== undefined && found.some(({ severity }) => severity === 'error');
  problems.update(stale ? found : [...found, ...(shown?.diagnostics ?? [])], stale);
  stage.classList.toggle('stale', stale);
}

function chooseView(view: ViewName): void {
  viewer.choose(view);
  byId<HTMLButtonElement>('toggle-zoom').disabled = view === 'phone' || view === 'reader';
  for (const button of viewButtons) button.ariaPressed = String(button.value === view);
  showAgain();
}

function showAgain(): void {
  if (state.book) viewer.go('again');
}

function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'Escape') problems.close();
  buttonFor(event)?.click();
  const move = shown && moveFor(event, shown, stage.dir);
  if (!move) return;
  event.preventDefault();
  // A key that is held would otherwise go on turning pages after it is let go.
  if (!event.repeat || !viewer.isBusy()) viewer.go(move);
}

bodySwitch('zoom', recall('zoom') ?? false);
byId('toggle-zoom').addEventListener('click', showAgain);
schemeSwitch(showAgain);
chooseView(viewer.view());
for (const button of viewButtons) button.onclick = () => chooseView(button.value as ViewName);
back.onclick = () => viewer.go({ turn: -1 });
forward.onclick = () => viewer.go({ turn: 1 });
slider.oninput = () => viewer.go({ page: slider.valueAsNumber });
document.addEventListener('keydown', onKey);
// A button that took the focus from a click would take the space bar too.
document.addEventListener('mousedown', (event) => {
  if ((event.target as Element).closest('button')) event.preventDefault();
});
NARROW.onchange = () => openContents(wantsContents());
new ResizeObserver(showAgain).observe(stage, { box: 'border-box' });

listen(
  (notice) => {
    if (notice.type === 'book') onBook(notice);
    else if (notice.type === 'work') onWork(notice);
    else showDownloads(notice.downloads);
  },
  (open) => {
    byId('offline').hidden = open;
  },
);
