import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defaultSettings } from '../../src/config/resolve.js';
import { writeKfx } from '../../src/formats/kfx/file/write.js';
import { tellStory } from '../../src/formats/kfx/story/story.js';
import { parseKfx } from '../support/kfx.js';
import { shownTexts } from '../support/kindle-books.js';
import { oddBooks } from '../support/odd-books.js';

const picture = { bytes: Buffer.from('a picture'), width: 40, height: 30 };
const pictures = {
  cover: picture,
  image: () => picture,
  formula: () => ({ picture, widthEm: 1, descentEm: 0.2 }),
};
const letters = (text) => text.match(/[\p{L}\p{So}]/gu) ?? [];
const length = ({ text }) => (text === undefined ? 1 : [...text].length);

it('writes any book as KFX with all its letters, sound ranges, and a place for every link', () => {
  fc.assert(
    fc.property(oddBooks, fc.constantFrom('novel', 'technical'), (book, theme) => {
      const design = { ...defaultSettings(theme).design, contentsDepth: 0 };
      const file = parseKfx(writeKfx(tellStory(book, design, pictures), book.metadata, () => {}));

      const written = letters(file.text.replace(/Odd|Label|here|\ufffc|☑|☐/g, ''));
      expect(written.sort()).toEqual(letters(shownTexts(book).join('')).sort());

      for (const element of file.elements) {
        expect(length(element)).toBeGreaterThan(0);
        let end = 0;
        for (const { raw } of element.ranges) {
          expect(raw.y143).toBeGreaterThanOrEqual(end);
          expect(raw.y144).toBeGreaterThan(0);
          end = raw.y143 + raw.y144;
        }
        expect(end).toBeLessThanOrEqual(length(element));
      }
      for (const { y183: place } of file.all(266).filter(({ y183 }) => y183)) {
        expect(place.y143 ?? 0).toBeLessThan(length(file.byId.get(place.y155)));
      }
      const references = file.elements.flatMap(({ ranges }) =>
        ranges.filter(({ raw }) => raw.y616 || raw.y179),
      );
      expect(references.filter(({ anchor }) => !anchor)).toEqual([]);
      const notes = book.sections.flatMap((section) => section.notes);
      expect(file.elements.filter(({ raw }) => raw.y615)).toHaveLength(notes.length);
    }),
    { seed: 6, numRuns: 60 },
  );
});
