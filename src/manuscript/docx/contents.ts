import { scholarlyWordsFor } from '../../book/scholarly-words.js';
import { wordsFor } from '../../book/words.js';
import { isShortLine } from './look.js';
import { type Item, isParagraph, type Paragraph, type Problem } from './model.js';

const FEWEST_ENTRIES = 2;

const ENTRY = /[\s.…](?:\d+|[ivxlc]+)$|\t[IVXLC]+$/;

/**
 * Authors borrow the styles of the contents and of running heads for their look. Outside Word's own fields, such a
 * paragraph is left out only if it reads as an entry, heads the contents, or is one of several in a list.
 */
export function keepBorrowedStyles(items: readonly Item[]): void {
  const isListed = (item: Item | undefined) =>
    isParagraph(item) &&
    item.style.role === 'dropped' &&
    /^(?:toc|contents|index|table)/.test(item.style.name);
  for (const [index, item] of items.entries()) {
    if (!isParagraph(item) || item.role !== 'dropped' || item.style.themed) continue;
    const next = items[index + 1];
    const isEntry =
      isListed(item) &&
      (item.beforeContents ||
        item.style.name.endsWith('heading') ||
        ENTRY.test(item.text) ||
        item.pieces.some(({ link }) => link) ||
        (isListed(next) && !next?.newPage) ||
        (isListed(items[index - 1]) && !item.newPage));
    if (!isEntry && !/^\d*$/.test(item.text)) item.role = 'body';
  }
}

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** The line of each list's heading, by the setting that makes such a list. */
export type CaptionLists = Partial<Record<'lof' | 'lot', number>>;

/** Drops the headings that are left of Word's lists of figures and of tables. */
export function takeCaptionLists(items: readonly Item[], lang: string): CaptionLists {
  const lists: CaptionLists = {};
  for (const [index, item] of items.entries()) {
    if (!isParagraph(item) || item.style.themed) continue;
    const next = items[index + 1];
    const isEmpty =
      item.role === 'heading' && isParagraph(next) && next.role === 'heading' && next.level <= item.level;
    if (!item.beforeContents && !isEmpty) continue;
    const words = scholarlyWordsFor(lang);
    const title = lettersOf(item.text);
    const [, kind] =
      (item.beforeContents
        ? /^(?:(?:list|table|index)of)?(figures|illustrations|tables)$/
        : /^listof(figures|tables)$/
      ).exec(title) ?? [];
    if (kind === 'tables' || title === lettersOf(words.tables)) lists.lot = item.line;
    else if (kind || title === lettersOf(words.figures)) lists.lof = item.line;
    else continue;
    item.role = 'dropped';
  }
  return lists;
}

const TYPED_LABEL = /^\p{L}+\.?\s\S*\d/u;

/** A book with such a list numbers every caption, so it can have none if a caption keeps the number that Word gave it. */
export function captionListSettings(
  lists: CaptionLists,
  paragraphs: readonly Paragraph[],
  problems: Problem[],
): Partial<Record<keyof CaptionLists, string>> {
  const wanted = Object.entries(lists);
  if (wanted.length === 0) return {};
  const typed = paragraphs.find(({ role, id, text }) => role === 'caption' && !id && TYPED_LABEL.test(text));
  if (!typed) return Object.fromEntries(wanted.map(([key]) => [key, 'true']));
  for (const [key, line] of wanted)
    problems.push({
      code: 'left-out',
      line,
      message: `The list of ${key === 'lof' ? 'figures' : 'tables'} was left out, as "${TYPED_LABEL.exec(typed.text)?.[0]}" is not numbered as the book would number it.`,
      hint: 'Number the captions from 1 through the book, each beside one picture or table.',
    });
  return {};
}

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
    const unpaged = item.text.replace(/[\s.…]+(?:\d+|[ivxl]+)$/, '');
    const forms = [
      item.text,
      unpaged,
      unpaged.replace(/^[^\p{L}\d]*(?:\d+|[IVXL]+)[.)]?\s/u, ''),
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
