// While a reading waits for its citations, the pictures of the jobs to come are made.
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { unpackBook } from '../../src/build/build-input.js';
import { limitsOf } from '../../src/build/options.js';
import { makePicturesAhead } from '../../src/build/pictures-ahead.js';
import { ManuscriptReader } from '../../src/build/reader.js';
import { Supervisor } from '../../src/build/supervisor.js';
import { perform } from '../../src/build/task.js';
import { Cache } from '../../src/cache/cache.js';
import { epub } from '../../src/formats/epub/format.js';
import { html } from '../../src/formats/html/format.js';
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

async function readWith(files, memo) {
  const task = {
    type: 'read',
    path: 'book.md',
    options: { cwd: folderWith(files) },
    upcoming: ['pdf', 'epub'],
  };
  return (await perform(task, { formats, memo }, { signal: new AbortController().signal })).value;
}

/** Its citations arrive only when the memo has so many renditions. */
async function readSlowly(files, renditions) {
  const memo = memoWith(async (key) => {
    if (/^citations (?!seen)/.test(key))
      await vi.waitFor(() => expect(memo.renditions()).toBe(renditions), { timeout: 20_000 });
  });
  return { ...(await readWith(files, memo)), memo };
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
  // Those of the PNG, which one decoding makes.
  expect(memo.renditions()).toBe(2);
});

test('the reading ends only when the picture in hand has been made', async () => {
  const steps = new EventEmitter();
  const [inHand, cited] = [once(steps, 'picture'), once(steps, 'cited')];
  const memo = memoWith(async (key) => {
    if (key.startsWith('rendition ')) steps.emit('picture');
    if (/^citations (?!seen)/.test(key)) await inHand;
  });
  async function set(key, bytes) {
    if (key.startsWith('citations seen')) steps.emit('cited');
    if (key.startsWith('rendition ')) await cited.then(() => sleep(300));
    await memo.set(key, bytes);
  }
  await readWith(BOOK, { ...memo, set });
  expect(memo.renditions()).toBeGreaterThan(0);
});

test.each([
  [{ jobs: 2 }, ['pdf', 'epub']],
  [{ jobs: 1 }, []],
  [{ jobs: 2, maxMemory: 500 }, []],
])('under the limits %j a reading is to make pictures for %j', async (limits, upcoming) => {
  const run = vi.fn(async () => ({ value: {} }));
  const reader = new ManuscriptReader(new Cache(undefined), new Supervisor(limitsOf(limits)), { run });
  const { signal } = new AbortController();
  await reader.read({ path: 'book.md', options: {}, upcoming: [pdf, html, epub], signal });
  expect(run.mock.calls[0][0].upcoming).toEqual(upcoming);
});
