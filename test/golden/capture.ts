// Pictures of a built book's pages. Each function takes `wanted`, which chooses pages by their text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { launchChromium } from '../support/chromium.js';
import { folderWith } from '../support/folder.js';
import { pdfText, unzip } from '../support/judges.js';
import { findProgram, ROOT } from '../support/needs.js';
import { pixelsOf } from './compare.js';

const PDF_DPI = 60;
const READER = { width: 440, height: 300 };
const DESKTOP = { width: 1200, height: 700 };

/** Picture pixels for each CSS pixel. Text of 16 pixels can still be read. */
const SCREEN_SCALE = 0.75;

const FONT_FOLDERS = [
  '@expo-google-fonts/literata',
  'source-sans/TTF',
  'source-code-pro/TTF',
  'dejavu-fonts-ttf/ttf',
];

/** Chromium asks for the generic families under these names. */
const FONT_ALIASES = {
  Literata: ['serif', 'Times New Roman'],
  'Source Sans 3': ['sans', 'sans-serif', 'Arial'],
  'Source Code Pro': ['monospace'],
};

/** A Chromium that sees the fonts of our packages and none of the machine's, where fontconfig finds them. */
export function launchWithOwnFonts() {
  const folders = FONT_FOLDERS.map((folder) => `<dir>${join(ROOT, 'node_modules', folder)}</dir>`);
  const aliases = Object.entries(FONT_ALIASES).flatMap(([family, names]) =>
    names.map(
      (name) =>
        `<alias binding="same"><family>${name}</family><prefer><family>${family}</family></prefer></alias>`,
    ),
  );
  const config = `<fontconfig>${folders.join('')}<cachedir>${folderWith()}</cachedir>${aliases.join('')}</fontconfig>`;
  return launchChromium(findProgram('chromium'), {
    args: [
      '--font-render-hinting=none',
      '--enable-font-subpixel-positioning',
      '--disable-lcd-text',
      '--force-color-profile=srgb',
    ],
    env: { ...process.env, FONTCONFIG_FILE: join(folderWith({ 'fonts.conf': config }), 'fonts.conf') },
  });
}

const numbered = (index) => String(index + 1).padStart(2, '0');

/** A blank page has no picture, and shows as a gap in the numbers. */
export async function pdfPictures(path, wanted, dpi = PDF_DPI) {
  const texts = (await pdfText(path)).split('\f').slice(0, -1);
  const folder = folderWith();
  await execa('pdftoppm', ['-r', String(dpi), '-png', path, join(folder, 'page')]);
  const pictures = new Map();
  for (const [index, text] of texts.entries()) {
    if (!wanted(text)) continue;
    const number = String(index + 1).padStart(String(texts.length).length, '0');
    const picture = await pixelsOf(readFileSync(join(folder, `page-${number}.png`)));
    if (picture.data.some((value) => value < 255)) pictures.set(numbered(index), picture);
  }
  return pictures;
}

async function withPage(browser, use) {
  const page = await browser.newPage({ viewport: READER, deviceScaleFactor: SCREEN_SCALE });
  try {
    return await use(page);
  } finally {
    await page.close();
  }
}

async function open(page, path) {
  await page.goto(pathToFileURL(path).href);
  await page.evaluate(() => document.fonts.ready);
}

/** Each document of the spine, whole. */
export function epubPictures(browser, path, wanted) {
  const entries = unzip(path);
  const folder = folderWith(Object.fromEntries([...entries].filter(([name]) => !name.endsWith('/'))));
  const opf = entries.get('OEBPS/content.opf').toString();
  const spine = [...opf.matchAll(/idref="([^"]+)"/g)].map(([, id]) =>
    join(folder, 'OEBPS', opf.match(`id="${id}" href="([^"]+)"`)[1]),
  );
  return withPage(browser, async (page) => {
    const pictures = new Map();
    for (const [index, file] of spine.entries()) {
      if (!wanted(readFileSync(file, 'utf8').replace(/<[^>]*>/g, ''))) continue;
      await open(page, file);
      pictures.set(numbered(index), await pixelsOf(await page.screenshot({ fullPage: true })));
    }
    return pictures;
  });
}

/** Each section on a phone, and the first listing on a desktop in dark mode. */
export function htmlPictures(browser, path, wanted) {
  return withPage(browser, async (page) => {
    const pictures = new Map();
    await open(page, path);
    // Each section is shown alone, so that a change to one moves no other.
    const texts = await page.locator('main > *').allTextContents();
    const showOnly = (selector) =>
      page.evaluate((shown) => {
        for (const part of document.querySelectorAll('main > *, .to-contents'))
          part.style.display = part.matches(shown) ? '' : 'none';
      }, selector);
    for (const [index, text] of texts.entries()) {
      if (!wanted(text)) continue;
      await showOnly(`main > :nth-child(${index + 1})`);
      pictures.set(numbered(index), await pixelsOf(await page.screenshot({ fullPage: true })));
    }
    if (!wanted('')) return pictures;
    await showOnly('nav, :has(pre)');
    await page.setViewportSize(DESKTOP);
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.evaluate(() => document.querySelector('pre').scrollIntoView({ block: 'center' }));
    return pictures.set('desktop-dark', await pixelsOf(await page.screenshot()));
  });
}
