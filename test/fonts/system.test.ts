import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { foldRepeats } from '../../src/diagnostics/fold.js';
import { fontEnvironment } from '../../src/fonts/environment.js';
import { readTables } from '../../src/fonts/font-tables.js';
import { openFonts } from '../../src/fonts/fonts.js';
import { rankFaces } from '../../src/fonts/system.js';
import { loadInlineContext } from '../../src/typeset/inline/context.js';
import { NOVEL } from '../support/design.js';
import { folderWith } from '../support/folder.js';
import { AT, contextWith, set, text, wordsOf } from '../support/lines.js';
import { ROOT } from '../support/needs.js';

/** MATHEMATICAL BOLD FRAKTUR CAPITAL A, which no bundled face has. */
const FRAKTUR = '\u{1d56c}';
const mathFont = () => readFileSync(join(ROOT, 'node_modules/dejavu-fonts-ttf/ttf/DejaVuMathTeXGyre.ttf'));

/** Makes these the only fonts of the machine. */
function install(files) {
  const home = folderWith();
  for (const name of ['HOME', 'XDG_DATA_HOME', 'XDG_DATA_DIRS']) vi.stubEnv(name, home);
  const folder = join(home, 'fonts/some');
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return folder;
}

async function setFraktur() {
  const context = contextWith({ fonts: await openFonts(NOVEL, {}) });
  const [word] = wordsOf(set(FRAKTUR, {}, context)[0]);
  return { word, fonts: context.fonts, codes: context.diagnostics.map(({ code }) => code) };
}

afterEach(() => vi.unstubAllEnvs());

describe.runIf(process.platform === 'linux')("this machine's fonts", () => {
  it('are found among damaged files and looping links, and can be opened again by id', async () => {
    const folder = install({
      'a.ttf': '',
      'b.ttc': 'ttcf\0\0\0\0zzzz',
      'c.otf': mathFont().subarray(0, 99),
      'd.TTF': mathFont(),
    });
    symlinkSync(folder, join(folder, 'loop'));
    const { word, fonts, codes } = await setFraktur();
    expect(codes).toEqual(['system-font']);
    expect(fonts.usedEnvironment).toBe(true);
    expect((await openFonts(NOVEL, {})).face(word.face).postscriptName).toBe('DejaVuMathTeXGyre-Regular');
  });

  it('count as consulted when none has the character', async () => {
    install({});
    expect(await setFraktur()).toMatchObject({ codes: ['missing-glyph'], fonts: { usedEnvironment: true } });
  });

  it('are missed in one warning for each script', async () => {
    install({});
    const context = contextWith({ fonts: await openFonts(NOVEL, {}) });
    set('「渡船は六時に出た。」\nフェリー、เรือออกแล้ว', {}, context);
    expect(foldRepeats(context.diagnostics)).toMatchObject([
      {
        code: 'missing-glyph',
        message: expect.stringContaining('Japanese'),
        repeats: [{ line: AT.line + 1 }],
      },
      { code: 'missing-glyph', message: expect.stringContaining('Thai') },
    ]);
  });

  it('are passed over when their licence forbids embedding', async () => {
    const bytes = mathFont();
    const [tables] = readTables((offset, length) => bytes.subarray(offset, offset + length));
    bytes.writeUInt16BE(2, tables.get('OS/2').offset + 8);
    install({ 'math.ttf': bytes });
    expect((await setFraktur()).codes).toEqual(['missing-glyph']);
  });

  it('change the environment when one is added', async () => {
    const folder = install({});
    const before = await fontEnvironment();
    expect(await fontEnvironment()).toBe(before);
    writeFileSync(join(folder, 'math.ttf'), mathFont());
    expect(await fontEnvironment()).not.toBe(before);
  });

  it.each([
    ['tide ⇌', false],
    [FRAKTUR, true],
  ])('are known to matter or not before %s is set', async (words, used) => {
    install({});
    const section = { title: [], notes: [], blocks: [{ kind: 'paragraph', at: AT, inlines: [text(words)] }] };
    const book = { metadata: { lang: 'en', title: 'Ebb', authors: [] }, sections: [section], images: {} };
    const { fonts } = await loadInlineContext(book, NOVEL, await openFonts(NOVEL, {}));
    expect(fonts.usedEnvironment).toBe(used);
  });
});

describe('the faces of macOS and Windows', () => {
  const NAMES = [
    'AppleMyungjo',
    'HiraMinProN-W3',
    'HiraginoSans-W3',
    'MalgunGothic',
    'MicrosoftJhengHeiRegular',
    'MicrosoftYaHei',
    'STSongti-SC-Regular',
    'STSongti-TC-Regular',
  ];
  const faces = NAMES.map((id) => ({ id, weight: 400, italic: false, summary: { postscriptName: id } }));

  it.each([
    ['ja', true, 'HiraMinProN-W3'],
    ['ja', false, 'HiraginoSans-W3'],
    ['ko', true, 'AppleMyungjo'],
    ['zh-CN', true, 'STSongti-SC-Regular'],
    ['zh-TW', true, 'STSongti-TC-Regular'],
    ['zh-HK', false, 'MicrosoftJhengHeiRegular'],
  ])('are ranked for %s, serif %s, in whatever order they are found', (lang, serif, name) => {
    for (const found of [faces, faces.toReversed()])
      expect(rankFaces(found, { lang, serif, bold: false })[0].id).toBe(name);
  });
});
