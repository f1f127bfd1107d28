import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { desk } from '../support/faulty.js';
import { freshInstallation } from '../support/installation.js';

function installed() {
  const lib = freshInstallation();
  const folder = join(lib, 'bytecode');
  const { build, run, cwd } = desk(lib);
  return {
    lib,
    folder,
    run,
    cwd,
    kept: () =>
      readdirSync(folder, { recursive: true })
        .map((name) => join(folder, name))
        .filter((path) => statSync(path).isFile()),
    async hashes(env) {
      const { exitCode, formats } = await build('a.md -f pdf,epub -j 1 --no-cache', {
        env: { NODE_DISABLE_COMPILE_CACHE: undefined, SOURCE_DATE_EPOCH: '1700000000', ...env },
      });
      expect(exitCode).toBe(0);
      return Object.values(formats).map(({ sha256 }) => sha256);
    },
  };
}

test('kept bytecode gives the same book, and once V8 takes it, is soon written no more', async () => {
  const { hashes, kept } = installed();
  const first = await hashes();
  expect(kept().filter((path) => /typeset-|sharp\+|hyphen\+/.test(path)).length).toBeGreaterThan(2);
  for (let run = 1; run < 4; run++) expect(await hashes()).toEqual(first);
  const written = () => kept().map((path) => statSync(path).mtimeMs);
  const before = written();
  expect(await hashes()).toEqual(first);
  expect(written()).toEqual(before);
});

test.each([
  ['emptied', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['overwritten in the middle', (bytes) => bytes.fill(0xff, 64, bytes.length - 8)],
])('bytecode that was %s is replaced', async (_, damage) => {
  const { hashes, kept } = installed();
  const first = await hashes();
  const damaged = new Map(kept().map((path) => [path, Buffer.from(damage(readFileSync(path)))]));
  for (const [path, bytes] of damaged) writeFileSync(path, bytes);
  expect(await hashes()).toEqual(first);
  expect([...damaged].filter(([path, bytes]) => bytes.equals(readFileSync(path)))).toEqual([]);
});

test('an edit to the code that keeps its length takes effect', async () => {
  const { lib, run } = installed();
  const build = async () => (await run('build a.md -f html')).stderr;
  expect(await build()).toContain('html: built ');
  for (const name of readdirSync(lib).filter((file) => file.endsWith('.cjs'))) {
    writeFileSync(join(lib, name), readFileSync(join(lib, name), 'utf8').replace('}: built ', '}: BUILT '));
  }
  expect(await build()).toContain('html: BUILT ');
});

test('an installation that cannot keep it still builds', async () => {
  const { hashes, folder } = installed();
  writeFileSync(folder, 'in the way');
  expect(await hashes()).toHaveLength(2);
});

test('NODE_DISABLE_COMPILE_CACHE keeps none', async () => {
  const { hashes, folder } = installed();
  await hashes({ NODE_DISABLE_COMPILE_CACHE: '1' });
  expect(existsSync(folder)).toBe(false);
});

test("the library leaves its host's loader and V8's flags alone", async () => {
  const { lib, cwd } = installed();
  const program = `
    const state = () => [require.extensions['.js'], require('node:v8').cachedDataVersionTag()].join();
    const before = state();
    import(${JSON.stringify(pathToFileURL(join(lib, 'index.js')))})
      .then(({ build }) => build('a.md', { formats: ['html'], cache: false }))
      .then(({ status }) => console.log(status, state() === before));`;
  expect((await execa(process.execPath, ['-e', program], { cwd })).stdout).toBe('built true');
});
