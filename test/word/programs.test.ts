// One story, as each program saves it. Google Docs and Scrivener cannot be run here, so their files are imitations.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { read } from '../support/read.js';
import { field, PAGE_BREAK, p, r, style, wordFile } from '../support/word-files.js';
import { markdownMeaning, meaningOf } from './books.js';

const LONG =
  'They walked a long way along the quay, past the sheds and the chandler, and said nothing at all.';
const STORY = `---
title: The Ferry
author: Ann Quay
---

# Chapter One: Ebb

The tide went out, and *nobody* saw it.[^a] See [the flood](#flood) or [the tables](https://example.org/).

* * *

${LONG}

> ${LONG}

${LONG}

# Chapter Two: Flood {#flood}

${LONG}

[^a]: Not quite.
`;

async function expectStory(bytes, markdown = STORY) {
  const { prepared, diagnostics } = await read({ 'book.docx': bytes });
  expect(diagnostics.map(({ code }) => code)).toEqual(['word-structure']);
  expect(prepared.book.metadata).toMatchObject({ title: 'The Ferry', authors: ['Ann Quay'] });
  expect(meaningOf(prepared.book)).toEqual(await markdownMeaning(markdown));
}

const NOTE =
  '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:customMarkFollows="0" w:id="0"/></w:r>';
const PARTS = {
  parts: {
    footnotes: `<w:footnote w:id="0">${p(`<w:r><w:footnoteRef/></w:r>${r(' Not quite.', 'sz=20')}`)}</w:footnote>`,
  },
  related: { web: 'https://example.org/' },
};
const bookmark = (name) => `<w:bookmarkStart w:name="${name}" w:id="1"/><w:bookmarkEnd w:id="1"/>`;

test('as Google Docs saves it: every switch stated, fractions of twips, tabs and content controls', async () => {
  const run = (text, format = '') =>
    r(
      text,
      `b=0 i=0 smallCaps=0 strike=0 u=none vertAlign=baseline rtl=0`.replace(
        new RegExp(`\\b${format.split('=')[0]}=\\w+`),
        format || '$&',
      ),
    );
  const line = (content, format = '') =>
    p(
      `${content}<w:r><w:rPr><w:rtl w:val="0"/></w:rPr></w:r>`,
      `${format} keepNext=0 pageBreakBefore=0 <w:pBdr><w:top w:val="nil"/><w:bottom w:val="nil"/><w:between w:val="nil"/></w:pBdr>`,
    );
  const text = (content) => line(content, '<w:ind w:left="0" w:firstLine="720.0000000000001"/>');
  const link = (place, words) => `<w:hyperlink ${place}>${run(words, 'u=single')}</w:hyperlink>`;
  const control = (content) =>
    `<w:sdt><w:sdtPr><w:tag w:val="goog_rdk_0"/></w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
  const body = [
    line(run('Tab 1'), 'pStyle=Title <w:sectPr/>'),
    line(bookmark('_t') + run('The Ferry'), 'pStyle=Title'),
    line(run('by Ann Quay'), 'pStyle=Subtitle'),
    control(line(field('TOC \\h \\u \\z', link('w:anchor="_a1"', 'Chapter One: Ebb\t1')))),
    line(r('\f'), 'pStyle=Heading1'),
    line(bookmark('_a1') + run('Chapter One: Ebb'), 'pStyle=Heading1'),
    text(
      run('The tide went out, and ') +
        control(run('nobody ', 'i=1')) +
        run('saw it.') +
        NOTE +
        run(' See ') +
        link('w:anchor="_heading=h.2et"', 'the flood') +
        run(' or ') +
        link('r:id="web"', 'the tables') +
        run('.'),
    ),
    line('<w:r><w:pict><v:rect style="width:0.0pt;height:1.5pt" o:hr="t" o:hrstd="t"/></w:pict></w:r>'),
    text(run(LONG)),
    line(run(LONG), '<w:ind w:left="720.0000000000002" w:firstLine="0"/>'),
    control(text(run(LONG))),
    line('', 'pStyle=Heading1'),
    line(bookmark('_heading=h.2et') + run('\fChapter Two: Flood'), 'pStyle=Heading1'),
    text(run(LONG)),
  ];
  await expectStory(wordFile(body, { ...PARTS, lang: 'en' }));
});

test.each([
  ['a line break', 'Chapter One\nEbb'],
  ['a line separator', 'Chapter One\u2028Ebb'],
])(
  "as Scrivener compiles it: Courier, a contact table, and %s before a chapter's title",
  async (_, heading) => {
    const run = (text, format = '') =>
      r(text, `<w:rFonts w:ascii="Courier" w:hAnsi="Courier"/>${format} sz=24`);
    const text = (content) => p(content, '<w:spacing w:line="480"/><w:ind w:firstLine="720"/>');
    const centred = (content) => p(content, 'jc=center');
    const cell = (...lines) => `<w:tc>${lines.map((one) => p(run(one))).join('')}</w:tc>`;
    const opening = PAGE_BREAK + p().repeat(8);
    const body = [
      `<w:tbl><w:tr>${cell('Ann Quay', '1 Mole Street', 'ann@example.org')}${cell('1,200 words.')}</w:tr></w:tbl>`,
      p().repeat(10) + centred(run('The Ferry')) + centred(run('by Ann Quay')),
      opening + centred(run(heading)) + p(),
      text(
        run('The tide went out, and ') +
          run('nobody', 'i') +
          run(' saw it.') +
          NOTE +
          run(' See ') +
          field('HYPERLINK \\l "Flood"', run('the flood')) +
          run(' or ') +
          field('HYPERLINK "https://example.org/"', run('the tables')) +
          run('.'),
      ),
      centred(run('#')) + text(run(LONG)) + p(run(LONG), 'pStyle=BlockQuote') + text(run(LONG)),
      opening +
        centred(bookmark('Flood') + run('Chapter Two')) +
        centred(run('Flood')) +
        p() +
        text(run(LONG)),
      centred(run('<<<<>>>>')),
    ];
    await expectStory(wordFile(body, { ...PARTS, styles: style('BlockQuote', 'Block Quote') }));
  },
);

const LIST = `${STORY}\n1. ${LONG}\n\n   ${LONG}\n\n2. ${LONG}\n`;
async function savedByPandoc(...names) {
  const cwd = folderWith({ 'story.md': LIST });
  for (const name of names) await execa('pandoc', ['story.md', '--toc', '-o', name], { cwd });
  return cwd;
}

describeWith(['pandoc'], 'pandoc', () => {
  test('as it saves it', async () => {
    await expectStory(readFileSync(join(await savedByPandoc('a.docx'), 'a.docx')), LIST);
  });
});

describeWith(['pandoc', 'soffice'], 'LibreOffice', () => {
  test('as it saves a Word file again, and as it saves a file of its own', { timeout: 180_000 }, async () => {
    const cwd = await savedByPandoc('a.docx', 'b.odt');
    const profile = `-env:UserInstallation=file://${folderWith()}`;
    await execa(
      'soffice',
      [profile, '--headless', '--convert-to', 'docx', '--outdir', 'saved', 'a.docx', 'b.odt'],
      { cwd },
    );
    for (const name of ['a.docx', 'b.docx']) await expectStory(readFileSync(join(cwd, 'saved', name)), LIST);
  });
});
