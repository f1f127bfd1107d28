import { wordsFor } from '../../book/words.js';
import { isShortLine } from './look.js';
import { type Item, isParagraph, type Paragraph } from './model.js';

const FEWEST_ENTRIES = 2;

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/**
 * Drops the heading that is left of Word's own contents, and a list of contents that the author typed, whose lines
 * all stand again further on. Says whether it dropped a typed list.
 */
export function dropContents(items: readonly Item[], lang: string, guesses: boolean): boolean {
  const titles = [
    'contents',
    'tableofcontents',
    'inhaltsverzeichnis',
    'sommaire',
    'оглавление',
    lettersOf(wordsFor(lang).contents),
  ];
  const start = items.findIndex(
    (item) => isParagraph(item) && item.text.length < 30 && titles.includes(lettersOf(item.text)),
  );
  const [heading, next] = items.slice(start);
  if (start < 0 || !isParagraph(heading)) return false;
  if (heading.beforeContents || (isParagraph(next) && next.role === 'dropped')) {
    heading.role = 'dropped';
    return false;
  }
  if (!guesses) return false;
  // Where each short line last stands, alone and with the line after it.
  const lastPlaces = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const after = items[index + 1];
    if (!isParagraph(item) || (item.role !== 'heading' && !isShortLine(item))) continue;
    lastPlaces.set(lettersOf(item.text), index);
    if (isParagraph(after) && after.text.length < 200)
      lastPlaces.set(lettersOf(item.text + after.text), index);
  }
  const entries: Paragraph[] = [];
  for (const [offset, item] of items.slice(start + 1).entries()) {
    if (!isParagraph(item) || item.role === 'heading') break;
    const forms = [
      item.text,
      item.text.replace(/[\s.…]+(?:\d+|[ivxl]+)$/, ''),
      item.text.replace(/\s*[:.–—\t].*/s, ''),
    ];
    if (
      item.text.length > 200 ||
      !forms.some((form) => (lastPlaces.get(lettersOf(form)) ?? 0) > start + 1 + offset)
    )
      break;
    entries.push(item);
  }
  if (entries.length < FEWEST_ENTRIES) return false;
  for (const paragraph of [heading, ...entries]) paragraph.role = 'dropped';
  return true;
}
