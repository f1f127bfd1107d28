// An author's whole visit, by keyboard where it can be, in each browser.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { THEME_NAMES } from '../../src/config/theme/bundled.js';
import { BROWSERS } from '../support/browsers.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { plainPicture } from '../support/pdf.js';
import { eventually, running } from '../support/running.js';
import { novelInWord } from '../support/word-files.js';
import { previewing, prose } from './previewing.js';

const LONG_SUM = Array.from({ length: 14 }, (_, at) => `a_{${at}} x^{${at}}`).join(' + ');

const LINKED = {
  'codexis.yaml': 'title: Tides\nnotes: endnotes',
  '1.md': `# Ebb\n\nFirst mark.[^n] See [the flood](#flood).\n\n${prose('Gull', 14)}\n\nSecond mark.[^n]\n\n${prose('Mist', 14)}\n\n[^n]: The note. ${'Salt and sand. '.repeat(90)}\n\n    The very end.`,
  '2.md': `# Flood\n\n$$\nh(t) = H_0 + \\sum_{k=1}^{n} A_k \\cos(\\omega_k t - \\varphi_k)\n$$ {#eq-height}\n\nSo $${LONG_SUM}$ and $\\frac{${LONG_SUM}}{2}$.\n\n${prose('Tide', 12)}`,
};

for (const [name, launch] of Object.entries(BROWSERS)) {
  describeWith([name], `designing and finishing in ${name}`, () => {
    let browser: Awaited<ReturnType<typeof launch>>;
    let downloads: string;
    beforeAll(async () => {
      downloads = folderWith();
      browser = await launch(downloads);
    });
    afterAll(() => browser?.close());

    async function open(url) {
      const page = await browser.newPage();
      const thrown = [];
      page.on('pageerror', (error) => thrown.push(error));
      onTestFinished(async () => {
        await page.evaluate(() => localStorage.clear());
        await page.close();
        expect(thrown).toEqual([]);
      });
      await page.setViewport({ width: 1280, height: 800 });
      await page.goto(url);
      const text = (selector) => page.$eval(selector, ({ textContent }) => textContent);
      const holds = (selector, wanted) =>
        eventually(async () => expect(await text(selector)).toMatch(wanted));
      const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      };
      /** Runs in the page, on the document of the ebook's screen. */
      const inEbook = (work) =>
        page.evaluate(`(${work})(document.querySelector('iframe:not(.loading)').contentDocument)`);
      const onScreen = (wanted) =>
        eventually(async () => {
          const seen = await inEbook(({ body, documentElement }) =>
            [...body.querySelectorAll('h1, p')]
              .filter((block) =>
                [...block.getClientRects()].some(
                  ({ left }) => left >= 0 && left < documentElement.clientWidth,
                ),
              )
              .map(({ textContent }) => textContent)
              .join(' '),
          );
          expect(seen).toMatch(wanted);
        });
      const click = (selector) => eventually(() => page.click(selector));
      const search = async (words) => {
        await press('/');
        await page.keyboard.type(words);
        await holds('#results', new RegExp(words, 'i'));
        await press('Enter');
      };
      await holds('#position', /page/);
      return { page, text, holds, press, click, search, inEbook, onScreen };
    }

    test('a Word file with no settings is designed by looking, and only Save writes', async () => {
      const cwd = folderWith({
        'novel.docx': novelInWord(
          `---\ntitle: Tides\nauthor: A. Clerk\n---\n\n# Ebb\n\n${prose('Tide', 260)}\n\n# Flood\n\nEnd.`,
          { styled: true },
        ),
      });
      const { printed } = running(['preview', 'novel.docx', '--port', '0'], { cwd });
      await eventually(() => expect(printed.stdout).toContain('http'));
      const { page, text, holds, press, click } = await open(printed.stdout.trim());
      await press('t');
      await holds('#stage', /Tide 1 came/i);
      await holds('#printing', /^\d+ pages · \$\d\.\d\d a copy/);
      const before = await text('#printing');
      await page.waitForFunction(() => !document.querySelector('.thumbnail:empty'), {
        polling: 200,
        timeout: 0,
      });
      const drawn = await page.$$eval('.thumbnail', (all) => all.map(({ innerHTML }) => innerHTML.length));
      expect(new Set(drawn).size).toBe(THEME_NAMES.length);

      await click('[value=romance]');
      await page.select('[aria-label=Trim]', '5x8');
      await eventually(async () => {
        const shape = await page.$eval(
          '.page',
          ({ offsetWidth, offsetHeight }) => offsetWidth / offsetHeight,
        );
        expect(shape).toBeCloseTo(5 / 8);
        expect(Number.parseInt(await text('#printing'), 10)).toBeGreaterThan(Number.parseInt(before, 10));
        expect(await page.$eval('[aria-label=Typeface]', ({ value }) => value)).toBe('baskervville');
      });
      expect(readdirSync(cwd)).toEqual(['novel.docx']);

      await page.keyboard.down('Control');
      await press('s');
      await page.keyboard.up('Control');
      await holds('#design-status', 'Saved to codexis.yaml');
      const settings = join(cwd, 'codexis.yaml');
      expect(readFileSync(settings, 'utf8')).toBe('theme: romance\ntrim: 5x8\n');

      await click('[value=wave]');
      await holds('#design-status', '1 change');
      writeFileSync(settings, '# Mine\ntitle: Salt\ntheme: romance\n');
      await holds('#title', 'Salt');
      await click('#save');
      await holds('#design-status', 'Saved');
      expect(readFileSync(settings, 'utf8')).toBe('# Mine\ntitle: Salt\ntheme: romance\nscene-break: wave\n');
    });

    test('an edition is chosen, its cover seen, a finding followed and its files downloaded', async () => {
      const { url } = await previewing({
        'codexis.yaml': 'title: Tides\neditions:\n  small: { trim: 5x8, formats: [print, cover] }',
        '1.md': `# Ebb\n\n${prose('Tide', 30)}\n\n![A map](map.png){width=100%}\n\n${prose('Gull', 20)}`,
        'map.png': await plainPicture(200, 100),
      });
      const { page, holds, press, click } = await open(url);
      await page.select('#edition', 'small');
      await press('5');
      await holds('#position', /× 8\.25 in · spine/);
      // The cover may be drawn again meanwhile, and lines that have left the page measure nothing.
      const margins = async () => {
        const [trim, spine, safe] = await page.$$eval('.guides :is(.trim, .fold, .safe)', (lines) =>
          lines.map((line) => line.getBBox().width / 72),
        );
        return [trim - spine, trim - safe];
      };
      await expect.poll(margins, { timeout: 20_000 }).toEqual([expect.closeTo(10), expect.closeTo(0.5)]);

      await press('k');
      await holds('#verdict', 'Not ready');
      await page.$$eval('#findings .problem', (rows) =>
        rows
          .find(({ textContent }) => textContent.includes('map.png'))
          .querySelector('button')
          .click(),
      );
      await page.waitForSelector('.page image');

      await click('#toggle-downloads');
      await click('.download button');
      const zip = join(downloads, 'book-small.zip');
      await eventually(() => {
        expect(existsSync(zip)).toBe(true);
        expect(Object.keys(unzipSync(readFileSync(zip)))).toEqual([
          'book-small.print.pdf',
          'book-small.cover.pdf',
        ]);
      });
    });

    test('pages: search, Back, a note that is cited twice, and a large page', async () => {
      const { page, text, holds, press, click, search } = await open((await previewing(LINKED)).url);
      await press('z');
      await search('first mark');
      await page.waitForSelector('.found');
      await click('.page a[href="#flood"]');
      await holds('#stage', 'Flood');
      await page.evaluate(() => history.back());
      await holds('#stage', /First mark/i);

      await search('second mark');
      await holds('#stage', 'Second mark');
      await press('Escape');
      await click('.page a');
      await holds('#stage', 'The note');
      await click('.page a');
      await holds('#stage', 'Second mark');

      await press('Home');
      await holds('#position', /^i /);
      const scrolled = () => page.$eval('#stage', ({ scrollTop }) => scrollTop);
      await press('ArrowDown');
      expect(await scrolled()).toBeGreaterThan(0);
      await press(' ', ' ');
      await holds('#position', /^ii /);
      expect(await scrolled()).toBe(0);
      await press('ArrowUp');
      await holds('#position', /^i /);
      expect([await scrolled(), await text('#position')]).not.toContain(0);
    });

    test('a phone: Tab, a note that is cited twice, Back, formulas and End', async () => {
      const { page, holds, press, search, inEbook, onScreen } = await open((await previewing(LINKED)).url);
      await press('3');
      await search('first mark');
      await onScreen(/First mark/);
      await press('Escape');
      await inEbook((inside) =>
        [...inside.querySelectorAll('a')].find(({ text }) => text === 'the flood').focus(),
      );
      await press('Tab');
      await onScreen(/Second mark/);
      await holds('#position', /^Screen [2-9]/);
      expect(
        await inEbook((inside) => inside.activeElement.closest('p').getClientRects()[0].left),
      ).toBeCloseTo(0, 0);
      await press('Enter');
      await onScreen(/The note/);
      await inEbook((inside) => inside.querySelector('.note-label').click());
      await onScreen(/Second mark/);
      await page.evaluate(() => history.back());
      await onScreen(/The note/);

      await page.click('#contents button:nth-child(2)');
      await onScreen(/^Flood/);
      const { formulas, overhang } = await inEbook((inside) => {
        const parts = [...inside.querySelectorAll('mi, mn')].map(
          (part) => part.getBoundingClientRect().right,
        );
        const overhang = Math.max(...parts) - inside.documentElement.clientWidth;
        return { formulas: inside.querySelectorAll('math').length, overhang };
      });
      expect(formulas).toBe(3);
      expect(overhang).toBeLessThan(1);
      await search('salt and sand');
      await onScreen(/The note/);
      await press('Escape', 'End');
      await onScreen(/The very end/);
      await holds('#position', /^Screen ([2-9]) of \1$/);
    });
  });
}
