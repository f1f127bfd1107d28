// A picture that the file system shows to be untouched is not read again. Any other is.
import { readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { digest } from '../../src/book/digest.js';
import { loadWithPlaces } from '../../src/manuscript/load.js';
import { inputsUnchanged } from '../../src/manuscript/project/inputs.js';
import { ReadBuffer } from '../../src/manuscript/project/read-buffer.js';
import { folderWith } from '../support/folder.js';
import { plainPicture } from '../support/pdf.js';
import { resourcesOf } from '../support/render.js';

/** Of one size, whatever the colour, and too large to be read as quickly as it is looked up. */
const picture = async (color) =>
  Buffer.concat([await plainPicture(40, 40, color, 'jpeg'), Buffer.alloc(60_000, 1)], 60_000);
const [RED, BLUE] = [await picture('red'), await picture('blue')];
const SAVED = new Date('2020-01-01');

afterEach(() => vi.restoreAllMocks());

function desk({ settled }) {
  const cwd = folderWith({ 'book.md': '# One\n\n![A](a.jpg)', 'a.jpg': RED });
  const path = join(cwd, 'a.jpg');
  utimesSync(path, SAVED, SAVED);
  if (settled) vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
  else vi.spyOn(Date, 'now').mockReturnValue(statSync(path).ctimeMs + 1000);
  const { memo } = resourcesOf({});
  const read = async () => (await loadWithPlaces('book.md', { cwd }, memo)).manuscript;
  return { path, memo, read, reads: vi.spyOn(ReadBuffer.prototype, 'read') };
}

test('an untouched picture is read once, and gives the same book', async () => {
  const { memo, read, reads } = desk({ settled: true });
  const first = await read();
  expect(JSON.stringify(await read())).toBe(JSON.stringify(first));
  expect(reads).toHaveBeenCalledOnce();
  expect(await inputsUnchanged(first.inputs, memo)).toBe(true);
});

test('one that was saved a moment ago is read each time', async () => {
  const { read, reads } = desk({ settled: false });
  await read();
  await read();
  expect(reads).toHaveBeenCalledTimes(2);
});

test.each([
  ['written over', (path) => writeFileSync(path, BLUE)],
  [
    'replaced',
    (path) => {
      writeFileSync(`${path}.new`, BLUE);
      renameSync(`${path}.new`, path);
    },
  ],
])('one that is %s is seen to have changed, though it keeps its size and date', async (_, change) => {
  const { path, memo, read } = desk({ settled: true });
  const { inputs } = await read();
  const { ctimeMs } = statSync(path);
  // The system's clock moves in steps, and has not really been put forward.
  await vi.waitUntil(() => {
    change(path);
    utimesSync(path, SAVED, SAVED);
    return statSync(path).ctimeMs > ctimeMs;
  }, 5000);
  expect(readFileSync(path)).toHaveLength(RED.length);
  expect(await inputsUnchanged(inputs, memo)).toBe(false);
  expect(Object.keys((await read()).prepared.book.images)).toEqual([digest(BLUE)]);
});
