import { describe, expect, it } from 'vitest';
import { loadHyphenation } from '../../src/typeset/inline/hyphenation.js';
import { contextWith, itemsOf, set, span, styled, texts, wordsOf } from '../support/lines.js';

const WIDTHS = Array.from({ length: 30 }, (_, step) => 120 + step * 5);
const atEveryWidth = (inlines, style, context) =>
  WIDTHS.map((width) => set(inlines, { ...style, width }, context));
const allLines = (...given) => atEveryWidth(...given).flatMap(texts);

describe('the ends of lines', () => {
  const polish =
    'Szedł w deszczu i z trudem niósł biało-czerwony worek, a w nim list o polsko-czeskiej granicy u źródeł rzeki.';

  it.each([
    ['pl', [polish]],
    ['cs', ['Šel k řece a v ruce nesl dopis s pečetí i s adresou, o které u nás z lidí nikdo nevěděl.']],
    ['en', ['He read: ', span({ lang: 'pl' }, 'list ', styled('emphasis', 'w'), ' butelce ', polish)]],
  ])('have no word of one letter in %s', (lang, inlines) => {
    expect(allLines(inlines, { lang }).filter((line) => /(^| )\p{L}$/u.test(line))).toEqual([]);
  });

  it.each([
    [[polish]],
    [['Szedł długo przez całe miasto i niósł ', styled('emphasis', 'biało-'), 'czerwony worek na plecach.']],
  ])("repeat a compound's hyphen in Polish, within the measure", (inlines) => {
    let repeats = 0;
    for (const [step, lines] of atEveryWidth(inlines, { lang: 'pl' }).entries()) {
      const shown = texts(lines);
      for (const [index, line] of shown.slice(1).entries()) {
        expect(line.startsWith('-')).toBe(/(biało|polsko)-$/.test(shown[index]));
        if (line.startsWith('-')) repeats++;
      }
      for (const line of lines) expect(wordsOf(line).at(-1).right).toBeLessThan(WIDTHS[step] + 2.1);
      expect(shown.join('').replace(/[ -]/g, '')).toContain('białoczerwonyworek');
    }
    expect(repeats).toBeGreaterThan(0);
  });

  it('repeat no hyphen in English', () => {
    expect(allLines([polish], { lang: 'en' }).filter((line) => line.startsWith('-'))).toEqual([]);
  });

  it('leave the Russian dash behind', () => {
    const russian = 'Паром — старый, ржавый — ушёл, а пристань — пустая — осталась, и писарь — один — ждал.';
    expect(allLines([russian], { lang: 'ru' }).filter((line) => line.startsWith('—'))).toEqual([]);
  });
});

it.each([' ', '\u00a0'])('the space %j after a dialogue dash has one width', (space) => {
  const speech = `—${space}Il est parti avant le jour, répondit-elle, et personne ne l’a vu revenir au port.`;
  const gapsAfter = (word) =>
    new Set(
      atEveryWidth([speech], { lang: 'fr' }).map(([line]) =>
        (wordsOf(line)[word + 1].left - wordsOf(line)[word].right).toFixed(2),
      ),
    );
  expect(gapsAfter(0).size).toBe(1);
  expect(gapsAfter(1).size).toBeGreaterThan(10);
});

describe('dividing words', () => {
  const sentence = (word) => [
    `All that day the ${word} sat in the bow of the boat and did not say a word to us. `.repeat(3),
  ];
  const divisions = (word, context) =>
    allLines(sentence(word), {}, context).flatMap((line) => line.match(/\w+-$/) ?? []);

  it('spares a name where it would divide another word', () => {
    expect(divisions('Harpooneer').length).toBeLessThan(divisions('harpooneer').length * 0.8);
  });

  it("follows the book's own list, in any case and language", () => {
    const listing = (...list) => contextWith({ hyphenation: loadHyphenation(['en'], list) });
    expect(new Set(divisions('harpooneer', listing('Harp-ooneer')))).toEqual(new Set(['harp-']));
    expect(divisions('harpooneer', listing('harpooneer'))).toEqual([]);
  });
});

describe('ruby', () => {
  const ruby = (base, reading) => span({ ruby: reading }, base);

  it('is centred above its base at half the size, and tagged', () => {
    const context = contextWith();
    const [line] = set(['a ', ruby('tide', 'taid'), ' b'], {}, context);
    const [base, reading] = itemsOf(line, 'group').map((group) => ({ y: group.y, ...wordsOf(group)[0] }));
    expect([base.text, reading.text, reading.item.size]).toEqual(['tide', 'taid', 5]);
    expect(reading.y).toBeLessThan(-8);
    expect(reading.left + reading.right).toBeCloseTo(base.left + base.right);
    expect(context.tags.map(({ role }) => role)).toEqual(['P', 'Ruby', 'RB', 'RT']);
    expect(line.to).toBe('a tide b'.length);
  });

  it('follows in brackets where it would fill the line', () => {
    const lines = set([ruby('a base that is far too long to stay whole', 'reading')]);
    expect(texts(lines).join(' ')).toContain('(reading)');
  });
});
