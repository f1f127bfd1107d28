import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codesOf, desk, eventually, isAlive, STORY } from '../support/faulty.js';
import { describeWith, ROOT } from '../support/needs.js';

/** The real Codexis, with a shell script in Calibre's place. */
function withConverter(script, books = ['a']) {
  const calibre = `#!/bin/sh\n[ "$1" = --version ] && { echo 'ebook-convert (calibre 6.0.0)'; exit; }\n${script}\n`;
  const files = Object.fromEntries(books.map((name) => [`${name}.md`, `${STORY}\n${name}\n`]));
  const here = desk(join(ROOT, 'lib'), { ...files, calibre });
  chmodSync(here.path('calibre'), 0o755);
  Object.assign(here.env, { CODEXIS_CALIBRE: here.path('calibre'), PIDS: here.path('pids') });
  const pids = async () => {
    await eventually(() => existsSync(here.path('pids')) && here.read('pids')).toMatch(/\n$/);
    return here.read('pids').trim().split(' ').map(Number);
  };
  return { ...here, pids };
}

const HANGS_WITH_A_CHILD = `trap '' TERM INT\nsleep 600 &\necho $$ $! > "$PIDS"\nwait`;

describeWith(['sh'], 'a converter', () => {
  test('that hangs is ended at the timeout, with its children', async () => {
    const { build, pids } = withConverter(HANGS_WITH_A_CHILD);
    // So that the short timeout below applies to the converter alone.
    await build('a.md -f azw3,html', { env: { CODEXIS_CALIBRE: '/bin/false' } });
    const { exitCode, formats } = await build('a.md -f azw3,html --timeout 2');
    expect([exitCode, codesOf(formats)]).toEqual([3, { azw3: 'timeout', html: 'built' }]);
    const processes = await pids();
    await eventually(() => processes.filter(isAlive)).toEqual([]);
  });

  test.each(['SIGINT', 'SIGKILL'])('does not outlive a build that gets %s', async (signal) => {
    const { run, pids, env } = withConverter(HANGS_WITH_A_CHILD);
    const running = run('build a.md -f azw3');
    const processes = await pids();
    expect(processes.filter(isAlive)).toHaveLength(2);
    running.kill(signal);
    await running;
    await eventually(() => processes.filter(isAlive)).toEqual([]);
    if (signal === 'SIGINT') expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  test('that is killed is tried again', async () => {
    const { formats } = await withConverter('kill -KILL $$').build('a.md -f azw3');
    expect(formats.azw3).toMatchObject({ attempts: 2, error: { code: 'crash' } });
  });

  test('that floods its output fails alone, with a short message', async () => {
    const flood = `yes "$(printf '%01000d' 0)" | head -c 150000000\nexit 1`;
    const { formats } = await withConverter(flood).build('a.md -f azw3,html', {
      env: { NODE_OPTIONS: '--max-old-space-size=100' },
    });
    expect(codesOf(formats)).toEqual({ azw3: 'tool-failed', html: 'built' });
    expect(JSON.stringify(formats.azw3).length).toBeLessThan(5000);
  });

  test('that fails on book after book is no longer run', async () => {
    const { build, read } = withConverter('echo run >> "$PIDS"; exit 1', [...'abcdef']);
    const { exitCode, books } = await build('*.md -f azw3,html -j 1');
    expect(exitCode).toBe(3);
    expect(books.map(({ formats }) => formats.azw3.error.code)).toEqual([
      ...Array(3).fill('tool-failed'),
      ...Array(3).fill('circuit-open'),
    ]);
    expect(books.every(({ formats }) => formats.html.status === 'built')).toBe(true);
    expect(read('pids')).toBe('run\n'.repeat(3));
  });
});
