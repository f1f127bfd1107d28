import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { pdf } from '../../src/formats/pdf/format.js';
import { print } from '../../src/formats/print/format.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { pdfText, verapdf } from '../support/judges.js';
import { describeWith, ROOT, shared } from '../support/needs.js';
import { pdfImages, pdfJson, pdfWords, plainPicture } from '../support/pdf.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const preparedBookAt = async (cwd) => (await loadManuscript('.', { cwd })).prepared;
const prose = (sentences) => 'The tide rose and the tide fell. '.repeat(sentences);

const BOOK = {
  'codexis.yaml': `title: Sea & Sky < (1)\nauthor: [Zoë Author, B. Author]\ndescription: On tides.\ndate: 2026-03-20\ncover-image: art.png\ncontents-depth: 2\n`,
  'a.md': `# Ebb\n\n${prose(200)}\n\nSee [the end](b.md#été) and [a site](https://example.com/a?b=(c)).\n\n## Slack\n\n${prose(9)}\n`,
  'b.md': `# Flood\n\n${prose(150)}\n\n#### Été\n\nLASTWORD\n\n# Neap\n\n${prose(3)}\n`,
};

describeWith(['pdftotext', 'pdfinfo', 'pdfimages', 'qpdf'], 'the screen PDF', () => {
  let path = '';
  let json = {};
  let pages = [];
  const pageWith = (word) => pages.findLastIndex(({ words }) => words.some(({ text }) => text === word)) + 1;
  beforeAll(async () => {
    ({ path } = await render(
      pdf,
      await preparedBook({ ...BOOK, 'art.png': await plainPicture(1000, 1600) }),
    ));
    [json, pages] = await Promise.all([pdfJson(path), pdfWords(path)]);
  });

  test('is sound, and says what book it is', async () => {
    await execa('qpdf', ['--check', path]);
    const { stdout } = await execa('pdfinfo', ['-isodates', path]);
    expect(stdout).toMatch(/^Title: +Sea & Sky < \(1\)$/m);
    expect(stdout).toMatch(/^Author: +Zoë Author, B. Author$/m);
    expect(stdout).toMatch(/^CreationDate: +2026-03-20T00:00:00/m);
    expect(stdout).toMatch(/^Tagged: +yes$/m);
    expect((await execa('pdfinfo', ['-meta', path])).stdout).toContain('Sea &amp; Sky &lt; (1)');
  });

  test('opens with the art, and keeps the title page a recto', async () => {
    expect(await pdfImages(path)).toMatchObject([{ page: 1 }]);
    expect(pages.slice(0, 3).map(({ words }) => words.length > 0)).toEqual([false, false, true]);
    expect(json.pagelabels.map(({ label }) => label['/P'] ?? label['/S'])).toEqual([
      'u:Cover',
      'u:Cover 2',
      '/r',
      '/D',
    ]);
  });

  test('agrees with its contents page in outline, labels and folios', async () => {
    const flat = (entries) => entries.flatMap((entry) => [entry, ...flat(entry.kids)]);
    const contents = (await pdfText(path, '-layout')).split('\f').find((page) => /^\s*Contents/i.test(page));
    for (const title of ['Ebb', 'Slack', 'Flood', 'Neap']) {
      const page = flat(json.outlines).find((entry) => entry.title === title).destpageposfrom1;
      const folio = contents.match(new RegExp(`${title}[ .]+(\\d+)`))[1];
      const words = pages[page - 1].words.map(({ text }) => text);
      expect(json.pages[page - 1].label).toEqual({ '/S': '/D', '/St': Number(folio) });
      expect(words).toEqual(expect.arrayContaining([title, folio]));
    }
  });

  test('has links over their words, which lead to the right place', async () => {
    const page = pageWith('site.');
    const links = json.objects[json.pages[page - 1].object]['/Annots'].map((ref) => json.objects[ref]);
    expect(links.at(-1)['/A']['/URI']).toBe('u:https://example.com/a?b=(c)');

    const inside = links.findLast((link) => link['/Dest']);
    const word = pages[page - 1].words.find(({ text }) => text === 'end');
    const [left, bottom, right, top] = inside['/Rect'];
    const [x, y] = [(word.left + word.right) / 2, pages[0].height - (word.top + word.bottom) / 2];
    expect([left < x, x < right, bottom < y, y < top]).toEqual([true, true, true, true]);

    const { stdout } = await execa('pdfinfo', ['-dests', path]);
    const destination = stdout.split('\n').find((line) => line.endsWith(`"${inside['/Dest'].slice(2)}"`));
    const [, number, height] = destination.match(/(\d+) \[ XYZ +null +(\d+)/).map(Number);
    expect(number).toBe(pageWith('Été'));
    const heading = pages[number - 1].words.find(({ text }) => text === 'Été');
    expect(Math.abs(pages[0].height - height - heading.top)).toBeLessThan(15);
  });

  test('tags a heading by its depth when the author skipped levels', async () => {
    const { stdout } = await execa('pdfinfo', ['-struct-text', path]);
    expect(stdout).toMatch(/H2.*\n +"Été"/);
  });
});

describeWith(['pdfinfo'], 'the structure tree', () => {
  test('keeps a link amid its text, and an empty cell in its row', async () => {
    const manuscript =
      '# One\n\nFirst.\n\nBefore [here](https://example.com) after.\n\n| A | B |\n|---|---|\n|   | x |\n';
    const { path } = await render(pdf, await preparedBook(manuscript));
    const { stdout } = await execa('pdfinfo', ['-struct-text', path]);
    expect(stdout).toMatch(/"Before "\n +Link.*\n +"here ?"\n +Object.*\n +" ?after\."/);
    expect(stdout.match(/^ *TD/gm)).toHaveLength(2);
  });
});

test.each([
  ['pdf', pdf],
  ['print', print],
])('%s has the same bytes twice, and from a warm memo', async (_, format) => {
  const kept = new Map();
  const bytes = async (memo) =>
    readFileSync(
      (await render(format, await preparedBookAt(join(ROOT, 'fixtures/technical')), { kept: memo })).path,
    );
  const first = await bytes(kept);
  expect(first.equals(await bytes())).toBe(true);
  expect(first.equals(await bytes(kept))).toBe(true);
});

describeWith(['verapdf'], 'PDF/UA-1', () => {
  test.each(['novel', 'technical'])('is met by the %s fixture', async (name) => {
    expect(
      await verapdf((await render(pdf, await preparedBookAt(join(ROOT, 'fixtures', name)))).path),
    ).toEqual([]);
  });

  test('is met with cover art, skipped headings, a long table and an image without a description', async () => {
    const rows = Array.from({ length: 60 }, (_, row) => `| ${row} | |\n`).join('');
    const files = {
      ...BOOK,
      'c.md': `# Tables\n\n![](art.png)\n\n| [Day](https://example.com) | |\n|---|---|\n${rows}`,
      'art.png': await plainPicture(100, 160),
    };
    expect(await verapdf((await render(pdf, await preparedBook(files))).path)).toEqual([]);
  });
});

describeWith(['verapdf', '../shared'], 'the Nomicon', () => {
  test('meets PDF/UA-1', async () => {
    expect(await verapdf((await render(pdf, await preparedBookAt(shared('corpus/nomicon')))).path)).toEqual(
      [],
    );
  });
});
