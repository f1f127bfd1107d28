import { readFile } from 'node:fs/promises';
import type { Book } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Memo, Resources } from '../book/resources.js';
import { Failure } from '../diagnostics/failure.js';
import type { Edition } from '../manuscript/manuscript.js';

/** An edition whose Book is serialised, once, for hashing, caching and sending to every job. */
export interface PackedEdition extends Omit<Edition, 'book'> {
  /** JSON in UTF-8. */
  book: Buffer;
  /** Of `book`. Assets are named by their hashes, so it covers the images too. */
  digest: string;
}

export function packEdition({ book, settings, assets }: Edition): PackedEdition {
  const json = Buffer.from(JSON.stringify(book));
  return { book: json, digest: digest(json), settings, assets };
}

/** A fresh copy each time, so that no renderer sees what another did to its own. */
export function unpackBook({ book }: PackedEdition): Book {
  return JSON.parse(book.toString());
}

export function resourcesOf({ assets }: Pick<Edition, 'assets'>, memo: Memo): Resources {
  return {
    memo,
    async readAsset(asset) {
      const source = assets[asset];
      if (!source) throw new Error(`The edition has no asset ${asset}.`);
      if ('base64' in source) return Buffer.from(source.base64, 'base64');
      const bytes = await readFile(source.path);
      if (digest(bytes) === asset) return bytes;
      throw new Failure('input', `${source.path} changed while the book was being built.`, 'Build it again.');
    },
  };
}
