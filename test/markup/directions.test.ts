import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { forBothDirections, runsBothWays } from '../../src/markup/css/both-directions.js';
import { launchChromium } from '../support/chromium.js';
import { describeWith, findProgram } from '../support/needs.js';
import { preparedBook } from '../support/read.js';
import { all, epubOf, htmlOf, textOf, withSettings } from './outputs.js';

const PASSAGE = `## Head

### שלום

| שיר ראשון
| שיר שני

מים \`f(x);\` מים $a-b=c$ מים

\`\`\`
a = b;
\`\`\``;
const IN_ENGLISH = `---\ntitle: T\nlang: en\n---\n# One\n\nText.\n\n::: {lang=he}\n${PASSAGE}\n:::`;

test('code runs from left to right in a right-to-left passage of any book', async () => {
  const { text } = await htmlOf(IN_ENGLISH);
  expect([all(text, 'code')[0].attributes.dir, all(text, 'pre')[0].attributes.dir]).toEqual(['ltr', 'ltr']);
});

test('a chapter’s notes keep its language and direction, at the end of the book too', async () => {
  const book = await preparedBook(
    '---\ntitle: T\nlang: en\n---\n# One\n\nText.\n\n# שני {lang=he}\n\nמים^[קוד `a;`]',
  );
  for (const notes of ['footnotes', 'endnotes']) {
    const { text } = await htmlOf(withSettings(book, { design: { notes } }));
    const passages = all(text, '*', { lang: 'he', dir: 'rtl' });
    expect(passages.flatMap((passage) => all(passage, 'code', { dir: 'ltr' })).map(textOf)).toEqual(['a;']);
  }
});

test('only a block that runs the other way changes the style sheet', () => {
  expect(runsBothWays(['<p>A <span lang="he" dir="rtl">ב</span> dir="rtl"</p>'], 'ltr')).toBe(false);
  expect(runsBothWays(['<pre dir="ltr"><code dir="ltr">a</code></pre>'], 'rtl')).toBe(false);
  expect(runsBothWays(['<p>A</p>', '<p dir="rtl">ב</p>'], 'ltr')).toBe(true);
});

test('a Kindle has room for a hanging line on either side', () => {
  expect(forBothDirections('p { padding-left: 2em; text-indent: -2em; }', 'ltr', 'kindle')).toContain(
    'p { padding-left: 2em; text-indent: -2em; padding-right: 2em; }',
  );
});

describeWith(['chromium'], 'in Chromium', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    browser = await launchChromium(findProgram('chromium'));
    page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  });
  afterAll(() => browser?.close());

  const edges = (selector) =>
    page.$$eval(selector, (elements) =>
      elements.map((element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        const { left, right } = range.getBoundingClientRect();
        return { left, right };
      }),
    );

  test.each([
    ['a Hebrew passage of an English book', IN_ENGLISH],
    [
      'a Hebrew book with English in it',
      `---\ntitle: T\nlang: he\n---\n# א\n\n${PASSAGE}\n\n::: {lang=en}\nText.\n:::`,
    ],
  ])('%s starts from the right, but for its formulas and code', async (_, source) => {
    const { path, file } = await epubOf(source);
    writeFileSync(`${path}.xhtml`, file('section-001.xhtml'));
    await page.goto(pathToFileURL(`${path}.xhtml`).href);
    await page.addStyleTag({ content: file('style.css').toString() });

    const parts = (await edges('.math-part')).map(({ left }) => left);
    expect(parts.length).toBeGreaterThan(1);
    expect(parts).toEqual(parts.toSorted((a, b) => a - b));
    const [[heading], [verse], [code]] = [await edges('h3'), await edges('.verse p'), await edges('pre')];
    expect(heading.right).toBeCloseTo(352, 0);
    expect(verse.right).toBeGreaterThan(300);
    expect(verse.right).toBeLessThan(heading.right);
    expect(code.left).toBeLessThan(40);
  });
});
