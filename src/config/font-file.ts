// Offsets are those of the OpenType specification's table directory and OS/2 table.
const DIRECTORY_START = 12;
const RECORD_SIZE = 16;
const EMBEDDING_OFFSET = 8;
const EMBEDDING_BITS = 0xf;
const EMBEDDING_FORBIDDEN = 0x2;

const SIGNATURES = ['\0\x01\0\0', 'true', 'OTTO'];
const REQUIRED_TABLES = ['cmap', 'head', 'hhea', 'hmtx', 'maxp', 'name'];

/** Why a font file cannot be shaped and embedded, as the rest of a sentence that starts with its name. */
export function fontProblem(bytes: Buffer): string | undefined {
  const signature = bytes.toString('latin1', 0, 4);
  if (signature === 'wOFF' || signature === 'wOF2') return 'is a compressed web font';
  if (signature === 'ttcf') return 'is a collection of several fonts';
  if (!SIGNATURES.includes(signature)) return 'is not a TrueType or OpenType font';
  const tables = tablesOf(bytes);
  if (!tables || !REQUIRED_TABLES.every((tag) => tables.has(tag))) return 'is damaged or cut short';
  if (tables.has('CFF2')) return 'is a variable font with CFF2 outlines';
  if (!tables.has('glyf') && !tables.has('CFF ')) return 'has only bitmaps, and no outlines';
  const embedding = tables.get('OS/2')?.at(EMBEDDING_OFFSET + 1) ?? 0;
  return (embedding & EMBEDDING_BITS) === EMBEDDING_FORBIDDEN
    ? 'has a licence that forbids embedding'
    : undefined;
}

function tablesOf(bytes: Buffer): Map<string, Buffer> | undefined {
  if (bytes.length < DIRECTORY_START) return undefined;
  const directoryEnd = DIRECTORY_START + bytes.readUInt16BE(4) * RECORD_SIZE;
  if (directoryEnd > bytes.length) return undefined;
  const tables = new Map<string, Buffer>();
  for (let record = DIRECTORY_START; record < directoryEnd; record += RECORD_SIZE) {
    const start = bytes.readUInt32BE(record + 8);
    const end = start + bytes.readUInt32BE(record + 12);
    if (end > bytes.length) return undefined;
    tables.set(bytes.toString('latin1', record, record + 4), bytes.subarray(start, end));
  }
  return tables;
}
