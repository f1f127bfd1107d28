import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { installedFile } from '../installation.js';
import FILES from './bundled.json' with { type: 'json' };
import { readTables } from './font-tables.js';

/** HarfBuzz's C functions, whose arguments and results are numbers and addresses. */
type Subsetter = Record<`hb_${string}` | 'malloc' | '_initialize', (...values: number[]) => number> & {
  memory: { buffer: ArrayBuffer };
};

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Subsetter };
};

const WRITABLE = 2;
const KEPT_FEATURES = 6;
const KEPT_NAMES = 4;
const NO_HINTING = 1;

/** The math font with only the glyphs that these characters need, in any of its features and at any size. */
export function mathFontSubset(characters: Iterable<string>): Buffer {
  const bytes = readFileSync(installedFile(`fonts/${basename(FILES.math)}`));
  joinArrowheads(bytes);
  const path = createRequire(import.meta.url).resolve('harfbuzzjs/dist/harfbuzz-subset.wasm');
  // An instance of its own, so that all its memory is freed with it.
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)));
  const hb = (name: string, ...values: number[]) => exports[`hb_${name}`]?.(...values) ?? 0;
  exports._initialize();
  const address = exports.malloc(bytes.length);
  new Uint8Array(exports.memory.buffer).set(bytes, address);
  const face = hb('face_create', hb('blob_create', address, bytes.length, WRITABLE, 0, 0), 0);
  const input = hb('subset_input_create_or_fail');
  hb('subset_input_set_flags', input, NO_HINTING);
  // Among the names is the licence, which has to go with the font.
  for (const kind of [KEPT_FEATURES, KEPT_NAMES]) {
    const set = hb('subset_input_set', input, kind);
    hb('set_clear', set);
    hb('set_invert', set);
  }
  const wanted = hb('subset_input_unicode_set', input);
  for (const character of characters) hb('set_add', wanted, character.codePointAt(0) ?? 0);
  const subset = hb('subset_or_fail', face, input);
  if (!subset) throw new Error('HarfBuzz could not make a subset of a font.');
  const blob = hb('face_reference_blob', subset);
  const start = hb('blob_get_data', blob, 0);
  return Buffer.from(exports.memory.buffer.slice(start, start + hb('blob_get_length', blob)));
}

/**
 * The font says that its right arrowhead joins a shaft at its tip and not at its tail, so Chromium lengthens no arrow
 * that has it. This swaps the two lengths. See the OpenType specification, "MathVariants table".
 */
function joinArrowheads(font: Buffer): void {
  const [tables] = readTables((offset, length) => font.subarray(offset, offset + length));
  const math = tables?.get('MATH')?.offset ?? 0;
  const number = (at: number) => font.readUInt16BE(at);
  const variants = math + number(math + 8);
  const [upright, level] = [number(variants + 6), number(variants + 8)];
  for (let index = upright; index < upright + level; index++) {
    const construction = variants + number(variants + 10 + 2 * index);
    if (number(construction) === 0) continue;
    const assembly = construction + number(construction);
    const last = assembly + 6 + 10 * (number(assembly + 4) - 1);
    if (number(last + 2) > 0) continue;
    font.writeUInt16BE(number(last + 4), last + 2);
    font.writeUInt16BE(0, last + 4);
  }
}
