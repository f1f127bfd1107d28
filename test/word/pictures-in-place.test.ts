// A Word file's pictures stay in that file until a job wants them, so that no process is sent them all.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readAsset } from '../../src/build/build-input.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { diagram, photograph } from '../support/pictures.js';
import { p, wordFile, wordParts } from '../support/word-files.js';

const PNG = await diagram().png().toBuffer();
const JPEG = await (await photograph(600, 400)).jpeg().toBuffer();
const picture = (id) =>
  p(
    `<w:r><w:drawing><wp:inline><wp:extent cx="2971800" cy="1"/><wp:docPr id="1" descr="A view"/><a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip r:embed="${id}"/></pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`,
  );
const contents = (words, photo = JPEG) => [
  p('Ebb', 'pStyle=Heading1') + p(words) + picture('dot') + picture('quay'),
  { related: { dot: ['dot.png', PNG], quay: ['quay.jpg', photo] } },
];
const FILE = wordFile(...contents('The tide went out.'));

async function opened(bytes) {
  const cwd = folderWith({ 'book.docx': bytes });
  const { prepared } = await loadManuscript('book.docx', { cwd });
  const pictures = () => Promise.all(Object.keys(prepared.book.images).map((id) => readAsset(prepared, id)));
  return { prepared, pictures, save: (edited) => writeFileSync(join(cwd, 'book.docx'), edited) };
}

const stored = (parts) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, Buffer.from(part)])), {
      level: 0,
    }),
  );

test.each([
  ['deflated', FILE],
  ['stored', stored(wordParts(...contents('The tide went out.')))],
])('%s pictures are read from the file, and are no part of the reading', async (_, bytes) => {
  const { prepared, pictures } = await opened(bytes);
  expect(await pictures()).toEqual([PNG, JPEG]);
  expect(JSON.stringify(prepared.assets).length).toBeLessThan(JPEG.length / 4);
});

test('they are found after the text has been edited and saved', async () => {
  const { pictures, save } = await opened(FILE);
  save(wordFile(...contents('The tide went out, and came back while the book was being built.')));
  expect(await pictures()).toEqual([PNG, JPEG]);
});

test.each([
  ['a picture has been replaced', wordFile(...contents('The tide went out.', PNG))],
  ['the file is half written', FILE.subarray(0, 900)],
])('it is said when %s meanwhile', async (_, edited) => {
  const { pictures, save } = await opened(FILE);
  save(edited);
  await expect(pictures()).rejects.toThrow('book.docx changed while the book was being built');
});

describeWith(['bwrap'], 'with --isolate', () => {
  test('a job has them too', async () => {
    const cwd = folderWith({ 'book.docx': FILE });
    const page = async (out, ...flags) => {
      const args = ['build', 'book.docx', '--formats', 'html', '--no-cache', '--out', out, ...flags];
      expect((await codexis(args, { cwd, env: { SOURCE_DATE_EPOCH: '1' } })).exitCode).toBe(0);
      return readFileSync(join(cwd, out, 'book.html'), 'utf8');
    };
    const isolated = await page('isolated', '--isolate');
    expect(isolated.match(/<img /g)).toHaveLength(2);
    expect(isolated).toBe(await page('plain'));
  });
});
