// Needs redis-server and weed. The servers, the worker and the client all share the cores that the local batch has.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startRedis, startS3 } from '../support/servers.js';
import { catalogue } from './catalogue.js';
import { build, COMMAND, median, roundsOf, seconds, timed } from './measure.js';

const FORMATS = 'pdf,epub,html';
const ROUNDS = 3;

/** The worker is already waiting, but has built nothing: its cache is empty, and so is the store. */
async function queued(folder, books, flags) {
  const args = [COMMAND, 'worker', ...flags, '--cache-dir', mkdtempSync(join(folder, 'cache-'))];
  const worker = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(worker, 'close');
  try {
    await once(worker.stderr, 'data');
    worker.stderr.resume();
    return await timed(() => build(folder, books, FORMATS, { flags }));
  } finally {
    worker.kill('SIGTERM');
    await ended;
  }
}

/** Empties the output folder, and gives the hash of every file that it held. */
function takeOutput(folder) {
  const out = join(folder, 'out');
  const maps = readdirSync(out).filter((name) => name.endsWith('.result.json'));
  const formats = maps.flatMap((name) => Object.values(JSON.parse(readFileSync(join(out, name))).formats));
  rmSync(out, { recursive: true });
  return formats.map(({ sha256 }) => sha256).join();
}

/** The two take turns, so that a slow spell of the machine touches both alike. */
async function compare(work, folder, books, redis, storeFor) {
  const times = { local: [], queued: [] };
  for (let round = 0; round < roundsOf(ROUNDS); round++) {
    times.local.push((await timed(() => build(folder, books, FORMATS))).time);
    const expected = takeOutput(folder);
    times.queued.push(
      (await queued(folder, books, ['--queue', redis.url, '--artifacts', storeFor(round)])).time,
    );
    if (takeOutput(folder) !== expected)
      throw new Error('The queue did not give the bytes of a local build.');
  }
  const [time, local] = [median(times.queued), median(times.local)];
  return {
    work,
    measured: `${seconds(time)}; ${seconds(local)}`,
    value: time / local,
    unit: '×',
    atMost: 1.25,
  };
}

export default async function* (folder) {
  const books = catalogue(folder, 100);
  const redis = await startRedis(mkdtempSync(join(folder, 'redis-')));
  let s3;
  try {
    const work = (store) => `100 short books, queued through ${store} against local`;
    yield await compare(work('a folder'), folder, books, redis, (round) => join(folder, `store-${round}`));
    s3 = await startS3(mkdtempSync(join(folder, 's3-')));
    for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
    Object.assign(process.env, s3.env);
    yield await compare(
      work('an S3 server on the same cores'),
      folder,
      books,
      redis,
      (round) => `s3://books/${round}`,
    );
  } finally {
    await Promise.all([redis.stop(), s3?.stop()]);
  }
}
