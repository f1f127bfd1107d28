import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createBirpc } from 'birpc';
import { expect, onTestFinished, test } from 'vitest';
import { desk, installFaulty } from '../support/faulty.js';

// The watchdog serves where there is no /proc, so here a worker is given one by hand.
const lib = await installFaulty();

function watchedWorker(format, watch) {
  const { env, path } = desk(lib);
  const worker = fork(join(lib, 'worker.js'), [JSON.stringify({ setup: {}, watch })], {
    env,
    execArgv: [],
    serialization: 'advanced',
    silent: true,
  });
  onTestFinished(() => worker.kill('SIGKILL'));
  const buildInput = { book: Buffer.from('{"sections":[]}'), assets: {} };
  const calls = createBirpc({}, { post: (message) => worker.send(message), on() {} });
  calls.perform.asEvent({ type: 'render', format, buildInput, inputs: {}, output: path('out') });
  return worker;
}

test('the watchdog kills a worker that bloats, and says why', async () => {
  const worker = watchedWorker('bloat', { parent: process.pid, maxBytes: 250 * 1024 * 1024 });
  expect(await text(worker.stderr)).toBe('out of memory');
});

test('the watchdog kills a worker whose parent is not the one that started it', async () => {
  const worker = watchedWorker('hang', { parent: process.ppid, maxBytes: 2 ** 40 });
  expect(await once(worker, 'exit')).toEqual([null, 'SIGKILL']);
});
