import { describe, expect, it } from 'vitest';
import { descendants, kfxOf } from '../support/kfx.js';
import { fixture, shownTexts } from '../support/kindle-books.js';

const symbol = (id) => ({ symbol: `y${id}` });
const menu = (units = []) => units.map((unit) => [unit.y241.y244, ...menu(unit.y247)]);

describe.each(['novel', 'technical'])('the KFX of the %s fixture', (name) => {
  it('has all its text, and the same bytes each time', async () => {
    const prepared = await fixture(name);
    const [file, again] = [await kfxOf(prepared), await kfxOf(prepared)];
    expect(file.bytes.equals(again.bytes)).toBe(true);
    const text = file.text.replace(/\s+/g, ' ');
    const lost = shownTexts(prepared.book).filter(
      (piece) => !text.includes(piece.replace(/\s+/g, ' ').trim()),
    );
    expect(lost).toEqual([]);
  });
});

describe('the KFX of a novel', async () => {
  const file = await kfxOf(await fixture('novel'));

  it('has its metadata', () => {
    const keys = ['title', 'author', 'language', 'publisher', 'issue_date'];
    expect(keys.flatMap((key) => file.metadata(key))).toEqual([
      'The Tide Clerk',
      'A. N. Author',
      'en-GB',
      'The Codexis Project',
      '2026-03-20',
    ]);
  });

  it('begins with a cover, and then the front matter in its order', () => {
    const [cover, ...pages] = file.sections;
    expect(cover.children[0].raw.y175.symbol).toBe(file.metadata('cover_image')[0]);
    const openings = pages
      .slice(0, 9)
      .map(({ elements }) => elements.find(({ text }) => text).text.slice(0, 8));
    expect(openings).toEqual([
      'Praise f',
      'The Tide',
      'Also by ',
      'The gaug',
      'The Tide',
      '© 2026 T',
      'For ever',
      'The sea ',
      'Contents',
    ]);
  });

  it('nests its menu', () => {
    expect(menu(file.navigation('y212'))).toContainEqual([
      'Part One: Ebb',
      ['Chapter One. The Gauge House'],
      ['Chapter Two. The Bar'],
    ]);
  });

  it('has landmarks for the cover, the contents and the start', () => {
    const [cover, contents, start] = file.navigation('y236');
    expect(cover.y246.y155).toBe(file.sections[0].template.y155);
    expect(file.textAt(contents.y246)).toBe('Contents');
    expect(file.textAt(start.y246)).toBe('Part One\nEbb');
  });

  it('indents a paragraph only after another, and begins a chapter with a drop capital', () => {
    const indents = ['Twice a day for', 'The gauge house stood', 'The harbour master received'].map(
      (text) => file.find(text).style.y36.y307.decimal,
    );
    expect(indents).toEqual([0, 1.3, 0]);
    expect(file.find('Twice a day for').style.y125).toBe(3);
  });

  it('floats a picture that has text around it', () => {
    const picture = file.elements.find(({ raw }) => raw.y584?.startsWith('A painted staff'));
    expect(file.parentOf(picture).style.y140).toEqual(symbol(61));
  });

  it('hangs lines of verse, and keeps their indents and stanzas', () => {
    const [first, second, stanza] = ['Keep the tower', 'And the mole upon', 'But the man who'].map(
      (text) => file.find(text).style,
    );
    expect(first.y36.y307.decimal).toBeLessThan(0);
    expect(second.y48.y307.decimal).toBeGreaterThan(first.y48.y307.decimal);
    expect([second.y47, stanza.y47]).toEqual([undefined, expect.anything()]);
  });
});

describe('the KFX of a technical book', async () => {
  const file = await kfxOf(await fixture('technical'));

  it('spaces its paragraphs, and numbers its headings', () => {
    expect(file.find('Weather. A steady wind').style).toMatchObject({
      y36: { y307: { decimal: 0 } },
      y47: {},
    });
    expect(file.elements.find(({ text, raw }) => text === '1.1 A sum of cosines' && raw.y790).raw.y790).toBe(
      2,
    );
  });

  it('has formulas as images, with their TeX for a description', () => {
    const paragraph = file.find('for the height of the water');
    expect(paragraph.text).toMatch(/^Write \ufffc for the height/);
    expect(paragraph.children.map(({ raw }) => raw.y584)).toEqual(['h(t)', 't', 'H_0']);
    const [equation, number] = file.parentOf(
      file.elements.find(({ raw }) => raw.y584?.includes('\\sum')),
    ).children;
    expect([equation.kind, number.text]).toEqual(['y271', '(1.1)']);
  });

  it('keeps a figure with its caption and its width', () => {
    const [image, caption] = file.parentOf(file.find('A tide staff')).children;
    expect(image.style.y56).toEqual({ y306: symbol(314), y307: { decimal: 22 } });
    expect(caption).toMatchObject({
      text: expect.stringMatching(/^Figure 3.1/),
      style: { y761: [symbol(453)] },
    });
  });

  it("keeps a table's spans and alignments, and declares it", () => {
    expect(file.parentOf(file.find('Height (m)')).style.y148).toBe(2);
    expect(file.parentOf(file.find('Remarks')).style.y149).toBe(2);
    expect(file.find('28.984').style.y34).toEqual(symbol(61));
    expect(file.features).toMatchObject({ yj_table: 7, yj_table_viewer: 1 });
  });

  it('links each entry of the index to its places', () => {
    const entry = file.sections.at(-1).elements.find(({ text }) => text?.startsWith('surge'));
    expect(entry.ranges.map(({ anchor }) => file.textAt(anchor.y183).slice(0, 5))).toEqual([
      'surge',
      'surge',
    ]);
  });
});

describe('KFX text', () => {
  it('flattens nested styles into ranges that count code points', async () => {
    const { ranges } = (await kfxOf('😀 **one *two* three** *a *b* c*')).find('one');
    expect(ranges.map(({ text, style }) => [text, style.y13?.symbol, style.y12?.symbol])).toEqual([
      ['one ', 'y361', undefined],
      ['two', 'y361', 'y382'],
      [' three', 'y361', undefined],
      ['a ', undefined, 'y382'],
      ['b', undefined, 'y350'],
      [' c', undefined, 'y382'],
    ]);
  });

  it('has a line break only where the author made one, and no idle space', async () => {
    const file = await kfxOf('one\ntwo <a id="here"></a> three\\\nfour <a id="end"></a>');
    expect(file.find('one').text).toBe('one two three\nfour');
  });

  it('expands tabs in code to their stops, and keeps its spaces', async () => {
    expect((await kfxOf('```\na\tb\n\n\t  c\n```')).find('a   b').text).toBe('a   b\n\n      c');
  });

  it('links to places and to addresses', async () => {
    const file = await kfxOf('[in](#there) [out](https://example.com/)\n\nfar <a id="there"></a>away');
    const [inside, outside] = file.find('in out').ranges;
    expect(file.textAt(inside.anchor.y183)).toBe('away');
    expect(outside.anchor.y186).toBe('https://example.com/');
  });

  it('links to a place that has no text after it', async () => {
    const file = await kfxOf('[go](#end)\n\nlast words <a id="end"></a>');
    expect(file.textAt(file.find('go').ranges[0].anchor.y183)).toBe('s');
  });

  it('shares text blocks up to their limit', async () => {
    const blocks = (await kfxOf(`${'é'.repeat(1500)}\n\n`.repeat(10))).all(145).map(({ y146 }) => y146);
    expect(blocks).toHaveLength(4);
    for (const strings of blocks) expect(Buffer.byteLength(strings.slice(0, -1).join(''))).toBeLessThan(8192);
  });

  it('runs from right to left in Hebrew', async () => {
    const file = await kfxOf('---\nlang: he\n---\n\nשלום\n\nמונח\n: הגדרה');
    expect(file.one(538).y192).toEqual(symbol(375));
    expect(file.find('מונח').style.y34).toEqual(symbol(61));
    expect(file.parentOf(file.find('הגדרה')).style.y50).toBeDefined();
  });

  it('turns ragged text round in a passage that runs the other way', async () => {
    const file = await kfxOf('left\n\n::: {dir=rtl}\nשלום\n:::', { justify: false });
    expect([file.find('left').style.y34, file.find('שלום').style.y34]).toEqual([symbol(59), symbol(61)]);
  });

  it('keeps code left to right among words that run the other way', async () => {
    const file = await kfxOf('left `a;`\n\n::: {dir=rtl}\nשלום `b;`\n:::');
    const directionIn = (text) => file.find(text).ranges.at(-1).style.y192;
    expect([directionIn('a;'), directionIn('b;')]).toEqual([undefined, symbol(376)]);
  });

  it('follows the design', async () => {
    const opener = { align: 'center', sink: 0, firstWords: 'drop-cap' };
    const design = { opener, justify: false, hyphenate: false, contentsDepth: 0, sceneBreak: '❦' };
    const file = await kfxOf(`# A\n\n"Once${' upon a time'.repeat(20)}\n\n***\n\nthen\n\n# B\n\nend`, design);
    expect(file.find('Once').style).toMatchObject({ y125: 3, y126: 2, y34: symbol(59), y127: symbol(349) });
    expect(file.find('❦').style.y34).toEqual(symbol(320));
    expect(file.find('Contents')).toBeUndefined();
  });
});

describe('KFX blocks', () => {
  it('hold a whole note in the element that its marker aims at, with a link back', async () => {
    const file = await kfxOf('text[^a] more\n\n[^a]: first\n\n    second');
    const [marker] = file.find('text').ranges;
    const note = file.byId.get(marker.anchor.y183.y155);
    expect([marker.raw.y616, note.raw.y615]).toEqual([symbol(617), symbol(618)]);
    expect(note.children.map(({ text }) => text)).toEqual(['1. first', 'second']);
    expect(file.textAt(note.children[0].ranges[0].anchor.y183)).toBe('1 more');
  });

  it('nest lists, with their markers, first numbers, empty items and boxes to tick', async () => {
    const file = await kfxOf('3. three\n   - [x] done\n   - plain\n4.\n');
    const lists = file.elements.filter(({ kind }) => kind === 'y276');
    expect(lists.map(({ raw }) => [raw.y100.symbol, raw.y104])).toEqual([
      ['y343', 3],
      ['y342', undefined],
    ]);
    expect(descendants(lists[0]).flatMap(({ text }) => text ?? [])).toEqual([
      'three',
      '☑ done',
      'plain',
      '\u00a0',
    ]);
  });

  it.each(['\\newpage', '::: {.center}\nwithin\n\n\\newpage\n:::'])(
    'start a new page after %j',
    async (pageBreak) => {
      const file = await kfxOf(`before\n\n${pageBreak}\n\nafter`);
      expect([file.find('before').style.y789, file.find('after').style.y789]).toEqual([
        undefined,
        symbol(352),
      ]);
    },
  );
});
