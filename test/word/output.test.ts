import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { chooseFormats, INSTALLED } from '../../src/build/format-set.js';
import { docx, submission } from '../../src/formats/docx/format.js';
import { roundedCount } from '../../src/formats/docx/submission.js';
import { everyNode } from '../markup/every-node.js';
import { previewing } from '../preview/previewing.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { pdfText, unzip } from '../support/judges.js';
import { describeWith } from '../support/needs.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';
import { eventually } from '../support/running.js';
import { PAGE_BREAK, p, r, wordFile, zipped } from '../support/word-files.js';

const CONTACT = 'contact: |\n  Ann Quay\n  1 Mole Street\n  ann@example.org';
const SENTENCE = 'The tide went out before dawn, and nobody saw it. ';
const NOVEL = `---\ntitle: "The Tide Clerk: A Story"\nauthor: Ann de la Quay\n${CONTACT}\n---\n\n# Ebb\n\n${SENTENCE.repeat(60)}\n\n* * *\n\n${SENTENCE.repeat(62)}\n\n# Flood\n\nIt came back.`;
const FORMULAS = String.raw`$$(a+b)^2 + |x| = \begin{cases} P(A|B) & (0,1] \\ \sup_n a_n & \#S \end{cases}$$

\begin{align} a &= b \\ &= \left.\frac{c}{d}\right|_0 \end{align}`;
const partOf = (path, name) => unzip(path).get(`word/${name}.xml`).toString();
const styleOf = (path, name) =>
  partOf(path, 'styles')
    .split('<w:style ')
    .find((style) => style.includes(`<w:name w:val="${name}"/>`));

let cwd = '';
const built = (name) => join(cwd, 'dist', name);
beforeAll(async () => {
  cwd = folderWith({ ...(await everyNode()), 'novel.md': NOVEL, 'formulas.md': FORMULAS });
  const { exitCode, stderr } = await codexis(
    ['build', 'book.md', 'novel.md', 'formulas.md', '-f', 'docx,submission', '--no-cache'],
    { cwd, env: { TZ: 'Asia/Tokyo' } },
  );
  expect(exitCode, stderr).toBe(0);
});

test('both formats have the same bytes twice, in any time zone', async () => {
  await codexis(['build', 'book.md', '-f', 'docx,submission', '--no-cache', '--out', 'again'], {
    cwd,
    env: { TZ: 'America/Lima' },
  });
  for (const name of ['book.docx', 'book.submission.docx'])
    expect(readFileSync(join(cwd, 'again', name)).equals(readFileSync(built(name)))).toBe(true);
});

test("the named styles are the theme's, an author's classes among them", async () => {
  const theme =
    'extends: novel\nstyles:\n  chapter-title: { size: 30pt, case: upper, color: "#123456" }\n  .whisper: { italic: true, align: center }';
  const { path } = await render(
    docx,
    await preparedBook({
      'codexis.yaml': 'theme: ./mine.yaml',
      'mine.yaml': theme,
      'book.md': '# Ebb\n\n::: whisper\nHush.\n:::',
    }),
  );
  expect(styleOf(path, 'heading 1')).toMatch(
    /<w:outlineLvl w:val="0"\/>.*<w:caps\/>.*<w:color w:val="123456"\/>.*<w:sz w:val="60"\/>/,
  );
  expect(styleOf(path, 'whisper')).toMatch(/<w:jc w:val="center"\/>.*<w:i\/>/);
});

test('the contents are a field, whose entries lead to their headings', () => {
  const document = partOf(built('book.docx'), 'document');
  expect(document).toMatch(/<w:instrText[^>]*> TOC \\o/);
  const targets = Array.from(document.matchAll(/w:anchor="([^"]*)"/g), ([, name]) => name);
  expect(targets.length).toBeGreaterThan(10);
  expect(targets.filter((name) => !document.includes(`w:name="${name}"`))).toEqual([]);
});

test('a role that has no style is set as plain text', async () => {
  const prepared = await preparedBook('# Ebb\n\nOut.\n\n::: {lang=fr}\nLoin.\n:::');
  for (const block of prepared.book.sections[0].blocks) block.role = 'not-yet-known';
  for (const format of [docx, submission])
    expect(partOf((await render(format, prepared)).path, 'document')).toMatch(/Out\..*Loin\./);
});

const shownIn = async (format, text) =>
  partOf((await render(format, await preparedBook(text))).path, 'document')
    .replaceAll('</w:p>', '¶')
    .replace(/<[^>]*>/g, '');

test('a blank scene break is an empty line, and has its mark in a submission', async () => {
  const text = '---\nscene-break: blank\n---\n\n# Ebb\n\nOut.\n\n* * *\n\nIn.';
  expect(await shownIn(docx, text)).toContain('Out.¶¶In.');
  expect(await shownIn(submission, text)).toContain('Out.¶#¶In.');
});

test.each(['theme: classic', 'theme: romance', 'theme: thriller'])(
  '%s changes no heading of a submission',
  async (theme) => {
    const text = (top) => `---\ntitle: T\n${top}\n---\n\n# CHAPTER 7: Ebb\n\nOut.\n\n# Chapter 8\n\nIn.`;
    expect(await shownIn(submission, text(theme))).toContain('CHAPTER 7: Ebb¶Out.¶Chapter 8¶');
    expect(await shownIn(submission, text(`${theme}\nchapter-opener: { number: word }`))).toContain(
      'Chapter Seven: Ebb¶',
    );
  },
);

test.each([
  [42, 40],
  [1249, 1200],
  [20_260, 20_500],
  [121_600, 122_000],
])('%i words are about %i', (words, rounded) => {
  expect(roundedCount(words)).toBe(rounded);
});

describe('a file checks itself', () => {
  const changed = (change) => {
    const parts = Object.fromEntries(unzip(built('book.docx')));
    change(parts);
    return zipped(parts);
  };
  const replaced = (name, pattern, text) =>
    changed((parts) => Object.assign(parts, { [name]: String(parts[name]).replace(pattern, text) }));
  test.each([
    [/cut short/, () => readFileSync(built('book.docx')).subarray(0, 3000)],
    [/only part of word\/document.xml/, () => replaced('word/document.xml', '</w:tc>', '')],
    [/lacks media\//, () => changed((parts) => delete parts[Object.keys(parts).at(-1)])],
    [
      /lacks the style Heading1/,
      () => replaced('word/styles.xml', 'w:styleId="Heading1"', 'w:styleId="Other"'),
    ],
    [
      /lacks the note 1/,
      () => replaced('word/footnotes.xml', '<w:footnote w:id="1"', '<w:footnote w:id="99"'),
    ],
  ])('%s', async (flaw, bytes) => {
    expect(await docx.verify(bytes())).toMatch(flaw);
  });
});

describe('the command', () => {
  const MANUSCRIPT = wordFile([
    ...['Ebb', 'Flood'].flatMap((title) => [PAGE_BREAK, p(r(title, 'b'), 'jc=center'), p(SENTENCE)]),
    p(
      `${r('A sign \u{10FFFD} stood at the head of the long quay.')}<w:r><w:commentReference w:id="0"/></w:r>`,
    ),
  ]);

  test('builds a Word file, names paragraphs by chapter and first words, and never overwrites it', async () => {
    const cwd = folderWith({ 'novel.docx': MANUSCRIPT });
    const { stdout } = await codexis(['build', 'novel.docx', '-f', 'pdf,epub,docx', '--out', '.', '--json'], {
      cwd,
    });
    const { formats, diagnostics } = JSON.parse(stdout);
    expect(formats).toMatchObject({
      pdf: { status: 'built' },
      epub: { status: 'built' },
      docx: { status: 'failed' },
    });
    expect(readFileSync(join(cwd, 'novel.docx')).equals(MANUSCRIPT)).toBe(true);
    const place = { file: 'novel.docx', line: 7, source: 'Flood, “A sign \u{10FFFD} stood at the head of…”' };
    expect(diagnostics).toMatchObject([
      { code: 'word-structure', message: 'Found 2 chapters (by the look of their first lines).' },
      { code: 'editor-marks', ...place },
      { code: 'missing-glyph', ...place },
    ]);
  });

  test('does not take its own Word files for chapters of the folder that they came from', async () => {
    const cwd = folderWith({ 'tides/one.docx': MANUSCRIPT });
    const hashOf = async () => {
      const { stdout } = await codexis(
        ['build', 'tides', '-f', 'docx,submission', '--out', 'tides', '--json'],
        { cwd },
      );
      return JSON.parse(stdout).formats.docx.sha256;
    };
    const first = await hashOf();
    expect(first).toMatch(/^\w{64}$/);
    expect(await hashOf()).toBe(first);
  });

  test('previews a Word file as it is saved, and offers a submission', async () => {
    const { url, save } = await previewing({ 'novel.docx': wordFile(p('The tide went out.')) });
    const shows = (words) =>
      eventually(async () => {
        const response = await fetch(`${url}pages/pdf`, { method: 'POST', body: '{"page":99}' });
        expect((await response.json()).pages.map(({ text }) => text).join(' ')).toContain(words);
      });
    await shows('went out');
    save('novel.docx', wordFile(p('The tide came back.')));
    await shows('came back');
    const download = await (await fetch(`${url}downloads/submission`, { method: 'POST' })).json();
    expect(download).toMatchObject({ state: 'built', file: 'book.submission.docx' });
  });

  test('makes Word files only when they are named', () => {
    const names = (...list) => chooseFormats(INSTALLED, list).map(({ name }) => name);
    expect(names('all')).toEqual(['pdf', 'print', 'cover', 'epub', 'html', 'mobi', 'azw3', 'kfx']);
    expect(names('all', 'docx')).toEqual([...names('all'), 'docx']);
  });

  test('replaces its own Word files, and not one that an editor has saved', async () => {
    writeFileSync(built('novel.docx'), MANUSCRIPT);
    const { stdout } = await codexis(['build', 'novel.md', '-f', 'docx,submission', '--json'], { cwd });
    expect(JSON.parse(stdout).formats).toMatchObject({
      docx: {
        status: 'failed',
        error: { code: 'io', message: expect.stringContaining('saved by another program') },
      },
      submission: { status: 'built' },
    });
    expect(readFileSync(built('novel.docx')).equals(MANUSCRIPT)).toBe(true);
  });
});

describeWith(['pandoc'], 'pandoc', () => {
  const read = async (path, ...flags) => (await execa('pandoc', [path, '--wrap=none', ...flags])).stdout;

  test('finds real headings, notes, lists, tables and pictures', async () => {
    const html = await read(built('book.docx'), '-t', 'html');
    for (const sign of [
      /<h1[^>]*>Chapter 2: Blocks/,
      /<h2[^>]*>2.1 Lists/,
      /<li id="fn1"[^>]*><p> ?On a heading/,
      /<ol start="3"/,
      /colspan="2"/,
      /alt="a dot"/,
      /<blockquote>/,
    ])
      expect(html).toMatch(sign);
  });

  test('reads the equations back', async () => {
    const formulas = [
      ['\\int_0^1 f(x)\\,dx = 1', /\\int_\{0\}\^\{1\}\{?f\(x\).*dx\}?=1/],
      ['a<b', /^a<b$/],
      ['x\\in\\mathbb{R}', /x\\in\{?\\mathbb\{R\}/],
      ['\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}', /\\begin\{pmatrix\}1&2\\\\3&4/],
      [
        '\\sqrt[3]{\\frac{\\hat a}{\\overline{bc}}}',
        /\\sqrt\[3\]\{\\frac\{\\(wide)?hat\{a\}\}\{\\overline\{bc\}\}\}/,
      ],
    ];
    const { path } = await render(
      docx,
      await preparedBook(formulas.map(([tex]) => `$$${tex}$$`).join('\n\n')),
    );
    const found = Array.from((await read(path, '-t', 'markdown')).matchAll(/\$\$(.*?)\$\$/gs), ([, tex]) =>
      tex.replace(/\s/g, ''),
    );
    expect(found).toEqual(formulas.map(([, pattern]) => expect.stringMatching(pattern)));
  });
});

describeWith(['soffice', 'pdftotext'], 'LibreOffice', () => {
  beforeAll(async () => {
    const profile = `-env:UserInstallation=file://${folderWith()}`;
    await execa(
      'soffice',
      [
        profile,
        '--headless',
        '--convert-to',
        'pdf',
        '--outdir',
        'dist',
        built('book.docx'),
        built('formulas.docx'),
        built('novel.submission.docx'),
      ],
      { cwd },
    );
  }, 180_000);

  test("shows the editor's file, with no formula in error", async () => {
    const pages = (await pdfText(built('book.pdf'))).split('\f');
    expect(pages[0]).toMatch(/Every Node\s+A Specimen/);
    expect(pages.find((page) => page.includes('After the scene'))).toMatch(/On a heading\..*Inline\./s);
    const formulas = await pdfText(built('formulas.pdf'));
    expect(formulas).toMatch(/sup.*\(1\).*\(2\)/s);
    expect(pages.join() + formulas).not.toMatch(/¿|∨|Error/);
  });

  test('shows a submission in standard manuscript format', async () => {
    const path = built('novel.submission.pdf');
    const [title, first, ...rest] = (await pdfText(path, '-layout')).split('\f');
    expect(title).toMatch(
      /^Ann Quay +about 1,200 words\n1 Mole Street\nann@example.org\s+The Tide Clerk: A Story\s+by Ann de la Quay\s*$/,
    );
    expect(first).toMatch(/^\s*de la Quay \/ The Tide Clerk \/ 1\s+Ebb\s+The tide/);
    expect(rest.join()).toMatch(/\n +#\n.*Flood\s+It came back\.\s+END/s);
    const tops = Array.from(
      (await pdfText(path, '-bbox-layout', '-f', '2', '-l', '2')).matchAll(/<line [^>]*yMin="([\d.]+)"/g),
      ([, top]) => Number(top),
    );
    // Twice the single spacing of a 12 pt face.
    expect(tops.at(-1) - tops.at(-2)).toBeCloseTo(27.6, 0);
  });
});

test('each volume of a box set runs under its own title', async () => {
  const folder = folderWith({
    'codexis.yaml': 'title: Tides\nchapters: [{ volume: a.md }, { volume: b.md }, c.md]',
    'a.md': '---\ntitle: Ebb\n---\n\n# Mud\n\nOut.',
    'b.md': '---\ntitle: Flood\n---\n\n# Water\n\nIn.',
    'c.md': '# About the Author\n\nBorn.',
  });
  const { exitCode, stderr } = await codexis(['build', '.', '-f', 'docx', '--no-cache'], { cwd: folder });
  expect(exitCode, stderr).toBe(0);
  const path = join(
    folder,
    'dist',
    readdirSync(join(folder, 'dist')).find((name) => name.endsWith('.docx')),
  );
  const relationships = unzip(path).get('word/_rels/document.xml.rels').toString().split('<');
  const stretches = partOf(path, 'document').split('</w:sectPr>').slice(0, -1);
  const heads = stretches.map((xml) => {
    const [, id] = /<w:headerReference [^>]*r:id="(\w+)"/.exec(xml);
    const [name] = /header\d+/.exec(relationships.find((one) => one.includes(`Id="${id}"`)));
    return partOf(path, name)
      .replace(/<[^>]*>/g, '')
      .trim();
  });
  expect(heads).toEqual(['Tides', 'Ebb', 'Flood', 'Tides']);
  expect(stretches.map((xml) => /Out\.|In\.|Born\./.exec(xml)?.[0])).toEqual([
    undefined,
    'Out.',
    'In.',
    'Born.',
  ]);
});
