import { describe, expect, test } from 'vitest';
import { plainText, sectionInlines } from '../../src/book/walk.js';
import { textXml } from '../../src/formats/docx/inlines.js';
import { read } from '../support/read.js';
import { p, wordFile } from '../support/word-files.js';

const EDITIONS = 'title: Salt\neditions:\n  teacher:\n  pupil:\n  taste: { sample: 2 }\n';
const work = (key, name) => `@book{${key}, author={Ann ${name}}, title={Tides}, year=2001}`;
const placesOf = ({ diagnostics }) =>
  diagnostics
    .filter(({ severity }) => severity !== 'info')
    .map(({ code, file, line }) => `${code} ${file}:${line}`);
const textOf = ({ prepared }) =>
  plainText(prepared.book.sections.flatMap(sectionInlines).filter(({ kind }) => kind === 'text'));

describe('a condition holds on a block that becomes something else', () => {
  test.each([
    ['markdown', '```{.dot only="teacher"}\ndigraph { Answer }\n```'],
    ['markdown', '```{=html only="teacher"}\n<p>Answer</p>\n```'],
    ['quarto', '```{r}\n#| eval: false\n#| only: teacher\nAnswer\n```'],
    ['quarto', '```{r}\n#| eval: false\n#| classes: teacher-only\nAnswer\n```'],
    ['quarto', '::: {.cell .content-visible when-profile="teacher"}\nAnswer\n:::'],
    ['quarto', '::: {.panel-tabset}\n## Task\nAsk.\n\n## Key {only="teacher"}\nAnswer\n:::'],
    ['bookdown', '::: {.rmdnote except="pupil"}\nAnswer\n:::'],
    ['myst', '```{note}\n:class: tip teacher-only\nAnswer\n```'],
    ['myst', '```{solution-start}\n:class: teacher-only\n```\n\nAnswer\n\n```{solution-end}\n```'],
  ])('%s: %j', async (dialect, block) => {
    const files = {
      'codexis.yaml': `${EDITIONS}dialect: ${dialect}`,
      'a.md': `# One\n\nA.\n\n${block}\n\nLast.`,
    };
    for (const edition of ['teacher', 'pupil']) {
      const manuscript = await read(files, { edition });
      const json = JSON.stringify(manuscript.prepared.book);
      expect([json.includes('Answer'), json.includes('Last.')]).toEqual([edition === 'teacher', true]);
      expect(placesOf(manuscript)).toEqual([]);
    }
  });
});

test.each(['pupil', 'teacher'])('a condition inside an attribute holds for the %s', async (edition) => {
  const text = '# One\n\n::: {.callout-tip title="Tip [Answer]{only=teacher}"}\nA.\n:::';
  const manuscript = await read({ 'codexis.yaml': EDITIONS, 'a.md': text }, { edition });
  expect(placesOf(manuscript)).toEqual([]);
  expect(JSON.stringify(manuscript.prepared.book)).toContain(edition === 'pupil' ? '"Tip"' : '"Tip Answer"');
});

test('a sample that is the whole book is reported', async () => {
  const files = { 'codexis.yaml': EDITIONS, 'a.md': '# One\n\nA.\n\n# Two\n\nB.' };
  expect(placesOf(await read(files, { edition: 'taste' }))).toEqual(['ignored-setting codexis.yaml:5']);
});

test('the volumes of a box set keep their citations, style and ends of lines', async () => {
  const manuscript = await read({
    'codexis.yaml': 'title: Set\nchapters: [ebb/, flood/]',
    'ebb/codexis.yaml': 'title: Ebb\nbibliography: works.bib\ncsl: apa\nline-breaks: break',
    'ebb/works.bib': work('doe', 'Doe'),
    'ebb/a.md': '# Mud\n\nOne [@doe]\ntwo.',
    'flood/codexis.yaml': 'title: Flood\nbibliography: works.bib',
    'flood/works.bib': work('roe', 'Roe'),
    'flood/a.md': '# Water\n\nThree [@roe].',
  });
  expect(placesOf(manuscript)).toEqual([]);
  expect(textOf(manuscript)).toMatch(/\(Doe, 2001\).*\(Roe, 2001\).*Doe, A\..*Roe, A\./);
  expect(manuscript.prepared.book.sections.flatMap(sectionInlines)).toContainEqual({ kind: 'line-break' });
});

test('a key that is typed in a Word file is reported', async () => {
  const manuscript = await read({
    'codexis.yaml': 'title: Salt\nbibliography: works.bib',
    'works.bib': work('doe', 'Doe'),
    'a.docx': wordFile(p('Write to ann@doe or to @nobody about it.') + p('The tide went out [@doe].')),
  });
  expect(placesOf(manuscript)).toEqual(['stray-markup a.docx:2']);
});

test('the rights and ISBN of a later story are not those of the book', async () => {
  const story = '---\nrights: Mine.\npublisher: { name: Mud }\nisbn: 978-0-00-000001-9\n---\n\n# Two\n\nB.';
  const manuscript = await read({ '1.md': '---\ntitle: Salt\n---\n\n# One\n\nA.', '2.md': story });
  const { rights, isbn } = manuscript.prepared.book.metadata;
  expect([rights, isbn, placesOf(manuscript)]).toEqual([undefined, undefined, []]);
});

test('a control character in a setting does not reach a Word file', () => {
  expect(textXml('1 Quay\vHarwich\x01')).toContain('>1 Quay Harwich<');
});
