import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { digest } from '../../src/book/digest.js';
import { codesOf, desk, eventually, installFaulty, isAlive, STORY } from '../support/faulty.js';
import { describeWith } from '../support/needs.js';

const lib = await installFaulty();

const temporaries = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.tmp'));

describeWith(['sh'], 'signals', () => {
  test.each([
    ['Ctrl-C, which reaches the whole group,', 'SIGINT', -1, 130],
    ['SIGTERM', 'SIGTERM', 1, 143],
  ])('%s stops the workers, tidies up and writes the result map', async (_, signal, sign, code) => {
    const { run, started, read, list, env } = desk(lib);
    const running = run('build a.md -f slow,hang,text -j 1', { detached: true });
    const worker = await started('hang');
    await eventually(list).toContain('a.slow');
    process.kill(sign * running.pid, signal);
    expect((await running).exitCode).toBe(code);
    const { formats } = JSON.parse(read('dist/a.result.json'));
    expect(codesOf(formats)).toEqual({ slow: 'built', hang: 'cancelled', text: 'cancelled' });
    expect(list()).toEqual(['a.result.json', 'a.slow']);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
    expect(isAlive(worker)).toBe(false);
  });

  const OLD_MAP = '{"version":1,"status":"built","formats":{}}';
  const NAMES = [...'abcdef'];
  const builtBefore = () =>
    desk(
      lib,
      Object.fromEntries(
        NAMES.flatMap((name) => [
          [`${name}.md`, STORY],
          [`dist/${name}.result.json`, OLD_MAP],
        ]),
      ),
    );

  test('a batch that is killed leaves no map of an earlier build', async () => {
    const { run, started, list } = builtBefore();
    const running = run('build *.md -f hang -j 1');
    await started('hang');
    running.kill('SIGKILL');
    await running;
    expect(list()).toEqual([]);
  });

  test('an interrupted batch starts no more jobs, and gives every book a map that says so', async () => {
    const { run, started, starts, read } = builtBefore();
    const running = run('build *.md -f hang -j 1 --json');
    await started('hang');
    running.kill('SIGINT');
    const { exitCode, stdout, stderr } = await running;
    expect(exitCode).toBe(130);
    const books = JSON.parse(stdout);
    expect(books.map(({ manuscript, formats }) => [manuscript, codesOf(formats)])).toEqual(
      NAMES.map((name) => [`${name}.md`, { hang: 'cancelled' }]),
    );
    expect(NAMES.map((name) => JSON.parse(read(`dist/${name}.result.json`)))).toEqual(books);
    expect(starts()).toHaveLength(1);
    expect(stderr).toContain('4 not started');
  });

  test('after SIGKILL no worker lives on, the old file stands, and the next build tidies up', async () => {
    const { run, build, started, read, list, path, env } = desk(lib, { 'a.md': STORY, 'dist/a.hang': 'old' });
    const running = run('build a.md -f hang,text -j 2');
    const workers = [await started('hang'), await started('text')];
    running.kill('SIGKILL');
    await running;
    await eventually(() => workers.filter(isAlive)).toEqual([]);
    expect(read('dist/a.hang')).toBe('old');

    // As if it had also been killed in the middle of a copy.
    const [left] = readdirSync(env.TMPDIR);
    writeFileSync(path(`dist/${left}`), 'half');
    await build('a.md');
    expect(list()).toEqual(['a.hang', 'a.result.json', 'a.text']);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
    expect(temporaries(env.CODEXIS_CACHE_DIR)).toEqual([]);
  });

  test('--json that cannot be written whole is a failure, and a reader that has left is none', async () => {
    const { argsOf, cwd, env } = desk(lib, { 'a.md': STORY, 'nearly-full': Buffer.alloc(100 * 512 - 10) });
    const exitOf = async (script, line) => {
      const args = ['-c', script, 'sh', process.execPath, ...argsOf(line)];
      const { exitCode, stderr } = await execa('sh', args, { cwd, env, reject: false });
      return [exitCode, /Cannot write to stdout: (.*)\./.exec(stderr)?.[1]];
    };
    const full = existsSync('/dev/full')
      ? ['> /dev/full', 'no space left on device']
      : ['1< a.md', 'bad file descriptor'];
    expect(await exitOf(`"$@" ${full[0]}`, 'build a.md --json')).toEqual([3, full[1]]);
    expect(await exitOf(`"$@" ${full[0]}`, 'cache --json')).toEqual([1, full[1]]);
    expect(await exitOf('ulimit -f 100; "$@" >> nearly-full', 'build a.md --json')).toEqual([
      3,
      'file too large',
    ]);
    expect(await exitOf('"$@" | :', 'build a.md --json')).toEqual([0, undefined]);
  });

  test('a disk that fills leaves the old file whole and the other formats built', async () => {
    const { build, argsOf, cwd, env, read, list } = desk(lib);
    await build('a.md -f large');
    const before = read('dist/a.large');
    const limited = ['-c', 'ulimit -f 200 && exec "$@"', 'sh', process.execPath];
    // From the cache the write fails in the builder, and without it in a worker.
    for (const flags of ['', ' --no-cache']) {
      const args = [...limited, ...argsOf(`build a.md -f large,text${flags}`)];
      const { exitCode, stderr } = await execa('sh', args, { cwd, env, reject: false });
      expect([exitCode, stderr]).toEqual([3, expect.stringContaining('file too large')]);
      expect(codesOf(JSON.parse(read('dist/a.result.json')).formats)).toEqual({ large: 'io', text: 'built' });
      expect(read('dist/a.large')).toBe(before);
      expect(list()).toEqual(['a.large', 'a.result.json', 'a.text']);
    }
    expect([...temporaries(env.TMPDIR), ...temporaries(env.CODEXIS_CACHE_DIR)]).toEqual([]);
  });
});

test('builds that share an output folder and a cache leave one whole file, and true entries', async () => {
  const { build, read, list, path } = desk(lib, {
    'x/a.md': `${STORY}\nFirst.\n`,
    'y/a.md': `${STORY}\nSecond.\n`,
  });
  const books = ['x', 'y', 'x', 'y'];
  const results = await Promise.all(books.map((book) => build(`${book}/a.md -f large`)));
  const hashes = results.map(({ formats }) => formats.large.sha256);
  expect(hashes.slice(2)).toEqual(hashes.slice(0, 2));
  expect(hashes).toContain(digest(read('dist/a.large')));
  expect(statSync(path('dist/a.large')).size).toBeGreaterThan(1024 * 1024);
  expect(list()).toEqual(['a.large', 'a.result.json']);
  expect((await build('y/a.md -f large')).formats.large).toMatchObject({ cached: true, sha256: hashes[1] });
});

test("a running build's temporary files are left alone by another", async () => {
  const { run, build, started, env } = desk(lib);
  const running = run('build a.md -f hang');
  await started('hang');
  const held = readdirSync(env.TMPDIR);
  await build('a.md');
  expect(held).toHaveLength(1);
  expect(readdirSync(env.TMPDIR)).toEqual(held);
  running.kill();
  await running;
});
