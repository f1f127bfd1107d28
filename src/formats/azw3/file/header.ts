// The first record: where everything else is, and what the library shows of the book.
import type { Metadata } from '../../../book/book.js';
import { digest } from '../../../book/digest.js';
import { resourceAddress } from '../text/addresses.js';
import { join, NONE, padded, uint16, uint32 } from './bytes.js';
import { UTF_8 } from './index-records.js';
import { TEXT_RECORD_SIZE, TRAILER_FLAGS } from './text-records.js';

export interface Layout {
  textLength: number;
  textRecords: number;
  flows: number;
  /** The number of the first record of each part, or `NONE`. */
  first: Record<
    'fragments' | 'skeletons' | 'guide' | 'menu' | 'resources' | 'fdst' | 'flis' | 'fcis',
    number
  >;
  /** How many images and fonts there are, and which of them, from 0, are the cover and its thumbnail. */
  resources: { count: number; cover: number; thumbnail: number };
  hasFonts: boolean;
  /** Where in the text the book opens. */
  opening?: number;
}

/** Where the fixed part of the record ends. The MOBI header starts at byte 16. */
const FIXED_LENGTH = 280;
const KF8 = 8;
const UNCOMPRESSED = 1;
const A_BOOK = 2;
const HAS_EXTH = 0x50;

/** Room that Amazon's programs leave, so that a library manager can change the metadata in place. */
const SPARE_BYTES = 8192;

/** Windows's numbers for languages. A Kindle chooses its dictionary by them. */
// biome-ignore format: a table
const LANGUAGES: Record<string, number> = {
  ar: 1, bg: 2, ca: 3, zh: 4, cs: 5, da: 6, de: 7, el: 8, en: 9, es: 10, fi: 11, fr: 12, he: 13, hu: 14, is: 15,
  it: 16, ja: 17, ko: 18, nl: 19, nb: 20, nn: 20, no: 20, pl: 21, pt: 22, ro: 24, ru: 25, hr: 26, sr: 26, sk: 27,
  sq: 28, sv: 29, th: 30, tr: 31, ur: 32, id: 33, uk: 34, be: 35, sl: 36, et: 37, lv: 38, lt: 39, fa: 41, vi: 42,
  hy: 43, eu: 45, mk: 47, af: 54, ka: 55, hi: 57, ms: 62, sw: 65, bn: 69, gu: 71, ta: 73, ml: 76, mr: 78,
};

export function headerRecord(metadata: Metadata, layout: Layout): Buffer {
  const { first } = layout;
  const title = [metadata.title, metadata.subtitle].filter(Boolean).join(': ');
  // From the book's identifier and not its text, so that a Kindle takes a new draft for the same book.
  const identity = digest(metadata.identifier);
  const exth = exthBlock(metadata, title, identity, layout);

  const fixed = Buffer.alloc(FIXED_LENGTH);
  const fields: [offset: number, bytes: Buffer][] = [
    [0, uint16(UNCOMPRESSED)],
    [4, join([uint32(layout.textLength), uint16(layout.textRecords, TEXT_RECORD_SIZE)])],
    [
      16,
      join([
        'MOBI',
        uint32(FIXED_LENGTH - 16, A_BOOK, UTF_8, Number.parseInt(identity.slice(0, 8), 16), KF8),
      ]),
    ],
    // The ten indexes of a dictionary.
    [40, Buffer.alloc(40, 0xff)],
    [80, uint32(first.fragments, FIXED_LENGTH + exth.length, Buffer.byteLength(title))],
    [92, uint32(LANGUAGES[metadata.lang.toLowerCase().split('-')[0] ?? ''] ?? 0)],
    [104, uint32(KF8, first.resources)],
    [128, uint32(HAS_EXTH)],
    // No DRM.
    [164, uint32(NONE, NONE)],
    [192, uint32(first.fdst, layout.flows, first.fcis, 1, first.flis, 1)],
    // No copy of the source.
    [224, uint32(NONE, 0, NONE, NONE)],
    [240, uint32(TRAILER_FLAGS, first.menu, first.fragments, first.skeletons, NONE, first.guide)],
    [264, uint32(NONE, 0, NONE, 0)],
  ];
  for (const [offset, bytes] of fields) bytes.copy(fixed, offset);
  return padded(join([fixed, exth, title, Buffer.alloc(SPARE_BYTES)]));
}

const EXTH = {
  author: 100,
  publisher: 101,
  description: 103,
  isbn: 104,
  subject: 105,
  published: 106,
  rights: 109,
  asin: 113,
  opening: 116,
  resourceCount: 125,
  thumbnailAddress: 129,
  cover: 201,
  thumbnail: 202,
  fakeCover: 203,
  creator: 204,
  creatorMajor: 205,
  creatorMinor: 206,
  creatorBuild: 207,
  documentType: 501,
  title: 503,
  language: 524,
  writingMode: 525,
  pageDirection: 527,
  publisherFonts: 528,
};

type Field = [type: number, value: string | number | undefined];

function exthBlock(metadata: Metadata, title: string, identity: string, layout: Layout): Buffer {
  const { resources } = layout;
  const fields: Field[] = [
    [EXTH.title, title],
    ...metadata.authors.map((author): Field => [EXTH.author, author]),
    [EXTH.publisher, metadata.publisher],
    [EXTH.description, metadata.description],
    [EXTH.isbn, metadata.isbn],
    ...metadata.subjects.map((subject): Field => [EXTH.subject, subject]),
    [EXTH.published, metadata.published && `${metadata.published}-01-01`.slice(0, 'YYYY-MM-DD'.length)],
    [EXTH.rights, metadata.rights],
    [EXTH.language, metadata.lang],
    [EXTH.writingMode, metadata.direction === 'rtl' ? 'horizontal-rl' : 'horizontal-lr'],
    [EXTH.pageDirection, metadata.direction],
    // With these two a Kindle files it under Books, and may show its cover on the lock screen.
    [EXTH.asin, identity.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')],
    [EXTH.documentType, 'EBOK'],
    // The numbers of KindleGen 2.9, whose form the file has. Calibre gives the same.
    [EXTH.creator, 201],
    [EXTH.creatorMajor, 2],
    [EXTH.creatorMinor, 9],
    [EXTH.creatorBuild, 0],
    [EXTH.resourceCount, resources.count],
    [EXTH.cover, resources.cover],
    [EXTH.fakeCover, 0],
    [EXTH.thumbnail, resources.thumbnail],
    // Unlike the addresses in the text, this one counts from 0.
    [EXTH.thumbnailAddress, resourceAddress(resources.thumbnail)],
    [EXTH.opening, layout.opening],
    [EXTH.publisherFonts, layout.hasFonts ? 'true' : undefined],
  ];
  const given = fields.flatMap(([type, value]) => {
    if (value === undefined || value === '') return [];
    const bytes = typeof value === 'number' ? uint32(value) : Buffer.from(value);
    return [join([uint32(type, 8 + bytes.length), bytes])];
  });
  const all = join(given);
  return padded(join(['EXTH', uint32(12 + all.length, given.length), all]));
}
