import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { upgradeSettings } from '../../src/config/released.js';
import { BUNDLED_THEMES } from '../../src/config/theme/bundled.js';
import { ROLES } from '../../src/config/theme/roles.js';
import { style } from '../../src/config/theme/style-schema.js';
import { bundledTheme, checkNames } from '../../src/config/theme/theme.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { designOf } from '../support/design.js';
import { folderWith } from '../support/folder.js';
import { describeWith, ROOT } from '../support/needs.js';
import { pdfWords, plainPicture } from '../support/pdf.js';
import { preparedBook, read } from '../support/read.js';
import { render } from '../support/render.js';

const book = (theme, files = {}, settings = '') => ({
  'codexis.yaml': `theme: mine.yaml\n${settings}`,
  'a.md': '# One\n\nText.\n',
  'mine.yaml': theme,
  ...files,
});
const designFor = async (...args) => (await preparedBook(book(...args))).settings.design;
const em = (value) => ({ value, unit: 'em' });

test('a theme that only extends another is that theme', async () => {
  expect(await designFor('extends: technical')).toEqual(designOf('technical'));
});

test('a later file wins, property by property, and the book wins over all', async () => {
  const design = await designFor(
    'extends: house/style.yaml\nstyles:\n  quotation: {italic: true, paged: {size: 12pt}, reflow: {bold: true}}',
    {
      'house/style.yaml':
        'extends: novel\nfont-size: 21\njustify: false\nstyles:\n  quotation: {size: 2em, inset: 10%}',
    },
    'justify: true',
  );
  expect(design).toMatchObject({ fontSize: 21, leading: 29, justify: true });
  const { paged, reflow } = design.styles;
  expect(paged.quotation).toMatchObject({
    italic: true,
    size: { value: 12, unit: 'pt' },
    insetEnd: { value: 10, unit: '%' },
  });
  expect(paged.quotation.bold).toBeUndefined();
  expect(reflow.quotation).toMatchObject({ italic: true, bold: true, size: em(2) });
});

test('a general role reaches its special cases, unless the same file says otherwise', async () => {
  const { paged } = (
    await designFor('styles:\n  part-title: {size: 3em}\n  chapter-title: {size: 2em, case: upper}')
  ).styles;
  expect(paged['chapter-number']).toMatchObject({ size: em(2), case: 'upper' });
  expect(paged['part-title']).toMatchObject({ size: em(3), case: 'upper' });
});

test('a class keeps its spelling, and a colour needs no quotes', async () => {
  const { paged } = (await designFor('styles:\n  .myNote_2:\n    Colour: #8A1C1C\n    background: "#eee"'))
    .styles;
  expect(paged['.myNote_2']).toEqual({ color: '#8a1c1c', background: '#eeeeee' });
});

test('a script without capitals gets weight in their place, and its own indent', () => {
  const { paged } = designOf('novel', { lang: 'zh' }).styles;
  expect(paged['heading-2']).toMatchObject({ bold: true, case: 'normal' });
  expect(paged.text.indent).toEqual(em(2));
  expect(paged.quotation.insetStart).toEqual(em(2));
});

test('large print has no small type in ebooks', () => {
  const small = Object.entries(designOf('large-print').styles.reflow).filter(
    ([, { size }]) => size?.value < 1,
  );
  expect(small.map(([role]) => role)).toEqual(['running-head', 'folio', 'opener-folio']);
});

test.each([
  ['styles:\n  quotation: {}\n  chaptre-title: {bold: true}', 'mine.yaml:3', 'Did you mean "chapter-title"?'],
  ['styles:\n  whisper: {italic: true}', 'mine.yaml:2', '".whisper"'],
  ['styles:\n  quotation:\n    italic: true\n    sise: 1em', 'mine.yaml:4', 'Did you mean "size"?'],
  ['styles:\n  quotation:\n    size: 2', 'mine.yaml:3', 'from 0.2em to 12em'],
  ['styles:\n  code:\n    paged:\n      border: {color: acent}', 'mine.yaml:4', 'Did you mean "accent"?'],
  ['\nfaces: {body: litterata}', 'mine.yaml:2', 'Did you mean "literata"?'],
  ['\nextends: novle', 'mine.yaml:2', 'Did you mean "novel"?'],
  ['\nextends: mine.yaml', 'mine.yaml:2', 'extends itself'],
  ['\nextends: gone.yaml', 'mine.yaml:2', 'gone.yaml'],
  ['\nextends: ../../outside.yaml', 'mine.yaml:2', 'outside the book'],
  ['\nfonts: {body: gone.ttf}', 'mine.yaml:2', 'gone.ttf'],
  ['justify: true\nstyles: [', 'mine.yaml:2', 'cannot be read'],
])('%j is an error at %s', async (theme, place, words) => {
  const { prepared, diagnostics } = await read(book(theme));
  expect(prepared).toBeUndefined();
  expect(diagnostics.map(({ file, line }) => `${file}:${line}`)).toEqual([place]);
  expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).toContain(words);
});

test('the flag may name a theme outside the root, and its files count as inputs', async () => {
  const folder = folderWith({ 'house.yaml': 'extends: parent.yaml', 'parent.yaml': 'font-size: 12' });
  const { prepared, inputs } = await read('Text.', { theme: join(folder, 'house.yaml') });
  expect(prepared.settings.design.fontSize).toBe(12);
  expect(inputs.map(({ path }) => path)).toContain(join(folder, 'parent.yaml'));
});

test('a stored design that names its theme gets the styles of its settings', () => {
  const opener = { align: 'start', sink: 0.2, firstWords: 'drop-cap' };
  const stored = {
    theme: 'novel',
    headings: 'sans',
    paragraphs: 'spaced',
    opener,
    fontSize: 11,
    leading: 16,
    fonts: { fallback: [] },
  };
  const { design } = upgradeSettings({ design: stored }, () => 'en');
  const values = { headings: 'sans', paragraphs: 'spaced', 'font-size': 11, leading: { points: 16 } };
  expect(design).toEqual(
    designOf('novel', {
      ...values,
      'chapter-opener': { align: 'start', sink: 0.2, 'first-words': 'drop-cap' },
    }),
  );
});

test.each(Object.keys(BUNDLED_THEMES))(
  'the bundled theme %s names only roles and colours that exist',
  (name) => {
    const found = [];
    checkNames(
      bundledTheme(name),
      () => undefined,
      (one) => found.push(one.message),
    );
    expect(found).toEqual([]);
  },
);

test('the docs name every role and property', () => {
  const page = readFileSync(join(ROOT, 'docs/theme-files.md'), 'utf8');
  expect([...ROLES, ...Object.keys(style.shape)].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test.each([
  ['styles:\n  text:\n    size: 12pt', '', 'mine.yaml:3', 'Set "font-size" at the top of the file.'],
  ['styles:\n  text:\n    paragraphs: spaced', '', 'mine.yaml:3', 'Set "paragraphs" at the top of the file.'],
  ['styles:\n  epigraph:\n    ornament-below: florish', '', 'mine.yaml:3', 'Did you mean "flourish"?'],
  ['styles:\n  .note: { case: upper }', '', 'mine.yaml:2', 'Style "callout-note".'],
  ['extends: novel\nscene-break: blanck', '', 'mine.yaml:2', 'Did you mean "blank"?'],
  ['extends: novel', 'scene-break: lozange', 'codexis.yaml:2', 'Did you mean "lozenge"?'],
])('%j %j would do nothing that was meant, and gets a warning', async (theme, settings, place, hint) => {
  const { diagnostics } = await read(book(theme, {}, settings));
  expect(diagnostics.map(({ code, file, line, hint }) => [code, `${file}:${line}`, hint])).toEqual([
    ['ignored-setting', place, hint],
  ]);
});

test.each(['vine', 'Vine', 'blank', 'fin', 'Wane', '"~"'])('the scene break %s gets none', async (typed) => {
  expect((await read(book('extends: novel', {}, `scene-break: ${typed}`))).diagnostics).toEqual([]);
});

describeWith(['pdftotext'], 'the space around a display in a PDF', () => {
  const FIGURE = '![Shown](p.png){width=20%}';
  const TABLE = '| Cell |\n|---|\n| 1 |\n\n: Shown';
  test.each([
    ['figure: { space-above: 6em }', FIGURE, 'Before', 'Shown'],
    ['figure: { space-below: 6em }', FIGURE, 'Shown', 'After'],
    ['table: { space-above: 6em }', TABLE, 'Before', 'Shown'],
    ['table: { space-below: 6em }', TABLE, 'Cell', 'After'],
    ['caption: { space-above: 6em }', FIGURE, 'Before', 'Shown'],
    ['caption: { space-below: 6em }', TABLE, 'Shown', 'Cell'],
    ['equation: { space-above: 6em }', '$$x$$', 'Before', 'After'],
  ])('follows %s', async (style, display, upper, lower) => {
    const gap = async (theme) => {
      const files = {
        'a.md': `# One\n\nFirst.\n\nBefore\n\n${display}\n\nAfter\n`,
        'p.png': await plainPicture(40, 20),
      };
      const { path } = await render(pdf, await preparedBook(book(`extends: novel\n${theme}`, files)));
      const { words } = (await pdfWords(path)).at(-1);
      const topOf = (word) => words.find(({ text }) => text === word).top;
      return topOf(lower) - topOf(upper);
    };
    const added = (await gap(`styles:\n  ${style}`)) - (await gap(''));
    expect(added).toBeGreaterThan(35);
    expect(added).toBeLessThan(75);
  });
});

describeWith(['pdftotext'], 'the alignment of `table-head`', () => {
  test('holds in a PDF, but for a column that has its own', async () => {
    const table = '| Aa | Bb |\n|---|--:|\n| mmmmmmmmmm | nnnnnnnnnn |';
    const theme = 'extends: novel\nstyles:\n  table-head: { align: center }';
    const { path } = await render(pdf, await preparedBook(book(theme, { 'a.md': `# One\n\n${table}\n` })));
    const { words } = (await pdfWords(path)).at(-1);
    const [a, b, m, n] = ['Aa', 'Bb', 'mm', 'nn'].map((start) =>
      words.find(({ text }) => text.startsWith(start)),
    );
    expect((a.left + a.right) / 2).toBeCloseTo((m.left + m.right) / 2, -1);
    expect(b.right).toBeCloseTo(n.right, 0);
  });
});
