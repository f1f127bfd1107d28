import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { crc32 } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import yauzl from 'yauzl';
import { childrenOf } from '../../book/parsed-xml.js';
import type { ZipPart } from '../manuscript.js';
import { LIMITS, MEGABYTE } from '../project/limits.js';
import { parsePart, type XmlElement } from './xml.js';
import { unpacked } from './zip-part.js';

/** Why a file cannot be read as a Word document. The message follows the file's name. It never leaves the reader. */
export class Refusal extends Error {
  constructor(
    readonly code: 'unreadable-file' | 'limit-exceeded' | 'binary-file',
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

export function damaged(reason: string): Refusal {
  const hint = 'Open it in your word processor, and save it again as .docx.';
  return new Refusal('unreadable-file', `is damaged: ${reason}.`, hint);
}

export interface Relationship {
  /** The last step of the type's address, such as `image`. */
  type: string;
  /** The name of a part, or else an address outside the file. */
  target: string;
  external: boolean;
}

/** An XML part, and what its `r:id`s stand for. */
export interface Part {
  root: XmlElement;
  relationships: Map<string, Relationship>;
}

const MOST_PARTS = 20_000;
const MOST_BYTES = 512 * MEGABYTE;
/** Parsed XML takes some fifteen times its own size in memory. */
const MOST_XML_BYTES = 64 * MEGABYTE;

const STORED = 0;

/** The parts of a Word file, which is a zip archive. Each is unpacked when it is asked for. */
export class WordPackage {
  private xmlBytes = 0;

  private constructor(
    private readonly archive: Buffer,
    private readonly zip: yauzl.ZipFile,
    private readonly entries: Map<string, yauzl.Entry>,
  ) {}

  /** Refuses by the sizes that the archive states. No part is unpacked past its stated size. */
  static async open(archive: Buffer): Promise<WordPackage> {
    const entries = new Map<string, yauzl.Entry>();
    let total = 0;
    try {
      const zip = await yauzl.fromBufferPromise(archive, { decodeStrings: false });
      if (zip.entryCount > MOST_PARTS)
        throw new Refusal('limit-exceeded', `has more than the limit of ${MOST_PARTS} parts.`);
      for await (const entry of zip.eachEntry()) {
        entries.set(keyOf(entry.fileNameRaw.toString().replaceAll('\\', '/')), entry);
        total += entry.uncompressedSize;
      }
      if (total <= MOST_BYTES) return new WordPackage(archive, zip, entries);
    } catch (error) {
      throw error instanceof Refusal ? error : damaged('it is cut short, or its list of parts is broken');
    }
    throw new Refusal('limit-exceeded', `unpacks to more than the limit of ${MOST_BYTES / MEGABYTE} MB.`);
  }

  has(name: string): boolean {
    return this.entries.has(keyOf(name));
  }

  async bytes(name: string): Promise<Buffer | undefined> {
    return (await this.located(name))?.bytes;
  }

  /** A part's bytes, and where in the archive they are. */
  async located(name: string): Promise<{ bytes: Buffer; part: ZipPart } | undefined> {
    const entry = this.entries.get(keyOf(name));
    if (!entry) return undefined;
    if (entry.isEncrypted())
      throw new Refusal(
        'unreadable-file',
        'is protected by a password.',
        'Save a copy without the password.',
      );
    if (entry.uncompressedSize > LIMITS.assetBytes)
      throw new Refusal(
        'limit-exceeded',
        `has a part larger than the limit of ${LIMITS.assetBytes / MEGABYTE} MB.`,
      );
    try {
      const { fileDataStart: start } = await this.zip.readLocalFileHeaderPromise(entry, { minimal: true });
      const { compressedSize: packedLength, uncompressedSize: length, compressionMethod } = entry;
      const part = { name, start, packedLength, length, isDeflated: compressionMethod !== STORED };
      const bytes = unpacked(this.archive.subarray(start, start + packedLength), part);
      if (bytes.length === length && crc32(bytes) === entry.crc32) return { bytes, part };
    } catch {
      // A part that cannot be unpacked is as damaged as one with the wrong checksum.
    }
    throw damaged(`its part ${name} cannot be unpacked`);
  }

  async xml(name: string): Promise<XmlElement | undefined> {
    this.xmlBytes += this.entries.get(keyOf(name))?.uncompressedSize ?? 0;
    if (this.xmlBytes > MOST_XML_BYTES) {
      const message = `unpacks to more than the limit of ${MOST_XML_BYTES / MEGABYTE} MB of XML.`;
      throw new Refusal(
        'limit-exceeded',
        message,
        'Split it into several files, and list them under "chapters".',
      );
    }
    const bytes = await this.bytes(name);
    try {
      return bytes && parsePart(legacyHookDecode(bytes, 'utf-8'));
    } catch (error) {
      throw error instanceof RangeError ? error : damaged(`its part ${name} is not well-formed XML`);
    }
  }

  /** What a part refers to. The archive as a whole has the name ``. */
  async relationshipsOf(name: string): Promise<Part['relationships']> {
    const { dir, base } = posix.parse(name);
    const listed = childrenOf(await this.xml(posix.join(dir, '_rels', `${base}.rels`)));
    return new Map(
      listed.map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => {
        const external = TargetMode === 'External' || Type.endsWith('/hyperlink');
        const target = external ? Target : posix.resolve('/', dir, Target.replaceAll('\\', '/')).slice(1);
        return [Id, { type: Type.slice(Type.lastIndexOf('/') + 1), target, external }];
      }),
    );
  }

  /** The first part of a type among `relationships`. */
  async related(relationships: Part['relationships'], type: string): Promise<Part | undefined> {
    const name = [...relationships.values()].find((one) => one.type === type && !one.external)?.target;
    const root = name === undefined ? undefined : await this.xml(name);
    return root && { root, relationships: await this.relationshipsOf(name ?? '') };
  }
}

/** The names of parts ignore letter case, and may be percent-encoded. */
function keyOf(name: string): string {
  return percentDecoded(name).replace(/^\//, '').toLowerCase();
}
