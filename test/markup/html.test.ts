import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { describeWith, findProgram } from '../support/needs.js';
import { diagram } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { everyNode } from './every-node.js';
import { all, htmlOf } from './outputs.js';

const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1280, height: 800 };

test('is one file of sound HTML, with no script, no repeated id and no dead link', async () => {
  const { tree, errors, page } = await htmlOf(await everyNode());
  expect(errors).toEqual([]);
  expect(page).not.toMatch(/<script|<link|epub:|(src="|url\()(?!data:)/);
  const ids = all(tree, '*').flatMap(({ attributes }) => attributes.id ?? []);
  expect(new Set(ids).size).toBe(ids.length);
  const targets = all(tree, '*').flatMap(({ attributes: { href } }) =>
    href?.startsWith('#') ? href.slice(1) : [],
  );
  expect(targets.length).toBeGreaterThan(20);
  expect(targets.filter((target) => !ids.includes(decodeURIComponent(target)))).toEqual([]);
});

test('leaves an id to the author who used it first', async () => {
  const { tree } = await htmlOf('# One\n\n[Here]{#contents}\n\n# Two\n\nText.');
  expect(all(tree, '*', { id: 'contents' })).toHaveLength(1);
  expect(all(tree, 'a', { class: 'to-contents' })[0].attributes.href).toBe(
    `#${all(tree, 'nav')[0].attributes.id}`,
  );
});

test('stores a repeated image once', async () => {
  const { page, tree } = await htmlOf({
    'a.md': '![A](a.png)\n\n![B](a.png)',
    'a.png': await diagram().png().toBuffer(),
  });
  expect(page.match(/data:image/g)).toHaveLength(1);
  expect(all(tree, 'svg', { role: 'img' }).map(({ attributes }) => attributes['aria-label'])).toEqual([
    'A',
    'B',
  ]);
});

test('carries a script’s typeface only when the book uses that script', async () => {
  const cyrillic = /unicode-range: [^;]*U\+0400-045F/;
  expect((await htmlOf('Tide')).page).not.toMatch(cyrillic);
  expect((await htmlOf('Прилив')).page).toMatch(cyrillic);
});

describeWith(['chromium'], 'in Chromium', () => {
  let browser: Browser;
  let page: Page;
  const open = async (theme, size, colorScheme = 'light') => {
    const { path } = await htmlOf(await preparedBook(await everyNode(), { theme }));
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    await page.goto(pathToFileURL(path).href);
  };
  const inView = (selector) =>
    page.$eval(selector, (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    });

  beforeAll(async () => {
    browser = await launchChromium(findProgram('chromium'));
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());

  test('code keeps its case among small capitals', async () => {
    const { path } = await htmlOf(
      await preparedBook('# One\n\n## A `Vec`\n\n[A `Box`]{.smallcaps}', { theme: 'novel' }),
    );
    await page.goto(pathToFileURL(path).href);
    const cases = await page.$$eval('section code', (all) =>
      all.map((code) => `${getComputedStyle(code).fontVariantCaps} ${getComputedStyle(code).textTransform}`),
    );
    expect(cases).toEqual(['normal none', 'normal none']);
  });

  test.each(['novel', 'technical', 'large-print'])(
    '%s fits a phone, and is legible by day and night',
    async (theme) => {
      await open(theme, PHONE);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
      const grounds = [];
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        const { ground, contrast } = await page.evaluate(poorestContrast);
        expect(contrast).toBeGreaterThan(4.5);
        grounds.push(ground);
      }
      expect(grounds[0]).toBeGreaterThan(0.8);
      expect(grounds[1]).toBeLessThan(0.1);
    },
  );

  test('loads its own fonts and images', async () => {
    await open('novel', DESKTOP);
    const faces = await page.evaluate(async () =>
      [...(await document.fonts.ready)].map(({ status }) => status),
    );
    expect(faces).toContain('loaded');
    expect(faces).not.toContain('error');
    expect(await page.$$eval('img', (images) => images.map(({ naturalWidth }) => naturalWidth > 0))).toEqual([
      true,
      true,
    ]);
  });

  test('puts paper behind every picture at night, linked or inline, so that black lines show', async () => {
    await open('novel', DESKTOP);
    await page.emulateMedia({ colorScheme: 'dark' });
    const grounds = await page.$$eval('img, svg.image', (images) =>
      images.map((image) => getComputedStyle(image).backgroundColor),
    );
    expect(await page.locator('p img, p svg.image').count()).toBeGreaterThan(0);
    expect(new Set(grounds)).toEqual(new Set(['rgb(255, 255, 255)']));
  });

  test('keeps the contents in reach, and leads to a note and back', async () => {
    await open('novel', DESKTOP);
    await page.click('nav >> text=Blocks');
    expect([await inView('#blocks h1'), await inView('nav')]).toEqual([true, true]);

    await open('novel', PHONE);
    await page.click('td .note-reference a');
    expect(await page.textContent(':target')).toContain('In a cell.');
    await page.click(':target .note-label');
    expect(await inView('td .note-reference')).toBe(true);
    await page.click('.to-contents');
    expect(await inView('nav h1')).toBe(true);
  });
});

/** Runs in the page: the lowest WCAG contrast of any element with the opaque ground behind it. */
function poorestContrast() {
  const luminance = (color) => {
    const [red, green, blue] = color.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const groundOf = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor.startsWith('rgba') ? groundOf(element.parentElement) : luminance(backgroundColor);
  };
  const ratios = [...document.querySelectorAll('body *')]
    .filter(({ textContent }) => textContent.trim())
    .map((element) => luminance(getComputedStyle(element).color) / groundOf(element));
  return {
    ground: groundOf(document.body),
    contrast: Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))),
  };
}
