import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allBlocks, plainText, sectionInlines } from '../../src/book/walk.js';
import { loadWithPlaces } from '../../src/manuscript/load.js';
import { codexis } from '../support/codexis.js';
import { brokenInvariants } from '../support/compose.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';
import { read } from '../support/read.js';

const BIB = `@string{hp = "Harbour Press"}
@book{marsh, author = {Ada Marsh}, title = {Tides of the {North Sea}}, year = 1998, publisher = hp}
@book{quay, author = {Quay, Ren{\\'e}e and van der Sluis, Bo}, title = {Walls}, year = 2004, publisher = hp}
`;

const texts = (blocks) => allBlocks(blocks).flatMap(({ inlines }) => (inlines ? plainText(inlines) : []));

async function cite(text, settings = '', files = {}) {
  const own =
    settings.includes('bibliography:') || settings.includes('references:') ? '' : 'bibliography: refs.bib\n';
  const { prepared, diagnostics } = await read({
    'book.md': text,
    'refs.bib': BIB,
    'codexis.yaml': `${own}${settings}\nchapters: [book.md]\n`,
    ...files,
  });
  const { sections } = prepared.book;
  expect(brokenInvariants(prepared.book)).toEqual([]);
  return {
    sections,
    text: texts(sections[0].blocks),
    notes: sections.flatMap(({ notes }) => notes.flatMap(({ blocks }) => texts(blocks))),
    entries: texts(sections.at(-1).blocks).map((entry) => entry.replace(/ ↑.*/, '')),
    warnings: diagnostics
      .filter(({ severity }) => severity !== 'info')
      .map(({ code, file, line }) => `${code} ${file}:${line}`),
  };
}

test('reads every form of citation', async () => {
  const forms = {
    '[see @marsh, chap. 2, and *passim*; -@quay]': '(see Marsh 1998, chap. 2, and passim; 2004)',
    '@marsh [p. 3; also @quay] says': 'Marsh (1998, 3; also Quay and Sluis 2004) says',
    '@{marsh}.': 'Marsh (1998).',
    '-@marsh': '(1998)',
    '[@marsh, @quay]': '(Marsh 1998; Quay and Sluis 2004)',
    '[@marsh{pp. ii, A}, with $x$]': '(Marsh 1998, ii, A, with x)',
    '\\citep[see][4]{marsh} \\citet{marsh}': '(see Marsh 1998, 4) Marsh (1998)',
    '\\citeauthor{quay} in \\citeyear[p. 2]{quay}': 'Quay and Sluis in 2004, p. 2',
    '(\\citealp[see][4]{marsh}) \\citealt{marsh}': '(see Marsh 1998, 4) Marsh 1998',
    '[so [@marsh]]': '[so (Marsh 1998)]',
    'a@marsh.example, \\@marsh, `@marsh`': 'a@marsh.example, @marsh, @marsh',
    '[ask @someone](https://example.org)': 'ask @someone',
  };
  const { text, warnings } = await cite(Object.keys(forms).join('\n\n'));
  expect(text).toEqual(Object.values(forms));
  expect(warnings).toEqual([]);
});

test.each(['chicago-notes', 'ieee', 'nature'])(
  'an author or a year is no note or number in %s',
  async (style) => {
    const { text, notes, entries } = await cite(
      'By \\citeauthor{marsh}, \\citeyear{marsh}.\n\n\\nocite{*}',
      `csl: ${style}`,
    );
    expect([text, notes, entries.length]).toEqual([['By Marsh, 1998.'], [], 2]);
  },
);

test.each(['12:1--12:30', '12:1-12:30', '3-1--3-9'])('the pages %s are a range', async (pages) => {
  const bib = `@article{a, author = {Ada Marsh}, title = {T}, journal = {J}, year = 1998, pages = {${pages}}}`;
  const { entries } = await cite('[@a]', '', { 'refs.bib': bib });
  expect(entries[0]).toContain(pages.startsWith('3') ? '3-1–3-9' : '12:1–12:30');
});

test('a style of notes numbers its notes among the author’s, after the punctuation', async () => {
  const { sections, notes } = await cite(
    'A "tide" [@marsh, 3]. Own.^[See @quay.] So @marsh says.',
    'csl: chicago-notes',
  );
  const marked = sections[0].blocks[0].inlines.map((one) => one.label ?? plainText([one])).join('');
  expect(marked).toBe('A “tide.”1 Own.2 So Marsh3 says.');
  expect(notes).toEqual([
    'Ada Marsh, Tides of the North Sea (Harbour Press, 1998), 3.',
    'See Renée Quay and Bo van der Sluis, Walls (Harbour Press, 2004).',
    'Tides of the North Sea.',
  ]);
});

test.each(['apa', 'ieee', 'nature', 'chicago-notes'])(
  '%s links each work to its entry, and back',
  async (csl) => {
    const { sections } = await cite('One [@quay; @marsh, p. 1].\n\nTwo [@marsh].', `csl: ${csl}`);
    const inlines = sectionInlines(sections[0]);
    const targets = inlines.flatMap(({ target }) => target?.id ?? []);
    const anchors = inlines.filter(({ kind }) => kind === 'anchor').map(({ id }) => id);
    const entry = sections[1].blocks.find(({ id }) => id === 'ref-marsh');
    expect(targets.sort()).toEqual(['ref-marsh', 'ref-marsh', 'ref-quay']);
    expect(entry.inlines.at(-1).children.flatMap(({ target }) => target ?? [])).toEqual(anchors);
  },
);

describe('the bibliography', () => {
  const holder = ({ sections }) =>
    plainText(sections.find(({ blocks }) => allBlocks(blocks).some(({ id }) => id === 'ref-marsh')).title);

  test.each([
    ['# A\n\n[@marsh]\n\n# B\n\n::: {#refs}\n:::\n\n# References\n\nNone.', '', 'B'],
    ['# A\n\n[@marsh]\n\n# References\n\n# Colophon\n\nSet.', '', 'References'],
    ['# A\n\n[@marsh]\n\n# Sources', '', 'Sources'],
    ['# A\n\n[@marsh]\n\n# Further Reading\n\nMore.', 'lang: de', 'Literatur'],
    ['# A\n\n[@marsh]\n\n# B\n\nb', 'reference-section-title: Read', 'Read'],
  ])('of %j stands where it is meant to', async (text, settings, title) => {
    expect(holder(await cite(text, settings))).toBe(title);
  });

  test('has the works of nocite, and can be left out', async () => {
    expect((await cite('Text.', 'nocite: "@*"')).entries).toHaveLength(2);
    expect((await cite('[@marsh]', 'suppress-bibliography: true')).sections).toHaveLength(1);
  });

  const yaml =
    '- id: k\n  type: book\n  title: The *Sea*\n  author: [{ family: Eze, given: Jo }]\n  issued: 2001\n  DOI: 10.1/x\n';
  const item = {
    id: 'k',
    type: 'book',
    title: 'The <i>Sea</i>',
    author: [{ family: 'Eze', given: 'Jo' }],
    issued: { 'date-parts': [[2001]] },
    DOI: '10.1/x',
  };
  test.each([
    ['bibliography: a.json', { 'a.json': JSON.stringify([item]) }],
    ['bibliography: a.yaml', { 'a.yaml': `---\nreferences:\n${yaml}...\n` }],
    [`references:\n${yaml}`, {}],
    [
      'bibliography: a.bib',
      {
        'a.bib':
          '\uFEFF% mine\r\n@Book(k,\r\n Title="The \\emph{{Sea}}", author={Eze, Jo}, date={2001}, doi={10.1/x},\r\n)',
      },
    ],
  ])('is the same from %j', async (settings, files) => {
    const { entries, warnings } = await cite('[@k]', settings, files);
    expect([entries, warnings]).toEqual([['Eze, Jo. 2001. The Sea. https://doi.org/10.1/x.'], []]);
  });

  test('says "et al." for BibTeX’s "and others"', async () => {
    const bib = '@book{k, author = {Jo Eze and others}, title = {Tides: a History}, year = 2001}';
    const { text, entries } = await cite('[@k]', 'csl: apa', { 'refs.bib': bib });
    expect([text, entries]).toEqual([['(Eze et al., 2001)'], ['Eze, J. et al. (2001). Tides: A history.']]);
  });

  test('puts a rule for the last entry’s author, however that is braced', async () => {
    const bib = ['Unesco', '{Unesco}'].map(
      (name, at) => `@book{k${at}, author = {${name}}, title = {Ebb ${at}}}`,
    );
    const { entries } = await cite('[@k0; @k1]', 'csl: mla', { 'refs.bib': bib.join('\n') });
    expect(entries).toEqual(['Unesco. Ebb 0.', '---. Ebb 1.']);
  });

  test('spaces initials, keeps a braced particle and a number’s hyphen, and knows TeX’s signs', async () => {
    const bib = String.raw`@techreport{a, author = {{von Wehr}, H{\aa}kon and J.G. Eze}, title = {On $x \leq \sqrt{n}$\vphantom{y}},
      type = {Paper}, number = {2012-31}, year = 2012}
      @inproceedings{b, author = {Jo Zed}, title = {Ebb}, pages = {1--5}, year = 2001}`;
    const { entries, warnings } = await cite('[@a; @b]', '', { 'refs.bib': bib });
    expect([entries, warnings]).toEqual([
      ['von Wehr, Håkon, and J. G. Eze. 2012. “On x ≤ √n.” Paper 2012-31.', 'Zed, Jo. 2001. “Ebb.” In, 1–5.'],
      [],
    ]);
  });

  test('takes a part’s fields from its whole, and keeps an institution’s name whole', async () => {
    const bib = `@incollection{p, author = {{Board of Tides and Walls}}, title = {Spring Tides}, crossref = {w}, pages = {3--9}}
      @collection{w, editor = {Jo Eze}, title = {All Water}, year = 2001, publisher = {Quay \\& Sons}}`;
    expect((await cite('[@p]', 'csl: apa', { 'refs.bib': bib })).entries).toEqual([
      'Board of Tides and Walls. (2001). Spring tides. In J. Eze (Ed.), All water (pp. 3–9). Quay & Sons.',
    ]);
  });
});

describe('a fault is a warning at its line', () => {
  test('for an unknown key', async () => {
    const { text, warnings } = await cite('One.\n\nTwo\n[@mrash] and [@marsh; @none].', 'nocite: "@gone"');
    expect(text[1]).toBe('Two [@mrash] and (Marsh 1998) [@none].');
    expect(warnings).toEqual([
      'unknown-citation codexis.yaml:2',
      'unknown-citation book.md:4',
      'unknown-citation book.md:4',
    ]);
  });

  test.each([
    ['@book{a,\n title = {Never closed,\n year = 1}\n', 1],
    ['@book{a,\n title = {A}\n year = 1}\n', 3],
    ['@book{a,\n title = {A},\n publisher = nobody}\n', 3],
    ['@book{title = {A}}\n', 1],
  ])('for the entry %j, which costs no other', async (entry, line) => {
    const { text, warnings } = await cite('[@marsh]', '', { 'refs.bib': entry + BIB });
    expect([text, warnings]).toEqual([['(Marsh 1998)'], [`bad-bibliography refs.bib:${line}`]]);
  });

  test.each([
    ['bibliography: [refs.bib, none.bib]', {}, 'codexis.yaml:1'],
    ['bibliography: [refs.bib, a.json]', { 'a.json': '[\n{"id": "a",\n"title" "b"}]' }, 'a.json:3'],
    ['bibliography: [refs.bib, a.bib]', { 'a.bib': '\n@book{marsh, title={Other}}' }, 'a.bib:2'],
    ['csl: harverd', {}, 'codexis.yaml:2'],
    ['csl: a.csl', { 'a.csl': '<style>\n<citation>\n</style>' }, 'a.csl:3'],
  ])('for %j', async (settings, files, place) => {
    const { text, warnings } = await cite('[@marsh]', settings, files);
    expect([text, warnings]).toEqual([['(Marsh 1998)'], [`bad-bibliography ${place}`]]);
  });

  test('for a style that citeproc refuses', async () => {
    const style =
      '<style class="in-text" version="1.0"><citation><layout><nothing/></layout></citation></style>';
    const { text, warnings } = await cite('[@marsh]', 'csl: a.csl', { 'a.csl': style });
    expect([text, warnings]).toEqual([['[@marsh]'], ['bad-bibliography codexis.yaml:2']]);
  });
});

test('an edit to prose is served from the cache, and one to a cited entry is not', async () => {
  const kept = new Map();
  const memo = { get: async (key) => kept.get(key), set: async (key, bytes) => void kept.set(key, bytes) };
  const cwd = folderWith({ 'codexis.yaml': 'bibliography: refs.bib' });
  const jobsAfter = async (text, bib) => {
    writeFileSync(join(cwd, 'book.md'), text);
    writeFileSync(join(cwd, 'refs.bib'), bib);
    await loadWithPlaces('book.md', { cwd }, memo);
    return [...kept.keys()].filter((key) => !key.includes('seen')).length;
  };
  expect(await jobsAfter('One [@marsh].', BIB)).toBe(1);
  expect(await jobsAfter('New.\n\nAnother [@marsh].', `\n${BIB.replace('Walls', 'Dykes')}`)).toBe(1);
  expect(await jobsAfter('One [@marsh].', BIB.replace('1998', '1999'))).toBe(2);
});

test('the command follows a change to the bibliography, and citeproc is not bundled', async () => {
  const cwd = folderWith({ 'book.md': '---\nbibliography: refs.bib\n---\nOne [@marsh].', 'refs.bib': BIB });
  for (const year of ['1998', '1999']) {
    writeFileSync(join(cwd, 'refs.bib'), BIB.replace('1998', year));
    expect((await codexis(['build', 'book.md', '-f', 'html', '-o', 'out'], { cwd })).exitCode).toBe(0);
    expect(readFileSync(join(cwd, 'out/book.html'), 'utf8')).toContain(`>Marsh ${year}</a>`);
  }
  const scripts = readdirSync(join(ROOT, 'lib')).filter((name) => name.endsWith('.js'));
  const importers = scripts.filter((name) =>
    readFileSync(join(ROOT, 'lib', name), 'utf8').includes('("citeproc")'),
  );
  expect(importers).toEqual(['citations.js']);
});
