import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { expect, test } from 'vitest';
import { defaultSettings } from '../../src/config/resolve.js';
import { loadBook } from '../../src/index.js';
import { release } from '../../src/installation.js';
import { storageAddress } from '../../src/queue/address.js';
import { queueName } from '../../src/queue/lanes.js';
import { payloadSchema } from '../../src/queue/messages.js';
import { Storage } from '../../src/queue/storage/storage.js';
import { eventually } from '../support/faulty.js';
import { describeWith, ROOT } from '../support/needs.js';
import { diagram } from '../support/pictures.js';
import { farm } from '../support/queue.js';

/** As release 0.1.0 wrote it. It is never to be edited. */
const VERSION_1 = {
  version: 1,
  release: { version: '0.1.0', fingerprint: 'a'.repeat(64) },
  book: 'moby-dick',
  edition: 'b'.repeat(64),
  format: 'cover',
  kfxVia: 'builtin',
  inputs: { print: { sha256: 'c'.repeat(64), rendered: { pages: 540 } } },
  takeovers: 1,
};

test('a payload of version 1 opens, and the manual has all its fields', () => {
  expect(payloadSchema.parse(VERSION_1)).toEqual(VERSION_1);
  const manual = readFileSync(join(ROOT, 'docs/queue.md'), 'utf8');
  expect(Object.keys(payloadSchema.shape).filter((field) => !manual.includes(`\`${field}\``))).toEqual([]);
});

describeWith(['redis-server'], 'a worker', () => {
  test('refuses whatever is not a valid job, reads no path that one names, and goes on working', async () => {
    const picture = await diagram().png().toBuffer();
    const {
      worker,
      admin,
      store: folder,
      cwd,
    } = await farm({ files: { 'a.md': '# A\n\nText.', 'b.md': '![x](b.png)', 'b.png': picture } });
    await worker();
    const store = await Storage.open(storageAddress(folder));
    const queue = new Queue(queueName('plain'), { connection: admin, prefix: 'codexis' });
    const path = join(cwd, 'b.png');
    const settings = defaultSettings();
    const { book } = await loadBook('a.md', { cwd });
    const edition = (label, content = book) =>
      store.put(
        Buffer.from(`${JSON.stringify({ settings, assets: [], ...label })}\n${JSON.stringify(content)}`),
      );
    const withFonts = (fonts) =>
      edition({ settings: { ...settings, design: { ...settings.design, fonts } } });
    const valid = {
      version: 1,
      release,
      book: 'a',
      edition: await edition(),
      format: 'html',
      kfxVia: 'auto',
      inputs: {},
    };
    async function replyTo(data) {
      const { id } = await queue.add('job', data);
      await eventually(() => queue.getJobState(id)).toBe('completed');
      return (await queue.getJob(id)).returnvalue.reply;
    }

    const changes = [
      [{ version: 2 }, 'field version'],
      [{ release: VERSION_1.release }, 'another release'],
      [{ edition: path }, 'field edition'],
      [{ format: '../html' }, 'field format'],
      [{ format: 'odt' }, 'unknown format'],
      [{ kfxVia: 'sh' }, 'field kfxVia'],
      [{ tool: { path } }, 'not a valid payload'],
      [{ output: path }, 'not a valid payload'],
      [{ inputs: { print: { sha256: path, rendered: {} } } }, 'field inputs'],
      [{ inputs: { '../print': VERSION_1.inputs.print } }, 'field inputs'],
      [{ edition: await store.put(picture) }, 'valid book'],
      [{ edition: await edition({ assets: [path] }) }, 'valid book'],
      [{ edition: await edition({ assets: { a: { path } } }) }, 'valid book'],
      [{ edition: await withFonts({ fallback: [`system:0:${path}`] }) }, 'valid book'],
      [{ edition: await withFonts({ body: { regular: path }, fallback: [] }) }, 'valid book'],
    ];
    for (const [data, reason] of [
      ...changes.map(([change, why]) => [{ ...valid, ...change }, why]),
      ['text', 'not a valid'],
    ]) {
      expect((await replyTo(data)).error, JSON.stringify(data)).toMatchObject({
        code: 'input',
        message: expect.stringContaining(reason),
      });
    }

    // A Book that has a path where an image's hash should be.
    const pictured = (await loadBook('b.md', { cwd })).book;
    const pointing = JSON.parse(JSON.stringify(pictured).replaceAll(Object.keys(pictured.images)[0], path));
    expect((await replyTo({ ...valid, edition: await edition({}, pointing) })).error.message).toContain(
      'has no asset',
    );

    // A job that is delivered twice.
    const [first, second] = [await replyTo(valid), await replyTo(valid)];
    expect(first).toMatchObject({ status: 'built', cached: false });
    expect(second).toMatchObject({ status: 'built', cached: true, file: first.file });
  });
});
