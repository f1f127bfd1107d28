import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { openFonts } from '../../src/fonts/fonts.js';
import { print } from '../../src/formats/print/format.js';
import { SIDES, typesetPaperback } from '../../src/stores/margins.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { picture } from '../support/random-book.js';
import { preparedBook } from '../support/read.js';
import { render, resourcesOf } from '../support/render.js';

const DPI = 288;
const PIXEL = 72 / DPI;

const PROSE = '“Well, *if of* the half-forgotten tide,” *ff jj* she said, “turns—then, *off*.” ';
const EVERY_BLOCK = [
  `# Jiffy\n\n${PROSE.repeat(30)}[^a]\n\n[^a]: ${PROSE.repeat(3)}`,
  `## *${'jiff '.repeat(20)}jiff*`,
  `999. ${PROSE.repeat(3)}\n\n- ${PROSE.repeat(3)}`,
  `${'`code off` '.repeat(30)}\n\n\`\`\`js\n${'const tide = 1; '.repeat(12)}\n\`\`\`\n\n---`,
  `| a | b |\n|---|--:|\n| ${PROSE} | ${PROSE} |\n\n> [!NOTE]\n> ${PROSE}\n\n![](p.svg){width=100%}`,
  `$$${'x+'.repeat(40)}y$$\n\n${PROSE.repeat(20)}`,
].join('\n\n');

/** The least distance from each edge to a pixel that poppler does not leave white, in points. */
async function rasterMargins(path, { rtl = false, first = 1, last = 999 } = {}) {
  const args = ['-gray', '-r', DPI, '-f', first, '-l', last, path].map(String);
  const { stdout } = await execa('pdftoppm', args, { encoding: 'buffer', stripFinalNewline: false });
  const [header, width, height] = /^P5\s(\d+) (\d+)\s255\s/.exec(
    Buffer.from(stdout.subarray(0, 32)).toString(),
  );
  const least = { inner: Infinity, outer: Infinity, top: Infinity, bottom: Infinity };
  const size = header.length + width * height;
  for (let page = 0; page * size < stdout.length; page++) {
    const [left, right] = ((page + first) % 2 === 1) !== rtl ? ['inner', 'outer'] : ['outer', 'inner'];
    for (let y = 0; y < height; y++) {
      const start = page * size + header.length + y * width;
      const row = stdout.subarray(start, start + Number(width));
      const from = row.findIndex((value) => value < 255);
      if (from < 0) continue;
      const to = row.findLastIndex((value) => value < 255);
      const own = { [left]: from, [right]: width - 1 - to, top: y, bottom: height - 1 - y };
      for (const side of SIDES) least[side] = Math.min(least[side], own[side] * PIXEL);
    }
  }
  return least;
}

describeWith(['pdftoppm'], 'ink in a paperback', () => {
  test.each([
    ['theme: novel\nchapter-opener: { first-words: drop-cap }', false],
    ['theme: technical', false],
    ['theme: large-print', false],
    ['lang: he', true],
  ])(
    'keeps out of margins of exactly half an inch, and is measured as poppler draws it: %j',
    async (yaml, rtl) => {
      const prepared = await preparedBook({
        'codexis.yaml': `title: Jiffy\ntrim: 5x8\nmargins: 0.5in\n${yaml}`,
        'a.md': EVERY_BLOCK,
        'p.svg': picture(400, 40),
      });
      const drawn = await rasterMargins((await render(print, prepared)).path, { rtl });
      const resources = resourcesOf(prepared);
      const fonts = await openFonts(prepared.settings.design, resources);
      const services = { ...resources, fonts, report() {}, progress() {} };
      const { margins } = await typesetPaperback(prepared.book, prepared.settings, services);
      for (const side of SIDES) {
        expect(drawn[side], side).toBeGreaterThanOrEqual(36);
        expect(Math.abs(margins[side].points - drawn[side]), side).toBeLessThan(3 * PIXEL);
      }
    },
  );

  test('keeps out of the gutter of a thick book, without entering the outer margin', async () => {
    const chapters = `# Tide\n\n${PROSE.repeat(12)}\n\n`.repeat(260);
    const cwd = folderWith({
      'a.md': `---\ntitle: T\nauthor: A\ntrim: 5x8\n---\n${chapters}${EVERY_BLOCK}`,
      'p.svg': picture(400, 40),
    });
    const { stdout } = await codexis(['build', 'a.md', '-f', 'print', '-o', 'out', '--json'], { cwd });
    const { pages } = JSON.parse(stdout).formats.print;
    expect(pages).toBeGreaterThan(500);
    const { inner, outer } = await rasterMargins(join(cwd, 'out/a.print.pdf'), { first: pages - 5 });
    expect(inner).toBeGreaterThanOrEqual(54);
    expect(outer).toBeGreaterThanOrEqual(36);
  });
});
