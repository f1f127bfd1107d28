import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { defaultSettings } from '../../src/config/resolve.js';
import { SETTING_KEYS } from '../../src/config/schema.js';
import { THEME_NAMES } from '../../src/config/theme/bundled.js';
import { ROOT } from '../support/needs.js';
import { placesOf } from '../support/outcome.js';
import { preparedBook, read } from '../support/read.js';

const TEXT = '# One\n\nText.\n';
const project = (yaml, files = {}) => ({ 'codexis.yaml': yaml, 'a.md': TEXT, ...files });
const lone = (yaml) => `---\n${yaml}\n---\n\n${TEXT}`;
const settingsOf = async (yaml, files) => (await preparedBook(project(yaml, files))).settings;

test('no settings give the novel theme as it is', async () => {
  expect((await preparedBook(TEXT)).settings).toEqual(defaultSettings('novel'));
});

test('every setting arrives', async () => {
  const yaml = `theme: technical
trim: a5
margins: {top: 20mm, bottom: 1in, inner: 2.54 cm, outer: 40pt}
font-size: 11pt
leading: 1.5
headings: serif
paragraphs: indented
justify: no
hyphenate: False
chapter-opener: {align: Centre, sink: 20%, first-words: drop-cap}
running-heads: {left: author}
scene-break: "~"
notes: endnotes
contents-depth: 0
css: [one.css, two.css]
print: {bleed: true, colour: yes, paper: cream}
epub: {page-list: true}
`;
  expect(await settingsOf(yaml, { 'one.css': 'a{}', 'two.css': 'b{}' })).toMatchObject({
    design: {
      coverDesign: 'tiles',
      trim: { width: 419.528, height: 595.276 },
      margins: { top: 56.693, bottom: 72, inner: 72, outer: 40 },
      fontSize: 11,
      leading: 16.5,
      fonts: { fallback: [] },
      faces: { heading: 'literata' },
      paragraphs: 'indented',
      justify: false,
      hyphenate: false,
      opener: { firstWords: 'drop-cap' },
      styles: { paged: { 'chapter-opener': { align: 'center', sink: 0.2 } } },
      runningHeads: { left: 'author', right: 'chapter' },
      sceneBreak: '~',
      notes: 'endnotes',
      contentsDepth: 0,
    },
    print: { bleed: true, color: true, paper: 'cream' },
    ebook: { css: 'a{}\nb{}', pageList: true },
  });
});

test('one value stands for every side and both heads', async () => {
  const { design } = await settingsOf('margins: 1in\nrunning-heads: none\nleading: 15');
  expect(design.margins).toEqual({ top: 72, bottom: 72, inner: 72, outer: 72 });
  expect(design.runningHeads).toEqual({ left: 'none', right: 'none' });
  expect(design.leading).toBe(15);
});

test('flags win over codexis.yaml, which wins over front matter, key by key', async () => {
  const files = project('trim: 5x8\ntheme: technical\ntitle: Yaml\nmargins: {top: 1in}\nleading: 14pt', {
    'a.md': lone('title: Front\nauthor: A\ntrim: a4\nmargins: {top: 2in, bottom: 0.9in}\nleading: 2'),
  });
  const { book, settings } = await preparedBook(files, { trim: '7x10' });
  expect(book.metadata).toMatchObject({ title: 'Yaml', authors: ['A'] });
  expect(settings.design).toMatchObject({
    trim: { width: 504, height: 720 },
    coverDesign: 'tiles',
    margins: { top: 72, bottom: 64.8 },
    leading: 14,
  });
});

test.each(['Font-Size', 'FONT_SIZE', 'fontSize', 'font size', 'fontsize'])('%s is font-size', async (key) => {
  expect((await settingsOf(`${key}: 12`)).design.fontSize).toBe(12);
});

describe('a bad setting in codexis.yaml', () => {
  test.each([
    ['titel: A', 2, 'There is no setting "titel".', 'Did you mean "title"?'],
    [
      'theme: novle',
      2,
      `"theme" must be ${THEME_NAMES.join(', ')} or a .yaml file, not "novle".`,
      'Did you mean "novel"?',
    ],
    ['margins:\n  top: 1in\n  iner: 1in', 4, 'There is no setting "margins.iner".', 'Did you mean "inner"?'],
    [
      'margins:\n  left: 1in',
      3,
      'There is no setting "margins.left".',
      'It takes top, bottom, inner or outer.',
    ],
    [
      'margins:\n  top: 1',
      3,
      '"margins.top" must be a length with its unit, such as 0.75in, 18mm or 54pt, not "1".',
    ],
    ['trim: leter', 2, expect.stringContaining('such as 6x9'), 'Did you mean "letter"?'],
    ['print:\n  bleed: maybe', 3, '"print.bleed" must be true or false, not "maybe".'],
    [
      'print: true',
      2,
      '"print" must be a group of settings (bleed, color, paper, binding, spine, standard, profile), not "true".',
    ],
    ['font-size: 200', 2, '"font-size" must be a size from 7pt to 36pt, not "200".'],
    ['lang: English', 2, '"lang" must be a language tag such as en, en-GB or pt-BR, not "English".'],
    ['publisher: [A, B]', 2, '"publisher" must be text, not a list.'],
    [
      'chapters:\n  - a.md\n  - part: One\n    chapter: [b.md]',
      5,
      'There is no setting "chapters.chapter".',
      'Did you mean "chapters"?',
    ],
    ['fonts:\n  body:\n    italic: i.ttf', 3, expect.stringContaining('an entry with "regular"')],
    ['leading: 8pt', 2, 'Lines 8pt apart would overlap, since the font size is 10.5pt.', expect.any(String)],
    ['margins: 2.9in', 2, expect.stringContaining('The margins leave 0.2x3.2 in'), expect.any(String)],
    ['font-size: 36\ntrim: 4x6', 2, expect.stringContaining('too little for 36pt text'), expect.any(String)],
  ])('%j', async (yaml, line, message, hint) => {
    const { prepared, diagnostics } = await read(project(`author: A\n${yaml}\n`));
    expect(prepared).toBeUndefined();
    expect(diagnostics).toEqual([
      { severity: 'error', code: 'bad-setting', file: 'codexis.yaml', line, message, hint },
    ]);
  });

  test('does not hide the next', async () => {
    expect(placesOf(await read(project('justify: 3\n\nnotes: side')))).toEqual([
      'codexis.yaml:1 bad-setting',
      'codexis.yaml:3 bad-setting',
    ]);
  });
});

describe('front matter', () => {
  test('passes the keys of other tools quietly', async () => {
    const yaml =
      'title: A\nlayout: post\ntags: [a]\ngeometry: margin=1in\ntoc: true\nmargin: {x: 1}\nchapter: 3\ncsl: a.csl\nheader-includes: |\n  \\usepackage{x}';
    expect((await read(lone(yaml))).diagnostics).toEqual([]);
  });

  test('warns of a slip in a key', async () => {
    const manuscript = await read(lone('title: A\nauthro: B'));
    expect(placesOf(manuscript)).toEqual(['book.md:3 ignored-setting']);
    expect(manuscript.diagnostics[0].hint).toBe('Did you mean "author"?');
  });

  test.each(['theme: jekyll-theme-minimal', 'chapters: true', 'notes: ask about this'])(
    'builds with %s',
    async (yaml) => {
      const manuscript = await read(lone(yaml));
      expect(manuscript.prepared.settings).toEqual(defaultSettings());
      expect(placesOf(manuscript)).toEqual(['book.md:2 ignored-setting']);
    },
  );

  test.each(['theme: techincal', 'trim: 6x'])('stops at %s', async (yaml) => {
    expect(placesOf(await read(lone(`title: A\n${yaml}`)))).toEqual(['book.md:3 bad-setting']);
  });
});

test('a bad option is a diagnostic', async () => {
  expect(placesOf(await read(TEXT, { theme: 'gothic' }))).toEqual(['bad-setting']);
});

describe('fonts', () => {
  const font = (name) => readFileSync(join(ROOT, 'node_modules/source-sans', name));
  const truetype = font('TTF/SourceSans3-Regular.ttf');

  test('become assets', async () => {
    const yaml =
      'fonts:\n  body: {regular: f/r.ttf, boldItalic: f/i.otf}\n  code: f/i.otf\n  fallback: f/r.ttf';
    const { settings, assets } = await preparedBook(
      project(yaml, { 'f/r.ttf': truetype, 'f/i.otf': font('OTF/SourceSans3-It.otf') }),
    );
    const { body, code, fallback } = settings.design.fonts;
    expect(assets[body.regular].path).toMatch(/r\.ttf$/);
    expect(assets[body.boldItalic].path).toMatch(/i\.otf$/);
    expect([code, fallback]).toEqual([{ regular: body.boldItalic }, [body.regular]]);
  });

  const restricted = Buffer.from(truetype);
  restricted.writeUInt16BE(2, restricted.readUInt32BE(restricted.indexOf('OS/2') + 8) + 8);

  test.each([
    ['compressed web font', font('WOFF2/TTF/SourceSans3-Regular.ttf.woff2')],
    ['CFF2', font('VF/SourceSans3VF-Upright.otf')],
    ['cut short', truetype.subarray(0, 5000)],
    ['not a TrueType', 'hello'],
    ['colour', Buffer.from(truetype.toString('latin1').replace('GDEF', 'COLR'), 'latin1')],
    ['forbids embedding', restricted],
  ])('are refused: %s', async (reason, bytes) => {
    const manuscript = await read(project('fonts:\n  body: f.ttf', { 'f.ttf': bytes }));
    expect(placesOf(manuscript)).toEqual(['codexis.yaml:2 bad-font']);
    expect(manuscript.diagnostics[0].message).toContain(reason);
  });

  test('are files, not names', async () => {
    expect(placesOf(await read(project('fonts:\n  body: Garamond')))).toEqual([
      'codexis.yaml:2 missing-file',
    ]);
  });
});

describe('the docs', () => {
  test('name every setting', () => {
    const page = readFileSync(join(ROOT, 'docs/settings.md'), 'utf8');
    expect(SETTING_KEYS.filter((key) => !new RegExp(`\`${key}[\`.]`).test(page))).toEqual([]);
  });
});
