import { createHash } from 'node:crypto';
import type { Fragment, Fragments, Name } from './fragments.js';
import { annotated, document, type Ion, list, string, struct } from './ion.js';
import { FIELD, FRAGMENT, LAST_SHARED } from './symbols.js';

const CONTAINER_VERSION = 2;
const FIXED_HEADER = 18;
const INDEX_ROW = 24;
/** Stands in the index for the name of a fragment that has none. */
const UNNAMED = 348;
const CHUNK_SIZE = 4096;

const UNCOMPRESSED_AND_OPEN = { 410: 0, 411: 0 };
const ENTITY_HEADER = entityHeader();

/** The file: a header that indexes the fragments and names their symbols, and then the fragments. */
export function packContainer(id: string, fragments: Fragments, capabilities: Ion): Buffer {
  const entities = fragments.inFileOrder().map((fragment) => ({
    ...fragment,
    payload: typeof fragment.content === 'string' ? document(fragment.content) : fragment.content,
  }));
  const body = entities.flatMap(({ payload }) => [ENTITY_HEADER, payload]);
  const index = indexOf(entities);
  const symbols = document(symbolTable(fragments.names));
  const needs = document(capabilities);

  const symbolsAt = FIXED_HEADER + index.length;
  const needsAt = symbolsAt + symbols.length;
  const infoAt = needsAt + needs.length;
  const info = document(
    struct({
      ...UNCOMPRESSED_AND_OPEN,
      409: string(id),
      412: CHUNK_SIZE,
      413: FIXED_HEADER,
      414: index.length,
      415: symbolsAt,
      416: symbols.length,
      594: needsAt,
      595: needs.length,
    }),
  );
  const note = generatorNote(id, body);

  const header = Buffer.alloc(FIXED_HEADER, 'CONT');
  header.writeUInt16LE(CONTAINER_VERSION, 4);
  header.writeUInt32LE(infoAt + info.length + note.length, 6);
  header.writeUInt32LE(infoAt, 10);
  header.writeUInt32LE(info.length, 14);
  return Buffer.concat([header, index, symbols, needs, info, note, ...body]);
}

function entityHeader(): Buffer {
  const header = Buffer.concat([Buffer.alloc(10, 'ENTY'), document(struct(UNCOMPRESSED_AND_OPEN))]);
  header.writeUInt16LE(1, 4);
  header.writeUInt32LE(header.length, 6);
  return header;
}

function indexOf(entities: (Fragment & { payload: Buffer })[]): Buffer {
  const index = Buffer.alloc(entities.length * INDEX_ROW);
  let offset = 0;
  for (const [row, { type, name, payload }] of entities.entries()) {
    const length = ENTITY_HEADER.length + payload.length;
    index.writeUInt32LE(name?.id ?? UNNAMED, row * INDEX_ROW);
    index.writeUInt32LE(FRAGMENT[type], row * INDEX_ROW + 4);
    index.writeBigUInt64LE(BigInt(offset), row * INDEX_ROW + 8);
    index.writeBigUInt64LE(BigInt(length), row * INDEX_ROW + 16);
    offset += length;
  }
  return index;
}

const SYMBOL_TABLE = 3;
const IMPORTS = 6;
const SYMBOLS = 7;

/** Unlike standard Ion, the import's highest id counts Ion's own nine symbols. */
function symbolTable(names: Name[]): Ion {
  const shared = struct({
    [FIELD.name]: string('YJ_symbols'),
    [FIELD.version]: 10,
    [FIELD.maxId]: LAST_SHARED,
  });
  return annotated(
    SYMBOL_TABLE,
    struct({
      [IMPORTS]: list([shared]),
      [SYMBOLS]: list(names.map(({ text }) => string(text))),
      [FIELD.maxId]: LAST_SHARED + names.length,
    }),
  );
}

/** The versions are left empty, since readers warn of a generator that is not Amazon's. */
function generatorNote(id: string, body: Buffer[]): Buffer {
  const checksum = body.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');
  const pairs = { package_version: '', application_version: '', payload_sha1: checksum, acr: id };
  const entries = Object.entries(pairs).map(([key, value]) => `{key:"kfxgen_${key}",value:"${value}"}`);
  return Buffer.from(`[${entries.join(',')}]`);
}
