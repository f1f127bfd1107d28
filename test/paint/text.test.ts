import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { pdf } from '../../src/formats/pdf/format.js';
import { pdfText } from '../support/judges.js';
import { describeWith, ROOT } from '../support/needs.js';
import { pdfWords } from '../support/pdf.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const build = async (manuscript) => (await render(pdf, await preparedBook(manuscript))).path;
const chapter = (text) => `# One\n\nThe first paragraph.\n\n${text}\n`;
/** poppler wraps right-to-left text in embedding controls. */
const extracted = async (manuscript) =>
  (await pdfText(await build(manuscript))).replace(/[\u202a-\u202e]/g, '');

describeWith(['pdftotext', 'pdffonts', 'pdfinfo'], 'text copied from a PDF', () => {
  test.each([
    ['ligatures', 'The office affirms a difficult waffle.'],
    ['a typed ligature beside a made one', 'A ﬁne day, a fine day.'],
    ['the characters that end a PDF string', 'Take f(x) \\\\ (y)) and ((z.', 'Take f(x) \\ (y)) and ((z.'],
    ['small capitals', '[Lord of NATO]{.smallcaps} and lord', 'Lord of NATO and lord'],
    ['combining accents', 'The letters q̣̇ and x̄ are rare.'],
    ['Greek and Cyrillic', 'Ἐν ἀρχῇ ἦν, и слово было.'],
    ['Arabic', 'لا إله في السلام'],
    ['Arabic with vowels', 'كَتَبَ الوَلَدُ هُنَا'],
    ['Hebrew with points', 'שָׁלוֹם עֲלֵיכֶם'],
    ['Devanagari', 'हिन्दी किताब क्षत्रिय धर्म'],
    ['emoji', 'A family 👨‍👩‍👧 waves 👋🏽 here.'],
  ])('keeps %s', async (_, typed, wanted = typed) => {
    expect(await extracted(chapter(typed))).toContain(wanted);
  });

  test('keeps superiors as the figures that were typed', async () => {
    expect(await extracted(chapter('An area of 5 m^2^ and H~2~O.'))).toMatch(/m2 and H2 ?O/);
  });

  test('keeps letterspaced heads whole', async () => {
    const text = await extracted(
      `---\ntitle: Harbour Lights\nauthor: A. N. Author\n---\n\n# Chapter 1: Ebb\n\n${'Slack water. '.repeat(900)}`,
    );
    expect(text.match(/Harbour Lights/g).length).toBeGreaterThan(1);
    expect(text).toContain('A. N. Author');
    expect(text).not.toMatch(/\b\w \w \w \w\b/);
  });

  test('has real spaces, which a reader that guesses none still finds', async () => {
    const { stdout } = await execa('pdfinfo', [
      '-struct-text',
      await build(chapter('Sea and sky. '.repeat(30))),
    ]);
    const strings = [...stdout.matchAll(/^ *"(.*)"$/gm)].map(([, text]) => text);
    expect(strings.join('')).toContain('Sea and sky. '.repeat(30).trim());
  });

  test('ends justified lines level', async () => {
    const pages = await pdfWords(await build(chapter('Tao Wave To yew '.repeat(70))));
    const words = pages.at(-1).words.filter(({ text }) => /^(Tao|To|Wave|yew)$/.test(text));
    const ends = [...new Map(words.map(({ top, right }) => [top, right])).values()].slice(0, -1);
    expect(ends.length).toBeGreaterThan(10);
    expect(Math.max(...ends) - Math.min(...ends)).toBeLessThan(0.15);
  });

  test('comes from a CFF font of the author', async () => {
    const path = await build({
      'codexis.yaml': 'title: Sans\nfonts:\n  body: body.otf\n',
      'body.otf': readFileSync(join(ROOT, 'node_modules/source-sans/OTF/SourceSans3-Regular.otf')),
      'a.md': chapter('The office [Lord]{.smallcaps} of Åland.'),
    });
    expect((await execa('pdffonts', [path])).stdout).toMatch(
      /SourceSans3-Regular +CID Type 0C +Identity-H +yes yes yes/,
    );
    expect(await pdfText(path)).toContain('The office Lord of Åland.');
  });
});

describeWith(['pdftotext', 'pdffonts', 'fonts-noto-cjk'], 'a face from a collection', () => {
  test('is embedded as a subset, and its text can be copied', async () => {
    const prepared = await preparedBook(`---\nlang: ja\n---\n\n${chapter('潮の満ち引きを記録する。')}`);
    const { path, usedEnvironment } = await render(pdf, prepared);
    expect(await pdfText(path)).toContain('潮の満ち引きを記録する。');
    expect((await execa('pdffonts', [path])).stdout).toMatch(
      /CJKjp-Regular +CID Type 0C +Identity-H +yes yes yes/,
    );
    expect(readFileSync(path).length).toBeLessThan(200_000);
    expect(usedEnvironment).toBe(true);
  });
});
