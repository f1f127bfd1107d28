import type { FaceId, Shaped } from '../../fonts/face.js';
import { type ByteReader, ByteWriter } from './bytes.js';

const RIGHT_TO_LEFT = 1;
const HAS_OFFSETS = 2;

/** A word that has been written: where its bytes are, and its number in the layout that last used it. */
interface WordRecord {
  start: number;
  end: number;
  layout?: symbol;
  number: number;
}

/**
 * Shaped words to and from bytes. A book's chapters share most of their words, so each is converted once,
 * and chapters that are loaded share one object for it as those that are set do.
 */
export class WordRecords {
  readonly #records = new Map<Shaped, WordRecord>();
  readonly #words = new Map<FaceId, Map<string, Shaped>>();
  readonly #bytes = new ByteWriter();

  recordOf(word: Shaped): WordRecord {
    let record = this.#records.get(word);
    if (!record) {
      const start = this.#bytes.length;
      write(this.#bytes, word);
      record = { start, end: this.#bytes.length, layout: undefined, number: 0 };
      this.#records.set(word, record);
    }
    return record;
  }

  write(out: ByteWriter, { start, end }: WordRecord): void {
    out.copy(this.#bytes, start, end);
  }

  read(from: ByteReader, face: FaceId): Shaped {
    const known = this.#words.get(face) ?? new Map<string, Shaped>();
    if (known.size === 0) this.#words.set(face, known);
    const { key, start } = from.stretch();
    let word = known.get(key);
    if (!word) {
      word = read(from.at(start), face);
      known.set(key, word);
    }
    return word;
  }
}

function write(out: ByteWriter, { text, glyphs, clusters, advances, offsets, width, rtl }: Shaped): void {
  out.count((rtl ? RIGHT_TO_LEFT : 0) | (offsets ? HAS_OFFSETS : 0));
  out.text(text);
  out.number(width);
  out.count(glyphs.length);
  for (let index = 0; index < glyphs.length; index++) {
    out.count(glyphs[index] ?? 0);
    out.count(clusters[index] ?? 0);
    out.number(advances[index] ?? 0);
  }
  if (offsets) for (const offset of offsets) out.number(offset);
}

function read(from: ByteReader, face: FaceId): Shaped {
  const flags = from.count();
  const text = from.text();
  const width = from.number();
  const length = from.count();
  const word: Shaped = { face, text, glyphs: [], clusters: [], advances: [], width };
  for (let index = 0; index < length; index++) {
    word.glyphs.push(from.count());
    word.clusters.push(from.count());
    word.advances.push(from.number());
  }
  if (flags & HAS_OFFSETS) word.offsets = Array.from({ length: 2 * length }, () => from.number());
  if (flags & RIGHT_TO_LEFT) word.rtl = true;
  return word;
}
