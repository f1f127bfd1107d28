import { readFile } from 'node:fs/promises';
import type { Book } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Memo, Resources } from '../book/resources.js';
import { Failure } from '../diagnostics/failure.js';
import type { PreparedBook } from '../manuscript/manuscript.js';
import { wordPicture } from '../manuscript/project/word-pictures.js';

/** What a job makes its format from: the Book, its settings, and where its images and fonts are. */
export interface BuildInput extends Omit<PreparedBook, 'book'> {
  /** JSON in UTF-8. It is serialised once, for hashing, caching and sending to every job. */
  book: Buffer;
  /** Of `book`. Assets are named by their hashes, so it covers the images too. */
  digest: string;
  /** The same for every reading of this manuscript and edition here. See `lineageOf`. */
  lineage?: string;
}

export function packInput({ book, ...rest }: PreparedBook): BuildInput {
  const json = Buffer.from(JSON.stringify(book));
  return { ...rest, book: json, digest: digest(json) };
}

/** A fresh copy each time, so that no renderer sees another's changes. */
export function unpackBook({ book }: BuildInput): Book {
  return JSON.parse(book.toString());
}

/** Rejects unless the bytes still have the hash that names them. */
export async function readAsset({ assets }: Pick<BuildInput, 'assets'>, asset: string): Promise<Buffer> {
  const source = assets[asset];
  if (!source) throw new Error(`The book has no asset ${asset}.`);
  if ('base64' in source) return Buffer.from(source.base64, 'base64');
  const { path, part } = source;
  if (!part) return fileWithHash(path, asset);
  return (await wordPicture(path, part, asset)) ?? changed(path);
}

/** Rejects unless the file still has that hash. */
export async function fileWithHash(path: string, hash: string): Promise<Buffer> {
  const bytes = await readFile(path);
  return digest(bytes) === hash ? bytes : changed(path);
}

function changed(path: string): never {
  throw new Failure('input', `${path} changed while the book was being built.`, 'Build it again.');
}

export function resourcesOf(input: Pick<BuildInput, 'assets'>, memo: Memo): Resources {
  return { memo, readAsset: (asset) => readAsset(input, asset) };
}
