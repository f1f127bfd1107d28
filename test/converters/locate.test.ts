import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CALIBRE } from '../../src/converters/calibre.js';
import { KINDLEGEN } from '../../src/converters/kindlegen.js';
import { locate, placesOf } from '../../src/converters/locate.js';
import { toolMissing } from '../../src/converters/missing.js';
import { scripts } from '../support/fake-converters.js';
import { folderWith } from '../support/folder.js';

const linux = (env = {}) => ({ platform: 'linux', home: '/home/a', env });
const macos = (env = {}) => ({ platform: 'darwin', home: '/Users/a', env });
const windows = (env = {}) => ({ platform: 'win32', home: 'C:\\Users\\a', env });

describe('the places where a converter is looked for', () => {
  it.each([
    [CALIBRE, linux(), '/opt/calibre/ebook-convert'],
    [CALIBRE, macos(), '/Applications/calibre.app/Contents/MacOS/ebook-convert'],
    [CALIBRE, macos(), '/Users/a/Applications/calibre.app/Contents/MacOS/ebook-convert'],
    [CALIBRE, windows({ ProgramFiles: 'D:\\Apps' }), 'D:\\Apps\\Calibre2\\ebook-convert.exe'],
    [CALIBRE, windows({ PATH: 'C:\\one;C:\\two' }), 'C:\\two\\ebook-convert.exe'],
    [CALIBRE, windows({ PATH: 'C:\\one;"C:\\My Shims"' }), 'C:\\My Shims\\ebook-convert.cmd'],
    [CALIBRE, windows({ CODEXIS_CALIBRE: 'C:\\shims\\convert' }), 'C:\\shims\\convert.bat'],
    [KINDLEGEN, macos(), '/Applications/Kindle Previewer 4.app/Contents/Resources/KFXGen/bin/kindlegen'],
    [KINDLEGEN, macos(), '/Applications/Kindle Previewer 3.app/Contents/lib/fc/bin/kindlegen'],
    [
      KINDLEGEN,
      windows(),
      'C:\\Users\\a\\AppData\\Local\\Amazon\\Kindle Previewer 3\\lib\\fc\\bin\\kindlegen.exe',
    ],
  ])('include its usual one: %#', (program, machine, path) => {
    expect(placesOf(program, machine)).toContain(path);
  });

  it('begin with the PATH, without its relative entries', () => {
    const places = placesOf(CALIBRE, linux({ PATH: '.::bin:/first' }));
    expect(places[0]).toBe('/first/ebook-convert');
    expect(places.every((place) => place.startsWith('/'))).toBe(true);
  });
});

describe('a variable that names a converter', () => {
  const folder = scripts({ 'ebook-convert': '', other: '', 'Contents/MacOS/kindlegen': '' });

  it('may name the program, its folder or a macOS application', () => {
    expect(locate(CALIBRE, linux({ CODEXIS_CALIBRE: join(folder, 'other') }))).toBe(join(folder, 'other'));
    expect(locate(CALIBRE, linux({ CODEXIS_CALIBRE: folder }))).toBe(join(folder, 'ebook-convert'));
    expect(locate(KINDLEGEN, macos({ CODEXIS_KINDLEGEN: folder }))).toBe(
      join(folder, 'Contents/MacOS/kindlegen'),
    );
  });

  it('is the only place looked, unless it is empty', () => {
    expect(locate(CALIBRE, linux({ CODEXIS_CALIBRE: '/no/such', PATH: folder }))).toBeUndefined();
    expect(locate(CALIBRE, linux({ CODEXIS_CALIBRE: '', PATH: folder }))).toBe(join(folder, 'ebook-convert'));
  });

  it('finds nothing in a file that cannot be run', () => {
    expect(locate(CALIBRE, linux({ CODEXIS_CALIBRE: folderWith({ 'ebook-convert': '' }) }))).toBeUndefined();
  });
});

describe('the failure for a missing converter', () => {
  it.each([
    [macos(), 'brew install --cask calibre'],
    [windows(), 'winget install calibre.calibre'],
    [linux(), 'calibre-ebook.com/download'],
  ])('says how to install it on this system: %#', (machine, advice) => {
    expect(toolMissing(CALIBRE, [], machine)).toMatchObject({
      code: 'tool-missing',
      message: 'Calibre was not found.',
      hint: expect.stringContaining(advice),
    });
  });

  it('names a variable that leads nowhere', () => {
    const { message } = toolMissing(CALIBRE, [KINDLEGEN], linux({ CODEXIS_KINDLEGEN: '/no/such' }));
    expect(message).toContain('CODEXIS_KINDLEGEN is set to /no/such');
  });
});
