import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { codexis } from '../support/codexis.js';
import { fakeCalibre, fileOf, tinyMobi } from '../support/fake-converters.js';
import { folderWith } from '../support/folder.js';
import { kfxOf } from '../support/kfx.js';

async function build(formats, calibre) {
  const cwd = folderWith({ 'book.md': 'Text.' });
  const env = { CODEXIS_CALIBRE: calibre, CODEXIS_KINDLEGEN: '/no/kindlegen' };
  const { stdout, exitCode } = await codexis(['build', 'book.md', '-f', formats, '--json'], { cwd, env });
  return { ...JSON.parse(stdout).formats, exitCode, files: readdirSync(join(cwd, 'dist')).sort() };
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

  it('skips a chained KFX when its MOBI fails', async () => {
    expect(await build('epub,mobi,kfx', fakeCalibre('exit 1', { plugin: 'Any 1.0' }))).toMatchObject({
      exitCode: 3,
      mobi: { status: 'failed', error: { code: 'tool-failed' } },
      kfx: { status: 'skipped', error: { code: 'dependency-failed' } },
    });
  });
});
