import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync, zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { DamagedImage } from '../../src/diagnostics/failure.js';
import { html } from '../../src/formats/html/format.js';
import { FORMATS } from '../../src/formats/registry.js';
import { codexis } from '../support/codexis.js';
import { tinyMobi } from '../support/fake-converters.js';
import { folderWith } from '../support/folder.js';
import { plainPicture } from '../support/pdf.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const named = (name) => FORMATS.find((format) => format.name === name);
const made = { mobi: { bytes: tinyMobi() }, azw3: { bytes: tinyMobi(8) } };
const flawOf = (name, bytes, rendered = made[name]) => named(name).verify(bytes, rendered);

beforeAll(async () => {
  const prepared = await preparedBook({
    'a.md': '# One\n\nText, `<img src="x">` and $x$.\n\n![Red](p.png)\n\n# Two\n\nMore.',
    'p.png': await plainPicture(40, 40),
  });
  for (const name of [
    'pdf',
    'print',
    'cover',
    'epub',
    'kindle-epub',
    'html',
    'kfx',
    'docx',
    'submission',
    'listing-cover',
  ]) {
    const result = await render(named(name), prepared, {
      inputs: { print: made.print, epub: made.epub },
      kfxVia: 'builtin',
    });
    made[name] = { ...result, bytes: readFileSync(result.path) };
  }
});

function replaced(name, pattern, replacement) {
  const text = made[name].bytes.toString('latin1');
  expect(text).toMatch(pattern);
  return Buffer.from(text.replace(pattern, replacement), 'latin1');
}

function flipped(name, at) {
  const copy = Buffer.from(made[name].bytes);
  copy[at] ^= 0xff;
  return copy;
}

test.each(FORMATS.map(({ name }) => name))('%s passes whole, and fails cut anywhere', async (name) => {
  const { bytes } = made[name];
  expect(await flawOf(name, bytes)).toBeUndefined();
  for (const length of [0, 9, bytes.length >> 1, bytes.length - 3]) {
    expect(await flawOf(name, bytes.subarray(0, length))).toMatch(/cut short|empty|not in that format/);
  }
});

describe('a PDF', () => {
  test.each(['pdf', 'print'])('%s must have the pages that were set', async (name) => {
    expect(await flawOf(name, made[name].bytes, { pages: made[name].pages + 1 })).toMatch(/were set/);
  });

  test.each(['pdf', 'print'])('%s must have each stream whole and where its index says', async (name) => {
    const { bytes } = made[name];
    const content = bytes.indexOf('stream\nx^') + 12;
    expect(await flawOf(name, flipped(name, content))).toMatch(/cannot be decompressed/);
    const shortened = Buffer.concat([bytes.subarray(0, content), bytes.subarray(content + 1)]);
    expect(await flawOf(name, shortened)).toMatch(/no object at byte/);
  });

  test.each([
    [/\/F\d(?= \d+ 0 R)/, '/F0', /lacks the font F\d of page 1/],
    [/\/FontFile2/, '/FontFile0', /without its FontFile/],
    [/\/X0(?= \d+ 0 R)/, '/X9', /lacks the image X0 of page \d/],
    [/\/Subtype \/Image/, '/Subtype /Other', /no picture/],
  ])('fails when %s becomes %s', async (pattern, replacement, flaw) => {
    expect(await flawOf('print', replaced('print', pattern, replacement))).toMatch(flaw);
  });
});

describe('an EPUB', () => {
  const without = (entries, pattern) =>
    Object.fromEntries(Object.entries(entries).filter(([name]) => !pattern.test(name)));
  const editing = (name, edit) => (entries) => ({
    ...entries,
    [name]: Buffer.from(edit(Buffer.from(entries[name]).toString())),
  });

  test.each([
    [/mimetype/, (entries) => without(entries, /mimetype/)],
    [/no package document/, (entries) => without(entries, /\.opf$/)],
    [/lacks OEBPS\/images/, (entries) => without(entries, /\.png$/)],
    [/of its reading order/, editing('OEBPS/content.opf', (opf) => opf.replace('idref="', 'idref="x'))],
    [/only part of/, editing('OEBPS/section-001.xhtml', (text) => text.slice(0, -20))],
    [/which .* needs/, editing('OEBPS/section-001.xhtml', (text) => text.replace('"images/', '"gone/'))],
  ])('fails with %s', async (flaw, change) => {
    expect(await flawOf('epub', Buffer.from(zipSync(change(unzipSync(made.epub.bytes)))))).toMatch(flaw);
  });

  test('fails when a byte of a picture changes', async () => {
    const bytes = flipped('epub', made.epub.bytes.indexOf('JFIF') + 500);
    expect(await flawOf('epub', bytes)).toMatch(/cover.jpg is damaged/);
  });
});

test.each([
  [/<img src="data:[^"]*/, '<img src="asset:12ab', /image that it does not hold/],
  [/<\/section>/, '', /section without/],
  [/<main.*<\/main>/s, '', /no text/],
])('HTML fails when %s becomes %j', async (pattern, replacement, flaw) => {
  expect(await flawOf('html', replaced('html', pattern, replacement))).toMatch(flaw);
});

test('a KFX fails when a byte of its content changes', async () => {
  expect(await flawOf('kfx', flipped('kfx', made.kfx.bytes.indexOf('More.')))).toMatch(/checksum/);
});

test('a render whose file is flawed fails', async () => {
  const load = async () => async (job) => {
    const rendered = await (await html.load())(job);
    truncateSync(job.output, 100);
    return rendered;
  };
  await expect(render({ ...html, load }, await preparedBook('Text.'))).rejects.toThrow(
    /html file .* is cut short/,
  );
});

test('neither build nor check passes a PDF whose writes were lost', async () => {
  const cwd = folderWith({
    'a.md': '---\ntitle: T\n---\nText.',
    // Provokes the fault: each piece of a PDF but the first is dropped on its way to the disk.
    'lose.mjs': `import { open } from 'node:fs/promises';
      const handle = await open(process.execPath);
      const { prototype } = handle.constructor;
      await handle.close();
      const { writeFile } = prototype;
      prototype.writeFile = function (bytes) {
        return writeFile.call(this, bytes.includes('%%EOF') ? bytes.subarray(0, 9) : bytes);
      };`,
  });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(cwd, 'lose.mjs'))}` };
  const built = await codexis(
    ['build', 'a.md', '-f', 'pdf,html', '-o', 'out', '--no-cache', '--retries', '0'],
    { cwd, env },
  );
  expect(built.exitCode).not.toBe(0);
  expect(['a.pdf', 'a.html'].map((name) => existsSync(join(cwd, 'out', name)))).toEqual([false, true]);
  const { exitCode, stderr } = await codexis(
    ['check', 'a.md', '-f', 'print', '--store', 'ingram', '--no-cache'],
    { cwd, env },
  );
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('has no trailer')]);
});

test('damage that a format finds in an image is reported with the place that shows it', async () => {
  const prepared = await preparedBook({
    'a.md': '---\ncover: c.png\n---\n# One\n\n![Red](p.png)',
    'p.png': await plainPicture(40, 40),
    'c.png': await plainPicture(40, 64),
  });
  const failingOn = (name) => {
    const image = Object.values(prepared.book.images).find((one) => one.name === name);
    const load = async () => () => Promise.reject(new DamagedImage(image, 'a hole'));
    return render({ ...html, load }, prepared);
  };
  await expect(failingOn('p.png')).rejects.toThrow('The image p.png at a.md:6 cannot be read: a hole');
  await expect(failingOn('c.png')).rejects.toThrow('The image c.png, which is the cover, cannot');
});
