import { describe, expect, it } from 'vitest';
import { imageSize } from '../../src/typeset/inline/image-size.js';
import { setLabel } from '../../src/typeset/inline/label.js';
import {
  AT,
  BODY,
  code,
  contextWith,
  HARBOUR,
  itemsOf,
  lineText,
  link,
  noteReference,
  PICTURE,
  set,
  span,
  styled,
  texts,
  wordsOf,
} from '../support/lines.js';

const firstWord = (inlines, style) => wordsOf(set(inlines, style)[0])[0];

describe('styles', () => {
  it('choose real faces, and emphasis within italics is roman', () => {
    const [line] = set([
      styled('emphasis', 'a ', styled('emphasis', 'b '), styled('strong', 'c ')),
      code('d'),
    ]);
    expect(wordsOf(line).map(({ face }) => face)).toEqual([
      'serif-italic',
      'serif',
      'serif-bold-italic',
      'mono',
    ]);
  });

  it('use the small capitals of a face that has them', () => {
    const small = firstWord([styled('small-caps', 'tide')]);
    expect(small).toMatchObject({ text: 'tide', item: { size: 10 } });
    expect([firstWord('tide').glyphs, firstWord('TIDE').glyphs]).not.toContainEqual(small.glyphs);
  });

  it('imitate small capitals in a face that has none, and keep the text as written', () => {
    const [capital, rest] = wordsOf(set('Straße', { family: 'code', smallCaps: 'lower' })[0]);
    expect([capital.text, rest.text]).toEqual(['S', 'traße']);
    expect(rest.glyphs).toEqual(firstWord('TRASSE', { family: 'code' }).glyphs);
    expect(rest.clusters).toEqual([0, 1, 2, 3, 3, 4]);
    expect(rest.item.size).toBeLessThan(9);
  });

  it('use real superior figures, and raise smaller letters where the face has none', () => {
    expect(firstWord([styled('superscript', '12')]).item).toMatchObject({ size: 10, y: 0 });
    expect(firstWord([styled('superscript', '12')]).glyphs).not.toEqual(firstWord('12').glyphs);
    const { size, y } = firstWord([styled('superscript', 'жук')]).item;
    expect([size < 8, y < -2]).toEqual([true, true]);
    expect(firstWord([styled('subscript', 'жук')]).item.y).toBeGreaterThan(0);
  });

  it('draw one rule under or through several words and faces, and none past them', () => {
    for (const [style, side] of [
      ['underline', 1],
      ['strike', -1],
    ]) {
      const [line] = set(['a ', styled(style, 'low ', styled('strong', 'tide')), ' b']);
      const [rule, ...others] = itemsOf(line, 'rectangle');
      const words = wordsOf(line);
      expect(others).toEqual([]);
      expect(rule.x).toBeCloseTo(words[1].left);
      expect(rule.x + rule.width).toBeCloseTo(words[2].right);
      expect(Math.sign(rule.y)).toBe(side);
    }
  });

  it('put a highlight behind the text of each line', () => {
    const lines = set([styled('highlight', HARBOUR)]);
    expect(lines.map(({ items }) => items.map(({ kind }) => kind).join())).toEqual(
      lines.map(() => 'rectangle,text'),
    );
  });

  it('frame each key, clear of its name and of its neighbours', () => {
    const [line] = set([styled('keyboard', 'Ctrl'), '+', styled('keyboard', 'C')]);
    const [frame, , nextFrame] = itemsOf(line, 'rectangle');
    const [name, plus] = wordsOf(line);
    expect(name.left - frame.x).toBeGreaterThan(2);
    expect(frame.x + frame.width).toBeCloseTo(plus.left);
    expect(nextFrame.x).toBeCloseTo(plus.right);
  });

  it('keep the spaces of code', () => {
    expect(texts(set([code('a   b')]))).toEqual(['a   b']);
  });

  it('tag a span in another language', () => {
    const context = contextWith();
    const [line] = set(['a ', span({ lang: 'fr' }, 'marée')], {}, context);
    expect(context.tags[wordsOf(line)[1].item.tag]).toEqual({ role: 'Span', lang: 'fr', parent: 0 });
  });
});

describe('references', () => {
  const url = 'https://harbour.example/';

  it('give a link one tag, and an area on each of its lines', () => {
    const context = contextWith();
    const lines = set([link(url, HARBOUR)], {}, context);
    expect(context.tags).toEqual([{ role: 'P' }, { role: 'Link', parent: 0 }]);
    expect(itemsOf(lines, 'link')).toMatchObject(
      lines.map(() => ({ target: { url }, tag: 1, text: HARBOUR })),
    );
  });

  it('print a link as plain text where there are no links', () => {
    const plain = (inlines) => set(inlines, {}, contextWith({ links: false }));
    expect(plain([link(url, 'tide')])).toEqual(plain('tide'));
  });

  it('put a note on the line of its mark, which stays with its word', () => {
    for (let width = 60; width < 200; width += 7) {
      const lines = set(['low tide at the harbour ', noteReference('1'), ' and so on and on'], { width });
      const [line, ...others] = lines.filter(({ notes }) => notes);
      expect(others).toEqual([]);
      expect(lineText(line)).toMatch(/\w 1/);
      expect(line.notes).toEqual(['note-1']);
      expect(itemsOf(line, 'destination')).toMatchObject([{ id: 'ref-1' }]);
      expect(itemsOf(line, 'link')).toMatchObject([{ target: { id: 'note-1' } }]);
    }
  });

  it('part two marks in a row with a comma', () => {
    expect(texts(set(['tide', noteReference('1'), noteReference('2')]))).toEqual(['tide1,2']);
  });

  it('make an anchor a destination on its own line, or in an empty paragraph', () => {
    const anchor = { kind: 'anchor', id: 'rope' };
    const [before, after] = HARBOUR.split('rope');
    const lines = set([before, anchor, 'rope', after]);
    expect(texts(lines.filter((line) => itemsOf(line, 'destination').length))).toEqual([
      expect.stringContaining('rope'),
    ]);
    expect(itemsOf(set([anchor]), 'destination')).toMatchObject([{ id: 'rope' }]);
  });

  it('keep room for a page number', () => {
    const [line] = set(['page ', { kind: 'page-reference', target: 'rope', fallback: 'here' }, '.']);
    const [slot] = itemsOf(line, 'folio-slot');
    expect(slot).toMatchObject({ target: 'rope', y: 0 });
    expect(wordsOf(line)[1].left).toBeCloseTo(slot.x + slot.width);
    expect(line.to).toBe('page here.'.length);
  });
});

describe('images', () => {
  const image = { kind: 'image', at: AT, asset: 'picture', alt: 'A buoy' };

  it.each([
    [{}, 30],
    [{ width: { value: 50, unit: '%' } }, 100],
    [{ height: { value: 2, unit: 'em' } }, 40],
    [{ width: { value: 900, unit: 'pt' } }, 200],
    [{ width: { value: 100, unit: 'pt' }, height: { value: 10, unit: 'pt' } }, 20],
  ])('keep their proportions at %j', (extents, width) => {
    expect(imageSize(extents, PICTURE, 10, 200, 500)).toEqual({ width, height: width / 2 });
  });

  it('fit the page in height', () => {
    expect(imageSize({}, { width: 100, height: 4000 }, 10, 200, 400)).toEqual({ width: 10, height: 400 });
  });

  it('stand in the line, which grows to hold them', () => {
    const context = contextWith();
    const [line] = set(['a ', image, ' b'], {}, context);
    const [item] = itemsOf(line, 'image');
    expect(line.ascent).toBeCloseTo(-item.y);
    expect(wordsOf(line)[1].left).toBeGreaterThan(item.x + item.width);
    expect(context.tags[item.tag]).toEqual({ role: 'Figure', alt: 'A buoy', parent: 0 });
  });

  it('have no tag when they are decoration', () => {
    expect(itemsOf(set([{ ...image, alt: '', decorative: true }]), 'image')[0].tag).toBeUndefined();
  });
});

describe('a label', () => {
  it.each(['ltr', 'rtl'])('is one line from 0 in %s text, however long', (direction) => {
    const line = setLabel(HARBOUR, { ...BODY, direction }, contextWith());
    expect(line).toMatchObject({ left: 0, from: 0, to: HARBOUR.length });
    expect(line.right).toBeCloseTo(Math.max(...wordsOf(line).map(({ right }) => right)));
  });
});
