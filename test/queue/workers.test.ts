import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codesOf, eventually } from '../support/faulty.js';
import { freshInstallation } from '../support/installation.js';
import { describeWith } from '../support/needs.js';
import { booksOf, farm, gatedCalibre } from '../support/queue.js';

/** The `lib` folder of the same code under another release's name. */
function otherRelease() {
  const lib = freshInstallation();
  writeFileSync(
    join(lib, 'release.json'),
    JSON.stringify({ version: '99.0.0', fingerprint: 'f'.repeat(64) }),
  );
  return lib;
}

describeWith(['redis-server', 'ps'], 'workers', () => {
  test('with none, the client says so once and gives up', async () => {
    const { build, redis, jobs } = await farm({ files: booksOf(5) });
    const { exitCode, books, stderr } = await build('*.md -f html -j 1 --queue-wait 1');
    expect(exitCode).toBe(1);
    expect(books.map(({ formats }) => formats.html.error)).toEqual(
      Array(5).fill({
        code: 'tool-missing',
        message: `No worker is on ${redis.url}.`,
        hint: expect.any(String),
      }),
    );
    expect(stderr.match(/Waiting up to 1 s/g)).toHaveLength(1);
    expect(await jobs()).toEqual([]);
  });

  test('a format that none has the tool for fails alone, whatever tools the client has', async () => {
    const { worker, build } = await farm();
    const { said } = await worker();
    expect(said()).toContain('Not mobi, azw3: Calibre was not found.');
    const { exitCode, formats } = await build(
      'a.md -f html,mobi,kfx --queue-wait 2',
      gatedCalibre({ plugin: 'KFX 1' }),
    );
    expect(exitCode).toBe(3);
    expect(codesOf(formats)).toEqual({ html: 'built', mobi: 'tool-missing', kfx: 'built' });
    expect(formats.mobi.error.message).toContain('No worker can make mobi: Calibre was not found.');
    expect(formats.kfx.via).toBe('builtin');
  });

  test('they may join late, and a job goes only to one that has its tool', async () => {
    const calibre = gatedCalibre();
    calibre.open();
    const { worker, submit } = await farm({ files: booksOf(4) });
    const client = submit('*.md -f html,mobi');
    await eventually(client.said).toContain('No worker is on');
    const plain = await worker();
    await eventually(client.said).toContain('No worker can make mobi');
    await worker('', calibre);
    expect((await client.ended).exitCode).toBe(0);
    expect(plain.said()).not.toMatch(/: mobi: /);
    expect(calibre.starts()).toBe(4);
  });

  test('SIGTERM lets the running job finish, and the client gives up the rest when no other worker comes', async () => {
    const calibre = gatedCalibre();
    const { worker, submit, jobs } = await farm({ files: booksOf(2) });
    const leaving = await worker('-j 1', calibre);
    const client = submit('*.md -f mobi --queue-wait 5');
    await eventually(calibre.starts).toBe(1);
    leaving.kill('SIGTERM');
    await eventually(leaving.said).toContain('Finishing the running jobs.');
    calibre.open();
    expect((await leaving.ended).exitCode).toBe(0);
    const { exitCode, books } = await client.ended;
    expect(exitCode).toBe(3);
    expect(books.map(({ formats }) => codesOf(formats).mobi).sort()).toEqual(['built', 'tool-missing']);
    expect(await jobs()).toEqual([]);
  });

  test('a book that keeps killing them fails, and its other formats are built', async () => {
    // An orphaned converter has another parent, which is not the test's to kill.
    const killWorker = 'ps -ww -o args= -p $PPID | grep -q "cli.js worker" && kill -s KILL $PPID';
    const calibre = gatedCalibre({ before: `case $2 in *.mobi) ${killWorker}; exit; esac` });
    calibre.open();
    const { worker, submit } = await farm();
    const client = submit('a.md -f mobi,azw3,html');
    for (let deaths = 0; deaths < 3; deaths++) {
      expect((await (await worker('-j 2', calibre)).ended).signal).toBe('SIGKILL');
    }
    await worker('-j 2', calibre);
    const { exitCode, formats } = await client.ended;
    expect(exitCode).toBe(3);
    expect(codesOf(formats)).toEqual({ mobi: 'crash', azw3: 'built', html: 'built' });
    expect(formats.mobi).toMatchObject({
      attempts: 3,
      error: { message: '3 workers were lost while making it.' },
    });
  }, 600_000);

  test('those of another release get no jobs, and share no results', async () => {
    const other = { lib: otherRelease() };
    const { worker, build } = await farm();
    await worker('', other);
    expect((await build('a.md -f html', other)).exitCode).toBe(0);
    const { formats } = await build('a.md -f html --queue-wait 0');
    expect(formats.html.error.message).toContain('they run 99.0.0');
    await worker();
    expect((await build('a.md -f html')).formats.html).toMatchObject({ status: 'built', cached: false });
  });
});
