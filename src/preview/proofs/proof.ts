import type { Book } from '../../book/book.js';
import type { Memo, Resources } from '../../book/resources.js';
import { resourcesOf } from '../../build/build-input.js';
import type { Stated } from '../../config/schema.js';
import type { Design } from '../../config/settings.js';
import { type Fonts, openFonts } from '../../fonts/fonts.js';
import type { PreparedBook } from '../../manuscript/manuscript.js';
import { embeddedFonts } from '../../markup/css/embedded-fonts.js';
import { fontType } from '../../markup/css/own-fonts.js';
import { screenImage } from '../../markup/media.js';
import { markupOptions } from '../../markup/options.js';
import { coverImage } from '../../paint/cover-image.js';
import { printCost } from '../../stores/cost.js';
import type { LayoutCache } from '../../typeset/cache/set-units.js';
import type { BookFacts, PagedFormat, Printing, Wrap } from '../protocol.js';
import { type EbookText, writeEbook } from './ebook.js';
import { factsOf } from './facts.js';
import { type Pages, setPages } from './pages.js';
import { drawWrap } from './wrap.js';

export interface BookFile {
  type: string;
  bytes: Uint8Array;
}

/** What each proof of a book leaves to the next, so that only the chapters that changed are set again. */
export interface PreviewCache {
  memo: Memo;
  layouts: Record<PagedFormat, LayoutCache>;
  /** With the words that they have shaped, by the settings that they were opened for. */
  fonts: Map<string, Fonts>;
  progress(fraction: number): void;
}

const COVER = { maxWidth: 1200, maxHeight: 1800, svg: 1200, opaque: true };

/** One state of a book. Each way of seeing it is made when it is first asked for. */
export class Proof {
  readonly facts: BookFacts;
  readonly #resources: Resources;
  readonly #pages: Partial<Record<PagedFormat, Pages>> = {};
  #ebookFonts: Promise<Map<string, Buffer>> | undefined;
  #wrap: { wrap: Wrap; images: Book['images'] } | undefined;
  #ebook: EbookText | undefined;

  constructor(
    private readonly texts: Record<PagedFormat | 'epub', PreparedBook>,
    stated: Stated & { theme: string },
    private readonly cache: PreviewCache,
  ) {
    this.facts = factsOf(texts.print, stated);
    this.#resources = resourcesOf(
      { assets: { ...texts.pdf.assets, ...texts.print.assets, ...texts.epub.assets } },
      cache.memo,
    );
  }

  async pages(format: PagedFormat): Promise<Pages> {
    const { layouts, progress } = this.cache;
    this.#pages[format] ??= await setPages(this.texts[format], format, {
      ...this.#resources,
      fonts: await fontsFor(this.texts[format].settings.design, this.#resources, this.cache),
      layouts: layouts[format],
      progress,
    });
    return this.#pages[format];
  }

  book(format: PagedFormat | 'epub'): Book {
    return this.texts[format].book;
  }

  async printing(): Promise<Printing> {
    const pages = (await this.pages('print')).pages.length;
    return { pages, cost: printCost(this.texts.print.settings, pages) };
  }

  async wrap(): Promise<Wrap> {
    const { print } = this.texts;
    const fonts = await fontsFor(print.settings.design, this.#resources, this.cache);
    this.#wrap ??= await drawWrap(print, (await this.printing()).pages, fonts, this.#resources);
    return this.#wrap.wrap;
  }

  async ebook(): Promise<EbookText> {
    this.#ebook ??= await writeEbook(this.texts.epub, this.cache.memo);
    return this.#ebook;
  }

  /** What the pages or the ebook name by this path. It is looked up in the book, and never on the disk. */
  async file(path: string): Promise<BookFile | undefined> {
    const { book, settings } = this.texts.epub;
    const images = [...Object.values(this.texts).map((text) => text.book.images), this.#wrap?.images ?? {}];
    for (const image of images.flatMap((some) => Object.values(some))) {
      const { asset, format } = image;
      // Like a page, and unlike an ebook, HTML lets its ground show through a picture.
      if (path === `pages/images/${asset}`) return screenImage(image, 'html', this.#resources);
      if (path === `ebook/images/${asset}.${format}`) return screenImage(image, 'epub', this.#resources);
    }
    if (path.startsWith('ebook/fonts/')) {
      this.#ebookFonts ??= embeddedFonts(book, markupOptions(settings).design, this.#resources);
      const bytes = (await this.#ebookFonts).get(path.slice('ebook/fonts/'.length));
      if (bytes) return { type: fontType(bytes), bytes };
    }
    if (path === 'ebook/cover.jpg') return coverImage(book, settings.design, COVER, this.#resources);
    const { spine, css, mathFont } = await this.ebook();
    if (path === 'ebook/fonts/math') return mathFont && { type: fontType(mathFont), bytes: mathFont };
    if (path === 'ebook/style.css') return { type: 'text/css; charset=utf-8', bytes: Buffer.from(css) };
    const document = spine.find(({ name }) => path === `ebook/${name}`);
    return document && { type: 'application/xhtml+xml', bytes: Buffer.from(document.xhtml) };
  }
}

export async function fontsFor(
  design: Design,
  resources: Resources,
  { fonts }: PreviewCache,
): Promise<Fonts> {
  const settings = JSON.stringify([design.fonts, design.faces]);
  const opened = fonts.get(settings) ?? (await openFonts(design, resources));
  fonts.set(settings, opened);
  return opened;
}
