// Draws the pictures of the README and the guides from their own examples. `npm run pictures` needs poppler,
// LibreOffice and Chromium; `npm run pictures -- novel` draws those of one page.
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { launchChromium } from '../support/chromium.js';
import { examplesOf, guideNovel } from './examples.js';

const ROOT = join(import.meta.dirname, '../..');
const COMMAND = join(ROOT, 'bin/codexis.js');
const PICTURES = join(ROOT, 'docs/guides/pictures');
const GAP = 12;
const DPI = 150;

/** A folder in which a page's examples are written and built. */
function exampleFolder(page, cwd) {
  const files = examplesOf(page).filter(({ file }) => file);
  return {
    cwd,
    /** Writes the page's next files, by default all of them. */
    write(count = files.length) {
      for (const { file, text } of files.splice(0, count)) appendFileSync(join(cwd, file), `${text}\n`);
    },
    build: (...words) => execa('node', [COMMAND, 'build', ...words], { cwd }),
    /** The first page of a PDF that has these words. */
    async page(pdf, words = '') {
      const texts = (await execa('pdftotext', [pdf, '-'], { cwd })).stdout.toLowerCase().split('\f');
      const number = `${texts.findIndex((text) => text.replace(/\s/g, '').includes(words.replace(/ /g, ''))) + 1}`;
      if (number === '0') throw new Error(`No page of ${pdf} says "${words}".`);
      const args = ['-r', `${DPI}`, '-f', number, '-l', number, '-png', pdf];
      return (await execa('pdftoppm', args, { cwd, encoding: 'buffer' })).stdout;
    },
    ebookCover(epub) {
      const entries = Object.entries(unzipSync(readFileSync(join(cwd, epub))));
      return entries.find(([name]) => name.endsWith('cover.jpg'))[1];
    },
  };
}

/** The ink in the upper `share` of a page, cut between two lines, with a white margin. */
async function upper(page, share) {
  const { data, info } = await sharp(page).greyscale().raw().toBuffer({ resolveWithObject: true });
  const hasInk = (row) => data.subarray(row * info.width, (row + 1) * info.width).some((grey) => grey < 250);
  let height = Math.round(info.height * share);
  while (hasInk(height)) height--;
  const area = { left: 0, top: 0, width: info.width, height };
  const ink = await sharp(await sharp(page).extract(area).toBuffer())
    .trim()
    .toBuffer();
  return sharp(ink).extend({ top: 50, bottom: 50, left: 50, right: 50, background: 'white' }).toBuffer();
}

/** Saves pictures side by side at one height, on grey. */
async function save(name, height, ...pictures) {
  const tiles = [];
  let left = GAP;
  for (const picture of pictures) {
    const { data, info } = await sharp(picture)
      .resize({ height })
      .png()
      .toBuffer({ resolveWithObject: true });
    tiles.push({ input: data, left, top: GAP });
    left += info.width + GAP;
  }
  await sharp({ create: { width: left, height: height + 2 * GAP, channels: 3, background: '#d9d6d0' } })
    .composite(tiles)
    .webp({ quality: 70 })
    .toFile(join(PICTURES, `${name}.webp`));
}

/** The preview of a manuscript at its first chapter, with the design panel open. */
async function previewOf(manuscript, cwd) {
  const browser = await launchChromium((await execa('which', ['chromium'])).stdout);
  const server = execa('node', [COMMAND, 'preview', manuscript, '--port', '0'], { cwd, reject: false });
  try {
    const [address] = await once(server.stdout, 'data');
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
    page.setDefaultTimeout(120_000);
    await page.goto(`${address}`.trim());
    await page.getByRole('button', { name: 'Paperback' }).click();
    await page.locator('#contents').getByText('Chapter').first().click();
    await page.getByRole('button', { name: 'Design' }).click();
    await page.locator('.thumbnail').last().locator('svg').first().waitFor({ state: 'attached' });
    return await page.screenshot();
  } finally {
    server.kill('SIGINT');
    await Promise.all([server, browser.close()]);
  }
}

async function readme({ write, build, page, ebookCover }) {
  write();
  await build('story.md', '-f', 'pdf,epub');
  const opening = await upper(await page('dist/story.pdf', 'thirty years'), 0.8);
  await save('story', 420, ebookCover('dist/story.epub'), opening);

  await build(join(ROOT, 'fixtures/novel'), join(ROOT, 'fixtures/technical'), '-f', 'pdf');
  const pages = [
    ['dist/novel.pdf', 'chapter one the gauge house'],
    ['dist/novel.pdf', 'chapter two the bar'],
    ['dist/technical.pdf', 'figure 1.1.'],
    ['dist/technical.pdf', 'chapter 2 the program'],
  ];
  await save('books', 600, ...(await Promise.all(pages.map(([pdf, words]) => page(pdf, words)))));
}

async function novel({ cwd, write, build, page }) {
  const opening = async (pdf, share) => upper(await page(pdf, 'the letters kept coming'), share);
  writeFileSync(join(cwd, 'novel.docx'), guideNovel());
  const profile = `-env:UserInstallation=${pathToFileURL(join(cwd, 'profile'))}`;
  await execa('soffice', [profile, '--headless', '--convert-to', 'pdf', 'novel.docx'], { cwd });
  await save('novel-word', 440, await opening('novel.pdf', 0.45));
  await build('novel.docx', '-f', 'print');
  await save('novel-page', 600, await opening('dist/novel.print.pdf', 0.6));
  write(1);
  await save('novel-preview', 860, await previewOf('novel.docx', cwd));
  await build('novel.docx', '-f', 'print');
  await save('novel-classic', 600, await opening('dist/novel.print.pdf', 0.6));
  write();
  await build('novel.docx', '--edition', 'paperback');
  await save('novel-cover', 560, await page('dist/novel-paperback.cover.pdf'));
  await build('letters.md', '-f', 'pdf');
  await save('novel-letters', 900, await upper(await page('dist/letters.pdf', 'not come back'), 0.9));
}

async function technical({ write, build, page }) {
  write();
  await build('.', '-f', 'pdf', '--strict');
  await save('technical-code', 800, await upper(await page('dist/technical.pdf', 'chart datum'), 0.9));
  await save('technical-model', 700, await upper(await page('dist/technical.pdf', 'sum of waves'), 0.9));
}

async function ci({ write, build, page }) {
  write();
  await build('book.md', '-f', 'pdf');
  await save('ci-page', 300, await upper(await page('dist/book.pdf', 'at six'), 0.8));
}

const named = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'codexis-pictures-'));
mkdirSync(PICTURES, { recursive: true });
try {
  for (const [name, draw] of Object.entries({ readme, novel, technical, ci })) {
    if (named.length > 0 && !named.includes(name)) continue;
    mkdirSync(join(scratch, name));
    await draw(
      exampleFolder(name === 'readme' ? 'README.md' : `docs/guides/${name}.md`, join(scratch, name)),
    );
  }
} finally {
  rmSync(scratch, { recursive: true });
}
