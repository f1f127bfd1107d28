// Each role is given a colour of its own, which must then be found on text in every format.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROLES } from '../../src/config/theme/roles.js';
import { html } from '../../src/formats/html/format.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { launchChromium } from '../support/chromium.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { pdfText, unzip } from '../support/judges.js';
import { kfxOf } from '../support/kfx.js';
import { describeWith, findProgram, ROOT } from '../support/needs.js';
import { pdfSource, pdfWords } from '../support/pdf.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const colorOf = (role) => [40 + ROLES.indexOf(role), 17, 99];
const hexOf = (role) => `#${Buffer.from(colorOf(role)).toString('hex')}`;

/** These hold other roles, whose own colours would hide theirs. */
const OUTER = [
  'text',
  'title-page',
  'chapter-opener',
  'part-opener',
  'heading',
  'callout',
  'contents',
  'figure',
  'praise-page',
  'messages',
  'portrait',
];
const ALTERNATIVES = ['drop-cap', 'endnote', 'contents-entry'];
const PAGED_ONLY = ['running-head', 'folio', 'opener-folio', 'review-notice', 'contents-folio'];

const VARIANTS = [
  [[...OUTER, 'drop-cap', 'endnote'], 'chapter-opener: {first-words: drop-cap}\nnotes: endnotes\n'],
  [['contents-entry'], ''],
  [ROLES.filter((role) => ![...OUTER, ...ALTERNATIVES].includes(role)), 'contents-depth: 2\n'],
];

const MANUSCRIPT = readFileSync(join(import.meta.dirname, 'every-role.md'), 'utf8');
const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>';

const editions = await Promise.all(
  VARIANTS.map(async ([roles, settings]) => {
    const prepared = await preparedBook({
      'codexis.yaml': `theme: odd.yaml\n${settings}`,
      'odd.yaml': `extends: novel\nstyles:\n${roles.map((role) => `  ${role}: {color: "${hexOf(role)}"}\n`).join('')}`,
      'book.md': MANUSCRIPT,
      'bar.svg': PICTURE,
    });
    // Below parts, a lone file cannot say that a chapter is nested, or reach the deepest heading.
    const { sections } = prepared.book;
    sections.flatMap(({ blocks }) => blocks).findLast(({ kind }) => kind === 'heading').level = 6;
    const nested = sections.find(({ title }) => title[0]?.text === 'Nested');
    if (roles.includes('minor-title'))
      Object.assign(nested, { minor: true, number: '2.1', depth: nested.depth + 1 });
    return { prepared, roles };
  }),
);

/** The roles whose colour is not among those that `colorsOf` finds in a book. */
async function missing(colorsOf, exempt = []) {
  const lost = [];
  for (const { prepared, roles } of editions) {
    const found = new Set((await colorsOf(prepared)).map(String));
    lost.push(...roles.filter((role) => !exempt.includes(role) && !found.has(String(colorOf(role)))));
  }
  return lost;
}

test('every role is tried', () => {
  expect(VARIANTS.flatMap(([roles]) => roles).sort()).toEqual(ROLES.toSorted());
});

test('every role is styled in the KFX', async () => {
  const colorsOf = async (prepared) => {
    const { elements } = await kfxOf(prepared);
    const styles = elements.flatMap(({ style, ranges = [] }) => [
      style,
      ...ranges.map((range) => range.style),
    ]);
    return styles.flatMap((style) =>
      style?.y19 ? [[16, 8, 0].map((shift) => (Number(style.y19) >> shift) & 255)] : [],
    );
  };
  expect(await missing(colorsOf, PAGED_ONLY)).toEqual([]);
});

describeWith(['qpdf'], 'in the PDF', () => {
  test('every role is styled', async () => {
    const colorsOf = async (prepared) => {
      const source = await pdfSource((await render(pdf, prepared)).path);
      return [...source.matchAll(/([\d.]+) ([\d.]+) ([\d.]+) rg/g)].map((match) =>
        match.slice(1).map((part) => Math.round(part * 255)),
      );
    };
    expect(await missing(colorsOf)).toEqual([]);
  });
});

describeWith(['chromium'], 'in a browser', () => {
  test('every role is styled', async () => {
    const browser = await launchChromium(findProgram('chromium'));
    const page = await browser.newPage({ viewport: { width: 400, height: 600 } });
    const colorsOf = async (prepared) => {
      await page.goto(pathToFileURL((await render(html, prepared)).path).href);
      const colors = await page.evaluate(() =>
        [...document.querySelectorAll('main *')]
          .filter(
            (node) =>
              node.matches('hr, .picture') || [...node.childNodes].some((child) => child.data?.trim()),
          )
          .flatMap((node) =>
            [null, '::first-line', '::first-letter'].map((part) => getComputedStyle(node, part).color),
          ),
      );
      return colors.map((color) => color.match(/\d+/g).slice(0, 3));
    };
    try {
      expect(await missing(colorsOf, PAGED_ONLY)).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});

describeWith(['pdftotext'], 'the command', () => {
  test('styles a class for print and ebook at once, from a theme that takes no code', async () => {
    const cwd = folderWith({
      'book.md': '# Ebb\n\nThe tide went out.\n\n::: whisper\nhush\n:::\n\nIt came back.\n',
      'mine.yaml':
        'extends: novel\nstyles:\n  chapter-title: { size: 2em, case: upper }\n  .whisper: { italic: true, align: center }\n',
    });
    const { exitCode } = await codexis(
      ['build', 'book.md', '--theme', 'mine.yaml', '--formats', 'pdf,epub', '--strict'],
      { cwd },
    );
    expect(exitCode).toBe(0);
    expect(await pdfText(join(cwd, 'dist/book.pdf'))).toContain('EBB');
    const words = (await pdfWords(join(cwd, 'dist/book.pdf'))).flatMap((page) => page.words);
    expect(words.find(({ text }) => text === 'hush').left).toBeGreaterThan(200);
    const [, css] = [...unzip(join(cwd, 'dist/book.epub'))].find(([name]) => name.endsWith('.css'));
    expect(String(css)).toMatch(/\.whisper \{ font-style: italic; text-align: center; \}/);
    expect(String(css)).toMatch(/^h1 \{[^}]*font-size: 2em;[^}]*text-transform: uppercase/m);
  });
});

describeWith(['pdftotext'], 'the role text in a PDF', () => {
  async function linesWith(style) {
    const prepared = await preparedBook({
      'codexis.yaml': 'theme: odd.yaml',
      'odd.yaml': `extends: novel\nstyles:\n  text: { ${style} }`,
      'book.md': `# One\n\n${'Everybody understood the interminable estuary immediately. '.repeat(19)}`,
    });
    const { words } = (await pdfWords((await render(pdf, prepared)).path)).at(-1);
    const ends = new Map(words.map((word) => [Math.round(word.top), word]));
    return [...ends.values()].filter(({ text }) => /[a-z]{2}/.test(text)).slice(2, -1);
  }
  const unevenness = (ends) =>
    Math.max(...ends.map(({ right }) => right)) - Math.min(...ends.map(({ right }) => right));
  const hyphens = (ends) => ends.filter(({ text }) => text.endsWith('-')).length;

  test('decides whether lines are justified and words divided', async () => {
    const usual = await linesWith('');
    expect(unevenness(usual)).toBeLessThan(4);
    expect(hyphens(usual)).toBeGreaterThan(0);
    expect(unevenness(await linesWith('align: start'))).toBeGreaterThan(8);
    expect(hyphens(await linesWith('hyphenate: false'))).toBe(0);
  });
});

test('no writer knows a theme by name, or asks which family sets headings', () => {
  const names = readdirSync(join(ROOT, 'themes')).map((file) => file.replace('.yaml', ''));
  const branch = new RegExp(
    `(=== |!== |case |\\[)['"](${names.join('|')})['"]|design\\.theme\\b|design\\.headings\\b|headings [!=]==`,
  );
  const writers = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((name) =>
    /^(typeset|markup|formats|paint|fonts)[\\/].*\.ts$/.test(name),
  );
  expect(writers.length).toBeGreaterThan(100);
  expect(writers.filter((name) => branch.test(readFileSync(join(ROOT, 'src', name), 'utf8')))).toEqual([]);
});

describeWith(['chromium'], 'a class in a browser', () => {
  test('takes away the tint and the frame of a listing', async () => {
    const prepared = await preparedBook({
      'codexis.yaml': 'theme: odd.yaml',
      'odd.yaml': 'extends: novel\nstyles:\n  code: { border: true }',
      'book.md': '# One\n\n```python\n1 + 1\n```\n\n```{.text .cell-output}\n2\n```\n',
    });
    const browser = await launchChromium(findProgram('chromium'));
    const page = await browser.newPage();
    await page.setContent(readFileSync((await render(html, prepared)).path, 'utf8'));
    const looks = await page.$$eval('pre', (all) =>
      all.map((pre) => getComputedStyle(pre)).map((style) => [style.backgroundColor, style.borderTopStyle]),
    );
    await browser.close();
    expect(looks).toEqual([
      [expect.stringMatching(/^rgb\(/), 'solid'],
      ['rgba(0, 0, 0, 0)', 'none'],
    ]);
  });
});
