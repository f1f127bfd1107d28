import { expect, test } from 'vitest';
import { itemsOf, linesOf, SMALL, textOf, typeset } from '../../support/layout.js';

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
