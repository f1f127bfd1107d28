import { expect, test } from 'vitest';
import { itemsOf, linesOf, pageWith, paragraph, SMALL, textOf, typeset } from '../../support/layout.js';

const small = async (text) => (await typeset(text, { design: SMALL })).pages;

test('a listing that is divided has its padding on every page', async () => {
  const code = Array.from({ length: 70 }, (_, index) => `line${index}`).join('\n');
  const pages = (await small(`# A\n\n\`\`\`\n${code}\n\`\`\``)).filter((page) => /line\d/.test(textOf(page)));
  const paddings = pages.map((page) => {
    const [tint] = itemsOf(page, 'rectangle');
    const baselines = itemsOf(page, 'text')
      .map(({ y }) => y)
      .filter((y) => y > tint.y);
    return [Math.min(...baselines) - tint.y, tint.y + tint.height - Math.max(...baselines)].map((gap) =>
      gap.toFixed(2),
    );
  });
  expect(pages.length).toBeGreaterThan(2);
  expect(paddings).toEqual(pages.map(() => [paddings[0][0], paddings.at(-1)[1]]));
});

test('the index has a range, and an entry lists each page that cites it once', async () => {
  const pages = await small(
    `---\nreferences: [{ id: k, type: book, title: Tides }]\n---\n# A\n\n[@k] [@k]\\index{tide|(}\n\n\\newpage\n\nb\n\n\\newpage\n\n[@k]\\index{tide|)}`,
  );
  const lines = pages.flatMap(linesOf).map(({ text }) => text.replace(/\s/g, ''));
  expect(lines).toContain('tide,1–3');
  expect(lines.find((line) => line.includes('↑'))).toMatch(/↑1,3$/);
});

const table = (caption) => `| h |\n|---|\n| r1 |\n\n: ${caption}`;

test('an entry lists its pages in order, and links to them, when a caption that cites it floats', async () => {
  const pages = await small(
    `---\nreferences: [{ id: k, type: book, title: Tides }]\n---\n# A\n\n${paragraph('a', 4)}\n\n${table('Late [@k]')}\n\nEarly [@k]\n\n${paragraph('b', 6)}`,
  );
  expect([pageWith(pages, 'Early').number, pageWith(pages, 'Late').number]).toEqual([1, 2]);
  const entry = pageWith(pages, '↑');
  expect(textOf(entry).replace(/\s/g, '')).toMatch(/↑1,2$/);
  const pageOf = ({ id }) => pages.find((page) => itemsOf(page, 'destination').some((one) => one.id === id));
  expect(itemsOf(entry, 'link').map((link) => pageOf(link.target).number)).toEqual([1, 2]);
});

test('a float waits for the end of a theorem that runs over the page', async () => {
  const pages = await small(
    `# A\n\n${paragraph('a', 5)}\n\n${table('Late')}\n\n::: theorem\n${paragraph('t', 6)}\n:::\n\n${paragraph('b', 9)}`,
  );
  expect([pageWith(pages, 't1').number, pageWith(pages, 't6').number]).toEqual([1, 2]);
  expect(textOf(pageWith(pages, 't6'))).toMatch(/t6.*Late.*r1/s);
});

test.each([
  ['$$x = 1$$', true],
  ['$$x = 1 \\tag{7}$$', false],
])('the end mark of a proof shares the line of %s: %s', async (display, shares) => {
  const { body, diagnostics } = await typeset(`# A\n\n::: proof\nSo\n\n${display}\n:::`, { design: SMALL });
  const last = linesOf(body[0]).at(-1);
  expect([last.text.endsWith('□'), last.text.includes('='), diagnostics]).toEqual([true, shares, []]);
});
