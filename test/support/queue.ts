import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { fakeCalibre, fileOf, tinyMobi } from './fake-converters.js';
import { eventually, STORY } from './faulty.js';
import { folderWith } from './folder.js';
import { ROOT } from './needs.js';
import { startRedis, withoutOwnAws } from './servers.js';

const NO_TOOLS = { CODEXIS_CALIBRE: '/no/calibre', CODEXIS_KINDLEGEN: '/no/kindlegen' };

/** Short books called `book-1.md` and so on. */
export const booksOf = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`book-${at + 1}.md`, `${STORY}\nNo. ${at + 1}.\n`]),
  );

/**
 * A Redis, a store and a client's folder, for one test. Each worker has folders of its own, and no machine has a
 * converter unless its `env` names one.
 */
export async function farm({
  files = { 'a.md': STORY },
  lib = join(ROOT, 'lib'),
  redisFlags,
  artifacts,
  env,
} = {}) {
  const cwd = folderWith(files);
  const store = artifacts ?? folderWith();
  const redis = await startRedis(folderWith(), redisFlags);
  const admin = new Redis(redis.url, { maxRetriesPerRequest: null, lazyConnect: true }).on('error', () => {});
  const children = [];
  onTestFinished(async () => {
    for (const child of children) child.kill('SIGKILL');
    admin.disconnect();
    await Promise.all([...children, redis.stop()]);
  });

  /** Starts the command. `said()` is its stderr so far. */
  function start(line, options = {}) {
    const own = folderWith();
    const child = execa(process.execPath, [join(options.lib ?? lib, 'cli.js'), ...line.split(' ')], {
      cwd: options.cwd ?? cwd,
      reject: false,
      forceKillAfterDelay: false,
      env: {
        ...withoutOwnAws(own),
        ...NO_TOOLS,
        CODEXIS_CACHE_DIR: join(own, 'cache'),
        CODEXIS_QUEUE_PASSWORD: undefined,
        GITHUB_ACTIONS: undefined,
        SOURCE_DATE_EPOCH: undefined,
        TMPDIR: own,
        ...env,
        ...options.env,
      },
    });
    let said = '';
    child.stderr.on('data', (chunk) => {
      said += chunk;
    });
    children.push(child);
    return { kill: (signal) => child.kill(signal), ended: child, said: () => said };
  }

  const flags = `--queue ${redis.url} --artifacts ${store}`;
  const withMaps = (started) => ({
    ...started,
    ended: started.ended.then(({ exitCode, stdout, stderr }) => {
      if (!stdout) return { exitCode, stderr };
      const printed = JSON.parse(stdout);
      return { exitCode, stderr, ...(Array.isArray(printed) ? { books: printed } : printed) };
    }),
  });
  /** It is patient unless the line says otherwise, so that a slow machine is not taken for an empty one. */
  const submit = (line, options) =>
    withMaps(start(`build ${flags} --queue-wait 150 --json ${line}`, options));
  return {
    cwd,
    store,
    redis,
    admin,
    start,
    submit,
    build: (line, options) => submit(line, options).ended,
    buildLocally: (line, options) => withMaps(start(`build --json ${line}`, options)).ended,
    async worker(line = '', options = {}) {
      const worker = start(`worker ${flags} ${line}`.trim(), { cwd: folderWith(), ...options });
      await eventually(worker.said).toMatch(/Ready on|error:/);
      expect(worker.said()).toContain('Ready on');
      return worker;
    },
    /** The ids of the jobs that Redis holds, in any state. */
    jobs: async () =>
      (await admin.keys('codexis:*')).flatMap((key) => /:([\da-f-]{36})$/.exec(key)?.[1] ?? []),
    /** The bytes of each book in an output folder. */
    files: (out) =>
      Object.fromEntries(
        readdirSync(join(cwd, out))
          .filter((name) => !name.endsWith('.result.json'))
          .map((name) => [name, readFileSync(join(cwd, out, name)).toString('base64')]),
      ),
  };
}

/** A Calibre whose conversions stand still until `open` is called. `before` is a line of shell for each to run first. */
export function gatedCalibre({ before = ':', ...options } = {}) {
  const folder = folderWith();
  const [gate, trace] = [join(folder, 'gate'), join(folder, 'trace')];
  const body = [
    `echo "$2" >> ${trace}`,
    before,
    `until [ -e ${gate} ]; do sleep 0.05; done`,
    `cp ${fileOf(tinyMobi(8))} "$2"`,
  ];
  return {
    env: { CODEXIS_CALIBRE: fakeCalibre(body.join('\n'), options) },
    open: () => writeFileSync(gate, ''),
    starts: () => (existsSync(trace) ? readFileSync(trace, 'utf8').split('\n').length - 1 : 0),
  };
}

/** A result map without what may differ between two runs. */
export const steady = (result) =>
  JSON.parse(
    JSON.stringify(result, (key, value) => (['durationMs', 'stderr'].includes(key) ? undefined : value)),
  );
