// Needs redis-server and weed. The servers, the worker and the client all share the cores that the local batch has.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startRedis, startS3 } from '../support/servers.js';
import { catalogue } from './catalogue.js';
import { build, COMMAND, median, seconds, timed } from './measure.js';

const FORMATS = 'pdf,epub,html';
const ROUNDS = 3;

/** From a cold start of both the worker and the client, with empty caches and an empty store. */
async function queued(folder, books, flags) {
  const cache = mkdtempSync(join(folder, 'cache-'));
  const worker = spawn(process.execPath, [COMMAND, 'worker', ...flags, '--cache-dir', cache], {
    stdio: 'ignore',
  });
  const ended = once(worker, 'close');
  try {
    await build(folder, books, FORMATS, { flags });
  } finally {
    worker.kill('SIGTERM');
    await ended;
  }
}

/** Empties the output folder, and gives the hash of every file that it held. */
function takeOutput(folder) {
  const out = join(folder, 'out');
  const maps = readdirSync(out).filter((name) => name.endsWith('.result.json'));
  const formats = maps.flatMap((name) =>
    Object.values(JSON.parse(readFileSync(join(out, name), 'utf8')).formats),
  );
  rmSync(out, { recursive: true });
  return formats.map(({ sha256 }) => sha256).join();
}

export default async function* (folder) {
  const books = catalogue(folder, 100);
  const redis = await startRedis(mkdtempSync(join(folder, 'redis-')));
  let s3;
  try {
    s3 = await startS3(mkdtempSync(join(folder, 's3-')));
    for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
    Object.assign(process.env, s3.env);
    const through = (store) => queued(folder, books, ['--queue', redis.url, '--artifacts', store]);
    const ways = {
      local: () => build(folder, books, FORMATS),
      'a folder': (round) => through(join(folder, `store-${round}`)),
      S3: (round) => through(`s3://books/${round}`),
    };
    const times = { local: [], 'a folder': [], S3: [] };
    const outputs = new Set();
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, way] of Object.entries(ways)) {
        times[name].push((await timed(() => way(round))).time);
        outputs.add(takeOutput(folder));
      }
    }
    if (outputs.size > 1) throw new Error('The queue did not give the bytes of a local build.');
    const local = median(times.local);
    for (const store of ['a folder', 'S3']) {
      const time = median(times[store]);
      const measured = `${seconds(time)}; ${seconds(local)}`;
      yield {
        work: `100 short books, queued through ${store} against local`,
        measured,
        value: time / local,
        unit: '×',
        atMost: 1.25,
      };
    }
  } finally {
    await Promise.all([redis.stop(), s3?.stop()]);
  }
}
