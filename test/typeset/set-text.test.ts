import { join } from 'node:path';
import { expect, it } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { pdfText } from '../support/judges.js';
import { describeWith } from '../support/needs.js';

async function buildPdf(body) {
  const cwd = folderWith({ 'a.md': `---\ntitle: Ebb\n---\n\n# Signs\n\n${body}\n` });
  const { stderr } = await codexis(['build', 'a.md', '--formats', 'pdf'], { cwd });
  return { stderr, pdf: join(cwd, 'dist/a.pdf') };
}

describeWith(['pdftotext'], 'in a PDF, as poppler reads it', () => {
  it('each character is drawn, or named with its line', async () => {
    const { stderr, pdf } = await buildPdf('She wrote 波 and drew 🐚\nbeside \ue123 it.');
    const text = await pdfText(pdf);
    expect(text).toContain('🐚');
    expect(text.includes('波')).toBe(!/a\.md:7: .*U\+6CE2/.test(stderr));
    expect(stderr).toMatch(/a\.md:8: warning: .*U\+E123/);
  });

  it('a long line of code is whole, and inside the margins', async () => {
    const line = `TIDE=${'9876543210'.repeat(14)}ENDMARK`;
    const { pdf } = await buildPdf(`\`\`\`\n${line}\n\`\`\``);
    expect((await pdfText(pdf)).replace(/\s/g, '')).toContain(line);
    const rights = Array.from((await pdfText(pdf, '-bbox')).matchAll(/xMax="([\d.]+)"/g), ([, x]) =>
      Number(x),
    );
    expect(Math.max(...rights)).toBeLessThanOrEqual(432 - 48);
  });
});
