import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { defaultSettings } from '../../src/config/resolve.js';
import { CALIBRE } from '../../src/converters/calibre.js';
import { azw3 } from '../../src/formats/azw3/format.js';
import { kfx } from '../../src/formats/kfx/format.js';
import { mobi } from '../../src/formats/mobi/format.js';
import { fakeCalibre, fakeKindlegen, fileOf, scripts, tinyMobi } from '../support/fake-converters.js';
import { folderWith } from '../support/folder.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const routeOf = (format, kfxVia = 'auto') => format.route({ settings: defaultSettings(), kfxVia });
const useCalibre = (...fake) => vi.stubEnv('CODEXIS_CALIBRE', fakeCalibre(...fake));
const useKindlegen = (body) => vi.stubEnv('CODEXIS_KINDLEGEN', fakeKindlegen(body));
const writing = (bytes, target = '$2') => `cp '${fileOf(bytes)}' "${target}"`;

async function convert(format, name = 'book') {
  const { tool, options } = await routeOf(format);
  const scratch = folderWith();
  const result = { output: join(scratch, name + format.suffix), scratch, diagnostics: [], steps: [] };
  await (await format.load())({
    ...result,
    book: { metadata: { title: name } },
    tool,
    options,
    inputs: { 'kindle-epub': { path: fileOf('the EPUB') }, mobi: { path: fileOf('the MOBI') } },
    report: (found) => result.diagnostics.push(found),
    progress: (...step) => result.steps.push(step),
    signal: new AbortController().signal,
  });
  return result;
}

beforeEach(() => {
  vi.stubEnv('CODEXIS_CALIBRE', '/no/calibre');
  vi.stubEnv('CODEXIS_KINDLEGEN', '/no/kindlegen');
});
afterEach(() => vi.unstubAllEnvs());

describe('routes', () => {
  it('with a converter that is named but not there, lead only to KFX', async () => {
    await expect(routeOf(mobi)).rejects.toMatchObject({ code: 'tool-missing' });
    await expect(routeOf(azw3)).rejects.toMatchObject({ code: 'tool-missing' });
    await expect(routeOf(kfx, 'calibre')).rejects.toMatchObject({ code: 'tool-missing' });
    expect(await routeOf(kfx)).toMatchObject({ via: 'builtin', needs: [] });
  });

  it('take Calibre for AZW3 where it is there, unless told not to', async () => {
    const via = async (kindleVia) => (await azw3.route({ kindleVia })).via;
    expect(await via('builtin')).toBe('builtin');
    useCalibre('');
    expect([await via(), await via('auto'), await via('builtin')]).toEqual(['calibre', 'calibre', 'builtin']);
  });

  it('take the built-in writer for AZW3 where Calibre is neither installed nor named', async () => {
    vi.stubEnv('CODEXIS_CALIBRE', undefined);
    vi.stubEnv('PATH', folderWith());
    const folders = vi.spyOn(CALIBRE, 'folders').mockReturnValue([]);
    onTestFinished(() => folders.mockRestore());
    expect(await azw3.route({})).toMatchObject({ via: 'builtin', needs: ['kindle-epub'] });
    await expect(azw3.route({ kindleVia: 'calibre' })).rejects.toMatchObject({ code: 'tool-missing' });
  });

  it.each([
    [{ kindleVia: 'builtin' }, { via: 'builtin' }],
    [{ kindleVia: 'calibre' }, { via: 'calibre', fallsBack: false }],
    [{ kindleVia: 'calibre', kfxVia: 'builtin' }, { via: 'builtin' }],
    [
      { kindleVia: 'builtin', kfxVia: 'auto' },
      { via: 'calibre', fallsBack: true },
    ],
  ])('let kfxVia win over kindleVia for KFX: %j', async (choices, route) => {
    useCalibre('', { plugin: 'Any 1.0' });
    expect(await kfx.route({ settings: defaultSettings(), ...choices })).toMatchObject(route);
  });

  it('take KindleGen for MOBI only where there is no Calibre', async () => {
    useKindlegen('');
    expect(await routeOf(mobi)).toMatchObject({ via: 'kindlegen', tool: { version: '2.9' } });
    await expect(routeOf(azw3)).rejects.toMatchObject({ code: 'tool-missing' });
    useCalibre('');
    expect(await routeOf(mobi)).toMatchObject({ via: 'calibre', tool: { version: '7.1.0' } });
  });

  it('chain KFX from the MOBI where Calibre has a plugin, unless told not to', async () => {
    useCalibre('', { plugin: 'KFX Output 2.5.0' });
    const chained = { via: 'calibre', needs: ['mobi'], options: { plugin: 'KFX Output 2.5.0' } };
    expect(await routeOf(kfx)).toMatchObject(chained);
    expect(await routeOf(kfx, 'builtin')).toMatchObject({ via: 'builtin', needs: [] });
  });

  it('refuse --kfx-via calibre where it has no plugin', async () => {
    useCalibre('');
    expect(await routeOf(kfx)).toMatchObject({ via: 'builtin' });
    await expect(routeOf(kfx, 'calibre')).rejects.toMatchObject({
      code: 'tool-missing',
      hint: expect.stringContaining('--kfx-via builtin'),
    });
  });

  it('try a wrapper script for KFX only when told to', async () => {
    vi.stubEnv('CODEXIS_CALIBRE', join(scripts({ wrapper: '' }), 'wrapper'));
    expect(await routeOf(kfx)).toMatchObject({ via: 'builtin' });
    expect(await routeOf(kfx, 'calibre')).toMatchObject({ via: 'calibre', tool: { version: 'unknown' } });
  });

  it('do not start a Calibre that has no plugins to ask it for one', async () => {
    const folder = scripts({ 'ebook-convert': 'echo > "$0.ran"', 'calibre-debug': 'echo > "$0.ran"' });
    vi.stubEnv('CODEXIS_CALIBRE', undefined);
    vi.stubEnv('PATH', folder);
    vi.stubEnv('CALIBRE_CONFIG_DIRECTORY', folderWith());
    await routeOf(kfx);
    expect(existsSync(join(folder, 'calibre-debug.ran'))).toBe(false);
    vi.stubEnv('CALIBRE_CONFIG_DIRECTORY', folderWith({ 'plugins/some.zip': '' }));
    await routeOf(kfx);
    expect(existsSync(join(folder, 'calibre-debug.ran'))).toBe(true);
  });
});

describe('converting with Calibre', () => {
  it('passes on its progress and its warnings, but not its noise', async () => {
    const says =
      "echo '34% Running transforms...'; echo 'qt.qpa: no screen' >&2; echo \"Bad image file 'a.png'\"";
    useCalibre(`${says}\n${writing(tinyMobi())}`);
    const { output, steps, diagnostics } = await convert(mobi);
    expect(readFileSync(output)).toEqual(tinyMobi());
    expect(steps).toEqual([[0.34, 'Running transforms']]);
    expect(diagnostics).toMatchObject([
      { code: 'converter-warning', message: "Calibre: Bad image file 'a.png'" },
    ]);
  });

  it("shows it none of the author's names, and keeps its temporary files in the job's folder", async () => {
    const log = join(folderWith(), 'log');
    useCalibre(`printf '%s\\n' "$CALIBRE_TEMP_DIR" "$TMPDIR" "$@" > '${log}'\n${writing(tinyMobi())}`);
    const { output, scratch } = await convert(mobi, '--title=Mine');
    const seen = readFileSync(log, 'utf8').split('\n');
    expect(seen.slice(0, 4).every((path) => path.startsWith(scratch))).toBe(true);
    expect(seen).toContain('--mobi-file-type=both');
    expect(seen.join()).not.toContain('Mine');
    expect(existsSync(output)).toBe(true);
  });

  it('tells the last line of a traceback', async () => {
    useCalibre(
      `printf 'Traceback (most recent call last):\\n  File "a.py"\\nValueError: No spine\\n' >&2; exit 1`,
    );
    await expect(convert(azw3)).rejects.toMatchObject({
      code: 'tool-failed',
      message: 'Calibre failed with exit code 1: ValueError: No spine',
    });
  });

  it.each([
    ['kill -s SEGV $$', 'crash', 'was ended by SIGSEGV'],
    ['echo "OSError: [Errno 28] No space left on device"; exit 1', 'io', 'No space left'],
    ['echo something odd; exit 2', 'tool-failed', 'exit code 2: something odd'],
  ])('tells a fault that may pass from one that will not: %s', async (body, code, message) => {
    useCalibre(body);
    await expect(convert(mobi)).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
  });

  it.each([
    ['was not written', mobi, 'true'],
    ['was not written', mobi, 'mkdir "$2"'],
    ['is empty', mobi, ': > "$2"'],
    ['is not in that format', mobi, 'cp "$1" "$2"'],
    ['is cut short', mobi, writing(tinyMobi().subarray(0, -1))],
    ['is cut short', mobi, writing(tinyMobi().subarray(0, 80))],
    ['is not in that format', azw3, writing(tinyMobi(6))],
    ['is not in that format', kfx, writing(tinyMobi(8))],
  ])('does not believe an exit code of 0 when the file %s', async (flaw, format, body) => {
    useCalibre(body, { plugin: 'Any 1.0' });
    await expect(convert(format)).rejects.toMatchObject({
      code: 'tool-failed',
      message: expect.stringContaining(flaw),
    });
  });

  it('makes KFX from the MOBI, and refuses one that is cut short', async () => {
    const whole = readFileSync((await render(kfx, await preparedBook('Text.'), { kfxVia: 'builtin' })).path);
    const fromMobi = 'case $1 in *.mobi) grep -q "the MOBI" "$1" || exit 1;; *) exit 1; esac';
    useCalibre(`${fromMobi}\n${writing(whole)}`, { plugin: 'Any 1.0' });
    expect(readFileSync((await convert(kfx)).output).equals(whole)).toBe(true);
    useCalibre(writing(whole.subarray(0, -1)), { plugin: 'Any 1.0' });
    await expect(convert(kfx)).rejects.toMatchObject({
      message: expect.stringContaining('is cut short'),
      hint: expect.stringContaining('--kfx-via builtin'),
    });
  });
});

describe('converting with KindleGen', () => {
  it('takes exit code 1 for built with warnings', async () => {
    const says =
      "echo 'Info(prcgen):I1002: Parsing files'; echo 'Warning(prcgen):W14001: Hyperlink not resolved'";
    useKindlegen(`${says}\n${writing(tinyMobi(), '$out')}\nexit 1`);
    const { output, diagnostics, steps } = await convert(mobi);
    expect(readFileSync(output)).toEqual(tinyMobi());
    expect(diagnostics).toMatchObject([
      { code: 'converter-warning', message: expect.stringContaining('W14001') },
    ]);
    expect(steps).toHaveLength(1);
  });

  it('fails on exit code 2, with its errors', async () => {
    useKindlegen("echo 'Error(prcgen):E24010: Bad contents'; echo 'Info(prcgen):I1038: Not built'; exit 2");
    await expect(convert(mobi)).rejects.toMatchObject({
      code: 'tool-failed',
      message: 'KindleGen failed with exit code 2: Error(prcgen):E24010: Bad contents',
    });
  });
});
