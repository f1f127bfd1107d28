import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { build, loadBook } from '../../src/index.js';
import { codesOf, desk, eventually, isAlive } from '../support/faulty.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';

/** Loaded into every process, it notes the id of one that starts to read the book, and then never yields. */
const STUCK = `const fs = require('node:fs');
const { readFile } = fs.promises;
fs.promises.readFile = (path, ...rest) => {
  if (!String(path).endsWith('a.md')) return readFile(path, ...rest);
  fs.appendFileSync(process.env.TRACE, 'read start ' + process.pid + '\\n');
  for (const hoard = []; ; ) if (process.env.BLOAT && hoard.length < 40) hoard.push(Buffer.alloc(2e7, 1));
};
require('node:module').syncBuiltinESMExports();`;

function stuckReading() {
  const here = desk(join(ROOT, 'lib'));
  here.env.NODE_OPTIONS = `--require ${JSON.stringify(join(folderWith({ 'stuck.cjs': STUCK }), 'stuck.cjs'))}`;
  return here;
}

afterEach(() => void vi.unstubAllEnvs());

test('the reading of a lone book keeps to --timeout and --max-memory', async () => {
  const { build } = stuckReading();
  const late = await build('a.md -f html --timeout 0.5');
  expect(late.formats.html.error).toMatchObject({
    code: 'timeout',
    message: expect.stringContaining('could not be read'),
  });
  const large = await build('a.md -f html --max-memory 250', { env: { BLOAT: '1' } });
  expect(codesOf(large.formats)).toEqual({ html: 'out-of-memory' });
});

test('so does that of check', async () => {
  const { exitCode, stderr } = await stuckReading().run('check a.md --timeout 0.5');
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('stopped after 0.5 seconds')]);
});

test.skipIf(process.platform === 'win32').each([
  ['build a.md', 'SIGTERM', 143],
  ['check a.md', 'SIGINT', 130],
  ['preview a.md --port 0', 'SIGINT', 130],
])('%s ends on %s while it is reading', async (line, signal, code) => {
  const { run, started } = stuckReading();
  const running = run(line, { forceKillAfterDelay: false });
  const reader = await started('read');
  running.kill(signal);
  expect((await running).exitCode).toBe(code);
  await eventually(() => isAlive(reader)).toBe(false);
});

test('the library reads in another process, under its limits and its signal', async () => {
  const { cwd, env, started } = stuckReading();
  vi.stubEnv('NODE_OPTIONS', env.NODE_OPTIONS);
  vi.stubEnv('TRACE', env.TRACE);
  const stop = new AbortController();
  const loading = loadBook('a.md', { cwd, signal: stop.signal });
  const reader = await started('read');
  stop.abort(new Error('Enough.'));
  await expect(loading).rejects.toThrow('Enough.');
  expect(isAlive(reader)).toBe(false);

  expect(await loadBook('a.md', { cwd, timeout: 0.2 })).toMatchObject({
    diagnostics: [{ code: 'limit-exceeded' }],
  });
  const { formats } = await build('a.md', { cwd, formats: ['html'], timeout: 0.2 });
  expect(codesOf(formats)).toEqual({ html: 'timeout' });
});
