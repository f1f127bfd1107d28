import { openFonts } from '../../src/fonts/fonts.js';
import { houseStyle } from '../../src/typeset/house-style.js';
import { loadHyphenation } from '../../src/typeset/inline/hyphenation.js';
import { setParagraph } from '../../src/typeset/inline/paragraph.js';
import { NOVEL } from './design.js';
import { separateWords } from './words.js';

export const AT = { file: 'book.md', line: 10 };

export const BODY = {
  family: 'body',
  size: 10,
  lang: 'en',
  direction: 'ltr',
  width: 200,
  align: 'justify',
  hyphenate: true,
  tag: 0,
};

export const PICTURE = { asset: 'picture', name: 'picture.png', format: 'png', width: 40, height: 20 };

export const HARBOUR =
  'The harbour master kept an uncommonly thorough register of everything that the tide delivered: ' +
  'driftwood, unanswered correspondence, a considerable quantity of rope, and once an entire ' +
  'staircase, which nobody in the neighbourhood afterwards remembered having misplaced.';

export const text = (value) => ({ kind: 'text', text: value });
export const inlinesOf = (...parts) =>
  parts.flat().map((part) => (typeof part === 'string' ? text(part) : part));
export const styled = (style, ...parts) => ({ kind: 'styled', style, children: inlinesOf(...parts) });
export const code = (value) => ({ kind: 'inline-code', text: value });
export const span = (attributes, ...parts) => ({
  kind: 'span',
  ...attributes,
  children: inlinesOf(...parts),
});
export const link = (url, ...parts) => ({ kind: 'link', target: { url }, children: inlinesOf(...parts) });
export const noteReference = (label) => ({
  kind: 'note-reference',
  id: `ref-${label}`,
  note: `note-${label}`,
  label,
});

/** Fonts and patterns are shared, as among the sections of a book. */
export const fonts = await openFonts(NOVEL, {});
const hyphenation = loadHyphenation(['en', 'de', 'fr', 'pl']);

export function contextWith(changes = {}) {
  const diagnostics = [];
  return {
    fonts,
    theme: houseStyle(NOVEL, 'screen', BODY),
    hyphenation,
    images: { picture: PICTURE },
    maxHeight: 500,
    links: true,
    tags: [{ role: 'P' }],
    report: (found) => diagnostics.push(found),
    diagnostics,
    ...changes,
  };
}

export function set(inlines, style = {}, context = contextWith()) {
  return setParagraph(inlinesOf(inlines), { ...BODY, ...style }, AT, context);
}

export const itemsOf = (lines, kind) =>
  [lines].flat().flatMap((line) => line.items.filter((item) => item.kind === kind));

/** The words of a line in the order of its items, each with where its glyphs really start and end. */
export function wordsOf(line) {
  return itemsOf(line, 'text').flatMap((item) => {
    let left = item.x;
    return separateWords(item).map((shaped) => {
      const right = left + item.size * shaped.advances.reduce((sum, advance) => sum + advance, 0);
      const { gap } = shaped;
      const word = { ...shaped, item, left, right, spaced: item.spaced && gap > 0 };
      left = right + gap;
      return word;
    });
  });
}

/** A line's words from left to right, each in logical order, with a space wherever a reader would copy one. */
export const lineText = (line) =>
  wordsOf(line)
    .sort((a, b) => a.left - b.left)
    .map((word) => word.text + (word.spaced ? ' ' : ''))
    .join('')
    .trimEnd();

export const texts = (lines) => lines.map(lineText);

/** Each line between the points at which it starts and ends. */
export const dump = (lines) =>
  `\n${lines.map((line) => `${line.left.toFixed(0).padStart(3)} ${lineText(line)} ${line.right.toFixed(0)}`).join('\n')}\n`;
