import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digest } from '../../src/book/digest.js';
import { DEFAULT_FORMATS, FORMATS } from '../../src/formats/registry.js';
import { codexis } from '../support/codexis.js';
import { codesOf, desk, installFaulty, STORY } from '../support/faulty.js';
import { ROOT } from '../support/needs.js';

const lib = await installFaulty();

/** What a user sees, with times left out. */
async function transcript({ run }, line, options) {
  const { exitCode, stdout, stderr } = await run(line, options);
  const text = [`$ codexis ${line}`, stdout, stderr, `exit ${exitCode}`].filter(Boolean).join('\n');
  return `\n${text.replace(/\b[\d.]+ m?s\b/g, 'TIME')}\n`;
}

test('a build, and the same again', async () => {
  const here = desk(lib);
  expect(await transcript(here, 'build a.md -f TEXT,text -o made')).toBe(`
$ codexis build a.md -f TEXT,text -o made
text: built made/a.text (1 KB, 3 pages, TIME)
Built 1 format in TIME.
exit 0
`);
  expect(await transcript(here, 'build a.md -o made')).toContain('(1 KB, 3 pages, cached)');
});

test('warnings and failures, each with its place and its hint', async () => {
  expect(await transcript(desk(lib), 'build a.md -f warn,absent')).toBe(`
$ codexis build a.md -f warn,absent
warn: built dist/a.warn (1 KB, TIME)
a.md:1: warning: It sticks out. [overflow]
  1 | # Ebb
  hint: Trim it.
a.md: error: absent: Tool was not found. [tool-missing]
  hint: Install it.
Built 1 of 2 formats in TIME, with 1 warning.
exit 3
`);
});

test('an error stops the book, is said once with its repeats, and replaces only the result map', async () => {
  const here = desk(lib, { 'a.md': '![Gone](gone.png)\n\n'.repeat(8), 'dist/a.text': 'old' });
  const { exitCode, stderr, formats, status } = await here.build('a.md -f text,slow');
  expect([exitCode, status, codesOf(formats)]).toEqual([1, 'failed', { text: 'input', slow: 'input' }]);
  expect(stderr).toMatch(/^a\.md:1: error: .*gone\.png.*\[missing-image\]\n {2}1 \| !\[Gone\]/);
  expect(stderr).toContain(
    '  also at a.md:3, a.md:5, a.md:7, a.md:9, a.md:11 and 2 more\nNothing was built.',
  );
  expect([here.list(), here.read('dist/a.text')]).toEqual([['a.result.json', 'a.text'], 'old']);
});

test('--json prints the result map and nothing else', async () => {
  const { run, read } = desk(lib);
  const { stdout } = await run('build a.md --json --log-level trace');
  const text = read('dist/a.text');
  const durationMs = expect.any(Number);
  const file = { path: 'a.text', bytes: text.length, sha256: digest(text), pages: 3 };
  expect(`${stdout}\n`).toBe(read('dist/a.result.json'));
  expect(JSON.parse(stdout)).toEqual({
    version: 1,
    manuscript: 'a.md',
    status: 'built',
    durationMs,
    formats: { text: { status: 'built', ...file, cached: false, attempts: 1, durationMs } },
    diagnostics: [],
  });
});

test("under --strict a renderer's warning, however late or cached, replaces no output", async () => {
  const { build, read, list } = desk(lib, { 'a.md': STORY, 'dist/a.text': 'old' });
  for (const _ of ['cold', 'cached']) {
    const { exitCode, formats } = await build('a.md -f text,late-warn --strict');
    expect([exitCode, codesOf(formats)]).toEqual([1, { text: 'input', 'late-warn': 'input' }]);
    expect([list(), read('dist/a.text')]).toEqual([['a.result.json', 'a.text'], 'old']);
  }
  expect((await build('a.md -f text,absent --strict')).exitCode).toBe(3);
  expect(read('dist/a.text')).toContain('The tide');
});

test("under --strict the manuscript's own warning exits with 1", async () => {
  const { build, list } = desk(lib, { 'a.md': `${STORY}\n[Lost](#nowhere)\n` });
  expect(await build('a.md --strict')).toMatchObject({ exitCode: 1, diagnostics: [{ code: 'dead-link' }] });
  expect(list()).toEqual(['a.result.json']);
});

test('an output folder that cannot be written gets one message', async () => {
  const here = desk(lib);
  expect(await transcript(here, 'build a.md -f text,slow -o a.md/dist')).toBe(`
$ codexis build a.md -f text,slow -o a.md/dist
a.md: error: text, slow: Cannot write to a.md/dist: not a directory. [io]
  hint: Choose a folder that you may write to, and that has room, with --out.
Nothing was built.
exit 1
`);
  expect(await transcript(here, 'build a.md -o a.md')).toContain('Cannot write to a.md: not a directory.');
  expect(here.starts()).toEqual([]);
});

test('a file that cannot be replaced costs only itself, and a lost result map is not a success', async () => {
  const { build, path } = desk(lib);
  for (const name of ['a.slow', 'a.result.json']) mkdirSync(path(`dist/${name}/inside`), { recursive: true });
  expect(codesOf((await build('a.md -f slow,text')).formats)).toEqual({ slow: 'io', text: 'built' });
  expect(await build('a.md')).toMatchObject({ exitCode: 3, error: { code: 'io' } });
});

test('an input is never overwritten', async () => {
  const { build, read } = desk(lib, { 'a.text': STORY });
  const { exitCode, formats } = await build('a.text -f text,slow -o .');
  expect([exitCode, codesOf(formats), read('a.text')]).toEqual([3, { text: 'io', slow: 'built' }, STORY]);
});

test.each([
  ['build', "missing required argument 'manuscript'"],
  ['bild a.md', 'Did you mean build?'],
  ['build a.md --version 2', "unknown option '--version'"],
  ['build a.md -f doc', 'There is no format called "doc". Choose from text, '],
  ['build a.md -f hidden', 'There is no format called "hidden"'],
  ['build a.md -f ,', 'No format was named'],
  ['build a.md --out=', 'must not be empty'],
  ['build a.md -j 0', 'a whole number, 1 or more'],
  ['build a.md --retries 1.5', 'a whole number, 0 or more'],
  ['build a.md --timeout soon', 'a number above 0'],
  ['build a.md --trim huge', '--trim takes a size'],
  ['build a.md --theme gothic', 'Choose from academic, '],
  ['build a.md --encoding klingon', '--encoding takes a label'],
  ['build a.md --kfx-via post', 'auto, calibre, builtin'],
  ['build a.md --log-level loud', 'trace, debug'],
  ['build a.md --log-file a.md/log', 'Cannot write the log to a.md/log'],
  ['cache purge', 'show, clear'],
])('`%s` exits with 2 and writes nothing', async (line, said) => {
  const { run, path } = desk(lib);
  const { exitCode, stdout, stderr } = await run(line);
  expect([exitCode, stdout, stderr]).toEqual([2, '', expect.stringContaining(said)]);
  expect(existsSync(path('dist'))).toBe(false);
});

test('the log is JSON lines, with progress, from the level asked for', async () => {
  const { run, read } = desk(lib);
  const typesIn = (file) =>
    read(file)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).type);
  await run('build a.md --log-file logs/all');
  expect(typesIn('logs/all')).toEqual(['started', 'attempt', 'progress', 'settled', 'finished']);
  await run('build a.md -f warn --log-file 1 --log-level warn');
  expect(typesIn('1')).toEqual(['diagnostic']);
});

test('on GitHub Actions, problems are annotations, with paths from the checkout', async () => {
  const { run, cwd, path } = desk(lib, { 'books/a, b.md': STORY });
  const { stderr } = await run(['build', 'a, b.md', '-f', 'warn,absent'], {
    cwd: path('books'),
    env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd },
  });
  expect(stderr.split('\n').filter((line) => line.startsWith('::'))).toEqual([
    '::warning file=books/a%2C b.md,line=1,title=overflow::It sticks out.%0ATrim it.',
    '::error file=books/a%2C b.md,title=tool-missing::absent: Tool was not found.%0AInstall it.',
  ]);
});

test('the help names every format and the defaults, and --version the release', async () => {
  const help = (await codexis(['build', '--help'])).stdout.replace(/\s+/g, ' ');
  const names = FORMATS.filter(({ internal }) => !internal).map(({ name }) => name);
  expect(help).toContain(`${names.join(', ')} or all (default: ${DEFAULT_FORMATS.join(',')})`);
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await codexis(['--version'])).toMatchObject({ exitCode: 0, stdout: version });
});
