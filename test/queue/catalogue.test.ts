import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually, STORY } from '../support/faulty.js';
import { folderWith } from '../support/folder.js';
import { describeWith, ROOT } from '../support/needs.js';
import { booksOf, farm, gatedCalibre, steady } from '../support/queue.js';
import { freePorts, startS3 } from '../support/servers.js';

describeWith(['redis-server', 'weed'], 'on Redis and S3', () => {
  let s3: Awaited<ReturnType<typeof startS3>>;
  beforeAll(async () => {
    s3 = await startS3(folderWith());
  });
  afterAll(() => s3?.stop());

  test('every book arrives with the bytes of a local build, through a killed worker, a Redis restart and a duplicate', async () => {
    const calibre = gatedCalibre();
    const { cwd, redis, admin, worker, submit, build, buildLocally, files, jobs } = await farm({
      files: {
        ...booksOf(4),
        'own-font.md': `---\nfonts:\n  body: face.ttf\nepub:\n  page-list: true\n---\n${STORY}`,
        'face.ttf': readFileSync(join(ROOT, 'node_modules/dejavu-fonts-ttf/ttf/DejaVuSerif.ttf')),
      },
      artifacts: 's3://books/catalogue',
      env: s3.env,
      redisFlags: ['--appendonly', 'yes', '--appendfsync', 'always'],
    });
    cpSync(join(ROOT, 'fixtures/technical'), join(cwd, 'technical'), { recursive: true });
    const line = '*.md technical -f pdf,cover,epub,html,mobi,kfx';

    const doomed = await worker('-j 1', calibre);
    const [first, duplicate] = [submit(`${line} -o first`), submit(`${line} -o duplicate`)];
    await eventually(calibre.starts).toBe(1);
    const survivor = await worker('-j 2', calibre);
    doomed.kill('SIGKILL');
    await doomed.ended;

    // No book can finish while the gate is shut, so no job is removed.
    const before = await jobs();
    await redis.stop();
    await redis.start();
    expect(before.length).toBeGreaterThan(0);
    expect(await jobs()).toEqual(expect.arrayContaining(before));
    calibre.open();

    const ends = [await first.ended, await duplicate.ended];
    expect(
      ends.map(({ exitCode }) => exitCode),
      ends[0].stderr + ends[1].stderr,
    ).toEqual([0, 0]);
    expect(survivor.said()).toContain('mobi: Its worker was lost. Trying again.');
    expect((await buildLocally(`${line} -o local`, calibre)).exitCode).toBe(0);
    expect(Object.keys(files('local'))).toHaveLength(36);
    expect(files('first')).toEqual(files('local'));
    expect(files('duplicate')).toEqual(files('local'));

    // A new worker has an empty cache, so only the store can spare it the work.
    survivor.kill('SIGTERM');
    await survivor.ended;
    await worker('', calibre);
    const conversions = calibre.starts();
    const again = await build(`${line} -o again`);
    const results = again.books.flatMap(({ formats }) => Object.values(formats));
    expect(results.filter(({ cached, attempts }) => !cached || attempts > 0)).toEqual([]);
    expect(calibre.starts()).toBe(conversions);
    expect(files('again')).toEqual(files('local'));
    await eventually(jobs).toEqual([]);
    expect(await admin.hlen('codexis:workers')).toBe(1);
  }, 600_000);

  test('credentials and the endpoint may come from a profile', async () => {
    const folder = folderWith({
      config: `[profile press]\nregion = eu-west-1\nendpoint_url = ${s3.env.AWS_ENDPOINT_URL}\n`,
      credentials: `[press]\naws_access_key_id = ${s3.env.AWS_ACCESS_KEY_ID}\naws_secret_access_key = ${s3.env.AWS_SECRET_ACCESS_KEY}\n`,
    });
    const env = {
      AWS_PROFILE: 'press',
      AWS_CONFIG_FILE: join(folder, 'config'),
      AWS_SHARED_CREDENTIALS_FILE: join(folder, 'credentials'),
    };
    const { worker, build, buildLocally } = await farm({ artifacts: 's3://books', env });
    await worker();
    expect(steady(await build('a.md'))).toEqual(steady(await buildLocally('a.md')));
  });

  test('a store that refuses, or is not there, is a clear error that shows no credential', async () => {
    const { build, start, redis } = await farm({ artifacts: 's3://books/x', env: s3.env });
    const [closed] = await freePorts(1);
    const cases = [
      [{ AWS_SECRET_ACCESS_KEY: 'wrong-secret' }, 'it answered SignatureDoesNotMatch (HTTP 403)'],
      [{ AWS_ACCESS_KEY_ID: 'AKIDWRONG' }, 'it answered InvalidAccessKeyId (HTTP 403)'],
      [{ AWS_ENDPOINT_URL: `http://user:wrong-secret@127.0.0.1:${closed}` }, 'connection refused'],
    ];
    for (const [env, reason] of cases) {
      const ends = [
        await build('a.md', { env }),
        await start(`worker --queue ${redis.url} --artifacts s3://books/x`, { env }).ended,
      ];
      for (const { exitCode, stderr } of ends) {
        expect(exitCode).toBe(1);
        expect(stderr.split('\n')).toEqual([
          `error: Cannot use the store s3://books/x: ${reason}.`,
          expect.stringMatching(/^ {2}hint: /),
        ]);
      }
    }
  });

  test('no metadata service is asked, even when the variables or the profile point to one', async () => {
    const asked = [];
    const mock = createServer((request, response) => {
      asked.push(request.url);
      response.writeHead(404).end();
    }).listen(0, '127.0.0.1');
    await once(mock, 'listening');
    onTestFinished(() => void mock.close());
    const origin = `http://127.0.0.1:${mock.address().port}`;
    const config = join(folderWith(), 'config');
    const { build } = await farm({
      artifacts: 's3://books',
      env: {
        AWS_ENDPOINT_URL: s3.env.AWS_ENDPOINT_URL,
        AWS_EC2_METADATA_SERVICE_ENDPOINT: origin,
        AWS_CONTAINER_CREDENTIALS_FULL_URI: `${origin}/credentials`,
        AWS_DEFAULTS_MODE: 'auto',
        AWS_CONFIG_FILE: config,
      },
    });
    const role = (source) => `[default]\nrole_arn = arn:aws:iam::1:role/r\ncredential_source = ${source}\n`;
    for (const profile of ['', role('Ec2InstanceMetadata'), role('EcsContainer')]) {
      writeFileSync(config, profile);
      expect(await build('a.md')).toEqual({
        exitCode: 1,
        stderr: expect.stringContaining('there are no usable credentials'),
      });
    }
    expect(asked).toEqual([]);
  });
});
