// Draws each theme for docs/themes.md: its cover, its title page and a spread. `npm run gallery` needs poppler.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import sharp from 'sharp';

const ROOT = join(import.meta.dirname, '../..');
const PAGE = { width: 300, height: 450 };
const GAP = 12;
const GALLERY_STARTS = '<!-- The rest is written by npm run gallery. -->';

const codexis = (...words) => execa('node', [join(ROOT, 'bin/codexis.js'), ...words]);

async function pictureOf(theme, out) {
  const book = theme === 'poetry' ? 'poems' : 'prose';
  await codexis(
    'build',
    join(import.meta.dirname, `${book}.md`),
    '--theme',
    theme,
    '-f',
    'print,epub',
    '-o',
    out,
    '--strict',
  );
  const pdf = join(out, `${book}.print.pdf`);
  const texts = (await execa('pdftotext', [pdf, '-'])).stdout.replace(/[^\S\f]/g, '').split('\f');
  const opener = texts.findIndex((text) => /orningcameup|oneglove/i.test(text)) + 1;
  const verso = opener - (opener % 2);
  const title = texts.findIndex((text) => /samphirepress/i.test(text)) + 1;
  const pageOf = async (number) =>
    (
      await execa('pdftoppm', ['-r', '200', '-f', `${number}`, '-l', `${number}`, '-png', pdf], {
        encoding: 'buffer',
      })
    ).stdout;
  const cover = Object.entries(unzipSync(readFileSync(join(out, `${book}.epub`)))).find(([name]) =>
    name.endsWith('cover.jpg'),
  )[1];
  const pages = [cover, await pageOf(title), await pageOf(verso), await pageOf(verso + 1)];
  const lefts = [GAP, PAGE.width + 2 * GAP, 2 * PAGE.width + 3 * GAP, 3 * PAGE.width + 3 * GAP + 1];
  const tiles = await Promise.all(
    pages.map(async (page, index) => ({
      input: await sharp(page).resize(PAGE).png().toBuffer(),
      left: lefts[index],
      top: GAP,
    })),
  );
  const size = { width: 4 * (PAGE.width + GAP) + 1, height: PAGE.height + 2 * GAP };
  return sharp({ create: { ...size, channels: 3, background: '#d9d6d0' } })
    .composite(tiles)
    .webp({ quality: 72 })
    .toBuffer();
}

const themes = JSON.parse((await codexis('themes', '--json')).stdout);
const out = mkdtempSync(join(tmpdir(), 'codexis-gallery-'));
mkdirSync(join(ROOT, 'docs/themes'), { recursive: true });
try {
  for (const { name } of themes)
    writeFileSync(join(ROOT, `docs/themes/${name}.webp`), await pictureOf(name, out));
} finally {
  rmSync(out, { recursive: true });
}
const page = join(ROOT, 'docs/themes.md');
const entries = themes.map(
  ({ name, description }) =>
    `## ${name}\n\n${description}\n\n![The cover, the title page and a spread in ${name}](themes/${name}.webp)\n`,
);
writeFileSync(
  page,
  [
    `${readFileSync(page, 'utf8').split(GALLERY_STARTS)[0].trimEnd()}\n\n${GALLERY_STARTS}\n`,
    ...entries,
  ].join('\n'),
);
