// An AZW3 file is a Palm database: a table of offsets, and then the records.
import { deflateSync } from 'node:zlib';
import type { Metadata } from '../../../book/book.js';
import type { Report } from '../../../diagnostics/diagnostic.js';
import { Failure } from '../../../diagnostics/failure.js';
import type { KindleEpub } from '../read-epub.js';
import { layOutFlows } from '../text/flows.js';
import { join, NONE, uint16, uint32 } from './bytes.js';
import { headerRecord } from './header.js';
import { fragmentIndex, guideIndex, menuIndex, skeletonIndex } from './indexes.js';
import { menuEntries } from './menu.js';
import { textRecords } from './text-records.js';

const MOST_RECORDS = 0xffff;

/** Nobody outside Amazon knows what these two records are for. They are as KindleGen writes them. */
const FLIS = join(['FLIS', uint32(8), uint16(65, 0), uint32(0, NONE), uint16(1, 3), uint32(3, 1, NONE)]);
const fcis = (textLength: number) =>
  join(['FCIS', uint32(20, 16, 2, 0, textLength, 0, 40, 0, 40, 8), uint16(1, 1), uint32(0)]);

const END_OF_FILE = Buffer.from('e98e0d0a', 'hex');

/** `thumbnail` is a small JPEG of the cover. */
export function writeAzw3(
  epub: KindleEpub,
  thumbnail: Buffer,
  metadata: Metadata,
  report: Report,
): { bytes: Buffer; textLength: number } {
  const { fonts, landmarks } = epub;
  // Some readers take a cover that is the first image for none.
  const images = [{ name: '', type: 'image/jpeg', bytes: thumbnail }, ...epub.images];
  const { flows, documents, positionOf } = layOutFlows(epub, [...images, ...fonts], report);
  const text = Buffer.concat(flows);
  const menu = menuEntries(epub.menu, positionOf, flows[0]?.length ?? 0);
  const texts = textRecords(text, menu);
  const resources = [...images.map(({ bytes }) => bytes), ...fonts.map(({ bytes }) => fontRecord(bytes))];

  // The header is record 0.
  const records = [...texts];
  const add = (part: Buffer[]): number => {
    for (const record of part) records.push(record);
    return part.length > 0 ? 1 + records.length - part.length : NONE;
  };
  // What follows the text starts at a multiple of four bytes.
  const gap = -texts.reduce((sum, { length }) => sum + length, 0) & 3;
  if (gap > 0) add([Buffer.alloc(gap)]);
  const first = {
    fragments: add(fragmentIndex(documents)),
    skeletons: add(skeletonIndex(documents)),
    guide: add(guideIndex(landmarks, positionOf)),
    menu: add(menuIndex(menu)),
    resources: add(resources),
    fdst: add([flowTable(flows)]),
    flis: add([FLIS]),
    fcis: add([fcis(text.length)]),
  };
  if (add([END_OF_FILE]) >= MOST_RECORDS) {
    const message = 'The book has more text and pictures than an AZW3 file can hold.';
    throw new Failure('input', message, 'Divide it into volumes.');
  }

  const start = landmarks.find(({ type }) => type === 'text');
  const header = headerRecord(metadata, {
    textLength: text.length,
    textRecords: texts.length,
    flows: flows.length,
    first,
    resources: {
      count: resources.length,
      cover: images.indexOf(epub.cover),
      thumbnail: 0,
    },
    hasFonts: fonts.length > 0,
    opening: start && positionOf(start.href).absolute,
  });
  return { bytes: palmDatabase(metadata, [header, ...records]), textLength: text.length };
}

function fontRecord(font: Buffer): Buffer {
  const [deflated, headerLength] = [1, 24];
  return join(['FONT', uint32(font.length, deflated, headerLength, 0, 0), deflateSync(font)]);
}

/** Where each flow starts and ends in the text. */
function flowTable(flows: Buffer[]): Buffer {
  let end = 0;
  const spans = flows.map(({ length }) => {
    end += length;
    return uint32(end - length, end);
  });
  return join(['FDST', uint32(12, flows.length), ...spans]);
}

const PALM = { nameLength: 32, headerLength: 78, rowLength: 8, gap: 2 };

/** A date with the top bit clear counts seconds from 1970. */
const LAST_DATE = 2 ** 31 - 1;

function palmDatabase({ title, modified }: Metadata, records: Buffer[]): Buffer {
  const name = Buffer.alloc(PALM.nameLength);
  name.write(title.replace(/[^A-Za-z0-9]+/g, '_'), 0, PALM.nameLength - 1);
  const date = Math.min(Math.max(1, Math.floor(Date.parse(modified) / 1000)), LAST_DATE);
  let end = PALM.headerLength + PALM.rowLength * records.length + PALM.gap;
  const rows = records.map(({ length }, number) => {
    end += length;
    return uint32(end - length, 2 * number);
  });
  return join([
    name,
    uint32(0, date, date, 0, 0, 0, 0),
    'BOOKMOBI',
    uint32(2 * records.length - 1, 0),
    uint16(records.length),
    ...rows,
    Buffer.alloc(PALM.gap),
    ...records,
  ]);
}
