import { findMark, findSection, markOf, type Place } from '../place.js';
import type { Ebook } from '../protocol.js';
import { element } from './dom.js';
import { Screens } from './screens.js';
import { request, send, Unanswered } from './server.js';
import { type Host, type Move, openElsewhere, type Shown, type View } from './view.js';

interface Opened {
  ebook: Ebook;
  /** An index into its documents. */
  position: number;
  screens: Screens;
  letters: string[];
  screen: number;
}

/** The EPUB's own documents, a screen at a time. The style sheet gives each kind of device its size. */
export function ebookView(kind: 'phone' | 'reader', { stage, go, follow, query, onKey }: Host): View {
  const glass = element('div', { className: 'glass' });
  const device = element('div', { className: `device ${kind}` }, glass);
  let opened: Opened | undefined;
  /** The document that the link which was last followed leads into. */
  let linked: number | undefined;

  // It keeps its size, and so its line breaks, on a stage that is too small for it.
  const scaleToStage = () => {
    const room = Math.min(stage.clientWidth / device.offsetWidth, stage.clientHeight / device.offsetHeight);
    device.style.transform = `scale(${Math.min(1, room * 0.96)})`;
  };

  function followLink(event: MouseEvent): void {
    const link = (event.target as Element).closest('a[href]') as HTMLAnchorElement | null;
    if (!link || !opened) return;
    event.preventDefault();
    const { documents } = opened.ebook;
    const position = documents.findIndex(({ name }) => link.pathname === `/ebook/${name}`);
    linked = position;
    if (link.origin !== location.origin || position < 0) openElsewhere(link.href);
    else follow(decodeURIComponent(link.hash.slice(1)) || (documents[position]?.section ?? ''));
  }

  /** A click gives the focus too, perhaps to a link that starts on the screen before. */
  function followFocus(event: FocusEvent): void {
    const focused = event.target as Element;
    if (!opened || !focused.matches(':focus-visible')) return;
    opened.screen = opened.screens.screenOf(focused);
    opened.screens.show(opened.screen);
    go({ turn: 0 });
  }

  /** Lays a document out in a frame that is not yet seen. */
  async function load(ebook: Ebook, position: number): Promise<Opened> {
    const src = `ebook/${ebook.documents[position]?.name}`;
    const frame = element('iframe', { src, title: 'The ebook', className: 'loading' });
    if (!device.isConnected) {
      glass.replaceChildren();
      stage.append(device);
    }
    glass.append(frame);
    await new Promise((resolve) => frame.addEventListener('load', resolve));
    const inside = frame.contentDocument;
    if (!inside?.querySelector('link')) {
      frame.remove();
      throw new Unanswered();
    }
    // Fonts are asked for only once the text has been laid out.
    inside.body.getBoundingClientRect();
    await inside.fonts.ready;
    inside.documentElement.style.colorScheme = getComputedStyle(stage).colorScheme;
    inside.addEventListener('click', followLink);
    inside.addEventListener('focusin', followFocus);
    inside.addEventListener('keydown', onKey);
    const screens = new Screens(inside);
    return { ebook, position, screens, letters: screens.letters(), screen: 0 };
  }

  function reveal(): void {
    for (const frame of [...glass.children].slice(0, -1)) frame.remove();
    glass.lastElementChild?.classList.remove('loading');
    for (const other of [...stage.children]) if (other !== device) other.remove();
    scaleToStage();
  }

  async function turn(from: Opened, by: number): Promise<Opened> {
    const { ebook, position, screens, screen } = from;
    if (screen + by >= 0 && screen + by < screens.count) return { ...from, screen: screen + by };
    if (!ebook.documents[position + by]) return from;
    const next = await load(ebook, position + by);
    return { ...next, screen: by > 0 ? 0 : next.screens.count - 1 };
  }

  /** It gives a place only when the reader's own should stand. */
  async function find(move: Move): Promise<Opened & { place?: Place; id?: string }> {
    if ('turn' in move && opened) return turn(opened, move.turn);
    const ebook = await request<Ebook>('ebook');
    const { documents, contents } = ebook;
    if ('place' in move) {
      const place = await send<Place>('places/ebook', move.place);
      const next = await load(ebook, findSection(documents, place));
      const target = place.id === undefined ? undefined : next.screens.withId(place.id);
      if (target !== undefined) return { ...next, screen: target, id: place.id };
      const picture = place.asset ? next.screens.withPicture(place.asset) : undefined;
      if (picture !== undefined) return { ...next, screen: picture };
      const { page, exact } = findMark(next.letters, place);
      const stands = exact || documents[next.position]?.section !== place.section;
      return { ...next, screen: page, place: stands ? place : undefined };
    }
    if ('id' in move) {
      const next = await load(ebook, contents.find(({ id }) => id === move.id)?.position ?? linked ?? 0);
      return { ...next, screen: next.screens.withId(move.id) ?? 0, id: move.id };
    }
    // One past the last document is the book's last screen.
    const position = 'page' in move ? move.page : 0;
    const next = await load(ebook, Math.min(position, documents.length - 1));
    return position < documents.length ? next : { ...next, screen: next.screens.count - 1 };
  }

  return {
    async show(move): Promise<Shown> {
      const { place: kept, id, ...found } = await find(move);
      opened = found;
      const { ebook, position, screens, letters, screen } = found;
      screens.show(screen);
      screens.mark(query());
      reveal();
      const { documents, contents, diagnostics } = ebook;
      const { section = '', order = -1 } = documents[position] ?? {};
      const place = kept ?? {
        id,
        section,
        order,
        ...markOf(letters, screen),
      };
      const passed = contents.filter(
        (line) =>
          line.position < position ||
          (line.position === position && (screens.withId(line.id) ?? 0) <= screen),
      );
      const atEnd = position === documents.length - 1 && screen === screens.count - 1;
      return {
        place,
        position: atEnd ? documents.length : position,
        last: documents.length,
        atStart: position === 0 && screen === 0,
        atEnd,
        label: `Screen ${screen + 1} of ${screens.count}`,
        contents,
        current: passed.find((line) => line.id === place.id) ?? passed.at(-1),
        diagnostics,
      };
    },
  };
}
