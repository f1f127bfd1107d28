import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import { pdf } from '../../../src/formats/pdf/format.js';
import { print } from '../../../src/formats/print/format.js';
import { loadManuscript } from '../../../src/manuscript/load.js';
import { pdfText, verapdf } from '../../support/judges.js';
import { describeWith, shared } from '../../support/needs.js';
import { preparedBook } from '../../support/read.js';
import { render } from '../../support/render.js';

const SLOW = 600_000;
const BLANK = 5;

/** Each page's words as poppler finds them, cut down to the middle of their height, where the ink surely is. */
async function wordBoxes(path) {
  const pages = (await pdfText(path, '-bbox')).split('<page ').slice(1);
  return pages.map((page) =>
    Array.from(
      page.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</g),
      ([, ...found]) => {
        const [start, top, end, bottom] = found.map(Number);
        // Half of a full-width stop or bracket is blank, and a tight line closes it up.
        const left = start + (/^[「『（]/.test(found[4]) ? BLANK : 0);
        const right = end - (/[、。」』）]$/.test(found[4]) ? BLANK : 0);
        const height = bottom - top;
        return { text: found[4], left, right, top: top + height * 0.4, bottom: bottom - height * 0.25 };
      },
    ),
  );
}

/** The words that are outside the margins or on another word. Running heads and folios have the top and the foot. */
function misplaced(pages, { trim, margins, fontSize }) {
  const hang = fontSize / 3;
  return pages.flatMap((words, index) => {
    const [left, right] = index % 2 === 0 ? [margins.inner, margins.outer] : [margins.outer, margins.inner];
    const lines = (outside) =>
      new Set(words.filter(outside).map(({ bottom }) => Math.round(bottom / 6))).size;
    const faults = words.filter((word) => word.left < left - hang || word.right > trim.width - right + hang);
    if (words.filter(({ bottom }) => bottom > trim.height - margins.bottom).length > 1)
      faults.push({ text: 'the foot' });
    if (lines(({ top }) => top < margins.top) > 2) faults.push({ text: 'the head' });
    words.sort((a, b) => a.top - b.top);
    words.forEach((word, at) => {
      for (let next = at + 1; words[next]?.top < word.bottom; next++) {
        if (words[next].left < word.right - 1.5 && word.left < words[next].right - 1.5) faults.push(word);
      }
    });
    return faults.map(({ text }) => `page ${index + 1}: ${text}`);
  });
}

async function build(path, format = pdf) {
  const { prepared } = await loadManuscript(path, { cwd: dirname(path) });
  return { design: prepared.settings.design, ...(await render(format, prepared)) };
}

describeWith(['pdftotext'], 'as poppler reads the pages', () => {
  const FRONT = '---\ntitle: Tides\n---\n\n';
  async function pagesOf(text, format = pdf) {
    const prepared = await preparedBook(FRONT + text);
    const { path, diagnostics } = await render(format, prepared);
    expect(misplaced(await wordBoxes(path), prepared.settings.design)).toEqual([]);
    expect(diagnostics).toEqual([]);
    return (await pdfText(path, '-layout')).split('\f');
  }

  it('prints the end of a long line of code, and the last cell of a wide table', async () => {
    const columns = ['Constituents', 'Amplitudes', 'Frequencies', 'Observations', 'Corrections', 'Settings'];
    const row = [1, 2, 3, 4, 5, '`gauge.float.well.inlet.END_OF_ROW`'];
    const table = [columns, columns.map(() => '-'), row].map((cells) => `|${cells.join('|')}|`).join('\n');
    const text = (
      await pagesOf(`# Ebb\n\n~~~\n${'level = read(); '.repeat(14)}END_OF_LINE\n~~~\n\n${table}`)
    ).join('');
    expect(text).toContain('END_OF_LINE');
    expect(text).toContain('ROW');
  });

  it('gives each row of a long table its own line, under a head on every page', async () => {
    const rows = Array.from({ length: 120 }, (_, index) => `day${index}`);
    const pages = await pagesOf(
      `# Ebb\n\n|Date|Height|\n|-|-|\n${rows.map((row) => `|${row}|3.4|`).join('\n')}`,
    );
    const filled = pages.filter((page) => /day\d/.test(page));
    expect(filled.flatMap((page) => page.match(/day\d+(?= +3\.4$)/gm))).toEqual(rows);
    expect(filled.map((page) => /Date +Height/.test(page))).toEqual(filled.map(() => true));
  });

  it.each([pdf, print])('lists in the contents of $name the folio that each chapter has', async (format) => {
    const titles = ['Ebb', 'Slack', 'Flood'];
    const chapters = titles.map(
      (title, index) => `# ${title}\n\n${'The water rose and fell. '.repeat(90 * (index + 1))}`,
    );
    const pages = await pagesOf(chapters.join('\n\n'), format);
    const contents = pages.find((page) => page.includes('Contents'));
    for (const title of titles) {
      const opener = pages.find((page) => page.trim().startsWith(`${title}\n`));
      expect(contents).toMatch(new RegExp(`${title}[ .]+${opener.trim().split(/\s+/).at(-1)}$`, 'm'));
    }
  });
});

describeWith(['../shared', 'pdftotext', 'fonts-noto-cjk'], 'real books', () => {
  it.each([
    'hamlet.md',
    'moby-dick.md',
    'pride-and-prejudice.md',
    'war-and-peace.md',
    'nomicon',
    ...['de', 'el', 'ja', 'ru'].map((lang) => `command-line/README-${lang}.md`),
  ])(
    'has no word of %s outside the margins or on another',
    async (name) => {
      const { path, design, diagnostics } = await build(shared('corpus', name));
      expect(misplaced(await wordBoxes(path), design)).toEqual([]);
      expect(diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
    },
    SLOW,
  );
});

describeWith(['../shared', 'verapdf'], 'tags', () => {
  it(
    'makes the Nomicon valid PDF/UA-1',
    async () => {
      expect(await verapdf((await build(shared('corpus/nomicon'))).path)).toEqual([]);
    },
    SLOW,
  );
});
