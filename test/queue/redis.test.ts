import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { Queue, Worker } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { sweep } from '../../src/queue/expiry.js';
import { codesOf, eventually } from '../support/faulty.js';
import { describeWith } from '../support/needs.js';
import { farm, gatedCalibre } from '../support/queue.js';
import { freePorts } from '../support/servers.js';

const HOUR_MS = 60 * 60 * 1000;

describeWith(['redis-server'], 'Redis', () => {
  test('one that is absent, silent or locked is a clear error that shows no password', async () => {
    const { start, redis, store, cwd } = await farm({ redisFlags: ['--requirepass', 'right'] });
    const [closed] = await freePorts(1);
    const silent = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    onTestFinished(() => void silent.close());
    const cases = [
      [closed, 'connection refused'],
      [silent.address().port, 'it does not answer'],
      [redis.port, 'WRONGPASS'],
    ];
    for (const [port, reason] of cases) {
      const flags = `--queue redis://:hunter2@127.0.0.1:${port} --artifacts ${store} --log-level trace`;
      for (const { exitCode, stderr } of await Promise.all(
        ['build a.md', 'worker'].map((command) => start(`${command} ${flags}`).ended),
      )) {
        expect(exitCode).toBe(1);
        expect(stderr.split('\n')).toEqual([
          expect.stringContaining(`error: Cannot use Redis at redis://127.0.0.1:${port}: ${reason}`),
          expect.stringMatching(/^ {2}hint: /),
        ]);
        expect(stderr).not.toContain('hunter2');
      }
    }
    expect(existsSync(join(cwd, 'dist'))).toBe(false);
  });

  test('one that stays away fails the unfinished formats, and a worker can still stop; neither tells the password', async () => {
    const calibre = gatedCalibre();
    const { worker, submit, redis, cwd } = await farm({ redisFlags: ['--requirepass', 'hunter2/@'] });
    const log = join(cwd, 'log');
    const logging = `--log-level trace --log-file ${log}`;
    const stranded = await worker(logging, { env: { ...calibre.env, CODEXIS_QUEUE_PASSWORD: 'hunter2/@' } });
    const client = submit(
      `a.md -f mobi --queue redis://:hunter2%2F%40@127.0.0.1:${redis.port} --queue-wait 5 ${logging}`,
    );
    await eventually(calibre.starts).toBe(1);
    await redis.stop();
    const end = await client.ended;
    expect(end).toMatchObject({ exitCode: 1, formats: { mobi: { error: { code: 'io' } } } });
    expect(end.stderr).toContain(`Cannot use Redis at ${redis.url}`);
    stranded.kill('SIGTERM');
    calibre.open();
    expect((await stranded.ended).exitCode).toBe(0);
    expect(stranded.said()).toContain('connection refused');
    expect(JSON.stringify(end) + stranded.said() + readFileSync(log, 'utf8')).not.toContain('hunter2');
  });

  test('over TLS it is asked for by its name', async () => {
    const { start, store } = await farm();
    const names = [];
    const SNICallback = (name, answer) => {
      names.push(name);
      answer(new Error('It has no certificate.'));
    };
    const server = createTlsServer({ SNICallback }).listen(0, 'localhost');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    await start(`worker --queue rediss://localhost:${server.address().port} --artifacts ${store}`).ended;
    expect(names).toEqual(['localhost']);
  });

  test('one that evicts keys is reported once by each process', async () => {
    const { worker, build } = await farm({ redisFlags: ['--maxmemory-policy', 'allkeys-lru'] });
    const { said } = await worker();
    const { exitCode, stderr } = await build('a.md -f html,pdf');
    expect(exitCode).toBe(0);
    for (const text of [said(), stderr]) expect(text.match(/noeviction/g)).toHaveLength(1);
  });

  test('jobs that it forgets in a restart are sent again', async () => {
    const calibre = gatedCalibre();
    const { worker, submit, redis } = await farm({ redisFlags: ['--appendonly', 'no'] });
    await worker('-j 1', calibre);
    const client = submit('a.md -f mobi,azw3');
    await eventually(calibre.starts).toBe(1);
    await redis.stop();
    await redis.start();
    calibre.open();
    expect(codesOf((await client.ended).formats)).toEqual({ mobi: 'built', azw3: 'built' });
  });

  test('old finished jobs are swept away, and so are queues that nobody serves', async () => {
    const { admin } = await farm();
    const options = { connection: admin, prefix: 'codexis' };
    const [served, forsaken] = [new Queue('served', options), new Queue('forsaken', options)];
    const worker = new Worker('served', async () => 'done', options);
    const [old, recent] = [await served.add('old', {}), await served.add('recent', {})];
    await eventually(() => served.getCompletedCount()).toBe(2);
    await worker.close();
    await admin.zadd('codexis:served:completed', Date.now() - 2 * HOUR_MS, old.id);
    await admin.hset(`codexis:served:${old.id}`, 'finishedOn', Date.now() - 2 * HOUR_MS);
    await forsaken.add('waiting', {});
    await admin.zadd('codexis:queues', Date.now() - 25 * HOUR_MS, 'forsaken');

    await sweep(admin, ['served']);
    expect((await served.getCompleted()).map(({ id }) => id)).toEqual([recent.id]);
    expect(await admin.keys('codexis:forsaken:*')).toEqual([]);
  });
});
