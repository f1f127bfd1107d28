import { hasOutlines, readTables, type Tables } from './font-tables.js';

// From the OpenType specification's OS/2 table.
const EMBEDDING_OFFSET = 9;
const EMBEDDING_BITS = 0xf;
const EMBEDDING_FORBIDDEN = 0x2;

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
  return (embedding & EMBEDDING_BITS) === EMBEDDING_FORBIDDEN
    ? 'has a licence that forbids embedding'
    : undefined;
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
