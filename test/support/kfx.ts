// Reads a KFX file with Amazon's ion-js, and with nothing of the writer's. Symbol 155 reads as `y155`.
import { readFileSync } from 'node:fs';
import ion from 'ion-js';
import { kfx } from '../../src/formats/kfx/format.js';
import { preparedBook } from './read.js';
import { render } from './render.js';

const { IonTypes } = ion;
const LAST_SHARED = 834;
const IMAGE_BYTES = 417;
const UNNAMED = 348;
const SYSTEM = { name: 'y4', version: 'y5', imports: 'y6', symbols: 'y7', max_id: 'y8' };

/** A symbol is `{ symbol }`, a decimal is `{ decimal }`, and annotations are under `annotations`. */
function current(reader) {
  const annotations = reader.annotations();
  if (reader.isNull()) throw new Error('KFX has no nulls.');
  const value = plainValue(reader);
  return annotations.length > 0 ? Object.assign(value, { annotations }) : value;
}

function plainValue(reader) {
  const type = reader.type();
  if (type === IonTypes.SYMBOL) return { symbol: reader.stringValue() };
  if (type === IonTypes.DECIMAL) return { decimal: Number(String(reader.decimalValue()).replace('d', 'e')) };
  if (type === IonTypes.INT) return reader.numberValue();
  if (type === IonTypes.STRING || type === IonTypes.BOOL) return reader.value();
  if (type !== IonTypes.LIST && type !== IonTypes.STRUCT) throw new Error(`KFX has no ${type.name}.`);
  const entries = [];
  reader.stepIn();
  while (reader.next()) entries.push([SYSTEM[reader.fieldName()] ?? reader.fieldName(), current(reader)]);
  reader.stepOut();
  return type === IonTypes.LIST ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** Parses documents that have no symbol table, under one of placeholders and then `names`. */
export function parseIon(documents, names = []) {
  const placeholders = Array.from({ length: LAST_SHARED - 9 }, (_, index) => `y${index + 10}`);
  const writer = ion.makeBinaryWriter();
  writer.setAnnotations(['$ion_symbol_table']);
  writer.stepIn(IonTypes.STRUCT);
  writer.writeFieldName('symbols');
  writer.stepIn(IonTypes.LIST);
  for (const name of [...placeholders, ...names]) writer.writeString(name);
  writer.stepOut();
  writer.stepOut();
  writer.close();
  // Each goes in a list of its own, or the file's symbol table would be obeyed instead of read.
  const wrapped = documents.flatMap((bytes) => {
    if (bytes.toString('hex', 0, 4) !== 'e00100ea')
      throw new Error('An Ion document lacks its version mark.');
    const length = bytes.length - 4;
    return [
      Buffer.from([0xbe, ...[21, 14, 7].map((shift) => (length >> shift) & 0x7f), 0x80 | (length & 0x7f)]),
      bytes.subarray(4),
    ];
  });
  const reader = ion.makeReader(Buffer.concat([writer.getBytes(), ...wrapped]));
  return documents.map(() => reader.next() && current(reader)[0]);
}

export function parseKfx(bytes) {
  const slice = (start, length) => bytes.subarray(start, start + length);
  const headerLength = bytes.readUInt32LE(6);
  const [infoAt, infoLength] = [bytes.readUInt32LE(10), bytes.readUInt32LE(14)];
  const [info] = parseIon([slice(infoAt, infoLength)]);
  const [table, capabilities] = parseIon([slice(info.y415, info.y416), slice(info.y594, info.y595)]);
  const fragments = Array.from({ length: info.y414 / 24 }, (_, index) => {
    const row = slice(info.y413 + 24 * index, 24);
    const entity = slice(headerLength + Number(row.readBigUInt64LE(8)), Number(row.readBigUInt64LE(16)));
    const id = row.readUInt32LE(0);
    const name = id === UNNAMED ? undefined : table.y7[id - LAST_SHARED - 1];
    return { name, type: row.readUInt32LE(4), value: entity.subarray(entity.readUInt32LE(6)) };
  });
  const encoded = fragments.filter(({ type }) => type !== IMAGE_BYTES);
  const values = parseIon(
    encoded.map(({ value }) => value),
    table.y7,
  );
  for (const [index, fragment] of encoded.entries()) fragment.value = values[index];
  const note = bytes.toString('latin1', infoAt + infoLength, headerLength);
  return new KfxBook({ bytes, headerLength, info, table, capabilities, note, fragments });
}

export const descendants = (element) => [element, ...element.children.flatMap(descendants)];

class KfxBook {
  constructor(parts) {
    Object.assign(this, parts);
    this.named = new Map(this.fragments.map(({ name, value }) => [name, value]));
    this.sections = this.one(538).y169[0].y170.map(({ symbol: name }) => {
      const [template] = this.named.get(name).y141;
      const children = this.named.get(template.y176.symbol).y146.map((raw) => this.element(raw));
      return { name, template, children, elements: children.flatMap(descendants) };
    });
    this.elements = this.sections.flatMap(({ elements }) => elements);
    this.byId = new Map(this.elements.map((element) => [element.id, element]));
  }

  all(type) {
    return this.fragments.filter((fragment) => fragment.type === type).map(({ value }) => value);
  }

  one(type) {
    return this.all(type)[0];
  }

  /** An image in a line reads as U+FFFC. */
  element(raw) {
    const pieces = raw.y145 ? [this.named.get(raw.y145.y4.symbol).y146[raw.y145.y403]] : (raw.y146 ?? []);
    const inLine = pieces.some((piece) => typeof piece === 'string' || piece.y601);
    const text = inLine ? pieces.map((piece) => (piece.y155 ? '\ufffc' : piece)).join('') : undefined;
    const ranges = (raw.y142 ?? []).map((range) => ({
      raw: range,
      text: [...text].slice(range.y143, range.y143 + range.y144).join(''),
      style: this.named.get(range.y157.symbol),
      anchor: range.y179 && this.named.get(range.y179.symbol),
    }));
    const children = pieces.filter((piece) => piece.y155).map((piece) => this.element(piece));
    return {
      raw,
      id: raw.y155,
      kind: raw.y159.symbol,
      style: this.named.get(raw.y157.symbol),
      text,
      ranges,
      children,
    };
  }

  get text() {
    return this.elements.flatMap(({ text }) => text ?? []).join('\n');
  }

  /** The last element whose own text has `text`: the one in the body, where it is in the contents too. */
  find(text) {
    return this.elements.findLast((element) => element.text?.includes(text));
  }

  parentOf(element) {
    return this.elements.find(({ children }) => children.includes(element));
  }

  /** The text from a place to the end of its element. */
  textAt({ y155: id, y143: offset = 0 }) {
    const text = descendants(this.byId.get(id)).flatMap((element) => element.text ?? []);
    return [...text.join('\n')].slice(offset).join('');
  }

  navigation(kind) {
    return this.one(389)[0].y392.find(({ y235 }) => y235.symbol === kind)?.y247;
  }

  metadata(key) {
    const pairs = this.one(490).y491.flatMap(({ y258 }) => y258);
    return pairs.filter(({ y492 }) => y492 === key).map(({ y307 }) => y307);
  }

  get features() {
    return Object.fromEntries(this.one(585).y590.map(({ y492, y589 }) => [y492, y589.y5.y587]));
  }
}

/** The built-in writer's KFX of a manuscript or a prepared book, read back. `design` overrides some of the theme. */
export async function kfxOf(source, design = {}) {
  const prepared = source.book ? source : await preparedBook(source);
  const settings = { ...prepared.settings, design: { ...prepared.settings.design, ...design } };
  const { path, diagnostics } = await render(kfx, { ...prepared, settings }, { kfxVia: 'builtin', kept });
  return Object.assign(parseKfx(readFileSync(path)), { diagnostics });
}

/** Shared, so that the cover of the many untitled test books is drawn once. */
const kept = new Map();
