import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';

describeWith(['qpdf'], 'a link of many lines', () => {
  test('has its address in the PDF once', async () => {
    const url = `https://example.org/${'tide/'.repeat(600)}end`;
    const cwd = folderWith({ 'a.md': `# Links\n\nSee ${url} today.` });
    expect((await codexis(['build', 'a.md', '--formats', 'pdf', '--out', '.'], { cwd })).exitCode).toBe(0);
    await execa('qpdf', ['--qdf', '--object-streams=disable', 'a.pdf', 'plain.pdf'], { cwd });
    const objects = readFileSync(join(cwd, 'plain.pdf'), 'latin1');
    expect(objects.match(/\/Subtype \/Link/g).length).toBeGreaterThan(20);
    expect(objects.split(url)).toHaveLength(2);
  });
});
