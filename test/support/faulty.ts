import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { folderWith } from './folder.js';
import { freshInstallation } from './installation.js';
import { ROOT } from './needs.js';

const FAULTY_FORMATS = join(ROOT, 'test/support/faulty-formats.js');

export const STORY = '# Ebb\n\nThe tide went out.\n';

/** A copy of Codexis whose registry is faulty-formats.js. Gives its `lib` folder. */
export async function installFaulty() {
  const bundled = join(process.env.CODEXIS_TEST_FOLDER, 'faulty');
  if (!existsSync(bundled)) await bundleFaulty(bundled);
  return freshInstallation(bundled);
}

async function bundleFaulty(destination) {
  const [{ build }, { nodeOptions }] = await Promise.all([
    import('rolldown'),
    import('../../bundle/options.js'),
  ]);
  const dir = folderWith();
  const registry = { filter: { id: /formats\/registry\.js$/ }, handler: () => FAULTY_FORMATS };
  await build({
    ...nodeOptions,
    plugins: [{ name: 'faulty', resolveId: registry }],
    output: { ...nodeOptions.output, dir },
  });
  for (const name of ['release.json', 'themes.json']) copyFileSync(join(ROOT, 'lib', name), join(dir, name));
  await rename(dir, destination).catch((error) => {
    // Another test file may have finished first.
    if (!existsSync(destination)) throw error;
  });
}

/** A working folder with a cache and a temporary folder of its own, and ways to build in it and look at it. */
export function desk(lib, files = { 'a.md': STORY }) {
  const cwd = folderWith(files);
  const aside = folderWith({ trace: '' });
  const env = {
    TRACE: join(aside, 'trace'),
    TMPDIR: folderWith(),
    CODEXIS_CACHE_DIR: join(aside, 'cache'),
    GITHUB_ACTIONS: undefined,
    SOURCE_DATE_EPOCH: undefined,
  };
  const path = (name) => join(cwd, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  const argsOf = (line) => [join(lib, 'cli.js'), ...(Array.isArray(line) ? line : line.split(' '))];
  const run = (line, options = {}) =>
    execa(process.execPath, argsOf(line), {
      cwd,
      reject: false,
      ...options,
      env: { ...env, ...options.env },
    });
  const trace = () =>
    readFileSync(env.TRACE, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(' '))
      .map(([format, what, pid]) => ({ format, what, pid: Number(pid) }));
  const starts = () => trace().filter(({ what }) => what === 'start');
  return {
    cwd,
    env,
    path,
    read,
    argsOf,
    run,
    trace,
    starts,
    list: (folder = 'dist') => readdirSync(path(folder)).sort(),
    /** Runs `build … --json`, and gives the result map with the exit code. */
    async build(line, options) {
      const { exitCode, stdout, stderr } = await run(`build ${line} --json`, options);
      expect(stdout, stderr).not.toBe('');
      const printed = JSON.parse(stdout);
      return { exitCode, stderr, ...(Array.isArray(printed) ? { books: printed } : printed) };
    },
    /** Waits for a format to start, and gives its process's id. */
    async started(name) {
      const find = () => starts().find(({ format }) => format === name);
      await eventually(find).toBeDefined();
      return find().pid;
    },
  };
}

export const eventually = (look) => expect.poll(look, { timeout: 60_000, interval: 20 });

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, as in some containers, a dead process stays listed.
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const codesOf = (formats) =>
  Object.fromEntries(
    Object.entries(formats).map(([name, { status, error }]) => [name, error?.code ?? status]),
  );
