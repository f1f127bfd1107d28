import { describe, expect, it } from 'vitest';
import { dump, itemsOf, linesOf, pageWith, paragraph, SMALL, textOf, typeset } from '../../support/layout.js';
import { picture } from '../../support/random-book.js';

const TITLE = '---\ntitle: Tides\n---\n\n';
const small = (text, { files, design, ...options } = {}) =>
  typeset({ 'book.md': TITLE + text, ...files }, { ...options, design: { ...SMALL, ...design } });

const SENTENCE = 'The water came up the steps one at a time and went down them again in the evening. ';
const prose = (seed, count) =>
  Array.from({ length: count }, (_, index) =>
    SENTENCE.repeat(1 + ((index * index + seed * index + seed) % 7)),
  ).join('\n\n');

describe('page breaks', () => {
  it('carries a second line over rather than leave a widow', async () => {
    const { body } = await small(`# Ebb\n\n${paragraph('a', 9)}\n\n${paragraph('b', 3)}`);
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       5.0   0  a1
       6.0   0  a2
       7.0   0  a3
       8.0   0  a4
       9.0   0  a5
      10.0   0  a6
      11.0   0  a7
      --- arabic 2, text: 2 | Tides
       1.0   0  a8
       2.0   0  a9
       3.0  14  b1
       4.0   0  b2
       5.0   0  b3
      "
    `);
  });

  it('keeps a heading with two lines of its text, wherever it falls', async () => {
    for (let lines = 2; lines < 10; lines++) {
      const { body } = await small(
        `# Ebb\n\n${paragraph('a', lines)}\n\n## Slack\n\n${paragraph('b', 8)}\n\n# End`,
      );
      expect(textOf(pageWith(body, 'Slack'))).toContain('Slack\nb1\nb2');
    }
  });

  it('leaves no heading with a single line, and no equation without its words, at the turn of a page', async () => {
    for (let lines = 2; lines < 10; lines++) {
      const blocks = [
        paragraph('a', lines),
        '## Slack',
        'one',
        paragraph('b', 4),
        '$$\\text{formula}$$',
        paragraph('c', 8),
      ];
      const { body } = await small(`# Ebb\n\n${blocks.join('\n\n')}\n\n# End`);
      expect(textOf(pageWith(body, 'Slack'))).toContain('b1');
      expect(textOf(pageWith(body, 'b4')).replaceAll(' ', '')).toContain('formula');
    }
  });

  it('never ends a chapter on a page of one or two lines', async () => {
    for (let lines = 8; lines < 24; lines++) {
      const { body } = await small(`# Ebb\n\n${paragraph('a', lines)}`);
      expect(linesOf(body.at(-1)).length).toBeGreaterThan(2);
    }
  });

  it.each(['novel', 'technical'])(
    'ends facing pages level in the %s theme, on whichever side a chapter starts',
    async (theme) => {
      const chapters = [1, 2, 3, 4, 5].map((seed) => `# Tide ${seed}\n\n${prose(seed, 34 + seed * 3)}`);
      const { body, design } = await typeset(TITLE + chapters.join('\n\n'), { theme });
      const depth = (page) => linesOf(page).at(-1).y;
      const rectos = body.filter(
        (page, at) => page.number % 2 === 1 && page.kind === 'text' && body[at + 1]?.kind === 'text',
      );
      expect(new Set(body.filter(({ kind }) => kind === 'opener').map(({ number }) => number % 2)).size).toBe(
        2,
      );
      expect(rectos.length).toBeGreaterThan(8);
      const { trim, margins } = design;
      expect(Math.max(...body.map(depth))).toBeLessThan(trim.height - margins.top - margins.bottom);
      for (const recto of rectos) expect(depth(recto)).toBeCloseTo(depth(body[recto.number - 2]), 1);
    },
  );

  it.each(['44232224242', '23224433222', '22442344342'])(
    'levels the spread that a chapter opens, whose paragraphs of %s lines allow few breaks',
    async (lengths) => {
      const text = [...lengths].map((lines) => paragraph('a', Number(lines))).join('\n\n');
      const { body } = await small(`# Ebb\n\nOut.\n\n# Flood\n\n${text}`, {
        design: { chapterStart: 'any' },
      });
      expect(linesOf(body[1]).at(-1).y).toBeCloseTo(linesOf(body[2]).at(-1).y);
    },
  );

  it('brings the text back to the grid after whatever interrupts it', async () => {
    const between = ['## Slack', '* * *', '> Quoted', '~~~\ncode\n~~~', '| a |\n|---|\n| b |', '![](p.svg)'];
    const text = `# Ebb\n\n${between.map((block) => `${block}\n\nplain`).join('\n\n')}\n\n# End`;
    const { body } = await small(text, { files: { 'p.svg': picture(40, 23) } });
    const lines = body.flatMap(linesOf).filter((line) => line.text === 'plain');
    expect(lines.map(({ y }) => (y % 14.5).toFixed(2))).toEqual(between.map(() => '10.44'));
  });

  it('keeps a heading close to its text when what stands above it is off the grid', async () => {
    const { body } = await small('# Ebb\n\n~~~\ncode\n~~~\n\n### Slack\n\nplain\n\n# End');
    const [heading, text] = linesOf(body[0]).slice(-2);
    expect([heading.text, text.y - heading.y]).toEqual(['Slack', 14.5]);
  });

  it('keeps the ornament of a scene break in sight, above the text that it opens', async () => {
    for (let lines = 4; lines < 10; lines++) {
      const { body } = await small(`# Ebb\n\n${paragraph('a', lines)}\n\n* * *\n\n${paragraph('b', 6)}`);
      expect(textOf(pageWith(body, 'b1'))).toMatch(/\*[ |]+\*[ |]+\*\nb1/);
    }
  });

  it('starts a page where the author asks, and only one', async () => {
    const { body } = await small('# Ebb\n\nfirst\n\n\\newpage\n\n\\newpage\n\nsecond\n\n\\newpage');
    expect(body.map(textOf)).toEqual(['Ebb\nfirst', 'second']);
  });

  it('breaks a chain of headings that is longer than a page', async () => {
    const headings = Array.from({ length: 30 }, (_, index) => `h${index}`);
    const { body, diagnostics } = await small(
      `# Ebb\n\n${headings.map((text) => `## ${text}`).join('\n\n')}\n\n# End`,
    );
    expect(body.map(textOf).join('\n').split('\n')).toEqual(['Ebb', ...headings, 'End']);
    expect(diagnostics).toEqual([]);
  });
});

describe('footnotes', () => {
  it('starts a note below its mark and continues it on the next page', async () => {
    const note = paragraph('n', 14).replaceAll('\n', '\n    ');
    const { body } = await small(
      `# Ebb\n\n${paragraph('a', 2)}[^1]\n\n${paragraph('b', 4)}\n\n[^1]: ${note}`,
    );
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       5.0   0  a1
       6.0   0  a21
       8.2   2  1. n1
       9.0  12  n2
       9.7  12  n3
      10.5  12  n4
      11.3  12  n5
      12.1  12  n6
      --- arabic 2, text: 2 | Tides
       1.0  14  b1
       2.0   0  b2
       3.0   0  b3
       4.0   0  b4
       6.6  12  n7
       7.4  12  n8
       8.2  12  n9
       9.0  12  n10
       9.7  12  n11
      10.5  12  n12
      11.3  12  n13
      12.1  12  n14
      "
    `);
    const [first, second] = body.map((page) => itemsOf(page, 'rectangle')[0].width);
    expect(second).toBeGreaterThan(first);
  });

  it('keeps apart the notes of two files that use one label', async () => {
    const file = (name) => `# ${name}\n\nFruit.[^1]\n\n[^1]: NOTE-${name}`;
    const { body } = await typeset({ 'a.md': file('APPLE'), 'b.md': file('PEAR') });
    expect(body.map((page) => textOf(page).match(/NOTE-\w+/g))).toEqual([['NOTE-APPLE'], ['NOTE-PEAR']]);
  });

  it('moves the line of a mark along with its note', async () => {
    for (let lines = 4; lines < 12; lines++) {
      const { body } = await small(`# Ebb\n\n${paragraph('a', lines)}^[NOTE]\\\n${paragraph('b', 6)}`);
      expect(pageWith(body, 'NOTE')).toBe(pageWith(body, `a${lines}`));
    }
  });

  it('warns when one line has more notes than a page holds, and loses none', async () => {
    const notes = Array.from({ length: 14 }, (_, index) => `note${index}.`);
    const { body, diagnostics } = await small(`# Ebb\n\nA${notes.map((note) => `^[${note}]`).join('')}`);
    expect(
      body
        .map(textOf)
        .join('\n')
        .match(/note\d+\./g),
    ).toEqual(notes);
    expect(diagnostics).toMatchObject([{ code: 'overflow', file: 'book.md', line: 7 }]);
  });

  it('gathers endnotes under their chapters, before the glossary', async () => {
    const text = '# Ebb\n\nOut.^[Apple]\n\n# Flood\n\nIn.^[Pear]\n\n# Glossary\n\nWords.';
    const { body } = await small(text, { design: { notes: 'endnotes' } });
    expect(dump(body.slice(2))).toMatchInlineSnapshot(`
      "
      --- arabic 3, opener: 3
       1.4  85  Notes
       4.5   0  Ebb
       5.6   2  1. Apple
       7.5   0  Flood
       8.6   2  1. Pear
      --- arabic 4, opener: 4
       1.4  72  Glossary
       5.0   0  Words.
      "
    `);
  });
});

describe('figures', () => {
  const files = {
    'tall.svg': picture(100, 130),
    'low.svg': picture(100, 10),
    'huge.svg': picture(900, 9000),
  };

  it('floats what does not fit to the next page, in order, while the text runs on', async () => {
    const figures = '![Tall](tall.svg){#fig-a}\n\n![Low](low.svg){#fig-b}';
    const { body } = await small(`# Ebb\n\n${paragraph('a', 3)}\n\n${figures}\n\n${paragraph('b', 9)}`, {
      files,
    });
    expect(dump(body)).toMatchInlineSnapshot(`
      "
      --- arabic 1, opener: 1
       1.4  92  Ebb
       5.0   0  a1
       6.0   0  a2
       7.0   0  a3
       8.0  14  b1
       9.0   0  b2
      10.0   0  b3
      11.0   0  b4
      --- arabic 2, text: 2 | Tides
       8.0  76  Figure 1. Tall
      10.8  74  Figure 2. Low
      --- arabic 3, text: Ebb | 3
       1.0   0  b5
       2.0   0  b6
       3.0   0  b7
       4.0   0  b8
       5.0   0  b9
      "
    `);
  });

  it('lets no picture pass one that waits, and leaves no heading without its picture', async () => {
    const text = `# Ebb\n\n${paragraph('a', 3)}\n\n![Tall](tall.svg){#fig-a}\n\n## Chart\n\n![Low](low.svg){#fig-b}\n\n# End`;
    const { body } = await small(text, { files });
    expect(body.map(textOf).join('\n')).toMatch(/Tall\nChart\nFigure \S+ Low/);
    expect(pageWith(body, 'Chart')).toBe(pageWith(body, 'Low'));
  });

  it('floats the picture under a heading when text follows it', async () => {
    const text = `# Ebb\n\nOut.\n\n## Chart\n\n![Tall](tall.svg){#fig-a}\n\n${paragraph('b', 9)}\n\n# End`;
    const { body } = await small(text, { files });
    expect(textOf(body[0])).toContain('Chart\nb1\nb2');
    expect(textOf(body[1])).toContain('Tall');
  });

  it('scales a picture to fit the page with its caption', async () => {
    const { body, diagnostics } = await small('# Ebb\n\nText.\n\n![Huge](huge.svg){#fig-a}', { files });
    const page = pageWith(body, 'Huge');
    const [image] = itemsOf(page, 'image');
    expect(image.height / image.width).toBeCloseTo(10);
    expect(linesOf(page).at(-1).y).toBeGreaterThan(image.y + image.height);
    expect(diagnostics).toEqual([]);
  });

  it('keeps a picture that opens a chapter on the page of its heading', async () => {
    const { body } = await small('# Ebb\n\n![](huge.svg)', { files });
    expect(body.map((page) => itemsOf(page, 'image').length)).toEqual([1]);
  });
});

it('starts no page with the rest of a wrapped line of code, or with a closing bracket', async () => {
  const block = (n) => `if (a${n}) {\n  call(${'argument, '.repeat(6)}tail);\n  done();\n}`;
  const code = Array.from({ length: 14 }, (_, n) => block(n)).join('\n');
  for (const lines of [1, 2, 3]) {
    const { body } = await small(`# Ebb\n\n${paragraph('a', lines)}\n\n\`\`\`\n${code}\n\`\`\``);
    const firsts = body.slice(1).map((page) => linesOf(page)[0].text.trim());
    expect(firsts.length).toBeGreaterThan(3);
    expect(firsts.filter((text) => !/^(if|call|done)\b/.test(text))).toEqual([]);
  }
});
