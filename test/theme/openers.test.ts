import { describe, expect, test } from 'vitest';
import { plainText } from '../../src/book/walk.js';
import { epub } from '../../src/formats/epub/format.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { print } from '../../src/formats/print/format.js';
import { unzip } from '../support/judges.js';
import { kfxOf } from '../support/kfx.js';
import {
  furnitureOf,
  itemsOf,
  linesOf,
  pageWith,
  paragraph,
  SMALL,
  textOf,
  typeset,
} from '../support/layout.js';
import { plainPicture } from '../support/pdf.js';
import { preparedBook, read } from '../support/read.js';
import { render } from '../support/render.js';

const PROSE = 'The tide went out on the Monday and nobody thought to ask when it was coming back. '.repeat(5);
const PICTURES = {
  'gull.png': await plainPicture(800, 400),
  'boat.png': await plainPicture(400, 400, '#2030c0'),
};

const book = (settings, text) => ({
  'codexis.yaml': `title: Salt\nauthor: A. Writer\n${settings}\n`,
  'book.md': text,
  ...PICTURES,
});
const chapters = (...headings) => headings.map((heading) => `# ${heading}\n\n${PROSE}\n`).join('\n');

async function epubOf(files) {
  const entries = unzip((await render(epub, await preparedBook(files))).path);
  const named = (pattern) =>
    [...entries].filter(([name]) => pattern.test(name)).map(([, bytes]) => String(bytes));
  return { entries, sections: named(/section-/), css: named(/\.css$/)[0] };
}

describe('a chapter’s number', () => {
  const labelsOf = async (settings, ...headings) =>
    (await preparedBook(book(settings, chapters(...headings)))).book.sections.map(
      ({ opener }) => opener?.label,
    );

  test.each([
    ['number: numeral', ['Chapter 7', 'Chapter 21', 'Chapter 114']],
    ['number: roman', ['Chapter VII', 'Chapter XXI', 'Chapter CXIV']],
    ['number: word', ['Chapter Seven', 'Chapter Twenty-One', 'Chapter One Hundred Fourteen']],
    ['number: word, label: false', ['Seven', 'Twenty-One', 'One Hundred Fourteen']],
    ['label: false', ['7', 'Twenty One', 'CXIV']],
  ])('is rewritten by %s', async (setting, labels) => {
    expect(
      await labelsOf(`chapter-opener: {${setting}}`, 'CHAPTER 7.', 'Chapter Twenty One: Ebb', 'Chapter CXIV'),
    ).toEqual(labels);
  });

  test.each([
    ['de', 'Kapitel 21', 'Kapitel Einundzwanzig'],
    ['de', 'Erstes Kapitel', 'Erstes Kapitel'],
    ['ru', 'Глава IV', 'Глава 4'],
    ['ja', '第三章', '第三章'],
  ])('in words in %s makes %s into %s', async (lang, heading, label) => {
    expect(await labelsOf(`lang: ${lang}\nchapter-opener: {number: word}`, heading, heading)).toEqual([
      label,
      label,
    ]);
  });

  test('is counted where the book asks for numbers and has none, but not where only its theme does', async () => {
    const headings = ['Prologue', 'Ebb', 'Interlude {-}', 'Flood'];
    expect(await labelsOf('chapter-opener: {number: word}', ...headings)).toEqual([
      undefined,
      'Chapter One',
      undefined,
      'Chapter Two',
    ]);
    expect(await labelsOf('theme: romance', ...headings)).toEqual(headings.map(() => undefined));
  });

  test('keeps its word in the ebook’s contents', async () => {
    const { book: read } = await preparedBook(
      book('theme: literary', chapters('Chapter 1', 'Chapter 2: Ebb')),
    );
    expect(read.sections.map(({ title }) => plainText(title))).toEqual(['Chapter One', 'Chapter Two: Ebb']);
  });
});

describe('a drop capital', () => {
  const ABOVE = {
    'a subtitle': '# One {subtitle="Nora"}\n\n',
    'a heading': '# One\n\n## Nora\n\n',
    'a picture': '# One\n\n![](gull.png){.decorative width=1in}\n\n',
    'an epigraph': '# One\n\n> Tides turn.\n>\n> — Anon\n\n',
    'a short quotation': '# One\n\n> Tides turn.\n\n',
    'a verse': '# One\n\n| Tides turn,\n| and turn again.\n\n',
  };
  const dropped = (text) => book('chapter-opener: {first-words: drop-cap}', `${text}\n\n${chapters('Two')}`);
  const capitalOf = (page) => itemsOf(page, 'text').find(({ size }) => size > 40);

  test.each(Object.entries(ABOVE))('survives %s, in print and in the ebook', async (_, above) => {
    const files = dropped(`${above}"Stay," he said. ${PROSE}`);
    expect(capitalOf((await typeset(files)).body[0]).words[0].text).toBe('S');
    expect((await epubOf(files)).sections[0]).toMatch(/<p class="drop-cap[^>]*>“Stay/);
  });

  test('has the next paragraph beside it when its own is one line', async () => {
    const [page] = (await typeset(dropped(`# One\n\nRun.\n\n${PROSE}`))).body;
    const capital = capitalOf(page);
    const starts = [-2, -1, 0, 1].map((line) =>
      Math.min(
        ...itemsOf(page, 'text')
          .filter(({ y, size }) => size < 20 && Math.abs(y - capital.y - line * 14.5) < 1)
          .map(({ x }) => x),
      ),
    );
    expect(starts.map((x) => x > 25)).toEqual([true, true, true, false]);
  });

  test('is cleared by whatever else follows that line', async () => {
    const [page] = (await typeset(dropped('# One\n\nRun.\n\n- first\n- second'))).body;
    expect(linesOf(page).find(({ text }) => text.includes('first')).y).toBeGreaterThan(
      capitalOf(page).y + 10,
    );
  });
});

describe('pictures', () => {
  const files = book(
    'chapter-opener: {image: gull.png, image-width: 1in}\nscene-break: {image: boat.png, width: 18pt}',
    `${chapters('One')}\n* * *\n\nLater.\n\n${chapters('Two {image="boat.png" background="gull.png"}', 'Three {image=none}')}`,
  );

  test('stand above every heading, or above one, and between scenes', async () => {
    const { body } = await typeset(files);
    const sizes = body.map((page) =>
      itemsOf(page, 'image').map(({ width, height }) => [width, height].map(Math.round)),
    );
    expect(sizes).toEqual([
      [
        [72, 36],
        [18, 18],
      ],
      [[72, 72]],
      [],
    ]);
    const headingAt = (page) => linesOf(page)[0].y;
    expect(headingAt(body[0])).toBe(headingAt(body[2]));
  });

  test('cover the paper and its bleed behind one opener', async () => {
    const { body } = await typeset(files, { medium: 'print' });
    const behind = body.filter(({ background }) => background);
    expect(behind.map(textOf)).toEqual([expect.stringContaining('Two')]);
    expect(behind[0].background).toMatchObject({ y: -9, height: 666, width: 1332 });
  });

  test.each([
    ['#203040', 1],
    ['#c8d4e0', 0],
    ['#00000020', 0],
  ])('of %s behind the text get %i warning', async (color, count) => {
    const prepared = await preparedBook({
      ...book('chapter-opener: {background: sky.png}', chapters('One', 'Two')),
      'sky.png': await plainPicture(90, 20, color),
    });
    for (const format of [pdf, print]) {
      const { diagnostics } = await render(format, prepared);
      const found = diagnostics.filter(({ code }) => code === 'dark-background');
      expect(found).toMatchObject(Array(count).fill({ file: 'codexis.yaml', line: 3 }));
    }
  });

  test('give the paperback the bleed that a background needs', async () => {
    expect((await preparedBook(files)).settings.print.bleed).toBe(true);
  });

  test('are in the EPUB and the KFX', async () => {
    const { sections } = await epubOf(files);
    expect(
      sections.map((text) => [...text.matchAll(/class="([\w-]+)"[^>]*><img/g)].map(([, name]) => name)),
    ).toEqual([['opener-image', 'scene-break'], ['opener-background', 'opener-image'], []]);
    const { elements } = await kfxOf(await preparedBook(files));
    // The cover, two openers and the break.
    expect(elements.filter(({ raw }) => raw.y175)).toHaveLength(4);
  });

  test('are found from the theme file that names them', async () => {
    const { book: read } = await preparedBook({
      ...book('theme: look/mine.yaml', chapters('One', 'Two')),
      'look/mine.yaml': 'extends: novel\nchapter-opener: {image: own.png}\n',
      'look/own.png': PICTURES['boat.png'],
    });
    expect(read.images[read.sections[0].openerImage.asset].name).toBe('own.png');
  });

  test('are reported at the setting when they are missing', async () => {
    const { diagnostics } = await read(book('scene-break: shell.png', chapters('One', 'Two')));
    expect(diagnostics).toMatchObject([{ code: 'missing-image', file: 'codexis.yaml', line: 3 }]);
  });
});

describe('a scene break', () => {
  const scenes = (setting, lines) =>
    book(setting, `# One\n\n${paragraph('a', lines)}\n\n* * *\n\n${paragraph('b', 8)}\n\n${chapters('Two')}`);

  test('that is blank has its mark only at the top of a page', async () => {
    const marked = [];
    for (const lines of [3, 4, 5, 6, 7, 8, 9, 10]) {
      const { trim, margins } = SMALL;
      const { body } = await typeset(scenes('scene-break: blank\nchapter-opener: {sink: 0}', lines), {
        design: { trim, margins },
      });
      const page = linesOf(pageWith(body, 'b1'));
      const startsPage = !page.some(({ text }) => /^a\d/.test(text));
      expect(body.map(textOf).join('').includes('*')).toBe(startsPage);
      if (startsPage) expect(page[0].text).toContain('*');
      else
        expect(
          page.find(({ text }) => text.startsWith('b1')).y - page.findLast(({ text }) => /^a\d/.test(text)).y,
        ).toBeCloseTo(29);
      marked.push(startsPage);
    }
    expect(new Set(marked).size).toBe(2);
  });

  test('that is drawn keeps the text on its grid', async () => {
    const [page] = (await typeset(scenes('scene-break: compass', 2))).body;
    const [before, after] = ['a2', 'b1'].map(
      (start) => linesOf(page).find(({ text }) => text.startsWith(start)).y,
    );
    expect(after - before).toBeCloseTo(4 * 14.5);
    const drawn = itemsOf(page, 'polygon');
    expect(drawn.length).toBeGreaterThan(2);
    expect(drawn.every(({ y, height }) => y > before && y + height < after)).toBe(true);
  });
});

describe('running heads', () => {
  const headsOf = async (setting, heading) => {
    const text = `# Part One\n\n## ${heading}\n\n${`${PROSE}\n\n`.repeat(18)}## Chapter 2\n\nEnd.`;
    const { body } = await typeset(book(`running-heads: ${setting}`, text), { medium: 'print' });
    return body
      .filter(({ kind }) => kind === 'text')
      .slice(0, 2)
      .map((page) => String(furnitureOf(page)));
  };

  test('take any text, with fields', async () => {
    const heads = await headsOf(
      '{left: "Proof for {author}", right: "{part} / {chapter-subtitle} / {chapter}"}',
      'Chapter 1: The Long Ebb {subtitle="Nora" running-head="Ebb"}',
    );
    expect(heads).toEqual([
      expect.stringContaining('Proof for A. Writer'),
      expect.stringContaining('Part One / Nora / Ebb'),
    ]);
  });

  test('lose the mark beside a field that is empty', async () => {
    expect((await headsOf('"{chapter-subtitle} · {title}"', 'Chapter 1'))[0]).not.toContain('·');
  });

  test.each([
    ['auther', 'author'],
    ['"{titel}"', 'title'],
  ])('refuse the slip %s', async (typed, meant) => {
    const { diagnostics } = await read(book(`running-heads: ${typed}`, chapters('One')));
    expect(diagnostics).toMatchObject([{ code: 'bad-setting', line: 3, hint: `Did you mean "${meant}"?` }]);
  });
});

test('chapter-start: any leaves no blank page between chapters', async () => {
  const blanks = async (start) => {
    const { body } = await typeset(book(`chapter-start: ${start}`, chapters('One', 'Two', 'Three', 'Four')), {
      medium: 'print',
    });
    return body.filter(({ kind }) => kind === 'blank').length;
  };
  expect([await blanks('right'), await blanks('any')]).toEqual([4, 0]);
});

describe('a face chosen by name', () => {
  const files = book('faces: {body: eb-garamond, display: cinzel}', chapters('Ebb', 'Żółw'));

  test('sets the pages, at a size that suits it', async () => {
    const { body, design } = await typeset(files);
    const faces = itemsOf(body[0], 'text').map(({ words }) => words[0].face);
    expect([...new Set(faces)]).toEqual(['cinzel', 'eb-garamond']);
    expect(design).toMatchObject({ fontSize: 12, leading: 14.5 });
  });

  test('goes into the EPUB, cut down, unless that is turned off', async () => {
    const { entries, css } = await epubOf(files);
    const fonts = [...entries].filter(([name]) => name.endsWith('.ttf'));
    expect(fonts).toHaveLength(5);
    expect(Math.max(...fonts.map(([, { length }]) => length))).toBeLessThan(150_000);
    expect(css).toMatch(/^body \{ font-family: "EB Garamond", serif;/m);
    const bare = await epubOf({ ...files, 'codexis.yaml': `${files['codexis.yaml']}embed-fonts: false\n` });
    expect(bare.css).not.toContain('Garamond');
  });
});

test('a slip in the attribute of an opener is reported', async () => {
  const { diagnostics } = await read(
    '# One {subtitel="Nora" data-x=1}\n\nText.\n\n# Two {subtitle="Ann"}\n\nText.',
  );
  expect(diagnostics).toMatchObject([{ code: 'bad-attribute', line: 1, hint: 'Did you mean "subtitle"?' }]);
});

test.each([
  ['Swelled_Rule', { sceneBreakDrawing: 'swelled-rule' }],
  ['Blank', { sceneBreakBlank: true }],
])('the scene break %s is known in any spelling', async (name, design) => {
  const { prepared } = await read(`---\nscene-break: ${name}\n---\n# One\n\nText.`);
  expect(prepared.settings.design).toMatchObject(design);
});
