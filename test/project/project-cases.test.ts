import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { loadManuscript } from '../../src/manuscript/load.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { describeWith, shared } from '../support/needs.js';
import { blocksOf, proseOf, titlesOf } from '../support/outcome.js';

const cwd = shared('cases', 'projects');
const count = (prepared, kind) => blocksOf(prepared, kind).length;

describeWith(['../shared', 'pdftocairo'], "the reference cases of other tools' projects", () => {
  test.each([
    [
      'myst/book.md',
      /^Growth Note Savings.*See \(1\), Growth and \(Writer 1999\)\./s,
      { callout: 1, equation: 1, figure: 1 },
      [],
    ],
    ['mkdocs/book.md', /Remember Sorting is stable.*Step 1.*Python/s, { callout: 1, figure: 1, code: 1 }, []],
    ['static-figure/book.qmd', /See Figure\s1\..*A circle\./s, { figure: 1 }, ['left-out']],
    ['quarto-include', /AAA BBB/, {}, ['ignored-setting']],
    ['bookdown-subdir', /^Intro INTRO Readme ZLAST Real REAL$/, {}, []],
    ['markua', /Palm/, { figure: 1 }, []],
    ['missing-anchor', /^One/, {}, ['empty-include']],
    ['pdf-figure/book.md', /A plot/, { figure: 1 }, []],
  ])('%s', async (name, prose, counts, warnings) => {
    const { prepared, diagnostics } = await loadManuscript(name, { cwd });
    expect(diagnostics.filter(({ severity }) => severity !== 'info').map(({ code }) => code)).toEqual(
      warnings,
    );
    expect(proseOf(prepared)).toMatch(prose);
    for (const [kind, expected] of Object.entries(counts)) expect(count(prepared, kind), kind).toBe(expected);
  });

  test.each(['jupyter-book', 'mkdocs-nav'])('%s', async (name) => {
    const { prepared } = await loadManuscript(name, { cwd });
    expect([prepared.book.metadata.title, ...titlesOf(prepared)]).toEqual([
      'Real Title',
      'welcome',
      'basics',
      'advanced',
    ]);
  });

  test('hidelines', async () => {
    const { prepared } = await loadManuscript('hidelines', { cwd });
    expect(JSON.stringify(prepared.book)).not.toMatch(/HIDDENLINE|"part"/);
  });

  test('bookdown-formats, in one run of the command', async () => {
    const out = folderWith({});
    await codexis(['build', 'bookdown-formats', '-f', 'pdf,html', '--no-cache', '-o', out], { cwd });
    const html = readFileSync(join(out, 'bookdown-formats.html'), 'utf8');
    const { stdout } = await execa('pdftotext', [join(out, 'bookdown-formats.pdf'), '-']);
    expect([html, stdout].map((text) => text.match(/(WEB|PRINT)ONLY/g))).toEqual([
      ['WEBONLY'],
      ['PRINTONLY'],
    ]);
  });
});
