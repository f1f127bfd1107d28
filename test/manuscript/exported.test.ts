import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainText } from '../../src/book/walk.js';
import { brokenInvariants, compose, sketch } from '../support/compose.js';
import { preparedBook, read } from '../support/read.js';

const LONG =
  'The tide went out on the Monday and stayed out. Nobody in the village thought to ask when it was coming back to them.';
const SENTENCE =
  'By morning the boats lay on their sides in the mud, and the gulls walked between them like inspectors of wrecks.';

/** The blocks in one line, with `¶` between paragraphs, and the diagnostics. */
async function shown(markdown, settings) {
  const book = await compose(markdown, settings);
  expect(brokenInvariants(book)).toEqual([]);
  const text = book.blocks
    .map((block) => (block.kind === 'paragraph' ? sketch(block.inlines) : sketch(block)))
    .join('¶')
    .replace(/anchor\(.*?\)/g, '')
    .replaceAll('line-break()', '⏎')
    .replaceAll('\n', ' ')
    .replaceAll(LONG, 'LONG')
    .replaceAll(SENTENCE, 'SENTENCE');
  const codes = [...new Set(book.diagnostics.map(({ code }) => code))];
  return { ...book, text, codes, titles: book.sections.map(({ title }) => plainText(title)) };
}

describe("editors' marks", () => {
  it.each([
    ['At {~~five~>six~~}, {--almost --}all {++of us ++}{==left==}{>>slow?<<}.', 'At six, all of us left.'],
    ['All {--of us--} left {>>why?<<}.', 'All left.'],
    ['One.{>>A note\n\nof two paragraphs<<} Two.', 'One. Two.'],
    ['One.\n{>>A line.<<}\nTwo.', 'One. Two.'],
    ['One {++and {>>sure?<<} *a*++} half.', 'One and emphasis(a) half.'],
    ['One.{++\n\n++}Two.', 'One.¶Two.'],
    [
      'A [new]{.insertion author="E"} [old]{.deletion author="E"} [Hm]{.comment-start id="0"}boat[]{.comment-end id="0"}.',
      'A new boat.',
    ],
    ['A <span class="deletion" data-author="E">old</span> boat.', 'A boat.'],
    ['%% Check this.\n\nOne ++too slow++ and ||gone|| ::kept::.\n%% And this.\nTwo.', 'One and kept. Two.'],
  ])('are settled in %j', async (markdown, text) => {
    expect(await shown(markdown)).toMatchObject({ text, codes: ['editor-marks'] });
  });

  it.each([
    ['`{--a--}`', 'inline-code({--a--})'],
    ['```\n{>>a<<}\n```', 'code(lines=[({>>a<<})])'],
    ['[old]{.deletion}', 'span(classes=deletion old)'],
    ['C++ and C++ or a || b || c', 'C++ and C++ or a || b || c'],
  ])('are not seen in %j', async (markdown, text) => {
    expect(await shown(markdown)).toMatchObject({ text, codes: [] });
  });

  it('leave later lines their numbers', async () => {
    const { warnings } = await compose('{--One.\n\nTwo.--}\n\nThree {>>a\nb<<} four.\n[five](#none)');
    expect(warnings.at(-1)).toBe('dead-link a.md:7');
  });

  it("include an Obsidian note's fields and tags", async () => {
    const markdown = 'status:: draft\n#scene #to/do\n\nText.';
    expect(await shown(markdown, { inVault: true })).toMatchObject({ text: 'Text.', codes: ['left-out'] });
  });
});

describe('the end of a line', () => {
  const unwrapped = `${LONG} ${LONG}\n\n`.repeat(5);
  const quatrain = 'The boats lie down\nAlong the quay,\nThe gulls walk out\nTo find the sea.';

  it.each([
    [`${LONG}\n"Where?"\n***\n${LONG}\n${LONG}`, 'LONG¶“Where?”¶scene-break()¶LONG¶LONG'],
    [`${LONG}  \n“No.”  \n\\*\\*\\*  \n${LONG}`, 'LONG¶“No.”¶scene-break()¶LONG'],
    [`${SENTENCE}\n"Where?"\n${SENTENCE}`, 'SENTENCE¶“Where?”¶SENTENCE'],
    [`${LONG}\n${LONG}\n${LONG}\n---\n${LONG}`, 'LONG¶LONG¶scene-break()¶LONG'],
    [
      `${LONG}\n${LONG}\nHigh tide, low tide,\nWho has the key?\n${LONG}`,
      'LONG¶LONG¶High tide, low tide,⏎Who has the key?¶LONG',
    ],
    [`${quatrain}\n\nThe bell is still,\nThe rope is dry.`, 'sea.¶The bell is still,⏎The rope is dry.'],
    [`${LONG}\n${LONG.slice(0, -1)}\n${LONG}\n${LONG}`, 'to them¶LONG¶LONG'],
    [`${unwrapped}Yours ever,\nAnn`, 'Yours ever,⏎Ann'],
  ])('is guessed, with one notice, in %j', async (markdown, ending) => {
    const { text, diagnostics } = await shown(markdown);
    expect(text.slice(-ending.length)).toBe(ending);
    expect(diagnostics).toMatchObject([{ code: 'assumed-line-breaks', severity: 'info' }]);
  });

  it.each([
    [`${SENTENCE}\n${SENTENCE}\n${SENTENCE}\n\n${SENTENCE}\n${SENTENCE}`, 'SENTENCE¶SENTENCE SENTENCE'],
    [
      `${unwrapped}Someone else wrapped this sentence by hand at the width of an old\nterminal.`,
      'old terminal.',
    ],
    [
      'He counted---\nnot well, being well-\nmeaning, in pre-\nand post-war days.',
      'counted—not well, being well-meaning, in pre- and post-war days.',
    ],
    ['He counted ---\nnot well.', 'counted — not well.'],
  ])('is no break in %j', async (markdown, ending) => {
    const { text, codes } = await shown(markdown);
    expect([text.slice(-ending.length), codes]).toEqual([ending, []]);
  });

  it.each([
    ['space', 'The boats lie down Along the quay, The gulls walk out To find the sea.¶it ticks it cools'],
    ['break', 'The boats lie down⏎Along the quay,⏎The gulls walk out⏎To find the sea.¶it ticks⏎it cools'],
    ['paragraph', 'The boats lie down¶Along the quay,¶The gulls walk out¶To find the sea.¶it ticks¶it cools'],
  ])('follows line-breaks: %s', async (lineBreaks, text) => {
    expect(await shown(`${quatrain}\n\nit ticks\nit cools`, { lineBreaks })).toMatchObject({
      text,
      codes: [],
    });
  });

  it('needs no notice where the author marked the breaks, in italics too', async () => {
    const { codes } = await shown(`*${quatrain.replaceAll('\n', '\\\n')}*`);
    expect(codes).not.toContain('assumed-line-breaks');
  });

  it("is set for the book, and for one file in that file's front matter", async () => {
    const { book } = await preparedBook({
      'codexis.yaml': 'line-breaks: paragraph',
      '1.md': '# A\n\na\nb',
      '2.md': '---\nline-breaks: space\n---\n# B\n\na\nb',
    });
    expect(book.sections.map(({ blocks }) => blocks.length)).toEqual([2, 1]);
    expect((await read('---\nline-breaks: brake\n---\na')).diagnostics).toMatchObject([
      { code: 'ignored-setting', message: expect.stringContaining('brake') },
    ]);
  });

  it('gives each new paragraph its own line', async () => {
    const { blocks } = await compose(`${LONG}\n${LONG}\n${LONG}`);
    expect(blocks.map(({ at }) => at.line)).toEqual([1, 2, 3]);
  });
});

describe('what only looks like a list or code', () => {
  it.each([
    [
      'de',
      '3. Mai. Regen.\n\n17. Mai. Wind.\n\n2. Juni. Sonne.',
      '3. Mai. Regen.¶17. Mai. Wind.¶2. Juni. Sonne.',
    ],
    ['de', '1. Jan. Regen.\n2. Jan. Wind.', '1. Jan. Regen.¶2. Jan. Wind.'],
    ['cs', '3. května pršelo.', '3. května pršelo.'],
    ['de', '3. 5. 1921 Regen.\n\n9. 5. 1921 Wind.', '3. 5. 1921 Regen.¶9. 5. 1921 Wind.'],
    ['en', '1945. It ended.', '1945. It ended.'],
    ['ru', '- Где он? - спросила Инна.\n- Ушёл.', '— Где он? — спросила Инна.¶— Ушёл.'],
    ['ru', '\\- Где он? \\- спросила Инна.\n\n-Ушёл.', '— Где он? — спросила Инна.¶— Ушёл.'],
    ['sv', '- Var är han?\n\n- Borta.', '– Var är han?¶– Borta.'],
    ['en', `\t${LONG}\n\n\t*No*.\n\n\t${LONG}\n\n    ${LONG}`, 'LONG¶emphasis(No).¶LONG¶LONG'],
  ])('is prose in %s: %j', async (lang, markdown, text) => {
    expect(await shown(markdown, { lang })).toMatchObject({ text, codes: ['assumed-structure'] });
  });

  it.each([
    ['de', '1. Mehl\n1. Eier\n1. Milch'],
    ['de', '1) Mai\n2) Juni'],
    ['en', '1. March on.\n2. May we?'],
    ['ru', '- Купить хлеб.\n- Зайти на почту.'],
    ['en', '- Who is it for?\n- What does it cost?'],
  ])('stays one list in %s: %j', async (lang, markdown) => {
    expect(await shown(markdown, { lang })).toMatchObject({ blocks: [{ kind: 'list' }], codes: [] });
  });

  it('keeps any distinct numbers that were typed', async () => {
    const numbers = fc.uniqueArray(fc.integer({ min: 0, max: 3000 }), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(numbers, async (typed) => {
        const { blocks } = await compose(typed.map((number) => `${number}. Rain`).join('\n'));
        const printed = blocks.flatMap(({ items, ordered, inlines }) =>
          items ? items.map((_, index) => ordered.start + index) : Number.parseInt(plainText(inlines), 10),
        );
        expect(printed).toEqual(typed);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('chapters', () => {
  it.each([
    [
      '**Tides**|**Prologue**|a|**Chapter 1**|b|**Chapter 2: Fog**|c',
      'Tides',
      'Prologue|Chapter 1|Chapter 2: Fog',
    ],
    ['# Tides|PART ONE|CHAPTER ONE|a|Chapter Two|b', 'Tides', 'PART ONE|CHAPTER ONE|Chapter Two'],
    ['1. # **Fog**|a|2. # **Rain**|b', undefined, '1. Fog|2. Rain'],
    ['# Tides|# Chapter 1|Stop\\!|# Chapter 2|b', 'Tides', 'Chapter 1|Chapter 2'],
    ['Chapter 1|Chapter 2|Chapter 1|a|Chapter 2|b', undefined, '|Chapter 1|Chapter 2'],
    ['# A|**Chapter 1**|a|**Chapter 2**|b|# B|c', undefined, 'A|B'],
    ['Chapter 1: This is where it began.|a|Chapter 2 was worse|b', undefined, ''],
    ['# Tab 1|# **Tides**|# |# **Chapter 1**|a|# |# **Chapter 2**|b', 'Tides', 'Chapter 1|Chapter 2'],
    [
      "# Tides|[Fog\t2](#fog)|[**Who's In?\t5**](#who's-in?)|# Fog {#fog}|a|# Who's In? {#who's-in?}|b",
      'Tides',
      'Fog|Who’s In?',
    ],
    [
      '# Contents {.TOC-Heading}|[Fog\n[1](#fog)](#fog)|[Rain [4](#rain)](#rain)|# Fog|a|# Rain|b',
      undefined,
      'Fog|Rain',
    ],
  ])('are found in %j', async (markdown, title, titles) => {
    const book = await shown(markdown.replaceAll('|', '\n\n'));
    expect([book.title, book.titles.join('|')]).toEqual([title, titles]);
    expect(book.text).not.toMatch(/link|scene-break/);
  });

  it("keep a list of links that is the author's own", async () => {
    const { text } = await shown('# A\n\n- [Chapter 1](#b)\n- [Chapter 2](#c)\n\n# B\n\nb\n\n# C\n\nc');
    expect(text).toContain('Chapter 2');
  });
});

it.each([
  [String.raw`\"I don\'t,\" she said\... the clerk\--he did.`, '“I don’t,” she said… the clerk—he did.'],
  [String.raw`“It’s a 5\" nail,” she said.`, '“It’s a 5" nail,” she said.'],
  ['See [the map] (https://a.example/).', 'See link(target=(url=https://a.example/) the map).'],
  [`["]{dir="rtl"}I[']{dir="rtl"}m late.["]{dir="rtl"}`, '“I’m late.”'],
  ['One.\n\n**\\\n**\n\n\\\n\nTwo.', 'One.¶Two.'],
  [
    'a\n\n**\\* \\* \\***\n\nb\n\n\\- \\- \\-\n\nc\n\n#  {#section .unnumbered}\n\nd',
    'a¶scene-break()¶b¶scene-break()¶c¶scene-break()¶d',
  ],
  ['\tStop\\! He left \\-- or not.\n\n\t*No*.', 'Stop! He left – or not.¶emphasis(No).'],
  ['　船は出た。\n「どこ？」\n　霧が深い。', '船は出た。¶「どこ？」¶霧が深い。'],
  ['<aside>\n💡 Count **them**.\n\n</aside>', 'callout(tone=tip title=Tip paragraph(Count strong(them).))'],
  ['<aside>\n⚠️\n\nMind.\n\n</aside>', 'callout(tone=warning title=Warning paragraph(Mind.))'],
  [
    '<aside>\n<img src="https://a.example/i.svg" alt="i" width="40px" /> Mind.\n\n</aside>',
    'callout(tone=note title=Note paragraph(Mind.))',
  ],
])('%j is read as it was meant', async (markdown, text) => {
  expect((await shown(markdown)).text).toBe(text);
});

it("reads a page of Notion's", async () => {
  const page = `# Fog\n\nStatus: Draft\nPOV: Ines\n\nIt was **very **late, *she *said, **al****most** 2 * 3 * 4.
\n![Untitled](a.png)\n\n![The quay](a.png)\n\nThe quay`;
  const { text, warnings } = await shown({ [`Fog ${'0a'.repeat(16)}.md`]: page });
  expect(text).toMatch(
    /^It was strong\(very\) late, emphasis\(she\) said, strong\(almost\) 2 \* 3 \* 4\.¶figure.*¶figure[^¶]*The quay[^¶]*$/,
  );
  expect(text).not.toContain('Untitled');
  expect(warnings.map((warning) => warning.split(' ')[0])).toEqual(['left-out', 'missing-alt']);
});

it('warns of a tag after a sentence in a vault, and keeps it', async () => {
  expect(await shown('It stopped. #todo', { inVault: true })).toMatchObject({
    text: 'It stopped. #todo',
    codes: ['stray-markup'],
  });
});

it.each([
  ['ja', '船は\n*六時*\nに出た。\n“霧”\n……\n𠮟る\n𠮟る', '船はemphasis(六時)に出た。“霧”……𠮟る𠮟る'],
  ['zh', '用\nLinux\n写书，\n`ls`', '用Linux写书，inline-code(ls)'],
  ['zh', '用 Linux\n写书，\nok', '用 Linux 写书，ok'],
  ['en', 'It says\n渡船\n出発 here.', 'It says 渡船出発 here.'],
  ['ko', '「배」\n「안개」', '「배」 「안개」'],
])('the end of a line in %s is a space only where one is meant: %j', async (lang, markdown, text) => {
  expect((await shown(markdown, { lang })).text).toBe(text);
});

it("takes Google's title and subtitle from above the first chapter", async () => {
  const { book } = await preparedBook('# Tides\n\n## A Novel\n\n# Chapter 1\n\nStop\\!\n\n# Chapter 2\n\nb');
  expect([book.metadata.title, book.metadata.subtitle, book.sections.length]).toEqual([
    'Tides',
    'A Novel',
    2,
  ]);
});

describe('poems under bold numbers', () => {
  const TERCETS = 'The boats lie down, --\nThe gulls walk:\nNo tide.\n\nWho rang the bell?\nNot I.';

  it('keep the lines of short stanzas, and their titles', async () => {
    const { book } = await preparedBook(`# A\n\n**I. EBB.**\n\n${TERCETS}\n\n**II.**\n\n${TERCETS}`);
    const [{ form, blocks }] = book.sections;
    expect([form, ...blocks.map(({ role }) => role)].join(' ')).toBe(
      'poetry subhead stanza stanza subhead stanza stanza',
    );
    expect((await shown(TERCETS)).codes).toEqual(['assumed-line-breaks']);
  });

  it('are not seen in a sentence to a line, or in a shout', async () => {
    const { book } = await preparedBook(
      '# A\n\nHe left.\nShe stayed.\n\nIt rained.\nIt cleared.\n\n**I. Am. Done.**',
    );
    expect(book.sections[0].blocks.map(({ role }) => role)).toEqual([undefined, undefined, undefined]);
  });
});
