import type { FaceId, Shaped } from '../../fonts/face.js';
import { ByteReader, ByteWriter } from './bytes.js';

const RIGHT_TO_LEFT = 1;
const HAS_OFFSETS = 2;

/**
 * Shaped words to and from records, which are bytes held as strings. A book's chapters share most of their words,
 * so each is converted once, and chapters that are loaded share one object for it as those that are set do.
 */
export class WordRecords {
  readonly #records = new Map<Shaped, string>();
  readonly #words = new Map<FaceId, Map<string, Shaped>>();
  readonly #out = new ByteWriter();

  recordOf(word: Shaped): string {
    let record = this.#records.get(word);
    if (record === undefined) {
      write(this.#out, word);
      record = this.#out.take().toString('latin1');
      this.#records.set(word, record);
    }
    return record;
  }

  wordOf(face: FaceId, record: string): Shaped {
    const known = this.#words.get(face) ?? new Map<string, Shaped>();
    this.#words.set(face, known);
    let word = known.get(record);
    if (!word) {
      word = read(new ByteReader(Buffer.from(record, 'latin1')), face);
      known.set(record, word);
    }
    return word;
  }
}

function write(out: ByteWriter, { text, glyphs, clusters, advances, offsets, width, rtl }: Shaped): void {
  out.count((rtl ? RIGHT_TO_LEFT : 0) | (offsets ? HAS_OFFSETS : 0));
  out.text(text);
  out.number(width);
  out.count(glyphs.length);
  for (const glyph of glyphs) out.count(glyph);
  for (const cluster of clusters) out.count(cluster);
  for (const advance of advances) out.number(advance);
  if (offsets) for (const offset of offsets) out.number(offset);
}

function read(from: ByteReader, face: FaceId): Shaped {
  const flags = from.count();
  const text = from.text();
  const width = from.number();
  const length = from.count();
  const word: Shaped = { face, text, glyphs: [], clusters: [], advances: [], width };
  for (let index = 0; index < length; index++) word.glyphs.push(from.count());
  for (let index = 0; index < length; index++) word.clusters.push(from.count());
  for (let index = 0; index < length; index++) word.advances.push(from.number());
  if (flags & HAS_OFFSETS) word.offsets = Array.from({ length: 2 * length }, () => from.number());
  if (flags & RIGHT_TO_LEFT) word.rtl = true;
  return word;
}
