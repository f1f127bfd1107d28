import { type Alphabet, alphabetOf } from '../../fonts/alphabet.js';
import type { FaceId, Shaped } from '../../fonts/face.js';
import { Phrase } from '../../fonts/phrase.js';
import type { Item, TextItem } from '../items.js';
import type { Leaf, UnitLayout } from '../set-unit.js';
import { ByteReader, ByteWriter } from './bytes.js';
import type { WordRecords } from './words.js';

// Text and plain groups are nearly all of a book, and are written as bytes. All else goes into one line of JSON.
// Lists of items, words, faces and alphabets are written where they first occur, and by their numbers after that.

const ITEM = { text: 0, group: 1, turnedGroup: 2, other: 3 };
const TEXT = { spaced: 1, slanted: 2, colored: 4, tagged: 8 };
const NEW = 0;
const WORD = { phrase: 1, newGap: 2, number: 4 };

interface Header extends Omit<UnitLayout, 'leaves'> {
  leaves: { recto: Omit<Leaf, 'items'>[]; verso?: Omit<Leaf, 'items'>[] };
  others: Item[];
  /** The text of all phrases. */
  text: string;
}

export function encodeLayout({ leaves, ...rest }: UnitLayout, records: WordRecords): Buffer {
  const out = new ByteWriter();
  const others: Item[] = [];
  const lists = new Map<Item[], number>();
  const faces = new Map<FaceId, number>();
  const alphabets = new Map<Alphabet, number>();
  const phrases: string[] = [];
  const layout = Symbol();
  let wordCount = 0;

  /** Writes a value's number. Says whether the value is new, and must follow. */
  function refer<Value>(known: Map<Value, number>, value: Value): boolean {
    const number = known.get(value) ?? NEW;
    out.count(number);
    if (number === NEW) known.set(value, known.size + 1);
    return number === NEW;
  }

  function writeText({ size, color, spaced, slanted, tag, words: own, gaps }: TextItem): void {
    const looks = (spaced ? TEXT.spaced : 0) | (slanted ? TEXT.slanted : 0) | (color ? TEXT.colored : 0);
    out.count(looks | (tag === undefined ? 0 : TEXT.tagged));
    out.number(size);
    if (color) out.text(color);
    if (tag !== undefined) out.count(tag);
    out.count(own.length);
    let previous = 0;
    let index = 0;
    for (const word of own) {
      // The gaps of a line are mostly the same, so a flag says whether a new one follows.
      const gap = gaps[index++] ?? 0;
      const flags = gap === previous ? 0 : WORD.newGap;
      if (word instanceof Phrase) writePhrase(word, flags);
      else writeWord(word, flags);
      if (gap !== previous) out.number(gap);
      previous = gap;
    }
  }

  function writePhrase({ alphabet, text, space }: Phrase, flags: number): void {
    out.count(text.length * WORD.number + WORD.phrase + flags);
    phrases.push(text);
    out.number(space);
    if (refer(alphabets, alphabet)) out.text(JSON.stringify([alphabet.name, alphabet.shaping]));
  }

  function writeWord(word: Shaped, flags: number): void {
    const record = records.recordOf(word);
    const known = record.layout === layout;
    out.count((known ? record.number : NEW) * WORD.number + flags);
    if (known) return;
    record.layout = layout;
    record.number = ++wordCount;
    if (refer(faces, word.face)) out.text(word.face);
    records.write(out, record);
  }

  function writeList(items: Item[]): void {
    if (!refer(lists, items)) return;
    out.count(items.length);
    for (const item of items) {
      if (item.kind !== 'text' && item.kind !== 'group') {
        out.count(ITEM.other);
        others.push(item);
        continue;
      }
      out.count(item.kind === 'text' ? ITEM.text : item.turn ? ITEM.turnedGroup : ITEM.group);
      out.number(item.x);
      out.number(item.y);
      if (item.kind === 'text') writeText(item);
      else {
        if (item.turn) out.number(item.turn);
        writeList(item.items);
      }
    }
  }

  const writeLeaves = (own: Leaf[]) =>
    own.map(({ items, ...leaf }) => {
      writeList(items);
      return leaf;
    });
  const recto = writeLeaves(leaves.recto);
  const verso = leaves.verso === leaves.recto ? undefined : writeLeaves(leaves.verso);
  const header: Header = { ...rest, leaves: { recto, verso }, others, text: phrases.join('') };
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), out.bytes]);
}

export function decodeLayout(bytes: Buffer, records: WordRecords): UnitLayout {
  const headerEnd = bytes.indexOf('\n');
  const from = new ByteReader(bytes, headerEnd + 1);
  const { leaves, others, text, ...rest }: Header = JSON.parse(bytes.toString('utf8', 0, headerEnd));
  const lists: Item[][] = [];
  const words: Shaped[] = [];
  const faces: FaceId[] = [];
  const alphabets: Alphabet[] = [];
  let othersRead = 0;
  let textRead = 0;

  function readPhrase(length: number): Phrase {
    const space = from.number();
    const readAlphabet = () => alphabetOf(...(JSON.parse(from.text()) as Parameters<typeof alphabetOf>));
    const alphabet = entry(alphabets, from.count() || alphabets.push(readAlphabet()));
    textRead += length;
    return new Phrase(alphabet, text.slice(textRead - length, textRead), space);
  }

  function readWord(number: number): Shaped {
    if (number !== NEW) return entry(words, number);
    const faceNumber = from.count() || faces.push(from.text());
    const word = records.read(from, entry(faces, faceNumber));
    words.push(word);
    return word;
  }

  function readText(x: number, y: number): TextItem {
    const flags = from.count();
    const item: TextItem = {
      kind: 'text',
      x,
      y,
      size: from.number(),
      color: flags & TEXT.colored ? from.text() : undefined,
      words: [],
      gaps: [],
      spaced: (flags & TEXT.spaced) !== 0,
      slanted: (flags & TEXT.slanted) !== 0,
      tag: flags & TEXT.tagged ? from.count() : undefined,
    };
    let gap = 0;
    for (let left = from.count(); left > 0; left--) {
      const code = from.count();
      const number = Math.floor(code / WORD.number);
      item.words.push(code & WORD.phrase ? readPhrase(number) : readWord(number));
      if (code & WORD.newGap) gap = from.number();
      item.gaps.push(gap);
    }
    return item;
  }

  function readItem(): Item {
    const kind = from.count();
    if (kind === ITEM.other) return entry(others, ++othersRead);
    const x = from.number();
    const y = from.number();
    if (kind === ITEM.text) return readText(x, y);
    if (kind === ITEM.group) return { kind: 'group', x, y, items: readList() };
    return { kind: 'group', x, y, turn: from.number() < 0 ? -90 : 90, items: readList() };
  }

  function readList(): Item[] {
    const number = from.count();
    if (number !== NEW) return entry(lists, number);
    const items: Item[] = [];
    lists.push(items);
    for (let left = from.count(); left > 0; left--) items.push(readItem());
    return items;
  }

  const readLeaves = (own: Omit<Leaf, 'items'>[]) => own.map((leaf) => ({ ...leaf, items: readList() }));
  const recto = readLeaves(leaves.recto);
  return { ...rest, leaves: { recto, verso: leaves.verso ? readLeaves(leaves.verso) : recto } };
}

/** Numbers start at 1. */
function entry<Value>(values: Value[], number: number): Value {
  const value = values[number - 1];
  if (value === undefined) throw new RangeError('A stored layout refers to something that it lacks.');
  return value;
}
