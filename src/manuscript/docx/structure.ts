// Decides once, for a whole file, what each of its paragraphs is.
import { labelOf } from '../structure/labels.js';
import { guessChapters, joinLabels } from './chapters.js';
import { type CaptionLists, dropContents, keepBorrowedStyles, takeCaptionLists } from './contents.js';
import { markFrontPages } from './front-pages.js';
import { primaryLanguage } from './languages.js';
import { type BodyLook, bodyLookOf, commonest, endsLikeProse, isPlainParagraph } from './look.js';
import { allParagraphs, type Item, isParagraph, type Paragraph } from './model.js';
import { dropHeadingRules, markOrnaments, markPassages, markSceneGaps } from './passages.js';
import { type TitlePage, takeTitlePage } from './title-page.js';
import { dropLineNumbers } from './verse-and-code.js';

export interface StructureOptions {
  /** Without it, only styles say what a paragraph is. */
  guesses: boolean;
  /** `alone` is the whole book. Only a book's `first` file can have its title page. */
  place: 'alone' | 'first' | 'later';
  lang?: string;
  creator?: string;
}

export interface Structure {
  /** Without what was dropped. */
  items: Item[];
  /** The bookmarks of dropped paragraphs lead to the start of the book. */
  dropped: Paragraph[];
  body: BodyLook;
  titlePage?: TitlePage;
  guessedChapters: number;
  sceneGaps: number;
  hadTypedContents: boolean;
  captionLists: CaptionLists;
}

/** Google Docs gives each of a document's tabs a page with its name as a title. */
const UNNAMED_TAB = /^Tab \d+$/;

export function findStructure(all: Item[], { guesses, place, lang, creator }: StructureOptions): Structure {
  const [first] = all;
  if (first) first.newPage = 'start';
  keepBorrowedStyles(all);
  settleRoles(allParagraphs(all), lang);
  markOrnaments(all);
  for (const item of all.filter(isParagraph))
    if (item.role === 'title' && UNNAMED_TAB.test(item.text)) item.role = 'dropped';
  const body = bodyLookOf(all);
  const hadTypedContents = dropContents(all, lang ?? 'en', guesses);
  const captionLists = place === 'later' ? {} : takeCaptionLists(all, lang ?? 'en');
  let items = withoutDropped(all);
  const titlePage =
    place === 'later'
      ? undefined
      : takeTitlePage(items, { body, guesses, alone: place === 'alone', creator });
  items = withoutDropped(items, Boolean(titlePage));
  titlesAsHeadings(items.filter(isParagraph));
  if (guesses && titlePage) markFrontPages(items.filter(({ line }) => line > titlePage.line));
  const guessedChapters = guesses ? guessChapters(items, body) : 0;
  joinLabels(items);
  dropHeadingRules(items);
  items = withoutDropped(items);
  closeUpLevels(items.filter(isParagraph).filter(({ role }) => role === 'heading'));
  if (guesses) markPassages(items, body);
  // A manuscript may end in "# # #".
  const last = items.at(-1);
  if (isParagraph(last) && last.role === 'scene-break') items.pop();
  const dropped = allParagraphs(all).filter(({ role }) => role === 'dropped');
  return {
    items,
    dropped,
    body,
    titlePage,
    guessedChapters,
    sceneGaps: guesses ? markSceneGaps(items) : 0,
    hadTypedContents,
    captionLists,
  };
}

/** A new page that a dropped paragraph started is started by the next, unless it is the title's own. */
function withoutDropped(items: readonly Item[], isTitlePage = false): Item[] {
  let opensPage = false;
  return items.filter((item) => {
    if (opensPage) item.newPage ??= 'start';
    const isDropped = isParagraph(item)
      ? item.role === 'dropped'
      : allParagraphs([item]).every(({ role }) => role === 'dropped');
    opensPage = isDropped && !isTitlePage && item.newPage !== undefined;
    return !isDropped;
  });
}

/** Longer than this, a paragraph with an outline level is text that took a heading's format by accident. */
const LONGEST_HEADING = 300;
const BODY_STYLE_NAME = /body|text|prose|normal|manuscript|para|indent/;
/** Languages that open speech with a dash, which Word turns into a bullet as it is typed. */
const DASH_DIALOGUE = 'fr es pt ru uk pl bg ro hu sv fi el tr ca'.split(' ');

/** What follows from a paragraph's own format, and from how much of the book has its style. */
export function settleRoles(paragraphs: Paragraph[], lang: string | undefined): void {
  const texts = paragraphs.filter(isPlainParagraph);
  const usual = commonest(texts.map(({ style, text }) => [style, text.length]));
  const uses = texts.filter(({ style }) => style === usual).length;
  const bodyStyle = uses > 10 || BODY_STYLE_NAME.test(usual?.name ?? '') ? usual : undefined;
  dropLineNumbers(paragraphs);
  for (const paragraph of paragraphs) {
    const { role, style, level, text, marker } = paragraph;
    const isHeading =
      level > 0 && (text !== '' || marker) && !(text.length > LONGEST_HEADING && endsLikeProse(text));
    if (role === 'heading' && !isHeading)
      Object.assign(paragraph, { role: 'body', className: undefined, baseline: style.run });
    else if (isHeading && (role === 'body' || role === 'custom')) paragraph.role = 'heading';
    else if (role === 'custom' && style === bodyStyle)
      Object.assign(paragraph, { role: 'body', className: undefined });
    if (!marker) continue;
    const isSpeech =
      /^[—―]$/.test(marker.text) ||
      (/^[–-]$/.test(marker.text) &&
        DASH_DIALOGUE.includes(primaryLanguage(lang) ?? '') &&
        /^\p{Lu}.*[.!?…]$/su.test(text));
    if (paragraph.role === 'heading' || isSpeech || (marker.number !== undefined && !marker.numbering)) {
      const shown = isSpeech ? '—' : marker.number === undefined ? '' : marker.text.trim();
      const gap =
        text === '' ? '' : paragraph.role === 'heading' && /\p{L} \S*[\p{L}\d]$/u.test(shown) ? ': ' : ' ';
      if (shown)
        paragraph.pieces.unshift({ content: shown + gap, format: paragraph.pieces[0]?.format ?? style.run });
      Object.assign(paragraph, {
        text: shown ? shown + gap + text : text,
        marker: undefined,
        ownIndent: undefined,
        format: { ...paragraph.format, indent: 0 },
      });
    }
  }
}

/** A title that is not the book's heads a chapter, or all the headings of its file. */
function titlesAsHeadings(paragraphs: Paragraph[]): void {
  const titles = paragraphs.filter(({ role }) => role === 'title');
  const hasChapters = paragraphs.some(
    ({ role, text }) => role === 'heading' && labelOf(text)?.kind === 'chapter',
  );
  const isAbove =
    !hasChapters && titles[0] === paragraphs.find(({ role }) => role === 'title' || role === 'heading');
  for (const title of titles) Object.assign(title, { role: 'heading', level: isAbove ? 0 : 1 });
}

const DEEPEST_LEVEL = 6;

/** Authors pick heading styles for their look, and so leave some out. */
function closeUpLevels(headings: Paragraph[]): void {
  const levels = [...new Set(headings.map(({ level }) => level))].sort();
  for (const heading of headings) heading.level = Math.min(DEEPEST_LEVEL, levels.indexOf(heading.level) + 1);
}
