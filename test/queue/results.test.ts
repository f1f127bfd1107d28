import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { digest } from '../../src/book/digest.js';
import { fileOf } from '../support/fake-converters.js';
import { codesOf, eventually, installFaulty, STORY } from '../support/faulty.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { diagram } from '../support/pictures.js';
import { booksOf, farm, gatedCalibre, steady } from '../support/queue.js';

const stored = (store, hash) => join(store, 'v1/files', hash.slice(0, 2), hash);

describeWith(['redis-server'], 'a queued build of formats that go wrong', () => {
  let lib: string;
  beforeAll(async () => {
    lib = await installFaulty();
  });
  const faultyFarm = (files) => farm({ lib, files, env: { TRACE: fileOf('') } });

  test.each([
    ['a crash, its dependent and its sibling', 'a.md -f text,crash,after-crash', 3],
    ['a warning in a format that only another needs', 'a.md -f reconvert,warn', 0],
    ['a tool that fails under a dependent', 'bad.md -f reconvert,text', 3],
    ['a late warning under --strict', 'a.md -f text,late-warn --strict', 1],
    ['a manuscript with an error, in a batch', 'a.md broken.md -f text', 3],
  ])('gives the map and exit code of a local one for %s', async (_, line, exitCode) => {
    const files = { 'a.md': STORY, 'bad.md': `---\ntitle: Bad\n---\n${STORY}`, 'broken.md': '![x](no.png)' };
    const { worker, build, buildLocally, cwd } = await faultyFarm(files);
    await worker();
    // The stand-in for a converter writes other bytes each time, as Calibre does.
    const comparable = (end) => JSON.stringify(steady(end)).replace(/("a\.reconvert".*?)[\da-f]{64}/, '$1');
    const queued = await build(`${line} -o queued`);
    expect(queued.exitCode).toBe(exitCode);
    expect(comparable(queued)).toBe(comparable(await buildLocally(`${line} -o local`)));
    expect(readdirSync(join(cwd, 'queued'))).toEqual(readdirSync(join(cwd, 'local')));
  });

  test('takes the route that an option of the format chooses, as a local one does', async () => {
    const { worker, build, buildLocally } = await faultyFarm();
    await worker();
    for (const run of [build, buildLocally]) {
      expect((await run('a.md -f chosen')).formats.chosen.via).toBe('tool');
      expect((await run('a.md -f chosen --made-by hand')).formats.chosen.via).toBe('hand');
    }
  });

  test("shows a worker's attempts and progress, and keeps to the worker's limits", async () => {
    const { worker, build, cwd } = await faultyFarm();
    await worker('--max-memory 400');
    const { formats } = await build('a.md -f text,crash-once,bloat --log-file log');
    expect(codesOf(formats)).toEqual({ text: 'built', 'crash-once': 'built', bloat: 'out-of-memory' });
    const events = readFileSync(join(cwd, 'log'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const typesOf = (name) => events.filter(({ format }) => format === name).map(({ type }) => type);
    expect(typesOf('text')).toEqual(['attempt', 'progress', 'settled']);
    expect(typesOf('crash-once')).toEqual(['attempt', 'fault', 'attempt', 'settled']);
  });

  test('does not reuse a file that depended on a machine unlike this one', async () => {
    const { worker, build } = await faultyFarm();
    const cached = [];
    for (const MACHINE of ['one', 'one', 'two']) {
      const { kill, ended } = await worker('', { env: { MACHINE } });
      cached.push((await build('a.md -f machine')).formats.machine.cached);
      kill('SIGTERM');
      await ended;
    }
    expect(cached).toEqual([false, true, false]);
  });
});

describeWith(['redis-server'], 'a queued build', () => {
  test('sends dependencies as a flow, and makes a shared need once', async () => {
    const calibre = gatedCalibre({ plugin: 'KFX Output 2.0.0' });
    const { worker, submit, admin, files } = await farm();
    const { said } = await worker('', calibre);
    const client = submit('a.md -f mobi,azw3,kfx');
    await eventually(calibre.starts).toBeGreaterThan(0);
    const [waiting] = await admin.keys('codexis:kfx-calibre.*:waiting-children');
    expect(await admin.zcard(waiting)).toBe(1);
    calibre.open();
    // The stand-in writes a MOBI whatever it is asked for.
    const { formats, stderr } = await client.ended;
    expect(stderr).toContain('[converter-fallback]');
    expect(formats).toMatchObject({
      mobi: { status: 'built' },
      azw3: { status: 'built', via: 'calibre' },
      kfx: { status: 'built', via: 'builtin' },
    });
    expect(said().match(/kindle-epub: built/g)).toHaveLength(1);
    expect(Object.keys(files('dist'))).toEqual(['a.azw3', 'a.kfx', 'a.mobi']);
  });

  test('has the built-in writer make AZW3 when told to, on a worker that has Calibre', async () => {
    const calibre = gatedCalibre();
    const { worker, build } = await farm();
    await worker('', calibre);
    const { formats } = await build('a.md -f azw3 --kindle-via builtin');
    expect([formats.azw3.status, formats.azw3.via, calibre.starts()]).toEqual(['built', 'builtin', 0]);
  });

  test('keeps only a few books in flight, and withdraws their jobs on Ctrl-C', async () => {
    const calibre = gatedCalibre();
    const { worker, submit, jobs } = await farm({ files: booksOf(12) });
    const { said } = await worker('-j 1', calibre);
    const client = submit('*.md -f mobi -j 1');
    await eventually(calibre.starts).toBe(1);
    await eventually(jobs).toHaveLength(4);
    client.kill('SIGINT');
    const { exitCode, books } = await client.ended;
    expect(exitCode).toBe(130);
    expect(books.map(({ formats }) => codesOf(formats))).toEqual(Array(12).fill({ mobi: 'cancelled' }));
    calibre.open();
    await eventually(said).toContain('mobi: built');
    await eventually(jobs).toHaveLength(1);
    expect(calibre.starts()).toBe(1);
  });

  test('withdraws a job that a worker has taken and has no slot for', async () => {
    const calibre = gatedCalibre();
    const { worker, submit, jobs, admin } = await farm({ files: booksOf(2) });
    const { said } = await worker('-j 1', calibre);
    const first = submit('book-1.md -f mobi');
    await eventually(calibre.starts).toBe(1);
    const second = submit('book-2.md -f html');
    await eventually(() => admin.keys('codexis:plain.*:active')).toHaveLength(1);
    second.kill('SIGINT');
    await second.ended;
    calibre.open();
    expect((await first.ended).exitCode).toBe(0);
    await eventually(said).toContain('book-2: html: failed: The build was cancelled.');
    await eventually(jobs).toEqual([]);
  });

  test('makes a damaged result again, and sends a damaged image again', async () => {
    const image = await diagram().png().toBuffer();
    const { worker, build, store, files } = await farm({
      files: { 'a.md': `${STORY}\n![A box](a.png)\n`, 'a.png': image },
    });
    await worker('--no-cache');
    const { html } = (await build('a.md -f html -o first')).formats;
    writeFileSync(stored(store, html.sha256), 'damaged');
    writeFileSync(stored(store, digest(image)), 'damaged');
    expect((await build('a.md -f html -o second')).formats.html.error).toMatchObject({
      code: 'io',
      message: expect.stringContaining('damaged'),
    });
    expect(existsSync(stored(store, digest(image)))).toBe(false);
    expect((await build('a.md -f html -o third')).formats.html.cached).toBe(false);
    expect(files('third')).toEqual(files('first'));
  });

  test('says so when a worker has another store, or loses its own', async () => {
    const { worker, build } = await farm();
    const other = join(folderWith(), 'store');
    const { said } = await worker(`--artifacts ${other}`);
    expect((await build('a.md -f html')).formats.html.error.hint).toContain('names the same store');
    rmSync(other, { recursive: true });
    writeFileSync(other, '');
    expect((await build('a.md -f html')).formats.html.error).toMatchObject({
      code: 'io',
      message: `Cannot use the store ${other}: not a directory.`,
    });
    expect(said().match(/Trying again/g)).toHaveLength(3);
  });
});
