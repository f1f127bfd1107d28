// Typeset books as tests read them: every line at its place on the page.

import { openFonts } from '../../src/fonts/fonts.js';
import { typesetBook } from '../../src/typeset/typeset.js';
import { designOf } from './design.js';
import { preparedBook } from './read.js';
import { resourcesOf } from './render.js';
import { separateWords } from './words.js';

/** A page of twelve short lines, so that a little text makes several. */
export const SMALL = {
  trim: { width: 300, height: 294 },
  margins: { top: 60, bottom: 60, inner: 44, outer: 40 },
  opener: { align: 'center', sink: 0, firstWords: 'plain' },
  hyphenate: false,
};

export async function typesetPrepared(
  prepared,
  { design, theme, medium = 'screen', gutter, kept, layouts, lineage } = {},
) {
  const resources = resourcesOf(prepared, kept);
  const { opener, ...changes } = design ?? {};
  const { firstWords, ...placing } = opener ?? {};
  const stated = {
    lang: prepared.book.metadata.lang,
    'chapter-opener': { ...placing, 'first-words': firstWords },
  };
  const whole = { ...(theme || opener ? designOf(theme, stated) : prepared.settings.design), ...changes };
  const diagnostics = [];
  const fonts = await openFonts(whole, resources);
  const services = {
    fonts,
    memo: resources.memo,
    layouts,
    lineage,
    report: (found) => diagnostics.push(found),
    progress() {},
  };
  const layout = await typesetBook(prepared.book, { design: whole, medium, gutter }, services);
  return {
    ...layout,
    body: layout.pages.filter(({ numbering }) => numbering === 'arabic'),
    diagnostics,
    design: whole,
  };
}

export async function typeset(manuscript, options) {
  return typesetPrepared(await preparedBook(manuscript), options);
}

/** The items under groups, moved to where they are drawn. Those in a turned group say so, and stay in its space. */
export function flatten(items, x = 0, y = 0, turned = false) {
  return items.flatMap((item) => {
    if (item.kind !== 'group') return [{ ...item, x: x + item.x, y: y + item.y, turned }];
    return item.turn ? flatten(item.items, 0, 0, true) : flatten(item.items, x + item.x, y + item.y, turned);
  });
}

export const itemsOf = (page, kind) => flatten(page.body.items).filter((item) => item.kind === kind);

/** Each word with its baseline and its ends, in reading order. */
export function wordsIn(items) {
  return flatten(items).flatMap((item) => {
    if (item.kind !== 'text') return [];
    let left = item.x;
    return separateWords(item).map(({ text, width, gap }) => {
      const { y, size, tag, turned } = item;
      const word = { text, left, right: left + width * size, y, size, tag, turned };
      left = word.right + gap;
      return word;
    });
  });
}

/** The lines of some items from the top down, with a bar for each wide gap. */
function linesIn(items) {
  const lines = [];
  for (const word of wordsIn(items).sort((a, b) => a.y - b.y)) {
    if (word.y - (lines.at(-1)?.y ?? -9) > 5) lines.push({ y: word.y, words: [] });
    lines.at(-1).words.push(word);
  }
  return lines.map(({ words }) => {
    words.sort((a, b) => a.left - b.left);
    const joint = (gap, size) => (gap > size * 1.2 ? ' | ' : gap > size * 0.1 ? ' ' : '');
    const text = words
      .map(
        (word, index) => (index > 0 ? joint(word.left - words[index - 1].right, word.size) : '') + word.text,
      )
      .join('')
      .replace(/( \|)?( \.){2,}( \|)?/, ' …');
    return { text, y: Math.max(...words.map(({ y }) => y)), left: words[0].left, right: words.at(-1).right };
  });
}

export const linesOf = (page) => linesIn(page.body.items);
export const textOf = (page) =>
  linesOf(page)
    .map(({ text }) => text)
    .join('\n');
export const furnitureOf = (page) =>
  linesIn(page.furniture)
    .map(({ text }) => text)
    .join('');
export const pageWith = (pages, text) => pages.find((page) => textOf(page).includes(text));

/** Pages as text: a heading for each, then each line behind its baseline, in lines, and its indent, in points. */
export function dump(pages, leading = 14.5) {
  const sheets = pages.map((page) => [
    `--- ${page.numbering} ${page.number}, ${page.kind}: ${furnitureOf(page)}`.replace(/: $/, ''),
    ...linesOf(page).map(({ text, y, left }) => {
      const line = (y / leading + 0.28).toFixed(1);
      return `${line.padStart(4)} ${String(Math.max(0, Math.round(left))).padStart(3)}  ${text}`;
    }),
  ]);
  return `\n${sheets.flat().join('\n')}\n`;
}

/** A stanza of exactly so many lines, which read `name1`, `name2` and so on. */
export function stanza(name, lines) {
  return Array.from({ length: lines }, (_, index) => `${name}${index + 1}`).join('\\\n');
}

/** The same as prose: soft hyphens, which are not printed, make its lines too long for verse. */
export function paragraph(name, lines) {
  return stanza(name, lines).replace('\\', `${'\u00ad'.repeat(90 * lines)}\\`);
}
