import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { measureInlines } from '../../src/typeset/inline/paragraph.js';
import {
  BODY,
  code,
  contextWith,
  dump,
  HARBOUR,
  inlinesOf,
  itemsOf,
  link,
  set,
  span,
  styled,
  texts,
  wordsOf,
} from '../support/lines.js';
import { describeWith, shared } from '../support/needs.js';

const RAGGED = { align: 'start' };
const LINE_BREAK = { kind: 'line-break' };

/** At a measure this narrow, every break that is allowed is taken, unless something very short would be left. */
const narrowly = (inlines, width, style = {}) =>
  texts(set(inlines, { ...RAGGED, hyphenate: false, width, ...style }));

describe('a paragraph', () => {
  it('is justified, with an indent and hyphens', () => {
    expect(dump(set(HARBOUR, { indent: 12 }))).toMatchInlineSnapshot(`
      "
       12 The harbour master kept an uncom- 200
        0 monly thorough register of everything 200
        0 that the tide delivered: driftwood, unan- 200
        0 swered correspondence, a considerable 200
        0 quantity of rope, and once an entire 200
        0 staircase, which nobody in the neigh- 200
        0 bourhood afterwards remembered having 200
        0 misplaced. 52
      "
    `);
  });

  it('is ragged with natural spaces', () => {
    const lines = set(HARBOUR, RAGGED);
    expect(dump(lines)).toMatchInlineSnapshot(`
      "
        0 The harbour master kept an uncommonly 199
        0 thorough register of everything that 173
        0 the tide delivered: driftwood, unan- 171
        0 swered correspondence, a considerable 186
        0 quantity of rope, and once an entire 170
        0 staircase, which nobody in the neigh- 178
        0 bourhood afterwards remembered having 200
        0 misplaced. 52
      "
    `);
    const gaps = lines.flatMap((line) => wordsOf(line).slice(0, -1)).map(({ gap }) => gap.toFixed(3));
    expect(new Set(gaps).size).toBe(1);
  });

  it('is ragged without hyphens that it can do without', () => {
    expect(set(HARBOUR, { ...RAGGED, width: 300 }).some(({ hyphenated }) => hyphenated)).toBe(false);
  });

  it('is centred or set to the end', () => {
    const [centred] = set('Ebb', { align: 'center' });
    expect(centred.left).toBeCloseTo(200 - centred.right);
    expect(set('Ebb', { align: 'end' })[0].right).toBeCloseTo(200);
  });

  it('gives one empty line for no text', () => {
    expect(set([])).toMatchObject([{ items: [], from: 0, to: 0 }]);
  });

  it('does not stretch a line that a line break ends, and keeps a blank line between two', () => {
    const lines = set(['Low water', LINE_BREAK, LINE_BREAK, 'at noon']);
    expect(texts(lines)).toEqual(['Low water', '', 'at noon']);
    expect(lines[0].right).toBeLessThan(60);
  });

  it('hangs the turnovers of verse, but not the line after a line break', () => {
    const verse = [
      'The tide comes in across the sand and takes the footprints home,',
      LINE_BREAK,
      'and goes.',
    ];
    expect(set(verse, { ...RAGGED, hang: 20 }).map(({ left }) => left)).toEqual([0, 20, 0]);
  });

  it('balances a heading', () => {
    const heading = 'Of the Several Things That Were Found on the Shore';
    expect(texts(set(heading, { ...RAGGED, balance: true }))).toEqual([
      'Of the Several Things That',
      'Were Found on the Shore',
    ]);
  });

  it('takes a loose line rather than end on the tail of a divided word', () => {
    const sentence = 'The tide had left us a boat and a net and a mast and a sail and a staircase.';
    for (let width = 300; width < 345; width += 3)
      expect(texts(set(sentence, { width })).at(-1)).toMatch(/staircase/);
  });

  it('hangs punctuation in the margin of justified text only', () => {
    const clauses = 'and so, '.repeat(30).trim().replaceAll('and ', 'and\u00a0');
    const overhang = (style) => wordsOf(set(clauses, style)[0]).at(-1).right - 200;
    expect(overhang({})).toBeCloseTo(1.5);
    expect(overhang({ align: 'end' })).toBeCloseTo(0);
  });

  it('leaves a line short rather than spread a few words across it', () => {
    const [first] = set(['See it', ' ', code('x'.repeat(35))]);
    expect(first.right).toBeLessThan(40);
  });

  it('is measured at its widest word and its longest line', () => {
    const inlines = inlinesOf('a staircase', LINE_BREAK, 'of rope and tar');
    const { min, max } = measureInlines(inlines, BODY, contextWith());
    expect(min).toBeCloseTo(set('staircase')[0].right);
    expect(max).toBeCloseTo(set('of rope and tar')[0].right);
    expect(texts(set(inlines, { ...RAGGED, width: max }))).toEqual(['a staircase', 'of rope and tar']);
  });
});

describe('a line may end', () => {
  it('after a dash or a hyphen, with nothing added', () => {
    expect(narrowly('harbour—master harbour-master', 60)).toEqual([
      'harbour—',
      'master',
      'harbour-',
      'master',
    ]);
  });

  it('not between a dash and the quotation mark after it, nor after a dash that opens speech', () => {
    expect(narrowly('“The harbour—” —Master', 62)).toEqual(['“The', 'harbour—”', '—Master']);
  });

  it.each(['\u00a0', '\u202f'])('not at the no-break space %j', (space) => {
    expect(narrowly(`some 1000${space}fathoms`, 70)).toEqual(['some', '1000 fathoms']);
  });

  it('not at a no-break hyphen, which the text face draws although it lacks one', () => {
    const lines = set('the north\u2011western', { ...RAGGED, width: 75, hyphenate: false });
    expect(texts(lines)).toEqual(['the', 'north\u2011western']);
    expect(wordsOf(lines[1])[0].face).toBe('serif');
  });

  it('not before French punctuation typed after a space', () => {
    expect(narrowly('quelle heure ?', 58, { lang: 'fr' })).toEqual(['quelle', 'heure ?']);
  });

  it('not after a Polish word of one letter', () => {
    expect(narrowly('statek w porcie', 55, { lang: 'pl' })).toEqual(['statek', 'w porcie']);
  });

  it('after a spaced dash rather than before it', () => {
    expect(narrowly('statek — port', 50, { lang: 'pl' })).toEqual(['statek —', 'port']);
  });

  it('not where only the style changes', () => {
    expect(narrowly(['the “', styled('emphasis', 'Petrel'), '’s”'], 48)).toEqual(['the', '“Petrel’s”']);
  });

  it('at the joints of a URL, never after a dot or a hyphen', () => {
    const url = 'https://harbour.example/registers/low-water.html?year=1851';
    expect(narrowly([link(url, url)], 75, { hyphenate: true })).toMatchInlineSnapshot(`
      [
        "https://harbour",
        ".example/",
        "registers/low",
        "-water.html",
        "?year=1851",
      ]
    `);
  });

  it('at the joints of code', () => {
    expect(
      narrowly([code('harbour::Register::with_capacity(entries)')], 80, { hyphenate: true }),
    ).toMatchInlineSnapshot(`
      [
        "harbour::",
        "Register::",
        "with_capacity(",
        "entries)",
      ]
    `);
  });

  it('before short code or a short name rather than inside it, but inside a long name', () => {
    for (const whole of ['tide(low)', 'HarbourWall'])
      for (let width = 70; width < 130; width += 6)
        expect(texts(set(['we all use ', code(whole), ' at sea'], { width })).join('\n')).toContain(whole);
    expect(narrowly([code('HarbourMasterRegister')], 90)).toEqual(['HarbourMaster', 'Register']);
  });

  it('before a short command rather than inside it', () => {
    expect(narrowly(['and then use ', code('set -o vi')], 90)).toEqual(['and then use', 'set -o vi']);
  });

  it('anywhere in what is wider than the line', () => {
    expect(narrowly([code('0123456789'.repeat(3))], 70)).toEqual(['012345678901', '234567890123', '456789']);
  });

  it('with a hyphen in a word that is wider than the line, even where hyphens are off', () => {
    expect(narrowly('correspondence', 56)).toEqual(['correspon-', 'dence']);
  });
});

describe('a hyphen', () => {
  it.each([222, 266])('spares the last word of a paragraph %i pt wide', (width) => {
    expect(texts(set(HARBOUR, { width })).at(-1)).toContain('misplaced.');
  });

  it('parts a ligature into letters', () => {
    expect(wordsOf(set('difficult')[0])[0].glyphs).toHaveLength(7);
    const lines = set('dif\u00adficult', { width: 30 });
    expect(texts(lines)).toEqual(['dif-', 'ficult']);
    expect(lines.map((line) => wordsOf(line)[0].glyphs.length)).toEqual([4, 5]);
    expect(lines).toMatchObject([
      { hyphenated: true, from: 0, to: 4 },
      { from: 4, to: 10 },
    ]);
  });

  it('goes only where the author put a soft one, which is otherwise not printed', () => {
    expect(texts(set('corre\u00adspondence', { width: 56 }))).toEqual(['corre-', 'spondence']);
    expect(texts(set('corre\u00adspondence'))).toEqual(['correspondence']);
  });

  it('follows the language of a span', () => {
    expect(texts(set([span({ lang: 'de' }, 'Hafenmeister')], { width: 42 }))).toEqual(['Hafen-', 'meister']);
  });

  it('is found in a word that changes style', () => {
    expect(texts(set(['corres', styled('strong', 'pondence')], { width: 54 }))).toEqual([
      'correspon-',
      'dence',
    ]);
  });

  it('is missed aloud, once, in a language without patterns, but not in one that has no hyphens', () => {
    const context = contextWith();
    for (const lang of ['sw', 'sw', 'ja', 'ar']) set('Bandari', { lang }, context);
    expect(context.diagnostics).toMatchObject([
      { code: 'no-hyphenation', message: expect.stringContaining('"sw"') },
    ]);
  });
});

describe('first words', () => {
  const dropCap = { firstWords: { kind: 'drop-cap', leading: 14 } };

  it('are small capitals up to the end of a word', () => {
    const glyphs = (style) => wordsOf(set(HARBOUR, style)[0]).map((word) => word.glyphs.join());
    const [small, plain] = [glyphs({ firstWords: { kind: 'small-caps' } }), glyphs({})];
    expect([0, 1, 2, 3].map((index) => small[index] === plain[index])).toEqual([false, false, false, true]);
  });

  it('open with a capital three lines deep that the lines clear and stay with', () => {
    const lines = set(HARBOUR, dropCap);
    const [capital] = wordsOf(lines[0]);
    expect(capital).toMatchObject({ text: 'T', item: { y: 28 } });
    expect(capital.item.size * 0.701).toBeCloseTo(28 + 10 * 0.701);
    expect(lines.slice(1, 4).map(({ left }) => left > capital.right - 2)).toEqual([true, true, false]);
    expect(lines.slice(0, 3).map(({ keepWithNext }) => keepWithNext)).toEqual([true, true, undefined]);
    expect(lines[0].from).toBe(0);
  });

  it('make room for the tail of a Q', () => {
    expect(set(`Quietly ${HARBOUR}`, dropCap)[3].left).toBeGreaterThan(0);
  });

  it('keep the whole capital in a paragraph of one line, and say how far it reaches below', () => {
    const lines = set('“Run,” she said.', dropCap);
    expect(wordsOf(lines[0])[1]).toMatchObject({ text: 'R', item: { y: 28 } });
    expect(lines).toMatchObject([{ keepWithNext: true, dropCapBelow: { lines: 2 } }]);
  });

  it.each([`1851 was the year. ${HARBOUR}`])('have no drop capital in %j', (opening) => {
    expect(itemsOf(set(opening, dropCap), 'text').every(({ size, y }) => size === 10 && y === 0)).toBe(true);
  });
});

describe('very long text', () => {
  it('is set whole as one paragraph of 100,000 words', () => {
    const long = `${HARBOUR} `.repeat(2800).trim();
    const lines = set(long);
    expect(texts(lines).join(' ').replaceAll('- ', '')).toBe(long);
  });

  it.each([
    ['letters', 'x'],
    ['Thai', 'น้ำ'],
    ['marks', '\u0301'],
    ['zero-width spaces', '\u200b'],
    ['no-break spaces', '\u00a0'],
    ['soft hyphens', 'x\u00ad'],
  ])('stays within the measure as 100,000 %s', (_, unit) => {
    const long = `a${unit.repeat(100_000 / unit.length)}a`;
    const lines = set(long);
    expect(lines.at(-1).to).toBe(long.length);
    expect(lines.flatMap(wordsOf).filter(({ right }) => right > 202.01)).toEqual([]);
  });
});

describeWith(['../shared'], 'Moby-Dick at a measure of 324 pt', () => {
  it('has even spaces, next to no ladders of hyphens, and few runts', () => {
    const source = readFileSync(shared('corpus/moby-dick.md'), 'utf8')
      .replaceAll('--', '—')
      .replaceAll('\r', '');
    const paragraphs = source.split('\n\n').map((each) => set(each, { size: 10.5, width: 324, indent: 14 }));
    const full = paragraphs.flatMap((lines) => lines.slice(0, -1));
    const spaces = full
      .flatMap((line) => wordsOf(line).slice(0, -1))
      .filter(({ spaced }) => spaced)
      .map(({ gap }) => gap)
      .sort((a, b) => a - b);
    const percentile = (share) => spaces[Math.floor(share * spaces.length)];
    expect(full.length).toBeGreaterThan(15_000);
    expect(percentile(0.99) / percentile(0.5)).toBeLessThan(1.75);

    const ladders = full.filter((_, index) =>
      full.slice(index, index + 3).every(({ hyphenated }) => hyphenated),
    );
    const runts = paragraphs.filter((lines) => lines.length > 3 && lines.at(-1).right < 25);
    expect(ladders.length).toBeLessThan(full.length / 1000);
    expect(runts.length).toBeLessThan(paragraphs.length / 100);
  });
});
