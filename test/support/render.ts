import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checked } from '../../src/formats/checked.js';
import { wordPicture } from '../../src/manuscript/project/word-pictures.js';
import { folderWith } from './folder.js';

/** The resources of a prepared book, with a memo that lives in memory. */
export function resourcesOf({ assets = {} }, kept = new Map()) {
  return {
    readAsset: async (id) => {
      const { path, part, base64 } = assets[id];
      return part ? wordPicture(path, part, id) : path ? readFile(path) : Buffer.from(base64, 'base64');
    },
    memo: {
      get: async (key) => kept.get(key),
      set: async (key, bytes) => void kept.set(key, Buffer.from(bytes)),
    },
  };
}

/** Runs one format's renderer in this process, without the builder. */
export async function render(format, prepared, { inputs = {}, kfxVia, kindleVia, kept } = {}) {
  const { options, tool } = await format.route({ settings: prepared.settings, kfxVia, kindleVia });
  const scratch = folderWith();
  const path = join(scratch, `book${format.suffix}`);
  const diagnostics = [];
  const rendered = await (await checked(format).load())({
    ...resourcesOf(prepared, kept),
    book: prepared.book,
    options,
    tool,
    inputs,
    output: path,
    scratch,
    report: (found) => diagnostics.push(found),
    progress() {},
    signal: new AbortController().signal,
  });
  return { ...rendered, path, diagnostics };
}
