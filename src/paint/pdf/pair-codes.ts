import { SLOTS, slotAt, WORD_END } from '../../fonts/kerning-cache.js';
import { enlarged, type Operators } from './operators.js';

/** An entry has room for an escaped code and any move, and then says how much of that it uses. */
const ROOM = 16;
const ENTRY = ROOM + 4;

/** What draws each letter of a kerning cache before each other one: its code and its kern, as bytes. */
export class PairCodes {
  /** For each slot, where in `#entries` it stands before each other slot. 0 until it is known. */
  readonly #places = new Array<Int32Array | undefined>(SLOTS).fill(undefined);
  /** The first is the word space of the phrase being written. */
  #entries: DataView = new DataView(new ArrayBuffer(256 * ENTRY));
  #used = ENTRY;

  constructor(private readonly encode: (slot: number, next: number) => string) {}

  write(text: string, space: string, out: Operators): void {
    const { length } = text;
    const places = this.#places;
    const view = out.room(length * ROOM);
    let end = out.length;
    this.#put(0, space);
    for (let index = 1, slot = slotAt(text, 0, length); index <= length; index++) {
      const next = slotAt(text, index, length);
      const place = slot === WORD_END ? 0 : places[slot]?.[next] || this.#encodePair(slot, next);
      const entries = this.#entries;
      // Copying all 16 bytes is quicker than copying those in use, and the next letter overwrites the rest.
      view.setInt32(end, entries.getInt32(place, true), true);
      view.setInt32(end + 4, entries.getInt32(place + 4, true), true);
      view.setInt32(end + 8, entries.getInt32(place + 8, true), true);
      view.setInt32(end + 12, entries.getInt32(place + 12, true), true);
      end += entries.getUint8(place + ROOM);
      slot = next;
    }
    out.length = end;
  }

  #encodePair(slot: number, next: number): number {
    const place = this.#used;
    this.#used += ENTRY;
    if (this.#used > this.#entries.byteLength) this.#entries = enlarged(this.#entries, 2 * place);
    this.#put(place, this.encode(slot, next));
    this.#places[slot] ??= new Int32Array(SLOTS);
    this.#places[slot][next] = place;
    return place;
  }

  #put(place: number, bytes: string): void {
    const { length } = bytes;
    if (length > ROOM) throw new RangeError(`A glyph's code and move take ${length} bytes.`);
    const entries = this.#entries;
    entries.setUint8(place + ROOM, length);
    for (let index = 0; index < length; index++) entries.setUint8(place + index, bytes.charCodeAt(index));
  }
}
