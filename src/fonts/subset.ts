import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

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

/** A font with only the glyphs that these characters need, in any of its features and at any size. */
export function subsetFont(bytes: Buffer, characters: Iterable<string>): Buffer {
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
