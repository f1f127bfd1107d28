import { once } from 'node:events';
import {
  copyFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startContainer } from '../../src/build/workers/bubblewrap.js';
import { fakeCalibre, scripts, tinyMobi } from '../support/fake-converters.js';
import { codesOf, desk, eventually, installFaulty, STORY } from '../support/faulty.js';
import { folderWith } from '../support/folder.js';
import { describeWith, findProgram, ROOT } from '../support/needs.js';
import { farm } from '../support/queue.js';
import { freePorts } from '../support/servers.js';

const LIB = join(ROOT, 'lib');
const NOTHING = { connects: false, readsOther: false, writesBook: false, seesVariable: false };
const EVERYTHING = { connects: true, readsOther: true, writesBook: true, seesVariable: true };
const WITH_PASSWORD = { env: { CODEXIS_QUEUE_PASSWORD: 'made-up' } };

/** A loopback server, a book's file, and a file that is no part of any book. */
async function targets() {
  const server = createServer((socket) => socket.on('error', () => {}).end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const [other, book] = ['other.txt', 'a.md'].map((name) => join(folderWith({ [name]: STORY }), name));
  return { other, book, port: server.address().port };
}

/** A container gets no variables, so a faulty format finds its targets in the book's title. */
const bookNaming = (named) => ({
  'a.md': `---\ntitle: x${Buffer.from(JSON.stringify(named)).toString('hex')}\n---\n${STORY}`,
});

/** The processes whose command lines name this folder. */
const processesIn = (folder) =>
  readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(folder);
    } catch {
      return false;
    }
  });

test.each([
  ['absent', '/no/bwrap'],
  ['refused by the system', scripts({ bwrap: 'echo "bwrap: No permissions" >&2; exit 1' })],
])('--isolate is refused when bubblewrap is %s, even for a cached book', async (_, CODEXIS_BWRAP) => {
  const { run, path } = desk(LIB);
  await run('build a.md -f html -o before');
  const [closed] = await freePorts(1);
  for (const line of ['build a.md -f html', `worker --queue redis://127.0.0.1:${closed} --artifacts store`]) {
    const { exitCode, stderr } = await run(`${line} --isolate`, { env: { CODEXIS_BWRAP } });
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('--isolate cannot be used here')]);
  }
  expect(existsSync(path('dist'))).toBe(false);
});

test('--isolate cannot go with --allow-remote', async () => {
  expect((await desk(LIB).run('build a.md --isolate --allow-remote')).exitCode).toBe(2);
});

describeWith(['bwrap'], '--isolate', () => {
  let faulty: Promise<string> | undefined;
  const faultyDesk = async (files) => {
    faulty ??= installFaulty();
    return desk(await faulty, files);
  };

  test('gives the same bytes, from a container for reading and one for each format', async () => {
    const { build, cwd, path, read, env } = desk(LIB);
    cpSync(join(ROOT, 'fixtures/technical'), path('real'), { recursive: true });
    symlinkSync(path('real'), path('book'));
    const CODEXIS_BWRAP = scripts({ bwrap: `echo >> ${cwd}/containers\nexec ${findProgram('bwrap')} "$@"` });
    const filesOf = ({ formats, diagnostics }) => [
      Object.values(formats).map(({ sha256 }) => sha256),
      diagnostics,
    ];
    const line = 'book -f pdf,epub,html --no-cache';
    const isolated = await build(`${line} --isolate`, { env: { CODEXIS_BWRAP } });
    expect(isolated.exitCode, isolated.stderr).toBe(0);
    expect(filesOf(isolated)).toEqual(filesOf(await build(line)));
    // The first container only shows that one can be made.
    expect(read('containers')).toHaveLength(5);
    expect(readdirSync(env.TMPDIR).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test('a container reads what it is given, and writes only its own folder', async () => {
    const { book, other } = await targets();
    const writable = folderWith();
    const tries = [book, other, '/new', '/dev/new', join(ROOT, 'lib/new'), join(writable, 'new')];
    const program = `const fs = require('fs');
      const can = (act) => ${JSON.stringify(tries)}.filter((path) => { try { act(path); return true; } catch {} });
      console.error(JSON.stringify([can(fs.readFileSync), can((path) => fs.appendFileSync(path, ''))]));`;
    const readable = ['/usr', '/lib', '/lib64', join(process.execPath, '../..'), LIB, book];
    const { child } = startContainer({ readable, writable }, ['-e', program]);
    expect(JSON.parse(await text(child.stderr))).toEqual([[book], [join(writable, 'new')]]);
  });

  test('a renderer reaches no server, no other file and no credential', async () => {
    const { build, read } = await faultyDesk(bookNaming(await targets()));
    for (const [flag, expected] of [
      ['', EVERYTHING],
      [' --isolate', NOTHING],
    ]) {
      await build(`a.md -f reach --no-cache${flag}`, WITH_PASSWORD);
      expect(JSON.parse(read('dist/a.reach'))).toEqual(expected);
    }
  });

  test('nor does a converter', async () => {
    const program = `const { reach } = await import(process.argv[1]);
      console.log("Error:", JSON.stringify(await reach(${JSON.stringify(await targets())})));`;
    const calibre = fakeCalibre(
      `${process.execPath} --input-type=module -e '${program}' "$(dirname "$0")/reach.mjs"\nexit 1`,
    );
    copyFileSync(join(ROOT, 'test/support/reach.js'), join(calibre, 'reach.mjs'));
    const env = { ...WITH_PASSWORD.env, CODEXIS_CALIBRE: calibre };
    const { build } = desk(LIB);
    const said = async (flag) => (await build(`a.md -f mobi${flag}`, { env })).formats.mobi.error.message;
    expect(await said('')).toContain(JSON.stringify(EVERYTHING));
    expect(await said(' --isolate')).toContain(JSON.stringify(NOTHING));
  });

  test("a converter gets a copy of Calibre's plugins for KFX, and none of its other settings", async () => {
    const body =
      'case $2 in *.mobi) cp "$(dirname "$0")/made" "$2"; exit; esac\necho "Error: has" $(ls ~/.config/calibre).; exit 1';
    const CODEXIS_CALIBRE = fakeCalibre(body, { plugin: 'KFX Output 2.0.0' });
    writeFileSync(join(CODEXIS_CALIBRE, 'made'), tinyMobi(8));
    const CALIBRE_CONFIG_DIRECTORY = folderWith({ 'plugins/KFX.zip': '', 'smtp.py.json': '' });
    const env = { CODEXIS_CALIBRE, CALIBRE_CONFIG_DIRECTORY };
    const { formats } = await desk(LIB).build('a.md -f mobi,kfx --kfx-via calibre --isolate', { env });
    expect(formats.mobi.status).toBe('built');
    expect(formats.kfx.error.message).toContain('has plugins.');
  });

  test('a link that is left in place of the file is not followed', async () => {
    const { other } = await targets();
    const { build, list } = await faultyDesk(bookNaming({ other }));
    expect(codesOf((await build('a.md -f link --isolate')).formats)).toEqual({ link: 'tool-failed' });
    expect(list()).toEqual(['a.result.json']);
  });

  test('keeps the memory limit, and no container outlives a build that is stopped', async () => {
    const { build, run } = await faultyDesk();
    const { formats } = await build('a.md -f untraced-bloat --isolate --max-memory 250');
    expect(codesOf(formats)).toEqual({ 'untraced-bloat': 'out-of-memory' });
    const worker = join(await faulty, 'worker.js');
    for (const signal of ['SIGINT', 'SIGKILL']) {
      const running = run('build a.md -f untraced-bloat --isolate');
      // bubblewrap, and Node inside it.
      await eventually(() => processesIn(worker)).toHaveLength(2);
      running.kill(signal);
      await running;
      await eventually(() => processesIn(worker)).toEqual([]);
    }
  });
});

describeWith(['bwrap', 'redis-server'], 'a queue', () => {
  test('gives the jobs of a client with --isolate only to a worker with it', async () => {
    const { worker, build, buildLocally, files } = await farm();
    const plain = await worker();
    const refused = await build('a.md -f html --isolate --queue-wait 0');
    expect(refused.formats.html.error.message).toContain('has --isolate');
    const isolating = await worker('--isolate');
    expect((await build('a.md -f html --isolate')).exitCode).toBe(0);
    expect([plain, isolating].map(({ said }) => said().includes('html: built'))).toEqual([false, true]);
    await buildLocally('a.md -f html -o local');
    expect(files('dist')).toEqual(files('local'));
  });
});
