import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { codexis } from '../support/codexis.js';
import { fakeCalibre, scripts } from '../support/fake-converters.js';

const doctor = (calibre, ...flags) =>
  codexis(['doctor', ...flags], { env: { CODEXIS_CALIBRE: calibre, CODEXIS_KINDLEGEN: '/no/kindlegen' } });
const formatsWith = async (calibre) => JSON.parse((await doctor(calibre, '--json')).stdout).formats;

describe('codexis doctor', () => {
  it('says what is missing, and once how to get it', async () => {
    const { stdout, exitCode } = await doctor('/no/calibre');
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^epub +ready +built in$/m);
    expect(stdout).toMatch(/^mobi +not ready +Calibre was not found/m);
    expect(stdout).toMatch(/^kfx +ready +built in$/m);
    expect(stdout.match(/Install Calibre/g)).toHaveLength(1);
  });

  it('gives the tool, its version and the route of every format that can be asked for', async () => {
    const folder = fakeCalibre('', { plugin: 'KFX Output 2.5.0' });
    const formats = await formatsWith(folder);
    const tool = { name: 'Calibre', version: '7.1.0', path: join(folder, 'ebook-convert') };
    expect(Object.keys(formats)).toEqual([
      'pdf',
      'print',
      'cover',
      'epub',
      'html',
      'mobi',
      'azw3',
      'kfx',
      'docx',
      'submission',
    ]);
    expect(formats.azw3).toEqual({ ready: true, via: 'calibre', needs: [], tool });
    expect(formats.kfx).toEqual({
      ready: true,
      via: 'calibre',
      needs: ['mobi'],
      tool: { ...tool, plugin: 'KFX Output 2.5.0' },
    });
  });

  it('does not call a broken Calibre ready', async () => {
    const { mobi } = await formatsWith(scripts({ 'ebook-convert': 'echo ImportError >&2; exit 1' }));
    expect(mobi).toMatchObject({ ready: false, error: { code: 'tool-failed' } });
  });
});
