import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codesOf, desk, installFaulty, STORY } from '../support/faulty.js';
import { ROOT } from '../support/needs.js';

const lib = await installFaulty();

const entriesIn = (cache, kind = '') =>
  readdirSync(join(cache, 'codexis-entries', kind), { recursive: true })
    .map((name) => join(cache, 'codexis-entries', kind, name))
    .filter((path) => statSync(path).isFile());

const cachedOf = ({ formats }) => Object.values(formats).map(({ cached }) => cached);

test('an unchanged book is rebuilt with no parser and no worker, and replays its diagnostics', async () => {
  const own = await installFaulty();
  const { build, read, cwd } = desk(own, { 'a.md': `${STORY}\n[Lost](#nowhere)\n` });
  const cold = await build('a.md -f text,warn');
  const bytes = read('dist/a.text');
  rmSync(join(cwd, 'dist'), { recursive: true });
  const heavy = readdirSync(own).filter((name) => /^(worker\.js|load-)/.test(name));
  expect(heavy.length).toBeGreaterThan(1);
  for (const name of heavy) rmSync(join(own, name));

  const again = await build('a.md -f text,warn');
  expect(again.formats.text).toMatchObject({ cached: true, pages: 3, sha256: cold.formats.text.sha256 });
  expect(again.diagnostics.map(({ code }) => code)).toEqual(['dead-link', 'overflow']);
  expect(again.diagnostics).toEqual(cold.diagnostics);
  expect(read('dist/a.text')).toBe(bytes);
});

test('the key covers the text, the images, the settings and the release', async () => {
  const own = await installFaulty();
  const svg = (size) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="${size}"/></svg>`;
  const { build, path } = desk(own, { 'a/1.md': `${STORY}\n![A dot](dot.svg)\n`, 'a/dot.svg': svg(1) });
  const isCached = async (flags = '', options = {}) => cachedOf(await build(`a${flags}`, options))[0];
  expect([await isCached(), await isCached()]).toEqual([false, true]);
  for (const [file, content] of [
    [path('a/dot.svg'), svg(2)],
    [path('a/2.md'), '# Flow\n\nIt came back.\n'],
    [path('a/codexis.yaml'), 'trim: a5\n'],
    [join(own, 'release.json'), '{"version":"9","fingerprint":"other"}'],
  ]) {
    writeFileSync(file, content);
    expect(await isCached(), file).toBe(false);
  }
  expect(await isCached(' --trim letter')).toBe(false);
  expect(await isCached('', { env: { SOURCE_DATE_EPOCH: '1700000000' } })).toBe(false);
  expect(await isCached()).toBe(true);
});

test('after a partial failure, only what failed is redone', async () => {
  const { build, starts, env } = desk(lib);
  writeFileSync(`${env.TRACE}.broken`, '');
  expect(codesOf((await build('a.md -f text,convert')).formats)).toEqual({
    text: 'built',
    convert: 'tool-failed',
  });
  rmSync(`${env.TRACE}.broken`);
  const before = starts().length;
  expect((await build('a.md -f text,convert')).status).toBe('built');
  expect(starts().slice(before)).toMatchObject([{ format: 'convert' }]);
});

test("a need stays out of the output folder, and a tool's dependents are keyed by its version, not its bytes", async () => {
  const { build, list, env } = desk(lib);
  const first = await build('a.md -f reconvert');
  expect(list()).toEqual(['a.reconvert', 'a.result.json']);
  expect(first.diagnostics).toMatchObject([{ code: 'overflow' }]);

  // Each file holds the text once more than the one that it was made from.
  const [, converted] = entriesIn(env.CODEXIS_CACHE_DIR, 'artifacts').sort((a, b) => {
    const copies = (path) => readFileSync(path, 'latin1').split('The tide').length;
    return copies(a) - copies(b);
  });
  rmSync(converted);
  expect(cachedOf(await build('a.md -f convert,reconvert'))).toEqual([false, true]);
  expect(cachedOf(await build('a.md -f convert,reconvert', { env: { TOOL_VERSION: '2' } }))).toEqual([
    false,
    false,
  ]);
});

test('a file that consulted this machine holds only while the machine is the same', async () => {
  const { build } = desk(lib);
  const on = async (MACHINE) => cachedOf(await build('a.md -f machine,text', { env: { MACHINE } }));
  expect([await on('one'), await on('one'), await on('two')]).toEqual([
    [false, false],
    [true, true],
    [false, true],
  ]);
});

test('a file that its format calls uncacheable is made each time', async () => {
  const { build } = desk(lib);
  await build('a.md -f uncacheable,text');
  expect(cachedOf(await build('a.md -f uncacheable,text'))).toEqual([false, true]);
});

test("a worker's memo outlives it", async () => {
  const { build, path, trace } = desk(lib);
  await build('a.md -f memo');
  writeFileSync(path('a.md'), `${STORY}\nMore.\n`);
  await build('a.md -f memo');
  expect(trace().map(({ what }) => what)).toEqual(['start', 'end', 'start', 'hit', 'end']);
});

test('a damaged entry is rebuilt', async () => {
  const { build, env } = desk(lib);
  const { sha256 } = (await build('a.md')).formats.text;
  const flip = (path) => writeFileSync(path, readFileSync(path, 'latin1').replace('tide', 'tidy'), 'latin1');
  for (const damage of [flip, (path) => truncateSync(path, 10)]) {
    for (const path of entriesIn(env.CODEXIS_CACHE_DIR)) damage(path);
    expect((await build('a.md')).formats.text).toMatchObject({ cached: false, sha256 });
  }
  expect(cachedOf(await build('a.md'))).toEqual([true]);
});

test('--no-cache neither reads nor writes, and an unusable cache fails no build', async () => {
  const { build, env } = desk(lib);
  expect((await build('a.md -f reconvert,memo --no-cache')).status).toBe('built');
  expect(existsSync(env.CODEXIS_CACHE_DIR)).toBe(false);
  await build('a.md');
  expect(cachedOf(await build('a.md --no-cache'))).toEqual([false]);
  expect((await build('a.md -f reconvert,memo --cache-dir a.md/inside')).status).toBe('built');
});

test('the cache keeps to its size, and `codexis cache` shows and clears it and nothing else', async () => {
  const books = Object.fromEntries([...'abcd'].map((name) => [`${name}.md`, `${STORY}\n${name}\n`]));
  const { build, run, list } = desk(lib, { ...books, 'kept/mine.txt': '' });
  const shown = async () => JSON.parse((await run('cache --cache-dir kept --json')).stdout);
  await build('*.md -f large -j 1 --cache-dir kept --cache-size 2.5');
  const megabytes = (await shown()).bytes / 1024 / 1024;
  expect(megabytes).toBeGreaterThan(2);
  expect(megabytes).toBeLessThan(2.5);
  expect(cachedOf(await build('d.md -f large --cache-dir kept'))).toEqual([true]);
  expect((await run('cache --cache-dir kept')).stdout).toContain('Finished files: 2 entries, 2.0 MB');
  expect((await run('cache clear --cache-dir kept')).stdout).toMatch(
    /^Removed \d+ entries, 2\.[0-4] MB from/,
  );
  expect(await shown()).toMatchObject({ entries: 0, bytes: 0 });
  expect(list('kept')).toEqual(['mine.txt']);
});

test('real books have the same bytes cold, cached, from cached pieces and one job at a time', async () => {
  const { build, env } = desk(join(ROOT, 'lib'));
  const hashes = async (flags) => {
    const { formats, status, stderr } = await build(`technical -o ${env.TRACE}.out ${flags}`, {
      cwd: join(ROOT, 'fixtures'),
    });
    expect(status, stderr).toBe('built');
    return Object.values(formats).map(({ sha256, cached }) => ({ sha256, cached }));
  };
  const cold = await hashes('--no-cache');
  expect(await hashes('-j 1')).toEqual(cold);
  expect(await hashes('-j 2')).toEqual(cold.map((file) => ({ ...file, cached: true })));
  for (const path of entriesIn(env.CODEXIS_CACHE_DIR, 'artifacts')) rmSync(path);
  expect(await hashes('-j 2')).toEqual(cold);
});
