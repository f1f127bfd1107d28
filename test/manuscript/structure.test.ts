import { describe, expect, it } from 'vitest';
import { allBlocks, plainText, sectionInlines } from '../../src/book/walk.js';
import { wordsFor } from '../../src/book/words.js';
import { brokenInvariants, compose } from '../support/compose.js';

const LONG = 'Word. '.repeat(800);

/** One entry a section, such as `>Ebb` for a chapter in a part, or `front dedication (Dedication)` for a hidden title. */
async function outlineOf(manuscript, settings) {
  const book = await compose(
    typeof manuscript === 'string' ? manuscript.replaceAll('|', '\n\n') : manuscript,
    settings,
  );
  expect([...book.warnings, ...brokenInvariants(book)]).toEqual([]);
  const entries = book.sections.map(({ depth, matter, role, number, title, showTitle }) => {
    const words = [
      matter !== 'body' && matter,
      role !== 'chapter' && role,
      number,
      showTitle ? plainText(title) : `(${plainText(title)})`,
    ];
    return '>'.repeat(depth) + words.filter(Boolean).join(' ');
  });
  return [...(book.title ? [`=${book.title}`] : []), ...entries].join(' | ');
}

describe('headings', () => {
  it.each([
    ['Only text.', '()'],
    ['<!-- nothing -->', '()'],
    ['### A|#### a|### B', 'A | B'],
    ['# Book|## A|## B', '=Book | A | B'],
    [
      '[![badge](https://a.example/b.svg)](https://a.example)|# Book|Words.|## A',
      '=Book | front preamble () | A',
    ],
    ['<div align="center">|# Book|</div>|## A|## B', '=Book | A | B'],
    ['# A Story|Words.', '=A Story | A Story'],
    [`${LONG}|# Two`, '() | Two'],
    ['# Chapter 1|## a|## b', 'Chapter 1'],
    ['# Part One|## Ebb|### a|## Flood|# Epilogue', 'part Part One | >Ebb | >Flood | epilogue Epilogue'],
    [
      '# Erster Teil|# A|# Teil 2|# B|# Nachwort',
      'part Erster Teil | >A | part Teil 2 | >B | back afterword Nachwort',
    ],
    ['# Sea {.part}|## A|# Land {epub:type=part}|## B', 'part Sea | >A | part Land | >B'],
    ['# Volume I|## Book 1|### A|## Book 2|### B', 'part Volume I | >part Book 1 | >>A | >part Book 2 | >>B'],
    [
      '## BOOK ONE: 1805|### CHAPTER I|## CHAPTER II|### CHAPTER III|## FIRST EPILOGUE|### CHAPTER I|## CHAPTER II',
      'part BOOK ONE: 1805 | >CHAPTER I | >CHAPTER II | >CHAPTER III | part FIRST EPILOGUE | >CHAPTER I | >CHAPTER II',
    ],
    [`# Book I|${LONG}|# Book II|${LONG}`, 'Book I | Book II'],
    ['# Part of the Problem|## a|# Book Clubs|## b', 'Part of the Problem | Book Clubs'],
    ['# Chapter 1|# Notes|## Chapter 1', 'Chapter 1 | back Notes'],
    ['# Chapter 1|## Chapter 1 Summary|# Chapter 2|## Chapter 2, revisited', 'Chapter 1 | Chapter 2'],
    ['## Fog|a|## Bread|a|# Notes|## Fog|a', 'Fog | Bread | back Notes'],
    ['## Foreword|a|## Preface|a|# A|## x', 'front foreword Foreword | front preface Preface | A'],
    [
      '## Part One|### Fog|# Stray|a|## Part Two|### Bell|# Notes|## Part One|a',
      'part Part One | >Fog | Stray | part Part Two | >Bell | back Notes',
    ],
    ...['Chap. 2', 'Ch. II', 'Chapter #2', 'Chapter 2-Home', 'Chapter 2, Home', 'Chapter Two in which'].map(
      (title) => [`## Chapter 1|# Stray|a|## ${title}`, `Chapter 1 | Stray | ${title}`],
    ),
    [
      '# Dedication|a|# Preface|# A|# References|# B|# Appendix A: Knots|# More|# About the Author',
      'front dedication (Dedication) | front preface Preface | A | References | B | back appendix Appendix A: Knots | back More | back about-the-author About the Author',
    ],
    [
      '# Map|# For M {.dedication}|a|# Why {.frontmatter}|# A|# Z {.backmatter}',
      'front Map | front dedication (For M) | front Why | A | back Z',
    ],
    [
      '# Acknowledgments|# A|# Copyright {.backmatter}|a',
      'front acknowledgements Acknowledgments | A | back copyright (Copyright)',
    ],
    [
      '::: dedication\nFor M\n:::|::: epigraph\nWords\n:::|# A|# B',
      'front dedication () | front epigraph () | A | B',
    ],
    ['\\frontmatter|# Why|\\mainmatter|# A|\\appendix|# Knots', 'front Why | A | back appendix Knots'],
    ['# A|[a]{.index}|# Colophon', 'A | back index Index | back colophon Colophon'],
    [
      '# Abstract|# Acknowledgements|# List of Abbreviations|# A|# Abstract|# B|# Acronyms',
      'front Abstract | front acknowledgements Acknowledgements | front List of Abbreviations | A | Abstract | B | back Acronyms',
    ],
    ['# Abstract: The Art of Seeing|# B', 'Abstract: The Art of Seeing | B'],
    ['# A|[a]{.index}|# Index', 'A | back index Index'],
  ])('%j', async (markdown, expected) => {
    expect(await outlineOf(markdown)).toBe(expected);
  });

  it.each([
    ['The Tide', '# The Tide|## A|## B', '=The Tide | A | B'],
    ['The Tide: A Novel', '# THE TIDE|# A|# B', '=THE TIDE | A | B'],
    ['The Tide', '# One|## a|## b', 'One'],
  ])('under the title %j: %j', async (title, markdown, expected) => {
    expect(await outlineOf(markdown, { title })).toBe(expected);
  });

  it('counts inner levels from the section', async () => {
    const { blocks } = await compose('## ACT I\n\n### SCENE I\n\n#### Later {.unlisted}\n\n## ACT II');
    expect(blocks.map(({ level, listed }) => [level, listed])).toEqual([
      [2, true],
      [3, false],
    ]);
  });
});

describe('a guess at the level of the chapters is told', () => {
  const THREE = '## A|a|## B|a|## C|a';
  it.each([
    ['## A|a|## B|a|# Q|a|## C|### x|## D', 'A B Q C D', 9],
    [`${THREE}|# Q|a|## D|# Y|a|## E|### x`, 'A B C Q D Y E', 13],
    [`${THREE}|# Q|a|## D|# Notes|## A|a`, 'A B C Q D Notes', 13],
    [`${THREE}|# Q {.chapter}|a|## D|# Y|a|## E`, 'A B C Q Y'],
    ['## A|a|## B|a|# Q|## x|# Y|## y', 'A B Q Y', 9],
    [`# Book|${THREE}|# Epilogue|a|# Glossary|## x`, 'A B C Epilogue Glossary', 1],
    [`# Book {.chapter}|${THREE}|# Glossary`, 'Book Glossary'],
    [`# One|${LONG}|${THREE}|# Glossary`, 'One Glossary'],
    ['\\chapter{A}|a|\\chapter[Short]{B}|b', 'A B', 1],
    ['\\chapter*{A}|a|\\section{x}|\\chapter{\\emph{B}}\\label{b}|```\n\\chapter{C}\n```', 'A B', 1],
  ])('%#: %s', async (markdown, titles, line) => {
    const { sections, warnings } = await compose(markdown.replaceAll('|', '\n\n'));
    expect(sections.map(({ title }) => plainText(title)).join(' ')).toBe(titles);
    expect(warnings).toEqual(line ? [`assumed-structure a.md:${line}`] : []);
  });
});

describe('files', () => {
  it('start a chapter by a heading, by a title of their own, or by having neither', async () => {
    const files = {
      part: { kind: 'part', title: 'The *Sea*' },
      'a.md': '# A\n\na',
      'b.md': '## Still A',
      'c.md': { title: 'C', text: 'c\n\n## Within' },
      'd.md': 'd',
    };
    expect(await outlineOf(files)).toBe('part The Sea | >A | >C | >()');
  });

  it('keep what stands above their heading in their own chapter, unless they go on with the one before', async () => {
    const { sections } = await compose({ 'a.md': '# A', 'b.md': 'Motto\n\n# B', 'c.md': 'More\n\n## Sub' });
    expect(sections.map(({ blocks }) => blocks.map(({ inlines }) => plainText(inlines)))).toEqual([
      [],
      ['Motto', 'More', 'Sub'],
    ]);
  });

  it('follow SUMMARY.md', async () => {
    const files = {
      'intro.md': { title: 'Start', matter: 'front', text: '# Book\n\nWords' },
      part: { kind: 'part', title: 'Sea' },
      'a.md': { title: 'In the summary', text: '# A\n\n# Second' },
      'b.md': { title: 'B', depth: 1, text: 'Words\n\n## x\n\n## y' },
      draft: { kind: 'part', title: 'Later', item: true },
      'c.md': { title: 'C', text: '## References' },
      'd.md': { title: 'D', text: '# D' },
      'z.md': { title: 'Thanks', matter: 'back', text: '# Thanks' },
    };
    expect(await outlineOf(files, { layout: 'summary', title: 'Book', numberSections: true })).toBe(
      'front Start | part I Sea | >1 A | >>1.2 B | >2 Later | >3 References | >4 D | back Thanks',
    );
  });

  it.each([
    ['b.md', 'b'],
    ['./b.html#knots-1', 'knots-1'],
    ['b.md#Узлы-и-петли', 'id'],
    ['b.md#%D1%83%D0%B7%D0%BB%D1%8B-%D0%B8-%D0%BF%D0%B5%D1%82%D0%BB%D0%B8', 'id'],
    ['b.md#mine', 'mine'],
    ['#knots', 'knots'],
    ['#a', 'a'],
    ['my%20sea/', 'sea'],
    ['my%20sea/index.html', 'sea'],
    ['/my%20sea/README.md', 'sea'],
    ['[[b#Knots|x]]', 'knots'],
    ['[[my sea/README]]', 'sea'],
    ['[[b#^a1b2c3]]', 'a1b2c3'],
  ])('are linked to by %s', async (href, id) => {
    const book = await compose({
      'a.md': `# A\n\n${href.startsWith('[') ? href : `[x](${href})`}`,
      'b.md': '# B\n\n## Knots\n\n## Knots\n\n## Узлы и петли\n\n<a id="mine"></a>Words ^a1b2c3',
      'my sea/README.md': '# Sea',
    });
    expect(sectionInlines(book.sections[0]).find(({ kind }) => kind === 'link').target).toEqual({ id });
    expect([...book.warnings, ...brokenInvariants(book)]).toEqual([]);
  });

  it('give an anchor above a heading to that heading’s chapter', async () => {
    const { sections } = await compose('# A\n\n[x](#old)\n\n<a name="old"></a>\n\n# B\n\nb');
    expect(sectionInlines(sections[1])).toContainEqual({ kind: 'anchor', id: 'old' });
  });
});

describe('openers', () => {
  it.each([
    ['CHAPTER 1. Loomings.', ['CHAPTER 1', '. ', 'Loomings.']],
    ['Chapter 1', ['Chapter 1', '', '']],
    ['**Chapter Twenty One**: *Ebb*', ['Chapter Twenty One', ': ', 'Ebb']],
    ['Chapter One --- Two Boats', ['Chapter One', ' — ', 'Two Boats']],
    ['BOOK ONE: 1805', ['BOOK ONE', ': ', '1805']],
    ['Kapitel 3', ['Kapitel 3', '', '']],
    ['Drittes Kapitel', ['Drittes Kapitel', '', '']],
    ['Première partie - La mer', ['Première partie', ' - ', 'La mer']],
    ['Глава первая', ['Глава первая', '', '']],
    ['第三章 海', ['第三章', ' ', '海']],
    ['IV. The Bar', ['IV', '. ', 'The Bar']],
    ['Chapter and Verse', undefined],
    ['Book I Never Wrote', undefined],
    ['Part Mix', undefined],
    ['1984', undefined],
    ['3.5 Inches', undefined],
    ['II - Inside', ['II', ' - ', 'Inside']],
    ['2 - Inside', ['2', ' - ', 'Inside']],
    ['10 - 12 May', undefined],
    ['I - V', undefined],
    ['I - the Jury', undefined],
  ])('%j', async (heading, expected) => {
    const { opener } = (await compose(`# ${heading}\n\na\n\n# Z`)).sections[0];
    expect(opener && [opener.label, opener.separator, plainText(opener.title)]).toEqual(expected);
  });
});

describe('numbers', () => {
  const text =
    '# Preface\n\n# A\n\n## a\n\n### b\n\n## c {-}\n\n## d\n\n# B {-}\n\n# C\n\n![x](p.png)\n\n# K {.appendix}\n\n## e';

  it('go to chapters, headings, figures and appendices', async () => {
    const { sections, blocks } = await compose(text, { numberSections: true });
    expect(sections.map(({ opener }) => opener?.label)).toEqual([
      undefined,
      'Chapter 1',
      undefined,
      'Chapter 2',
      'Appendix A',
    ]);
    expect(allBlocks(blocks).map(({ number, caption }) => number ?? caption?.label)).toEqual([
      '1.1',
      '1.1.1',
      undefined,
      '1.2',
      'Figure 2.1',
      'A.1',
    ]);
  });

  it('are put as the language puts them', async () => {
    expect((await compose(text, { numberSections: true, lang: 'ja' })).sections[1].opener.label).toBe(
      '第1章',
    );
  });
});

describe('a book’s own words', () => {
  it.each('de fr es it pt nl pl ru el ja zh zh-TW ko ar he hi sv da nb fi cs tr uk'.split(' '))(
    'are all there in %s',
    (lang) => {
      expect(Object.values(wordsFor(lang)).filter(Boolean)).toHaveLength(Object.keys(wordsFor('en')).length);
      expect(wordsFor(lang).contents).not.toBe('Contents');
    },
  );

  it('are English for another language', () => {
    expect(wordsFor('tlh').contents).toBe('Contents');
  });
});

it('takes all that stands before a preface for front matter, where chapters follow', async () => {
  const { sections } = await compose('# To the reader\n\na\n\n# Preface\n\nb\n\n# Chapter 1\n\nc');
  expect(sections.map(({ matter, role }) => `${matter} ${role}`)).toEqual([
    'front chapter',
    'front preface',
    'body chapter',
  ]);
});
