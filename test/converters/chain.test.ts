import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { codexis } from '../support/codexis.js';
import { fakeCalibre, fileOf, tinyMobi } from '../support/fake-converters.js';
import { folderWith } from '../support/folder.js';
import { kfxOf } from '../support/kfx.js';

async function build(formats, calibre, ...flags) {
  const cwd = folderWith({ 'book.md': 'Text.' });
  const env = { CODEXIS_CALIBRE: calibre, CODEXIS_KINDLEGEN: '/no/kindlegen' };
  const { stdout, stderr, exitCode } = await codexis(
    ['build', 'book.md', '-f', formats, '--json', ...flags],
    {
      cwd,
      env,
    },
  );
  expect(stdout, stderr).not.toBe('');
  const result = JSON.parse(stdout);
  return {
    ...result.formats,
    diagnostics: result.diagnostics,
    exitCode,
    files: readdirSync(join(cwd, 'dist')).sort(),
  };
}

describe('the Kindle chain', () => {
  it('gives KFX, but not MOBI, on a machine with no converter', async () => {
    expect(await build('mobi,kfx', '/no/calibre')).toMatchObject({
      exitCode: 3,
      mobi: {
        status: 'failed',
        error: { code: 'tool-missing', hint: expect.stringContaining('Install Calibre') },
      },
      kfx: { status: 'built', via: 'builtin' },
    });
  });

  it('runs from EPUB through MOBI to KFX, and leaves only what was asked for', async () => {
    const [mobi, kfx] = [fileOf(tinyMobi()), fileOf((await kfxOf('Text.')).bytes)];
    const steps = `case "$1 $2" in *.epub*.mobi) cp '${mobi}' "$2";; *.mobi*.kfx) cp '${kfx}' "$2";; esac`;
    expect(await build('kfx', fakeCalibre(steps, { plugin: 'Any 1.0' }))).toMatchObject({
      exitCode: 0,
      kfx: { status: 'built', via: 'calibre' },
      files: ['book.kfx', 'book.result.json'],
    });
  });

  it('gives AZW3 and KFX with --kindle-via builtin, and never runs Calibre', async () => {
    const calibre = fakeCalibre('exit 1', { plugin: 'Any 1.0' });
    expect(await build('azw3,kfx', calibre, '--kindle-via', 'builtin')).toMatchObject({
      exitCode: 0,
      azw3: { via: 'builtin' },
      kfx: { via: 'builtin' },
      diagnostics: [],
      files: ['book.azw3', 'book.kfx', 'book.result.json'],
    });
  });

  it('falls back to the built-in writer when the plugin fails, unless Calibre was asked for', async () => {
    const steps = `case $2 in *.mobi) cp '${fileOf(tinyMobi())}' "$2";; *) echo 'Error: no Previewer'; exit 1; esac`;
    const calibre = fakeCalibre(steps, { plugin: 'Any 1.0' });
    const notice = { code: 'converter-fallback', message: expect.stringContaining('no Previewer') };
    expect(await build('kfx', calibre, '--strict')).toMatchObject({
      exitCode: 0,
      kfx: { status: 'built', via: 'builtin' },
      diagnostics: [notice],
      files: ['book.kfx', 'book.result.json'],
    });
    expect((await build('kfx', calibre, '--kindle-via', 'calibre')).kfx.error.code).toBe('tool-failed');
  });

  it('skips a chained KFX when its MOBI fails', async () => {
    expect(await build('epub,mobi,kfx', fakeCalibre('exit 1', { plugin: 'Any 1.0' }))).toMatchObject({
      exitCode: 3,
      mobi: { status: 'failed', error: { code: 'tool-failed' } },
      kfx: { status: 'skipped', error: { code: 'dependency-failed' } },
    });
  });
});
