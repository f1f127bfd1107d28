import type { BookFacts, DesignNotice, Printing } from '../protocol.js';
import { type Field, fieldOf } from './controls.js';
import { byId, counted, element } from './dom.js';
import { Refusal, request, send } from './server.js';

/** The panel in which the design is chosen, and the list of editions in the top bar. */
export function designPanel() {
  const [panel, form] = [byId('design'), byId<HTMLFieldSetElement>('controls')];
  const [save, discard] = [byId<HTMLButtonElement>('save'), byId<HTMLButtonElement>('discard')];
  const [status, printing, editions] = [
    byId('design-status'),
    byId('printing'),
    byId<HTMLSelectElement>('edition'),
  ];
  const fields = new Map<string, Field>();
  /** What has been chosen, until the book is seen with it. A field would otherwise spring back meanwhile. */
  const awaited = new Map<string, string | undefined>();
  /** The state of the book that each thumbnail was drawn from. */
  const drawnFrom = new WeakMap<Element, string>();
  let notice: DesignNotice | undefined;
  let book: BookFacts | undefined;
  let priced: string | undefined;
  let fetching = false;
  /** Requests go one after another, so that the last choice is the one that stands. */
  let sending: Promise<unknown> = Promise.resolve();

  function act(action: string, body: () => object): void {
    sending = sending
      .then(() => send(`design/${action}`, body()))
      .catch((thrown) => {
        awaited.clear();
        showValues();
        if (thrown instanceof Refusal) say(thrown.message, 'error');
      });
  }

  function choose(key: string, value?: string): void {
    awaited.set(key, value);
    printing.ariaBusy = 'true';
    act('choice', () => ({ key, value }));
  }

  function say(words: string, tone = ''): void {
    status.textContent = words;
    status.className = tone;
  }

  function showValues(): void {
    for (const [key, field] of fields)
      field.update(awaited.get(key) ?? book?.design[key], notice?.stated.includes(key) ?? false);
  }

  function buildFields({ controls }: DesignNotice): void {
    const parts = controls.flatMap((control) => {
      const field = fieldOf(control, (value) => choose(control.key, value));
      fields.set(control.key, field);
      return [...(control.group ? [element('h3', {}, control.group)] : []), field.element];
    });
    form.replaceChildren(...parts);
  }

  async function showPrinting(): Promise<void> {
    const { pages, cost } = await request<Printing>('printing');
    const price = cost?.amount.toLocaleString('en', { style: 'currency', currency: cost.currency });
    printing.replaceChildren(
      element('strong', {}, counted(pages, 'page')),
      price ? ` · ${price} a copy to print at KDP` : ' · KDP gives no price for it',
    );
    printing.ariaBusy = 'false';
  }

  /** One request at a time, with the page count first, so that a turn of the page never waits long. */
  async function fetchWhatIsStale(): Promise<void> {
    if (fetching) return;
    fetching = true;
    try {
      while (book && !panel.hidden) {
        const { revision, thumbnails } = book;
        const stale = [...form.querySelectorAll('.thumbnail')].find(
          (one) => drawnFrom.get(one) !== thumbnails,
        );
        if (priced !== revision) {
          await showPrinting();
          priced = revision;
        } else if (stale) {
          const theme = (stale.previousElementSibling as HTMLInputElement).value;
          const { svg } = await request<{ svg?: string }>(`thumbnail?${new URLSearchParams({ theme })}`);
          if (!svg) return;
          stale.innerHTML = svg;
          drawnFrom.set(stale, thumbnails);
        } else return;
      }
    } catch {
      // What keeps the book from being set is shown among its problems, and the next notice tries again.
    } finally {
      fetching = false;
    }
  }

  editions.onchange = () => {
    const name = editions.value || undefined;
    awaited.clear();
    act('edition', () => ({ name }));
  };
  save.onclick = () => act('save', () => ({ revision: notice?.revision }));
  discard.onclick = () => {
    awaited.clear();
    act('discard', () => ({}));
  };

  return {
    onOpen: () => void fetchWhatIsStale(),
    onBook(next: BookFacts | undefined): void {
      book = next;
      for (const [key, value] of awaited)
        if (value === undefined || value === book?.design[key]) awaited.delete(key);
      showValues();
      void fetchWhatIsStale();
    },
    onNotice(next: DesignNotice): void {
      if (JSON.stringify(next.controls) !== JSON.stringify(notice?.controls)) buildFields(next);
      if (next.editions.join() !== notice?.editions.join())
        editions.replaceChildren(
          new Option('Main edition', ''),
          ...next.editions.map((name) => new Option(name)),
        );
      const isNew = next.revision !== notice?.revision || next.obstacle !== notice.obstacle;
      notice = next;
      if (next.remark || next.unsaved === 0) awaited.clear();
      const { file, edition, changesEdition, unsaved, obstacle, remark } = next;
      editions.value = edition ?? '';
      editions.hidden = next.editions.length === 0;
      byId('design-title').textContent = changesEdition ? `Design of “${edition}”` : 'Design';
      form.disabled = obstacle !== undefined;
      save.disabled = discard.disabled = unsaved === 0;
      byId('toggle-design').classList.toggle('unsaved', unsaved > 0);
      const waiting =
        unsaved > 0
          ? `${counted(unsaved, 'change')} to save in ${file}`
          : 'Nothing is written until you save.';
      if (isNew) say(obstacle ?? remark ?? waiting, obstacle && 'warning');
      showValues();
      void fetchWhatIsStale();
    },
  };
}
