// Whether an author's font can be used. Offsets are those of the OpenType specification.
import { hasOutlines, readTables, type Tables } from './font-tables.js';
import { Typeface } from './typeface.js';

const EMBEDDING_OFFSET = 9;
const EMBEDDING_BITS = 0xf;
const EMBEDDING_FORBIDDEN = 0x2;

/** The tables that decide what is drawn. Others are often edited without their checksums being renewed. */
const DRAWING_TABLES = ['glyf', 'loca', 'CFF ', 'cmap', 'hmtx', 'GSUB', 'GPOS'];

/** So many of a font's characters are looked at, evenly spread, besides the letters of ASCII. */
const SAMPLE = 200;

/** In ems. Only a rare flourish reaches further. */
const LARGEST_GLYPH = 4;

/** Why a font file cannot be shaped and embedded, as the rest of a sentence that starts with its name. */
export function fontProblem(bytes: Buffer): string | undefined {
  const signature = bytes.toString('latin1', 0, 4);
  if (signature === 'wOFF' || signature === 'wOF2') return 'is a compressed web font';
  if (signature === 'ttcf') return 'is a collection of several fonts';
  const tables = wholeTables(bytes);
  if (!tables) return 'is damaged or cut short';
  if (tables.size === 0) return 'is not a TrueType or OpenType font';
  if (tables.has('CFF2')) return 'is a variable font with CFF2 outlines';
  if (!hasOutlines(tables)) return 'is a colour or bitmap font, or is damaged';
  const rights = tables.get('OS/2');
  const embedding = (rights && bytes[rights.offset + EMBEDDING_OFFSET]) ?? 0;
  if ((embedding & EMBEDDING_BITS) === EMBEDDING_FORBIDDEN) return 'has a licence that forbids embedding';
  const damaged = changedTable(bytes, tables) ?? unsoundTable(bytes, tables);
  return damaged ? `is damaged in its ${damaged.trim()} table` : glyphProblem(new Typeface('', bytes));
}

function wholeTables(bytes: Buffer): Tables | undefined {
  try {
    const [tables] = readTables((offset, length) => bytes.subarray(offset, offset + length));
    return [...(tables?.values() ?? [])].every(({ offset, length }) => offset + length <= bytes.length)
      ? tables
      : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** A table that changed after the font was made. Some font editors get most checksums wrong, and theirs say nothing. */
function changedTable(bytes: Buffer, tables: Tables): string | undefined {
  const wrong = [...tables].filter(([, { offset, length, checksum }]) => {
    let sum = 0;
    for (let at = 0; at < length; at++) sum = (sum + ((bytes[offset + at] ?? 0) << (24 - 8 * (at & 3)))) | 0;
    return sum >>> 0 !== checksum;
  });
  return wrong.length > tables.size / 2
    ? undefined
    : wrong.find(([tag]) => DRAWING_TABLES.includes(tag))?.[0];
}

/** A table whose counts or offsets cannot be true. HarfBuzz would ignore it, and embedding would fail on it. */
function unsoundTable(bytes: Buffer, tables: Tables): string | undefined {
  const table = (tag: string) => {
    const { offset = 0, length = 0 } = tables.get(tag) ?? {};
    return bytes.subarray(offset, offset + length);
  };
  const glyphs = () => table('maxp').readUInt16BE(4);
  const metrics = () => table('hhea').readUInt16BE(34);
  const rules: Record<string, (own: Buffer) => boolean> = {
    head: (head) =>
      head.readUInt32BE(12) === 0x5f0f3cf5 && head.readUInt16BE(18) >= 16 && head.readUInt16BE(50) <= 1,
    maxp: (maxp) => glyphs() > 1 && [0x5000, 0x10000].includes(maxp.readUInt32BE(0)),
    hhea: (hhea) => hhea.readUInt16BE(0) === 1 && metrics() > 0,
    hmtx: (hmtx) => hmtx.length >= 4 * Math.min(metrics(), glyphs()),
    post: (post) =>
      post.length >= 32 && [0x10000, 0x20000, 0x25000, 0x30000, 0x40000].includes(post.readUInt32BE(0)),
    'OS/2': (os2) => os2.length >= 68 && os2.readUInt16BE(0) <= 5,
    loca(loca) {
      const long = table('head').readUInt16BE(50) === 1;
      const start = (glyph: number) =>
        long ? loca.readUInt32BE(4 * glyph) : 2 * loca.readUInt16BE(2 * glyph);
      const count = glyphs();
      for (let glyph = 0; glyph < count; glyph++) if (start(glyph) > start(glyph + 1)) return false;
      return start(count) <= table('glyf').length + 3;
    },
  };
  if (tables.has('glyf') && !tables.has('loca')) return 'loca';
  return Object.entries(rules).find(([tag, isSound]) => {
    try {
      return tables.has(tag) && !isSound(table(tag));
    } catch (error) {
      if (error instanceof RangeError) return true;
      throw error;
    }
  })?.[0];
}

/** A font whose glyphs are blank would make blank pages, and one without widths would print each word on one spot. */
function glyphProblem(face: Typeface): string | undefined {
  if (!face.postscriptName) return 'is damaged: it has no name';
  const all = face.characters();
  const step = Math.ceil(all.length / SAMPLE);
  const sample = all
    .filter((code, index) => code < 0x80 || index % step === 0)
    .map((code) => String.fromCodePoint(code))
    .filter((character) => /[\p{L}\p{N}\p{P}\p{S}\p{Co}]/u.test(character));
  if (sample.length === 0) return 'is damaged: it has no characters';
  const blank = sample.filter((character) => face.isBlank(character));
  const letters = blank.filter((character) => /[a-z]/i.test(character));
  if (letters.length > 0 || blank.length > sample.length / 2)
    return `has empty outlines, as for "${letters[0] ?? blank[0]}"`;
  const misshapen = sample.filter((character) => {
    const glyph = face.glyphOf(character);
    const width = face.advance(glyph) / face.unitsPerEm;
    return (
      width <= 0 || [width, ...Object.values(face.ink(glyph))].some((ems) => Math.abs(ems) > LARGEST_GLYPH)
    );
  });
  return misshapen.length > sample.length / 2
    ? 'is damaged: its characters have impossible sizes'
    : undefined;
}
