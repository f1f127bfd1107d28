import { describe, expect, it } from 'vitest';
import {
  dump,
  itemsOf,
  linesOf,
  pageWith,
  paragraph,
  SMALL,
  textOf,
  typeset,
  wordsIn,
} from '../../support/layout.js';

const TITLE = '---\ntitle: Tides\n---\n\n# Ebb\n\n';
const small = (text, options) => typeset(TITLE + text, { ...options, design: SMALL });
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const allWords = (pages) => pages.flatMap((page) => wordsIn(page.body.items));

describe('text', () => {
  it('hangs the labels of lists, and indents what is nested', async () => {
    const { body } = await small(
      '9. nine\n10. ten, which is long enough to need a second line\n    - inner\n    - [x] done',
    );
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       5.0   6  9. nine
       6.0   0  10. ten, which is long enough to need a
       7.0  21  second line
       8.0  25  – inner
       9.0  21  ☑ done
      "
    `);
  });

  it('indents the turned lines of verse, and parts its stanzas', async () => {
    const { body } = await small(
      '| A line of verse that is far too long to stand on one line here\n|   Short\n|\n| Again',
    );
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       5.0  14  A line of verse that is far too long to
       6.0  35  stand on one line here
       7.0  24  Short
       9.0  14  Again
      "
    `);
  });

  it('sets a play with each speaker above the speech, and never last on a page', async () => {
    const speeches = [2, 3, 1, 4, 2, 1].map(
      (lines, at) => `**${at % 2 ? 'PILOT' : 'MARA'}**\n${paragraph('say', lines)}`,
    );
    const { body, diagnostics } = await small(['*Enter both*', ...speeches].join('\n\n'));
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       4.5  42  Enter both
       6.0   0  MARA
       7.0  14  say1
       8.0  14  say2
      --- arabic 2, text: 2 | Tides
       1.0   0  PILOT
       2.0  14  say1
       3.0  14  say2
       4.0  14  say3
       5.5   0  MARA
       6.5  14  say1
       8.0   0  PILOT
       9.0  14  say1
      10.0  14  say2
      11.0  14  say3
      12.0  14  say4
      --- arabic 3, text: Ebb | 3
       1.0   0  MARA
       2.0  14  say1
       3.0  14  say2
       4.5   0  PILOT
       5.5  14  say1
      "
    `);
    expect(diagnostics).toEqual([]);
  });

  it('keeps room for text however deep blocks nest', async () => {
    const { body, diagnostics } = await small(`${'> - '.repeat(20)}deepest`);
    const word = allWords(body).find(({ text }) => text === 'deepest');
    expect(word.right).toBeLessThanOrEqual(body[0].block.width);
    expect(diagnostics).toEqual([]);
  });

  it('mirrors blocks and margins in a right-to-left book', async () => {
    const { body } = await typeset('---\ntitle: גאות\nlang: he\n---\n\n# שפל\n\n- מים\n\n> ים', {
      design: SMALL,
    });
    const [bullet, item] = ['•', 'מים'].map((text) => allWords(body).find((word) => word.text === text));
    expect(bullet.left).toBeGreaterThan(item.right);
    expect(item.left).toBeGreaterThan(body[0].block.width / 2);
    expect(body[0].block.x).toBe(SMALL.margins.outer);
  });
});

describe('frames', () => {
  it.each([
    ['listing', `~~~\n${paragraph('a', 30).replaceAll('\\', '')}\n~~~`],
    ['callout', `> [!NOTE]\n> ${paragraph('a', 30).replaceAll('\n', '\n> ')}`],
  ])('draws a %s as one piece behind its lines on each page', async (_, text) => {
    const { body } = await small(text);
    expect(body.length).toBeGreaterThan(2);
    for (const page of body) {
      const [frame, ...others] = itemsOf(page, 'rectangle');
      const lines = linesOf(page).filter((line) => /^a\d/.test(line.text));
      expect(others).toEqual([]);
      expect(frame.y).toBeLessThan(lines[0].y);
      expect(frame.y + frame.height).toBeGreaterThan(lines.at(-1).y);
    }
  });
});

describe('tables', () => {
  it('repeats the head as decoration, and gives every row its own place', async () => {
    const rows = Array.from({ length: 40 }, (_, index) => [`row${index}`, 'wet']);
    const { body } = await small(table(['Day', 'State'], rows));
    expect(body.flatMap((page) => textOf(page).match(/row\d+/g))).toEqual(rows.map(([name]) => name));
    const heads = body.map((page) => wordsIn(page.body.items).find(({ text }) => text === 'Day'));
    expect(heads.map(({ tag }) => tag !== undefined)).toEqual(body.map((_, index) => index === 0));
  });

  it('gives a short column what it needs and the rest to the long one', async () => {
    const { body } = await small(table(['Day', 'Remarks'], [['Ash Day', 'weed in the well '.repeat(6)]]));
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       4.7   0  Day | Remarks
       6.0   0  Ash Day | weed in the well weed in the well
       6.9  50  weed in the well weed in the well
       7.8  50  weed in the well weed in the well
      "
    `);
  });

  it('honours spans', async () => {
    const head =
      '<tr><th rowspan="2">Day</th><th colspan="2">Height</th></tr><tr><th>Float</th><th>Staff</th></tr>';
    const rows =
      '<tr><td rowspan="2">Mon</td><td>3.41</td><td>3.40</td></tr><tr><td colspan="2">not read</td></tr>';
    const { body } = await small(`<table><thead>${head}</thead><tbody>${rows}</tbody></table>`);
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       4.7  93  Height
       6.0  54  Day | Float | Staff
       7.3  54  Mon | 3.41 | 3.40
       8.7  93  not read
      "
    `);
    expect(body[0].tags.filter(({ role }) => role === 'TH')).toMatchObject([
      { rowSpan: 2 },
      { columnSpan: 2 },
      {},
      {},
    ]);
  });

  it('divides a row that is taller than a page, even when its cells are out of step', async () => {
    const cell = (name, lines, count) =>
      Array.from(
        { length: count },
        (_, at) => `<p>${paragraph(`${name}${at}-`, lines).replaceAll('\\\n', '<br>')}</p>`,
      ).join('');
    const { body, diagnostics } = await small(
      `<table><tr><td>${cell('a', 40, 1)}</td><td>${cell('b', 19, 2)}</td></tr></table>`,
    );
    expect(
      body
        .map(textOf)
        .join('\n')
        .match(/[ab]\d-\d+/g),
    ).toHaveLength(78);
    expect(diagnostics).toEqual([]);
  });

  it('makes a wide table smaller, then turns it, then breaks its words and warns', async () => {
    const outcomes = [];
    for (const columns of [4, 6, 10, 20]) {
      const cells = Array.from({ length: columns }, () => 'mmmmmm');
      const { body, diagnostics } = await typeset(TITLE + table(cells, [cells]));
      const words = allWords(body).filter(({ text }) => text.startsWith('m'));
      expect(
        words
          .map(({ text }) => text)
          .join('')
          .match(/m/g),
      ).toHaveLength(columns * 12);
      const { size, turned } = words.at(-1);
      outcomes.push([
        size === 7 ? 'least' : size < 9.5 ? 'smaller' : 'usual',
        turned,
        ...diagnostics.map(({ code, line }) => `${code}:${line}`),
      ]);
    }
    expect(outcomes).toEqual([
      ['usual', false],
      ['smaller', false],
      ['smaller', true],
      ['least', true, 'table-too-wide:7'],
    ]);
  });

  it('keeps the note of a sideways table on its page', async () => {
    const cells = Array.from({ length: 9 }, () => 'mmmmmm');
    const { body } = await typeset(TITLE + table(cells, [['cell^[NOTE]', ...cells.slice(1)]]));
    expect(allWords([pageWith(body, 'NOTE')]).find(({ text }) => text === 'cell').turned).toBe(true);
  });
});
