// While a reading waits for its citations, the pictures of the jobs to come are made.
import { expect, test, vi } from 'vitest';
import { unpackBook } from '../../src/build/build-input.js';
import { makePicturesAhead } from '../../src/build/pictures-ahead.js';
import { perform } from '../../src/build/task.js';
import { epub } from '../../src/formats/epub/format.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { renderImage } from '../../src/images/render.js';
import { folderWith } from '../support/folder.js';
import { diagram, photograph } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';

const formats = [pdf, epub];
const photo = await (await photograph(900, 600)).jpeg().toBuffer();
const BOOK = {
  'book.md': '---\nbibliography: refs.bib\n---\n\n# One\n\nSee [@k].\n\n![Small](a.png)\n\n![Large](b.jpg)\n',
  'refs.bib': '@book{k, author = {Jo Eze}, title = {Ebb}, year = 2001}',
  'a.png': await diagram().png().toBuffer(),
  'b.jpg': photo,
};

function memoWith(beforeGet = async (_key) => {}) {
  const kept = new Map();
  return {
    renditions: () => [...kept.keys()].filter((key) => key.startsWith('rendition ')).length,
    get: (key) => beforeGet(key).then(() => kept.get(key)),
    set: async (key, bytes) => void kept.set(key, Buffer.from(bytes)),
  };
}

/** Its citations arrive only when the memo has so many renditions. */
async function readSlowly(files, renditions) {
  const memo = memoWith(async (key) => {
    if (/^citations (?!seen)/.test(key))
      await vi.waitFor(() => expect(memo.renditions()).toBe(renditions), { timeout: 20_000 });
  });
  const task = {
    type: 'read',
    path: 'book.md',
    options: { cwd: folderWith(files) },
    upcoming: ['pdf', 'epub'],
  };
  const { value } = await perform(task, { formats, memo }, { signal: new AbortController().signal });
  return { ...value, memo };
}

test('each job finds its renditions in the memo', async () => {
  const { buildInput, memo } = await readSlowly(BOOK, 4);
  const book = unpackBook(buildInput);
  const readAsset = vi.fn();
  for (const format of formats) {
    const { options } = await format.route({ settings: buildInput.settings });
    const requests = await format.likelyRequests(book, options);
    expect(requests.size).toBe(2);
    for (const [asset, request] of requests)
      await renderImage(book.images[asset], request, { memo, readAsset });
  }
  expect(readAsset).not.toHaveBeenCalled();
});

test('a damaged picture costs neither the reading nor the other pictures', async () => {
  const damaged = Buffer.concat([photo.subarray(0, photo.length >> 1), photo.subarray(-2)]);
  const { buildInput, diagnostics } = await readSlowly({ ...BOOK, 'b.jpg': damaged }, 2);
  expect(Object.keys(unpackBook(buildInput).images)).toHaveLength(2);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('no picture is started once the wait is over', async () => {
  const over = new AbortController();
  const memo = memoWith(async () => over.abort());
  await makePicturesAhead(await preparedBook(BOOK), formats, memo, over.signal);
  expect(memo.renditions()).toBe(1);
});
