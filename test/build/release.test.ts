// fixtures/release-0.1.0 is what that release wrote for ebb.md, less the KFX file. It is never to be edited.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { Cache } from '../../src/cache/cache.js';
import { storageAddress } from '../../src/queue/address.js';
import { parseJson, payloadSchema, recordSchema } from '../../src/queue/messages.js';
import { Storage } from '../../src/queue/storage/storage.js';
import { fetchAssets, inputFetcher } from '../../src/queue/stored-input.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';

function released() {
  const cwd = folderWith();
  cpSync(join(ROOT, 'fixtures/release-0.1.0'), cwd, { recursive: true });
  return { cwd, json: (name) => JSON.parse(readFileSync(join(cwd, name), 'utf8')) };
}

/** These follow the design, the wording or the machine, so only their types are promised. */
const FREE = ['durationMs', 'bytes', 'sha256', 'pages', 'message', 'hint'];

test('a result map has every field that the released one has, with the same meaning', async () => {
  const { cwd, json } = released();
  const env = { CODEXIS_CALIBRE: '/no/calibre', CODEXIS_KINDLEGEN: '/no/kindlegen' };
  const line = 'build ebb.md -f pdf,html,kfx,mobi --kfx-via auto --no-cache';
  expect((await codexis(line.split(' '), { cwd, env })).exitCode).toBe(3);
  const shapeOf = (map) =>
    JSON.parse(JSON.stringify(map, (key, value) => (FREE.includes(key) ? typeof value : value)));
  expect(shapeOf(json('dist/ebb.result.json'))).toMatchObject(shapeOf(json('ebb.result.json')));
});

test('a released payload opens, and leads through the released storage to its book, images and record', async () => {
  const { cwd, json } = released();
  const payload = payloadSchema.parse(json('payload.json'));
  expect(payload).toEqual(json('payload.json'));

  const storage = await Storage.open(storageAddress(join(cwd, 'store')));
  const { book, assets } = await inputFetcher(storage, 1)(payload.edition);
  expect(JSON.parse(book).metadata.title).toBe('The Ebb');
  const fetched = Object.values(await fetchAssets(storage, new Cache(undefined), assets, folderWith()));
  expect(fetched.map(({ path }) => readFileSync(path))).toEqual([readFileSync(join(cwd, 'buoy.svg'))]);

  const [, record] = readdirSync(join(cwd, 'store/v1/jobs'), { recursive: true });
  const { file } = parseJson(recordSchema, await storage.getRecord(basename(record)));
  expect(file.sha256).toBe(json('ebb.result.json').formats.kfx.sha256);
});
