/** Reads part of a font file. */
export type ReadBytes = (offset: number, length: number) => Buffer;

/** Where each table of a face is, by tag. See the OpenType specification, "The OpenType font file". */
export type Tables = Map<string, { offset: number; length: number; checksum: number }>;

const HEADER = 12;
const RECORD = 16;
const SIGNATURES = ['\0\x01\0\0', 'true', 'OTTO'];

/** The tables of each face in a font or a collection. Throws a RangeError when the file is cut short. */
export function readTables(read: ReadBytes): Tables[] {
  const header = read(0, HEADER);
  if (header.toString('latin1', 0, 4) !== 'ttcf') return [tablesAt(read, 0)];
  const starts = read(HEADER, 4 * header.readUInt32BE(8));
  return Array.from({ length: starts.length >> 2 }, (_, face) =>
    tablesAt(read, starts.readUInt32BE(4 * face)),
  );
}

function tablesAt(read: ReadBytes, start: number): Tables {
  const tables: Tables = new Map();
  const header = read(start, HEADER);
  if (!SIGNATURES.includes(header.toString('latin1', 0, 4))) return tables;
  const records = read(start + HEADER, RECORD * header.readUInt16BE(4));
  for (let at = 0; at < records.length; at += RECORD) {
    const place = {
      checksum: records.readUInt32BE(at + 4),
      offset: records.readUInt32BE(at + 8),
      length: records.readUInt32BE(at + 12),
    };
    tables.set(records.toString('latin1', at, at + 4), place);
  }
  return tables;
}

/** Whether the face has plain outlines, which is what a PDF can hold: not bitmaps, colour layers or CFF2. */
export function hasOutlines(tables: Tables): boolean {
  const has = (tag: string) => tables.has(tag);
  return (
    ['cmap', 'head', 'hhea', 'hmtx', 'maxp', 'name', 'post'].every(has) &&
    ['glyf', 'CFF '].some(has) &&
    !['sbix', 'CBDT', 'COLR'].some(has)
  );
}

const POST_WITHOUT_NAMES = 0x30000;

/** A copy of a font or a collection whose `post` tables say that they hold no names of glyphs. */
export function withoutGlyphNames(file: Uint8Array): Buffer {
  const copy = Buffer.from(file);
  for (const tables of readTables((offset, length) => copy.subarray(offset, offset + length))) {
    const post = tables.get('post');
    if (post) copy.writeUInt32BE(POST_WITHOUT_NAMES, post.offset);
  }
  return copy;
}

/** A font file of only these tables, so that a face can be asked about itself without reading its megabytes of outlines. */
export function excerpt(read: ReadBytes, tables: Tables, tags: readonly string[]): Buffer {
  const chosen = [...tables].filter(([tag]) => tags.includes(tag));
  const directory = Buffer.alloc(HEADER + RECORD * chosen.length);
  directory.write('true', 'latin1');
  directory.writeUInt16BE(chosen.length, 4);
  let end = directory.length;
  const bodies = chosen.map(([tag, { offset, length }], index) => {
    const body = read(offset, length);
    const at = HEADER + RECORD * index;
    directory.write(tag, at, 'latin1');
    directory.writeUInt32BE(end, at + 8);
    directory.writeUInt32BE(body.length, at + 12);
    end += body.length;
    return body;
  });
  return Buffer.concat([directory, ...bodies]);
}
