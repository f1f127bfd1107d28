import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { openBuilder } from '../../src/build/builder.js';
import { openRuntime } from '../../src/build/runtime.js';
import * as library from '../../src/index.js';
import { codesOf, desk, installFaulty, isAlive, STORY } from '../support/faulty.js';
import { DEFAULT_FORMATS, FORMATS } from '../support/faulty-formats.js';

const lib = await installFaulty();
const FAULTY = { formats: FORMATS, defaults: DEFAULT_FORMATS, workerScript: join(lib, 'worker.js') };

afterEach(() => void vi.unstubAllEnvs());

function open(options = {}) {
  const here = desk(lib);
  vi.stubEnv('TRACE', here.env.TRACE);
  const runtime = openRuntime(FAULTY, { cache: false, ...options });
  return { ...here, runtime, builder: openBuilder(runtime) };
}

test('the library exports its functions and nothing else', () => {
  expect(Object.keys(library).sort()).toEqual([
    'build',
    'buildEditions',
    'createBuilder',
    'listEditions',
    'loadBook',
  ]);
});

test('loadBook gives the Book, or the reasons why not', async () => {
  const { cwd } = desk(lib, { 'a.md': `---\ntitle: Tides\n---\n${STORY}` });
  expect((await library.loadBook('a.md', { cwd })).book.metadata.title).toBe('Tides');
  expect(await library.loadBook('b.md', { cwd })).toEqual({
    diagnostics: [expect.objectContaining({ code: 'missing-file' })],
  });
});

test('build resolves to the result map that it wrote', async () => {
  const { cwd, read } = desk(lib);
  const result = await library.build('a.md', { cwd, formats: ['HTML'], out: 'made', name: 'b' });
  expect(result.formats.html).toMatchObject({ status: 'built', path: 'b.html' });
  expect(JSON.parse(read('made/b.result.json'))).toStrictEqual(result);
  expect(read('made/b.html')).toContain('The tide went out.');
});

test('build resolves when it is aborted, and rejects only for options that make no sense', async () => {
  const { cwd } = desk(lib);
  const { formats } = await library.build('a.md', { cwd, formats: ['html'], signal: AbortSignal.abort() });
  expect(codesOf(formats)).toEqual({ html: 'cancelled' });
  for (const options of [
    { formats: ['doc'] },
    { formats: [] },
    { jobs: 0 },
    { name: '../b' },
    { kfxVia: 'x' },
  ]) {
    await expect(library.build('a.md', { cwd, ...options })).rejects.toThrow(RangeError);
  }
});

test("a builder tells of each book's progress, and keeps its worker warm until it is closed", async () => {
  const { builder, cwd, starts } = open({ jobs: 1 });
  const [all, own] = [[], []];
  const unsubscribe = builder.subscribe((event) => all.push(event));
  const { id, result } = builder.submit('a.md', { cwd, onEvent: (event) => own.push(event) });
  await result;
  expect(own).toEqual(
    [
      { type: 'started', formats: ['text'] },
      { type: 'attempt', format: 'text', attempt: 1 },
      { type: 'progress', format: 'text', fraction: 0.5, stage: 'writing' },
      { type: 'settled', format: 'text', result: (await result).formats.text },
      { type: 'finished', result: await result },
    ].map((event) => ({ ...event, id, manuscript: 'a.md' })),
  );
  unsubscribe();
  await builder.submit('a.md', { cwd }).result;
  expect(all).toEqual(own);

  const [first, second] = starts().map(({ pid }) => pid);
  expect([second, isAlive(first)]).toEqual([first, true]);
  await builder.close();
  expect(isAlive(first)).toBe(false);
  expect(() => builder.submit('a.md')).toThrow('closed');
});

test('cancelling stops one book, running or waiting, and closing stops them all', async () => {
  const { builder, cwd, started } = open({ jobs: 1 });
  const running = builder.submit('a.md', { cwd, formats: ['hang'] });
  const worker = await started('hang');
  const [waiting, kept] = [builder.submit('a.md', { cwd }), builder.submit('a.md', { cwd })];
  waiting.cancel();
  expect(codesOf((await waiting.result).formats)).toEqual({ text: 'cancelled' });
  expect(isAlive(worker)).toBe(true);
  running.cancel();
  expect(codesOf((await running.result).formats)).toEqual({ hang: 'cancelled' });
  expect((await kept.result).status).toBe('built');

  const last = builder.submit('a.md', { cwd, formats: ['hang'] });
  await builder.close();
  expect(codesOf((await last.result).formats)).toEqual({ hang: 'cancelled' });
});

test('a worker that dies while idle costs no job', async () => {
  const { builder, cwd, started } = open({ jobs: 1, retries: 0 });
  await builder.submit('a.md', { cwd }).result;
  const worker = await started('text');
  process.kill(worker, 'SIGKILL');
  await expect.poll(() => existsSync(`/proc/${worker}`) || isAlive(worker)).toBe(false);
  expect((await builder.submit('a.md', { cwd }).result).status).toBe('built');
  await builder.close();
});

test('jobs can be done elsewhere, and what is left undone fails for the reason given', async () => {
  const { runtime, cwd, read } = open();
  const elsewhere = openRuntime(FAULTY, { cache: false });
  const builder = openBuilder(runtime, {
    async execute(jobs) {
      await elsewhere.executor.execute({ ...jobs, formats: jobs.formats.slice(0, 1) });
      throw Object.assign(new Error('Lost.'), { syscall: 'connect' });
    },
  });
  const { formats } = await builder.submit('a.md', { cwd, formats: ['text', 'slow'] }).result;
  expect(codesOf(formats)).toEqual({ text: 'built', slow: 'io' });
  expect(read('dist/a.text')).toContain('The tide');
  await Promise.all([builder.close(), elsewhere.close()]);
});
