import { expect, test } from 'vitest';
import { codesOf, desk, installFaulty, isAlive } from '../support/faulty.js';

const lib = await installFaulty();

const mostAtOnce = (trace) => {
  let running = 0;
  return Math.max(...trace.map(({ what }) => (what === 'start' ? ++running : --running)));
};

test('a worker that dies is replaced, and costs only its own format and what needs it', async () => {
  const { build, list } = desk(lib);
  const { exitCode, status, formats } = await build('a.md -f crash,after-crash,text -j 1');
  expect([exitCode, status]).toEqual([3, 'partial']);
  expect(formats.crash).toMatchObject({ status: 'failed', attempts: 2, error: { code: 'crash' } });
  expect(formats.crash.error.message).toContain('SIGKILL');
  expect(formats['after-crash']).toEqual({
    status: 'skipped',
    error: { code: 'dependency-failed', message: 'It needs crash.' },
  });
  expect(list()).toEqual(['a.result.json', 'a.text']);
});

test('a need that nobody asked for has its failure told by the format that needed it', async () => {
  const { formats, exitCode } = await desk(lib).build('a.md -f after-crash --retries 0');
  expect(exitCode).toBe(1);
  expect(Object.keys(formats)).toEqual(['after-crash']);
  expect(formats['after-crash'].error.hint).toContain('ended unexpectedly');
});

test('crashes and passing faults are retried, and nothing else is', async () => {
  const { formats } = await desk(lib).build('a.md -f crash-once,busy-once,full,absent --retries 3');
  expect(codesOf(formats)).toEqual({
    'crash-once': 'built',
    'busy-once': 'built',
    full: 'io',
    absent: 'tool-missing',
  });
  expect(Object.values(formats).map(({ attempts }) => attempts)).toEqual([2, 2, 1, 1]);
});

test("a renderer's bug shows its stack in the log only, and its worker is not used again", async () => {
  const { build, read, starts } = desk(lib);
  const { formats, stderr } = await build('a.md -f throw --log-file log');
  expect(formats.throw.error).toMatchObject({ code: 'crash', message: expect.stringContaining('TypeError') });
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(read('log')).toMatch(/"stack":"TypeError.*\\n\s+at /);
  expect(new Set(starts().map(({ pid }) => pid)).size).toBe(2);
});

test('a worker stuck in a loop is killed at the timeout, which does not count the wait for a slot', async () => {
  const { build, started } = desk(lib);
  const { formats } = await build('a.md -f hang,text -j 1 --timeout 4');
  expect(codesOf(formats)).toEqual({ hang: 'timeout', text: 'built' });
  expect(formats.hang.attempts).toBe(1);
  expect(isAlive(await started('hang'))).toBe(false);
});

test('a worker that bloats outside the heap is killed, though it never yields', async () => {
  const { formats } = await desk(lib).build('a.md -f bloat,text -j 1 --max-memory 250');
  expect(codesOf(formats)).toEqual({ bloat: 'out-of-memory', text: 'built' });
  expect(formats.bloat).toMatchObject({ attempts: 1, error: { message: expect.stringContaining('250 MB') } });
});

test('a worker is kept between jobs until it has grown large', async () => {
  const { build, starts } = desk(lib);
  const { status } = await build('a.md -f slow,leak,text -j 1 --max-memory 380');
  const [slow, leak, text] = starts().map(({ pid }) => pid);
  expect(status).toBe('built');
  expect(leak).toBe(slow);
  expect(text).not.toBe(leak);
});

test('the longest chain starts first', async () => {
  const { build, starts } = desk(lib);
  await build('a.md -f text,slow,convert -j 1');
  const order = starts().map(({ format }) => format);
  expect(order[0]).toBe('hidden');
  expect(order.indexOf('slow')).toBeLessThan(order.indexOf('text'));
});

test('--jobs and --pdf-jobs are kept', async () => {
  const all = desk(lib);
  await all.build('a.md -f slow,pdf-a,pdf-b -j 1');
  expect(mostAtOnce(all.trace())).toBe(1);
  const pdfs = desk(lib);
  await pdfs.build('a.md -f pdf-a,pdf-b -j 4 --pdf-jobs 1');
  expect(mostAtOnce(pdfs.trace())).toBe(1);
});

test('an image that changes between reading and rendering is refused', async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  const { build, path } = desk(lib, { 'a.md': '![A dot](dot.svg)\n', 'dot.svg': svg });
  const { formats } = await build('a.md -f assets', { env: { SWAP: path('dot.svg') } });
  expect(formats.assets.error).toMatchObject({
    code: 'input',
    message: expect.stringContaining('dot.svg changed'),
  });
});
