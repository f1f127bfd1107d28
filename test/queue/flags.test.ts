import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { redisAddress, storageAddress } from '../../src/queue/address.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';

test('a Redis URL is taken apart, and shown without its credentials', () => {
  expect(redisAddress('rediss://ann:p%40ss@[::1]:7000/3', 'other')).toEqual({
    shown: 'rediss://[::1]:7000/3',
    host: '::1',
    port: 7000,
    db: 3,
    tls: true,
    username: 'ann',
    password: 'p@ss',
  });
  expect(redisAddress('redis://queue', 'other')).toMatchObject({ port: 6379, db: 0, password: 'other' });
});

test('a store is a bucket or a folder', () => {
  expect(storageAddress('s3://books')).toMatchObject({ bucket: 'books', prefix: '' });
  expect(storageAddress('s3://books//a/b/')).toMatchObject({ bucket: 'books', prefix: 'a/b/' });
  expect(storageAddress('s3')).toMatchObject({ folder: resolve('s3') });
});

test.each([
  'localhost:6379',
  'http://:secret@127.0.0.1',
  'redis://:sec/ret@127.0.0.1',
  'redis://:secret%@127.0.0.1',
  'redis://127.0.0.1?password=secret',
  'redis://:secret@127.0.0.1:99999',
  'redis://',
])('%s is no Redis URL', (text) => {
  expect(() => redisAddress(text)).toThrow(/^--queue must have the form/);
});

test.each([
  's3://',
  's3:/books',
  's3://key:secret@books',
  's3://key/secret@books',
  's3://books/../x',
  'gs://books',
])('%s is no store', (text) => {
  expect(() => storageAddress(text)).toThrow(/^--artifacts must be/);
});

test.each([
  ['worker', '--queue is missing'],
  ['build a.md --artifacts store', '--queue is missing'],
  ['build a.md --queue redis://:secret@127.0.0.1', '--queue needs --artifacts'],
  ['worker --queue redis//:secret@127.0.0.1 --artifacts store', '--queue must have the form'],
  ['worker --queue redis://127.0.0.1 --artifacts redis://:secret@127.0.0.1', '--artifacts must be'],
])('codexis %s is a wrong command line', async (line, message) => {
  const { exitCode, stderr } = await codexis(line.split(' '), { cwd: folderWith() });
  expect(exitCode).toBe(2);
  expect(stderr).toContain(`error: ${message}`);
  expect(stderr).not.toContain('secret');
});

test('a local build loads no code of BullMQ, Redis or S3', async () => {
  const cwd = folderWith({ 'a.md': '# A\n\nText.' });
  const coverage = folderWith();
  expect(
    (await codexis(['build', 'a.md', '-f', 'html'], { cwd, env: { NODE_V8_COVERAGE: coverage } })).exitCode,
  ).toBe(0);
  const loaded = readdirSync(coverage)
    .flatMap((name) => JSON.parse(readFileSync(join(coverage, name), 'utf8')).result)
    .map(({ url }) => url.split('/').pop());
  const queueing = readdirSync(join(ROOT, 'lib')).filter(
    (name) =>
      name.endsWith('.js') &&
      /node_modules\/(bullmq|ioredis|@aws-sdk)\//.test(readFileSync(join(ROOT, 'lib', name), 'utf8')),
  );
  expect(loaded).toContain('cli.js');
  expect(queueing).not.toEqual([]);
  expect(loaded.filter((name) => queueing.includes(name))).toEqual([]);
});
