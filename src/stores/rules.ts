// What stores refuse. Rules change, so each says when it was last read, and where. No upload was tried.

import type { Paper } from '../config/settings.js';
import { STORE_NAMES, STORES, type Store } from '../config/stores.js';
import { PAPERBACK_SOURCES } from './paperback.js';

export { STORE_NAMES, STORES, type Store };

export interface Rule {
  store: Store;
  /** `YYYY-MM`, or `YYYY` where the source gives no more. */
  asOf: string;
  source: string;
  /** Read from someone who quotes the store, and not from the store. */
  secondHand?: true;
}

const READ = PAPERBACK_SOURCES.asOf;
const KDP_HELP = 'https://kdp.amazon.com/en_US/help/topic';
const KOBO = { store: 'kobo', asOf: '2025-08', source: 'https://github.com/kobolabs/epub-spec' } as const;
const MEGABYTE = 1_000_000;

/** Who takes which file. */
export const PAPERBACK_STORES: Store[] = ['kdp', 'ingram'];
export const EBOOK_STORES: Store[] = ['kdp', 'apple', 'kobo'];

interface TrimRow {
  /** Width and height in inches. */
  trims: [number, number][];
  mostPages: Record<Paper, number>;
  mostInColor?: number;
}

/** For black ink. Premium colour has the limits of white paper, unless a row gives its own. */
export const KDP_TRIMS: Rule & {
  fewestPages: number;
  rows: TrimRow[];
  custom: Record<'width' | 'height', [number, number]>;
} = {
  store: 'kdp',
  asOf: READ,
  source: PAPERBACK_SOURCES.interior,
  secondHand: true,
  fewestPages: 24,
  rows: [
    {
      trims: [
        [5, 8],
        [5.06, 7.81],
        [5.25, 8],
        [5.5, 8.5],
        [6, 9],
        [6.14, 9.21],
        [6.69, 9.61],
        [7, 10],
        [7.44, 9.69],
        [7.5, 9.25],
        [8, 10],
      ],
      mostPages: { white: 828, cream: 776, groundwood: 812 },
    },
    {
      trims: [
        [8.25, 6],
        [8.25, 8.25],
      ],
      mostPages: { white: 800, cream: 750, groundwood: 784 },
    },
    { trims: [[8.27, 11.69]], mostPages: { white: 780, cream: 730, groundwood: 764 }, mostInColor: 590 },
    {
      trims: [
        [8.5, 8.5],
        [8.5, 11],
      ],
      mostPages: { white: 590, cream: 550, groundwood: 578 },
    },
  ],
  custom: { width: [4, 8.5], height: [6, 11.69] },
};

/** The help gives 75 as the fewest pages, which KDP's cover calculator refuses. */
export const KDP_HARDCOVERS: Rule & {
  trims: [number, number][];
  papers: Paper[];
  fewestPages: number;
  mostPages: number;
} = {
  store: 'kdp',
  asOf: READ,
  source: PAPERBACK_SOURCES.interior,
  secondHand: true,
  trims: [
    [5.5, 8.5],
    [6, 9],
    [6.14, 9.21],
    [7, 10],
    [8.25, 11],
  ],
  papers: ['white', 'cream'],
  fewestPages: 76,
  mostPages: 550,
};

/** The least distance from any edge to ink, in inches. The gutter that a page count needs is in paperback.ts. */
export const LEAST_MARGINS: (Rule & { plain: number; withBleed: number })[] = [
  {
    store: 'kdp',
    asOf: READ,
    source: PAPERBACK_SOURCES.interior,
    secondHand: true,
    plain: 0.25,
    withBleed: 0.375,
  },
  {
    store: 'ingram',
    asOf: '2017',
    source: 'https://www.ingramspark.com/blog/file-requirements-for-print-books',
    plain: 0.5,
    withBleed: 0.5,
  },
];

/** Its groundwood's limit was not found, and is taken to be that of its cream. */
export const INGRAM_PAGES: Rule & { fewestPages: number; mostPages: Record<Paper, number> } = {
  store: 'ingram',
  asOf: READ,
  source: 'https://www.ingramspark.com/hubfs/downloads/file-creation-guide.pdf',
  secondHand: true,
  fewestPages: 18,
  mostPages: { white: 1200, cream: 1050, groundwood: 1050 },
};

/** Only the languages that are known to be refused. The whole list of those that are taken was not found. */
export const KDP_LANGUAGES: Rule & { notPrinted: string[]; notTaken: string[] } = {
  store: 'kdp',
  asOf: READ,
  source: `${KDP_HELP}/G200673300`,
  secondHand: true,
  notPrinted: 'zh yue hi ta mr gu ml bn te kn pa or as'.split(' '),
  notTaken: ['lt', 'lv', 'et', 'ru'],
};

export const INGRAM_CMYK: Rule = {
  store: 'ingram',
  asOf: READ,
  source:
    'https://help.ingramspark.com/hc/en-us/articles/5338619119245-Creating-and-Designing-Print-Ready-Digital-Files-for-Your-Book',
};

export const FILE_SIZES: (Rule & { format: 'print' | 'epub'; mostBytes: number })[] = [
  {
    store: 'kdp',
    asOf: READ,
    source: `${KDP_HELP}/GYEKAVKMSE23PFTM`,
    format: 'print',
    mostBytes: 650 * MEGABYTE,
  },
  { ...KOBO, format: 'epub', mostBytes: 1000 * MEGABYTE },
];

/** The picture that is uploaded for an ebook's listing, in pixels. */
export const LISTING_COVERS: (Rule & {
  least: [number, number];
  longestSide?: number;
  mostBytes?: number;
  formats?: string[];
})[] = [
  {
    store: 'kdp',
    asOf: READ,
    source: `${KDP_HELP}/G6GTK3T3NUHKLEFX`,
    least: [625, 1000],
    longestSide: 10_000,
    mostBytes: 50 * MEGABYTE,
    formats: ['jpeg', 'tiff'],
  },
  {
    store: 'apple',
    asOf: READ,
    source: 'https://help.streetlib.com/article/420-apple-ibooks-issues-and-solutions',
    secondHand: true,
    least: [1400, 1400],
  },
];

export const APPLE_IMAGES: Rule & { mostPixels: number } = {
  store: 'apple',
  asOf: READ,
  source: 'https://help.apple.com/itc/booksassetguide/en.lproj/itca71ad3c33.html',
  mostPixels: 5_600_000,
};

/** Each is reported to have refused ebooks for their links to other stores. */
export const RIVAL_LINKS: Rule[] = [
  { store: 'kdp', source: 'https://formatmyebook.com/blog/platform-specific-epub-versions' } as const,
  {
    store: 'apple',
    source: 'https://holgr.com/not-available-on-the-ibookstore-apple-rejects-ebook-due-to-links-to-amazon/',
  } as const,
].map((rule) => ({ ...rule, asOf: READ, secondHand: true }));

/** Kobo advises this, and does not demand it. */
export const KOBO_CHAPTERS: Rule & { mostBytes: number } = { ...KOBO, mostBytes: 10 * MEGABYTE };

/** What `check` cannot know about each store's files. */
export const NOT_CHECKED: { store: Store; format: 'print' | 'epub'; what: string }[] = [
  {
    store: 'kdp',
    format: 'print',
    what: 'The page limits of standard colour, and languages other than those that it is known to refuse',
  },
  { store: 'kdp', format: 'epub', what: 'How Amazon converts the EPUB; Kindle Previewer shows that' },
  {
    store: 'ingram',
    format: 'print',
    what: "What an independent PDF/X validator, or IngramSpark's own preflight, would say",
  },
  {
    store: 'ingram',
    format: 'print',
    what: "Trims, hardcovers, and that the spine's width is that of their template",
  },
  {
    store: 'apple',
    format: 'epub',
    what: 'That the text is in the stated language, and that no image holds text',
  },
];
