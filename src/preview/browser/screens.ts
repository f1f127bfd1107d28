import { LETTERS } from '../place.js';

/** Between one screen's column and the next, so that a glyph which overhangs one does not show in the other. */
const GAP = 40;

/** What a reading system brings. It comes before the book's style sheet, which may overrule it. */
const READING_SYSTEM = `
html { height: 100%; overflow: hidden; columns: 100vw; column-gap: ${GAP}px; column-fill: auto; }
html { font: 17px/1.45 Literata, Charter, "Iowan Old Style", Georgia, serif; }
html { color: light-dark(#1d1b19, #dcd8d1); }
body { margin: 0; }
a { color: light-dark(#17599f, #85b8f2); }
img { max-width: 100%; }`;

/** One document of an ebook, cut into screens as a reading system does it: a column for each. */
export class Screens {
  readonly count: number;
  readonly #root: HTMLElement;
  readonly #step: number;

  constructor(private readonly document: Document) {
    this.#root = document.documentElement;
    document.head.prepend(Object.assign(document.createElement('style'), { textContent: READING_SYSTEM }));
    this.#step = this.#root.clientWidth + GAP;
    this.count = Math.max(1, Math.round((this.#root.scrollWidth + GAP) / this.#step));
  }

  show(screen: number): void {
    this.#root.scrollLeft = screen * this.#step * (this.#root.dir === 'rtl' ? -1 : 1);
  }

  withId(id: string): number | undefined {
    const target = this.document.getElementById(id);
    return target ? this.#screenOf(target) : undefined;
  }

  /** The letters on each screen. */
  letters(): string[] {
    const screens = Array.from({ length: this.count }, () => '');
    const range = this.document.createRange();
    const walker = this.document.createTreeWalker(this.document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const text = node;
      const words = [...(text.nodeValue ?? '').matchAll(LETTERS)];
      const screenAt = (word: number) => {
        const { index = 0 } = words[word] ?? {};
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        return this.#screenOf(range);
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

  #screenOf(part: Element | Range): number {
    const { left = 0, right = 0 } = part.getClientRects()[0] ?? {};
    const { dir, scrollLeft, clientWidth } = this.#root;
    const along = dir === 'rtl' ? clientWidth - right - scrollLeft : left + scrollLeft;
    return Math.max(0, Math.min(this.count - 1, Math.floor((along + GAP / 2) / this.#step)));
  }
}
