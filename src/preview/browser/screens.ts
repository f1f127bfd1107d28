import { LETTERS } from '../place.js';
import { matchesOf } from '../query.js';

/** Between one screen's column and the next, so that a glyph which overhangs one does not show in the other. */
const GAP = 40;

/** The share of a screen's width that a formula is shrunk to, which leaves room for an indent. */
const FORMULA_SHARE = 0.9;

/** What a reading system brings. It comes before the book's style sheet, which may overrule it. */
const READING_SYSTEM = `
html { height: 100%; overflow: hidden; columns: 100vw; column-gap: ${GAP}px; column-fill: auto; }
html { font: 17px/1.45 Literata, Charter, "Iowan Old Style", Georgia, serif; }
html { color: light-dark(#1d1b19, #dcd8d1); }
body { margin: 0; }
a { color: light-dark(#17599f, #85b8f2); }
img { max-width: 100%; }
::highlight(found) { background: #ffc80066; }`;

/** One document of an ebook, cut into screens as a reading system does it: a column for each. */
export class Screens {
  readonly count: number;
  readonly #root: HTMLElement;
  readonly #step: number;
  #shown = 0;

  constructor(private readonly document: Document) {
    this.#root = document.documentElement;
    document.head.prepend(Object.assign(document.createElement('style'), { textContent: READING_SYSTEM }));
    this.#step = this.#root.clientWidth + GAP;
    this.#fitFormulas();
    this.count = Math.max(1, Math.round((this.#root.scrollWidth + GAP) / this.#step));
    // The browser scrolls to what has the focus, or is selected, and would stop between two screens.
    document.addEventListener('scroll', () => this.show(this.#shown));
  }

  show(screen: number): void {
    this.#shown = screen;
    this.#root.scrollLeft = screen * this.#step * (this.#root.dir === 'rtl' ? -1 : 1);
  }

  withId(id: string): number | undefined {
    const target = this.document.getElementById(id);
    return target ? this.screenOf(target) : undefined;
  }

  withPicture(asset: string): number | undefined {
    const picture = [...this.document.images].find(({ src }) => src.includes(asset));
    return picture && this.screenOf(picture);
  }

  /** Marks the words, without changing the document. */
  mark(query: string): void {
    const frame = this.document.defaultView;
    if (!frame?.CSS.highlights) return;
    const nodes = query ? this.#textNodes() : [];
    let length = 0;
    const ends = nodes.map((node) => {
      length += node.length;
      return length;
    });
    const point = (offset: number, index: number): [Text, number] => {
      const node = nodes[index] as Text;
      return [node, offset - (ends[index] ?? 0) + node.length];
    };
    const ranges = matchesOf(query, nodes.map(({ data }) => data).join('')).map(([from, to]) => {
      const range = this.document.createRange();
      range.setStart(
        ...point(
          from,
          ends.findIndex((end) => end > from),
        ),
      );
      range.setEnd(
        ...point(
          to,
          ends.findIndex((end) => end >= to),
        ),
      );
      return range;
    });
    frame.CSS.highlights.set('found', new frame.Highlight(...ranges));
  }

  /** The letters on each screen. */
  letters(): string[] {
    const screens = Array.from({ length: this.count }, () => '');
    const range = this.document.createRange();
    for (const text of this.#textNodes()) {
      const words = [...(text.nodeValue ?? '').matchAll(LETTERS)];
      const screenAt = (word: number) => {
        const { index = 0 } = words[word] ?? {};
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        return this.screenOf(range);
      };
      // Measuring is slow, so a stretch of words is halved only while its ends are on different screens.
      const deal = (first: number, last: number): void => {
        const screen = screenAt(first);
        if (first === last || screen === screenAt(last)) {
          screens[screen] += words.slice(first, last + 1).join('');
          return;
        }
        const middle = (first + last) >> 1;
        deal(first, middle);
        deal(middle + 1, last);
      };
      if (words.length > 0) deal(0, words.length - 1);
    }
    return screens;
  }

  /** A browser that cannot wrap a formula as the style sheet asks would draw the rest over the next screen. */
  #fitFormulas(): void {
    const room = this.#root.clientWidth;
    const tooWide = [...this.document.querySelectorAll('math')].flatMap((formula) => {
      if (formula.getClientRects().length !== 1) return [];
      const parts = [...formula.querySelectorAll('mi, mn, mo, mtext')].map((part) =>
        part.getBoundingClientRect(),
      );
      const width = Math.max(...parts.map(({ right }) => right)) - Math.min(...parts.map(({ left }) => left));
      const size = Number.parseFloat(getComputedStyle(formula).fontSize);
      return width > room ? { formula, size: (size * room * FORMULA_SHARE) / width } : [];
    });
    for (const { formula, size } of tooWide) formula.style.fontSize = `${size}px`;
  }

  #textNodes(): Text[] {
    const walker = this.document.createTreeWalker(this.document.body, NodeFilter.SHOW_TEXT);
    const nodes: Text[] = [];
    while (walker.nextNode()) nodes.push(walker.currentNode as Text);
    return nodes;
  }

  screenOf(part: Element | Range): number {
    const { left = 0, right = 0 } = part.getClientRects()[0] ?? {};
    const { dir, scrollLeft, clientWidth } = this.#root;
    const along = dir === 'rtl' ? clientWidth - right - scrollLeft : left + scrollLeft;
    return Math.max(0, Math.min(this.count - 1, Math.floor((along + GAP / 2) / this.#step)));
  }
}
