import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { codexis } from '../support/codexis.js';
import { describeWith, findProgram } from '../support/needs.js';
import { difference, pdfPicture, pdfWords, plainPicture } from '../support/pdf.js';
import { eventually, PATIENCE, running } from '../support/running.js';
import { previewing, prose } from './previewing.js';

const BOOK = {
  'codexis.yaml': 'title: Tides',
  '1.md': '# Ebb\n\nCall me Ishmael. See [the flood](#flood).',
  '2.md': `# Flood\n\n${prose('Tide', 40)}`,
};

describeWith(['chromium', 'pdftotext', 'pdftoppm'], 'the preview in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium(findProgram('chromium'));
  });
  afterAll(() => browser?.close());

  async function open(files = BOOK, viewport = { width: 1280, height: 800 }) {
    const preview = await previewing(files);
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(PATIENCE.timeout);
    const thrown = [];
    page.on('pageerror', (error) => thrown.push(error));
    onTestFinished(async () => {
      await page.close();
      expect(thrown).toEqual([]);
    });
    await page.goto(preview.url);
    const holds = (selector) => (text) =>
      eventually(async () => expect(await page.locator(selector).textContent()).toMatch(text));
    return {
      ...preview,
      page,
      shows: holds('#stage'),
      isAt: holds('#position'),
      isUnder: holds('[aria-current]'),
      jump: (title) => page.getByRole('navigation').getByText(title).click(),
      choose: (name) => page.getByRole('button', { name, exact: true }).click(),
      problems: page.getByRole('region', { name: 'Problems' }),
    };
  }

  /** The words that can be seen on the ebook's screen. */
  const onScreen = (page) =>
    page.$eval('iframe:not(.loading)', ({ contentDocument, clientWidth }) =>
      [...contentDocument.querySelectorAll('h1, p')]
        .filter((block) => [...block.getClientRects()].some(({ left }) => left >= 0 && left < clientWidth))
        .map(({ textContent }) => textContent)
        .join(' '),
    );

  test('a page looks as it does in the PDF', async () => {
    const { page, jump, shows, cwd } = await open();
    await jump('Flood');
    await shows('Tide 1 came');
    const svg = await page.$eval('.page:has-text("Tide 1 came") svg', (drawing) => drawing.outerHTML);
    const shown = await sharp(Buffer.from(svg), { density: 200 }).png().toBuffer();
    await codexis(['build', 'book', '--formats', 'pdf', '--out', '.'], { cwd });
    const number = Number(await page.locator('#slider').inputValue()) + 1;
    expect(await difference(await pdfPicture(join(cwd, 'book.pdf'), number, 200), shown)).toBeLessThan(0.01);
  });

  test('an edit, an error over the last good book, and the recovery, by rename', async () => {
    const { page, jump, shows, save, path, problems, printed } = await open();
    await jump('Ebb');
    await shows('Call me Ishmael');
    const before = await page.locator('.recto').screenshot();
    save('1.md', '# Ebb\n\nCall me Jonah.');
    await shows('Call me Jonah');
    expect((await page.locator('.recto').screenshot()).equals(before)).toBe(false);

    save('1.md', '# Ebb\n\nCall me Ahab.\n\n![A map](map.png)');
    await problems.getByText('book/1.md:5').waitFor();
    await shows('Call me Jonah');
    await page.reload();
    await problems.getByText('book/1.md:5').waitFor();
    await shows('Call me Jonah');
    await eventually(() => expect(printed.stderr).toContain('book/1.md:5: error'));

    save('.1.md.new', '# Ebb\n\nCall me Stubb.');
    renameSync(path('.1.md.new'), path('1.md'));
    await shows('Call me Stubb');
    await problems.waitFor({ state: 'hidden' });
  });

  test('a book that starts with an error appears when it is mended, and a new picture replaces the old', async () => {
    const { page, problems, save, jump } = await open({ ...BOOK, '1.md': '# Ebb\n\n![A map](map.png)' });
    await problems.getByText('book/1.md:3').waitFor();
    for (const [color, pixel] of [
      ['#ff0000', [255, 0, 0]],
      ['#0000ff', [0, 0, 255]],
    ]) {
      save('map.png', await plainPicture(300, 200, color));
      await jump('Ebb');
      await eventually(async () => {
        const middle = sharp(await page.locator('image').screenshot()).extract({
          left: 20,
          top: 20,
          width: 1,
          height: 1,
        });
        expect([...(await middle.removeAlpha().raw().toBuffer())]).toEqual(pixel);
      });
    }
  });

  test("warnings wait behind their count, and an author's text stays text", async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const { page, choose, problems, jump, shows } = await open({
      'codexis.yaml': `title: "\`${markup}\`"`,
      '1.md': `# On \`${markup}\`\n\n[\`${markup}\`](#nowhere) and [\`${markup}\`](https://example.org)\n\n# Two`,
    });
    await jump(markup);
    await shows('<img');
    expect(await problems.isVisible()).toBe(false);
    await choose('1 warning');
    expect(await problems.textContent()).toMatch(/book\/1\.md:3.*dead-link.*<img src=x/);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('keys, links and the contents move through the pages, and an edit elsewhere keeps the place', async () => {
    const { page, jump, isAt, isUnder, shows, save } = await open();
    await jump('Ebb');
    await shows('Call me Ishmael');
    await page.locator('.recto a').click();
    await isAt(/^2–3 /);
    await isUnder('Flood');
    await page.keyboard.press('ArrowRight');
    await isAt(/^4–5 /);
    const text = await page.locator('.recto').textContent();
    save('1.md', `# Ebb\n\n${prose('Gull', 30)}`);
    await isAt(/^(?!4–5)/);
    await shows(text);
    await page.keyboard.press('[');
    await isUnder('Ebb');
    await page.keyboard.press('End');
    await shows('Tide 40');
    await page.keyboard.press('Home');
    await isAt(/^i /);
  });

  test('a tall window shows one page at a time', async () => {
    const { page, isAt } = await open(BOOK, { width: 500, height: 900 });
    await isAt(/^i /);
    await page.keyboard.press('PageDown');
    await isAt(/^ii /);
    expect(await page.locator('.page').count()).toBe(1);
  });

  test('a right-to-left book has its recto on the left, and turns that way', async () => {
    const text = Array.from({ length: 60 }, (_, at) => `${at} ${'הגאות והשפל בנמל הישן '.repeat(12)}`);
    const { page, jump, isAt, choose } = await open({
      'codexis.yaml': 'title: ספר\nlang: he',
      '1.md': `# אחד\n\n${text.join('\n\n')}\n\n# שניים`,
    });
    await jump('אחד');
    await page.keyboard.press('ArrowLeft');
    await isAt(/^2–3 /);
    const [verso, recto] = await Promise.all(
      ['.verso', '.recto'].map((side) => page.locator(side).boundingBox()),
    );
    expect(recto.x).toBeLessThan(verso.x);
    await choose('Phone');
    await jump('אחד');
    await isAt(/^Screen 1 /);
    await page.keyboard.press('ArrowLeft');
    await isAt(/^Screen 2 /);
    expect(await onScreen(page)).not.toContain('אחד');
  });

  test('the ebook opens where the pages were, turns, and keeps its place through an edit', async () => {
    const { page, jump, choose, isAt, save } = await open();
    await jump('Flood');
    await page.keyboard.press('ArrowRight');
    await isAt(/^4–5 /);
    const tides = (await page.locator('.recto').textContent()).match(/Tide \d+ /g);
    await choose('Phone');
    await isAt(/^Screen/);
    expect(await onScreen(page)).toContain(tides[tides.length >> 1]);

    await page.frameLocator('iframe').locator('body').press('ArrowLeft');
    await eventually(async () => expect(await onScreen(page)).not.toContain(tides.at(-1)));
    const seen = (await onScreen(page)).match(/Tide \d+ /g);
    const label = await page.locator('#position').textContent();
    save('2.md', `# Flood\n\n${prose('Wave', 20)}\n\n${prose('Tide', 40)}`);
    await isAt(new RegExp(`^(?!${label})`));
    expect(await onScreen(page)).toContain(seen[seen.length >> 1]);

    await choose('Reader');
    await jump('Ebb');
    await page.frameLocator('.reader iframe:not(.loading)').getByText('the flood').click();
    await eventually(async () => expect(await onScreen(page)).toMatch(/^Flood Wave 1 /));
  });

  test('a format is built with progress and downloaded, as the book now stands', async () => {
    const { page, choose, save, jump, shows } = await open();
    await jump('Ebb');
    save('1.md', '# Ebb\n\nCall me Jonah.');
    await shows('Jonah');
    await choose('Download');
    const downloads = [];
    for (const name of ['PDF', 'HTML']) {
      const row = page.getByRole('group', { name, exact: true });
      const progress = await row.evaluateHandle((element) => {
        const seen = [];
        const observer = new MutationObserver(() => seen.push(element.querySelector('progress') !== null));
        observer.observe(element, { childList: true, subtree: true });
        return seen;
      });
      const [download] = await Promise.all([page.waitForEvent('download'), row.getByRole('button').click()]);
      await eventually(async () => expect(await progress.jsonValue()).toContain(true));
      downloads.push(download);
    }
    expect(downloads.map((download) => download.suggestedFilename())).toEqual(['book.pdf', 'book.html']);
    expect(JSON.stringify(await pdfWords(await downloads[0].path()))).toMatch(/jonah/i);
    expect(readFileSync(await downloads[1].path(), 'utf8')).toContain('Call me Jonah');

    save('1.md', '![Gone](gone.png)');
    await eventually(async () =>
      expect(await page.locator('#toggle-problems').textContent()).toBe('1 error'),
    );
    const epub = page.getByRole('group', { name: 'EPUB' });
    await epub.getByRole('button').click();
    await epub.getByText('The manuscript has errors.').waitFor();
    save('1.md', '# Ebb');
    await eventually(async () => expect(await epub.textContent()).not.toContain('errors'));
  });

  test('a download ends with the server, and a restart with an error shows that one error', async () => {
    const { page, choose, jump, shows, save, pid, url, cwd, problems } = await open();
    await jump('Ebb');
    await shows('Ishmael');
    await choose('Download');
    const row = page.getByRole('group', { name: 'Paperback' });
    await row.getByRole('button').click();
    await row.getByText('Cancel').waitFor();
    process.kill(pid, 'SIGINT');
    await page.getByText('The preview has stopped').waitFor();
    expect(await row.textContent()).toMatch(/for a printerDownload$/);

    save('1.md', '# Ebb\n\n![A map](map.png)');
    running(['preview', 'book', '--port', new URL(url).port], { cwd });
    await problems.getByText('book/1.md:3').waitFor();
    const refused = page.waitForResponse(/pages\/pdf/);
    await page.keyboard.press('ArrowRight');
    await (await refused).finished();
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
    expect(await page.locator('#toggle-problems').textContent()).toBe('1 error');
  });

  test('the page says when the server has gone, and carries on with the next', async () => {
    const { page, jump, shows, save, interrupt, url, cwd } = await open();
    await jump('Ebb');
    await shows('Ishmael');
    await interrupt();
    await page.getByText('The preview has stopped').waitFor();
    save('1.md', '# Ebb\n\nCall me Jonah.');
    running(['preview', 'book', '--port', new URL(url).port], { cwd });
    await shows('Jonah');
    await page.getByText('The preview has stopped').waitFor({ state: 'hidden' });
  });
});
