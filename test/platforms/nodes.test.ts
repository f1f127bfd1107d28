// The shipped command on the oldest Node that it supports and on the newest, judged by programs that we did not write.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { folderWith } from '../support/folder.js';
import { epubcheck, pdfText, verapdf } from '../support/judges.js';
import { parseKfx } from '../support/kfx.js';
import { describeWith, findProgram, ROOT } from '../support/needs.js';

const JUDGES = ['qpdf', 'pdftotext', 'verapdf', 'epubcheck', 'chromium', 'ebook-convert', 'mobitool'];
const TITLE = 'Predicting the Tide';
const LATE_WORDS = 'Older records are in feet';

for (const [node, majors] of [
  ['node-20', (major) => major === 20],
  ['node-newest', (major) => major >= 26],
]) {
  describeWith([node, ...JUDGES], `every format on ${node}`, () => {
    const out = folderWith();
    const compileCache = folderWith();
    const file = (suffix) => join(out, `technical.${suffix}`);
    let formats = {};

    beforeAll(async () => {
      const args = [join(ROOT, 'bin/codexis.js'), 'build', join(ROOT, 'fixtures/technical'), '-f', 'all'];
      const flags = ['-o', out, '--kfx-via', 'builtin', '--no-cache', '--json'];
      const env = {
        TMPDIR: compileCache,
        NODE_COMPILE_CACHE: undefined,
        NODE_DISABLE_COMPILE_CACHE: undefined,
      };
      const { stdout, stderr } = await execa(node, [...args, ...flags], { env });
      expect(stderr).not.toMatch(/\(node:\d+\)/);
      formats = JSON.parse(stdout).formats;
    });

    test('is built by that Node, with its compile cache if it has one', async () => {
      const major = Number.parseInt((await execa(node, ['-p', 'process.versions.node'])).stdout, 10);
      expect(major).toSatisfy(majors);
      expect(Object.keys(formats)).toHaveLength(8);
      expect(Object.values(formats).filter(({ status }) => status !== 'built')).toEqual([]);
      expect(readdirSync(compileCache, { recursive: true }).length > 10).toBe(major > 20);
    });

    test.each([
      ['pdf', 'pdf', LATE_WORDS],
      ['print', 'print.pdf', LATE_WORDS],
      ['cover', 'cover.pdf', 'handful of cosines'],
    ])('qpdf and poppler read the %s', async (format, suffix, words) => {
      await execa('qpdf', ['--check', file(suffix)]);
      const text = await pdfText(file(suffix));
      expect(text.split('\f')).toHaveLength(formats[format].pages + 1);
      expect(text.replace(/\s+/g, ' ')).toContain(words);
    });

    test('veraPDF passes the PDF', async () => expect(await verapdf(file('pdf'))).toEqual([]));

    test('EPUBCheck passes the EPUB', async () => expect(await epubcheck(file('epub'))).toEqual([]));

    test('Chromium shows the HTML, with its pictures', async () => {
      const browser = await launchChromium(findProgram('chromium'));
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      await page.goto(pathToFileURL(file('html')).href);
      expect(await page.title()).toContain(TITLE);
      expect(await page.innerText('body')).toContain(LATE_WORDS);
      const decodeAll = (images) =>
        Promise.all(images.map((image) => Object.assign(image, { loading: 'eager' }).decode()));
      expect((await page.$$eval('img', decodeAll)).length).toBeGreaterThanOrEqual(2);
    });

    test.each(['mobi', 'azw3'])('mobitool reads the %s', async (format) => {
      const folder = folderWith();
      const { stdout } = await execa('mobitool', ['-d', '-o', folder, file(format)]);
      expect(stdout).toContain(TITLE);
      expect(readFileSync(join(folder, 'technical.rawml'), 'utf8')).toContain(LATE_WORDS);
    });

    test('ion-js reads the KFX', () => {
      expect(JSON.stringify(parseKfx(readFileSync(file('kfx'))).fragments)).toContain(LATE_WORDS);
    });
  });
}
