import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import FILES from '../../src/fonts/bundled.json' with { type: 'json' };
import { fontProblem } from '../../src/fonts/font-file.js';
import { readTables } from '../../src/fonts/font-tables.js';
import { openFonts } from '../../src/fonts/fonts.js';
import { Typeface } from '../../src/fonts/typeface.js';
import { ROOT } from '../support/needs.js';
import { preparedBook, read } from '../support/read.js';
import { resourcesOf } from '../support/render.js';

const packaged = (path) => readFileSync(join(ROOT, 'node_modules', path));
const TRUETYPE = packaged('dejavu-fonts-ttf/ttf/DejaVuSerif.ttf');
const CFF = packaged('source-sans/OTF/SourceSans3-Regular.otf');

/** A copy whose tables `change` has edited. With `resummed`, their checksums are right again, as a font editor leaves them. */
function edited(font, change, resummed = true) {
  const copy = Buffer.from(font);
  const [tables] = readTables((offset, length) => copy.subarray(offset, offset + length));
  const table = (tag) => copy.subarray(tables.get(tag).offset).subarray(0, tables.get(tag).length);
  change(table);
  for (const [index, tag] of resummed ? [...tables.keys()].entries() : []) {
    const padded = Buffer.concat([table(tag), Buffer.alloc(3)]);
    let sum = 0;
    for (let at = 0; at + 4 <= padded.length; at += 4) sum = (sum + padded.readUInt32BE(at)) >>> 0;
    copy.writeUInt32BE(sum, 16 + 16 * index);
  }
  return copy;
}

const withoutOutline = (character) =>
  edited(TRUETYPE, (table) => {
    const glyph = new Typeface('', TRUETYPE).glyphOf(character);
    const [start, end] = [glyph, glyph + 1].map((index) => table('loca').readUInt32BE(4 * index));
    table('glyf').fill(0, start, end);
  });

const bookIn = (font) => ({
  'codexis.yaml': 'title: T\nfonts:\n  body: Mine.ttf',
  'a.md': 'Café.',
  'Mine.ttf': font,
});

test.each([
  ...['glyf', 'loca', 'cmap', 'head', 'hhea', 'hmtx', 'maxp', 'name', 'post'].flatMap((tag) =>
    [0, 0xff].map((byte) => [
      `${tag} filled with ${byte}`,
      () => edited(TRUETYPE, (table) => table(tag).fill(byte)),
    ]),
  ),
  ['CFF filled with 0', () => edited(CFF, (table) => table('CFF ').fill(0))],
  [
    'a lost sector of outlines',
    () => edited(TRUETYPE, (table) => table('glyf').fill(0, 90_000, 90_512), false),
  ],
  ['one blank letter of ASCII', () => withoutOutline('e')],
])('a font with %s is refused by name, at its setting', async (_, damage) => {
  const { prepared, diagnostics } = await read(bookIn(damage()));
  expect(diagnostics).toMatchObject([
    { code: 'bad-font', file: 'codexis.yaml', line: 3, message: expect.stringContaining('"Mine.ttf"') },
  ]);
  expect(prepared).toBeUndefined();
});

test('sound fonts are taken, even from an editor that writes no checksums', () => {
  const unsummed = Buffer.from(TRUETYPE);
  for (let row = 0; row < unsummed.readUInt16BE(4); row++) unsummed.writeUInt32BE(0, 16 + 16 * row);
  const fonts = [TRUETYPE, CFF, unsummed, ...Object.values(FILES).map(packaged)];
  expect(fonts.map(fontProblem).filter(Boolean)).toEqual([]);
});

test('a letter that a font leaves blank is taken from another', async () => {
  const prepared = await preparedBook(bookIn(withoutOutline('é')));
  const fonts = await openFonts(prepared.settings.design, resourcesOf(prepared));
  const first = fonts.font({ family: 'body', lang: 'en' }).shape('café');
  expect([first.shaped.text, first.next.shaped]).toMatchObject(['caf', { text: 'é', face: 'serif' }]);
});
