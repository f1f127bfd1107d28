import { labelOf } from '../structure/labels.js';
import { sameTitle } from '../structure/plan.js';
import { roleHintOf } from '../structure/roles.js';
import { element } from '../tree/element.js';
import { namesDivision } from './chapters.js';
import { COPYRIGHT, DEDICATION } from './front-pages.js';
import {
  type BodyLook,
  endsLikeProse,
  isPlainParagraph,
  isProse,
  isShortLine,
  lookKey,
  lookOf,
  standsOut,
  startsPage,
} from './look.js';
import { allParagraphs, type Item, isOnlyText, isParagraph, type Paragraph, singleSpaced } from './model.js';

export interface TitlePage {
  title: string;
  /** The number of its paragraph. */
  line: number;
  subtitle?: string;
  authors: string[];
  date?: string;
  publisher?: string;
  /** A manuscript's address and word count were left out. */
  hadContact: boolean;
}

interface Options {
  body: BodyLook;
  guesses: boolean;
  /** The file is the whole book. In one of several, a title with no author is that of a chapter. */
  alone: boolean;
  /** Whom the file's properties name. */
  creator?: string;
}

const BYLINE = /^(?:(an? [\p{L} ]{3,30}?) |written )?(?:by|von|par|por|door|av|автор):?(?:\s+(.+))?$/isu;
const NAME = /^\p{Lu}[\p{L}.'’-]*(?:,? (?:\p{Lu}[\p{L}.'’-]*|and|&|d[aeiu]|del|der|van|von|l[ae])){1,7}$/u;
const NOT_A_NAME =
  /^(?:the|an?|book|volume)\b|\b(?:press|books?|publish\w+|edition|novel|draft|series|stories|poems|memoir)\b/i;
const IMPRINT = /^(?!The .* (?:of|in) ).{2,40} (?:Press|Publishing|Publishers|Verlag)$/i;
const WORD_COUNT = /^(?:(?:about|approx\w*\.?|around|c\.|~) ?)?\d[\d,. ]*k? ?words\.?$|^word count\b/im;
const INSTITUTION = /\b(?:universi\p{L}+|college|institute?|(?:school|faculty|department) of)\b/iu;
export const THESIS = /\b(?:thesis|dissertation|degree of)\b/i;
const MOST_LINES = 40;

export function isName(text: string): boolean {
  return NAME.test(text) && !NOT_A_NAME.test(text);
}

const lineOf = ({ text }: Paragraph) => singleSpaced(text);
const isByline = (item: Item | undefined) =>
  isParagraph(item) &&
  (item.role === 'author' || /^(?:$|\p{Lu})/u.test(BYLINE.exec(lineOf(item))?.slice(2).join('') ?? '-')) &&
  item.text.length < 80;
const hasWordCount = (item: Item) =>
  allParagraphs([item]).some(({ text }) => text.length < 400 && WORD_COUNT.test(text.replaceAll('\t', '\n')));

/** Takes the title, the subtitle, the authors and the date out of the text. */
export function takeTitlePage(items: readonly Item[], options: Options): TitlePage | undefined {
  const title =
    styledTitle(items, options) ??
    headingAsTitle(items, options) ??
    (options.guesses ? guessedTitle(items, options) : undefined);
  if (!title) return undefined;
  const place = items.indexOf(title);
  const lines = linesAfter(items, place, options.body);
  const isOfChapter =
    !options.alone && !lines.some(isByline) && isProse(items[place + 1 + lines.length], options.body);
  const isAll = place === 0 && items.length === lines.length + 1;
  if (isOfChapter || isAll) return undefined;

  const take = (chosen: (Paragraph | undefined)[]) =>
    chosen.flatMap((one) => {
      if (!one || one.role === 'dropped') return [];
      one.role = 'dropped';
      return lineOf(one);
    });
  const styled = (role: Paragraph['role']) => lines.filter((one) => one.role === role);
  const page: TitlePage = {
    title: take([title, ...styled('title')]).join(' '),
    line: title.line,
    authors: [],
    hadContact: false,
  };
  const byline = lines.find((one) => one.role !== 'dropped' && one.role !== 'author' && isByline(one));
  page.authors = take(styled('author')).map((text) => BYLINE.exec(text)?.[2] ?? text);
  if (page.authors.length === 0 && byline) {
    const [, kind, name] = BYLINE.exec(take([byline]).join('')) ?? [];
    page.authors = name ? [name] : take([lines[lines.indexOf(byline) + 1]]);
    page.subtitle = kind;
  }
  const counts = items.slice(0, place + 1 + lines.length).filter(hasWordCount);
  const plain = () =>
    lines.filter((one) => isPlainParagraph(one) && !counts.includes(one) && !COPYRIGHT.test(one.text));
  if (page.authors.length === 0 && options.guesses) {
    const known = lines.find(
      (one) => one.role !== 'dropped' && sameTitle(one.text, options.creator || '\0x'),
    );
    const endsPage = !isProse(items[place + 1 + lines.length], options.body);
    const isCredited = (one: Paragraph) =>
      isName(one.text) &&
      !INSTITUTION.test(one.text) &&
      !THESIS.test(one.text) &&
      (endsPage || lookOf(one, options.body).centred);
    // A thesis may name its author above its title. Under it, a supervisor or a place may follow the author.
    const above = items[place - 1];
    const isThesis = lines.some(({ text }) => THESIS.test(text));
    const named = isThesis
      ? [...(isPlainParagraph(above) && !title.newPage ? [above] : []), ...plain()].find(isCredited)
      : plain().findLast(isCredited);
    page.authors = take([known ?? named]);
  }
  page.date = take(styled('date').slice(0, 1))[0];
  const imprint =
    options.guesses && page.authors.length > 0
      ? plain().findLast(({ text }) => IMPRINT.test(text))
      : undefined;
  page.publisher = take([styled('publisher')[0] ?? imprint])[0];
  const [spare] = options.guesses ? plain() : [];
  const isSubtitle =
    spare &&
    lines.indexOf(spare) === 0 &&
    standsOut(lookOf(spare, options.body)) &&
    !DEDICATION.test(spare.text) &&
    !INSTITUTION.test(spare.text);
  page.subtitle = take(styled('subtitle')).join(' ') || (page.subtitle ?? take(isSubtitle ? [spare] : [])[0]);

  // A half title repeats the title.
  const before = items.slice(0, place);
  take(
    items
      .slice(0, MOST_LINES)
      .filter(isParagraph)
      .filter(
        (one) =>
          (one.role === 'title' ||
            (isShortLine(one) && before.includes(one) && items[items.indexOf(one) + 1]?.newPage)) &&
          sameTitle(one.text, page.title),
      ),
  );
  const address = before.filter((one) => allParagraphs([one]).every(({ text }) => text.length < 400));
  page.hadContact = counts.length > 0 && address.length === before.length && place <= MOST_LINES;
  if (page.hadContact) take(allParagraphs([...contactPages(address, title), ...counts]));
  return page;
}

/** An address for mail, or a number of the telephone or the post. */
const CONTACT = /\S@\S|\d[\d ().-]{3,}\d/;

/** Of what stands before the title: its own page, and those with a word count or an address. A dedication stays. */
function contactPages(before: readonly Item[], title: Paragraph): Item[] {
  const pages: Item[][] = [[]];
  for (const item of [...before, title]) {
    if (item.newPage) pages.push([]);
    if (item !== title) pages.at(-1)?.push(item);
  }
  const hasContact = (page: Item[]) =>
    page.some(hasWordCount) || allParagraphs(page).some(({ text }) => CONTACT.test(text));
  return pages.filter((page) => page === pages.at(-1) || hasContact(page)).flat();
}

/** The short lines under the title, on its page. */
function linesAfter(items: readonly Item[], place: number, body: BodyLook): Paragraph[] {
  const lines: Paragraph[] = [];
  for (const item of items.slice(place + 1, place + MOST_LINES)) {
    if (!isParagraph(item) || item.newPage) break;
    const isCredit = ['subtitle', 'author', 'date', 'publisher'].includes(item.role) || isByline(item);
    const goesOn =
      item.role === 'title' && lines.every(({ role }) => role === 'title') && !namesDivision(item.text);
    const opensText =
      namesDivision(item.text) ||
      (lines.some(({ text }) => isByline({ ...item, text }) && !/^\S+$/.test(text)) &&
        isProse(items[items.indexOf(item) + 1], body));
    if (
      !isCredit &&
      !goesOn &&
      !hasWordCount(item) &&
      (!isShortLine(item) || isProse(item, body) || opensText)
    )
      break;
    lines.push(item);
  }
  return lines;
}

/** Some authors give every chapter the style of the title. */
function styledTitle(items: readonly Item[], { body }: Options): Paragraph | undefined {
  const titles = items.filter(isParagraph).filter(({ role }) => role === 'title');
  const [first] = titles;
  if (!first || labelOf(first.text)?.kind === 'chapter') return undefined;
  const place = items.indexOf(first);
  const next = items[place + 1];
  const isLate = items
    .slice(0, place)
    .some((item) => isParagraph(item) && item.role === 'heading' && labelOf(item.text));
  const opensChapter = titles.length > 1 && isProse(next, body) && !next?.newPage && !isByline(next);
  return isLate || opensChapter ? undefined : first;
}

/** A first heading is the title when it has a byline, or stands above all that divides the book. */
function headingAsTitle(items: readonly Item[], { body, alone }: Options): Paragraph | undefined {
  const [first, second] = items;
  if (
    !isParagraph(first) ||
    first.role !== 'heading' ||
    first.className === 'part' ||
    namesDivision(first.text)
  )
    return undefined;
  const rest = items.slice(1).filter(isParagraph);
  const headings = rest.filter(({ role }) => role === 'heading');
  const isSigned = linesAfter(items, 0, body).some(isByline) && rest.filter(isByline).length === 1;
  const hasChapters =
    headings.length > 0 || rest.some((one) => isShortLine(one) && labelOf(one.text)?.kind === 'chapter');
  const isAbove =
    alone && hasChapters && headings.every(({ level }) => level > first.level) && !isProse(second, body);
  // A heading with only a name under it is no chapter.
  const isNamed =
    alone && hasChapters && isPlainParagraph(second) && isName(second.text) && items[2] === headings[0];
  return isSigned || isAbove || isNamed ? first : undefined;
}

/** Where the pages of praise and of the author's other books end, which may come before the title. */
function afterLeadingPages(items: readonly Item[]): number {
  let start = 0;
  for (let item = items[0]; isParagraph(item) && item.text.length < 120; item = items[start]) {
    const { page } = roleHintOf(element('h1', 0), lineOf(item));
    if (page !== 'praise' && page !== 'also-by') break;
    const from = start;
    const next = items.findIndex((one, index) => index > from && startsPage(one));
    if (next < 0) break;
    start = next;
  }
  return start;
}

const LONGEST_TITLE = 250;

/** A title may be too long for a heading, if it is centred and larger than the text. */
function isLongTitle(item: Item, body: BodyLook): boolean {
  if (!isPlainParagraph(item) || item.text.length > LONGEST_TITLE || endsLikeProse(item.text)) return false;
  const { centred, larger } = lookOf(item, body);
  return centred && larger && isOnlyText(item) && /\p{L}/u.test(item.text);
}

/** The most prominent of the opening lines, unless it is only the first of many like it. */
function guessedTitle(items: readonly Item[], { body }: Options): Paragraph | undefined {
  const isContact = (item: Item) =>
    hasWordCount(item) || (isPlainParagraph(item) && COPYRIGHT.test(item.text));
  const afterContact = items
    .slice(0, MOST_LINES)
    .findIndex((item) => isParagraph(item) && lookOf(item, body).centred);
  const start = items.slice(0, afterContact + 3).some(hasWordCount)
    ? Math.max(0, afterContact)
    : afterLeadingPages(items);
  const end = items.findIndex(
    (item, index) =>
      index >= start &&
      (index >= start + MOST_LINES ||
        (!isContact(item) && !isByline(item) && !isLongTitle(item, body) && isProse(item, body)) ||
        (isParagraph(item) && (item.role === 'heading' || namesDivision(item.text)))),
  );
  const front = items.slice(start, end < 0 ? undefined : end);
  const all = front
    .filter((one): one is Paragraph => isShortLine(one) || isLongTitle(one, body))
    .filter((one) => !isContact(one) && !isByline(one));
  // A thesis names its university and its author as large as its title, and often first.
  const unnamed = all.filter(
    ({ text }) => !INSTITUTION.test(text) && !(isName(text) && text.split(' ').length < 4),
  );
  const isThesis = front.some((one) => isParagraph(one) && THESIS.test(one.text));
  const lines = isThesis && INSTITUTION.test(all[0]?.text ?? '') ? unnamed : all;
  // In a file that is all in one look, a line and a name above the first chapter are the title page.
  const isSigned =
    front.some(isByline) ||
    (end >= 0 &&
      lines.length === 2 &&
      front.length === 2 &&
      isName(lines[1]?.text ?? '') &&
      !isProse(items[end], body));
  const [title] = lines
    .filter((one, index) => standsOut(lookOf(one, body)) || (index === 0 && isSigned))
    .filter((one) => one === lines[0] || !startsPage(one) || !isProse(items[items.indexOf(one) + 1], body))
    .sort((one, other) => lookOf(other, body).size - lookOf(one, body).size);
  if (!title) return undefined;
  const after = items.slice(items.indexOf(title) + 1);
  const ownLines = front.slice(front.indexOf(title) + 1);
  const endsPage =
    ownLines.some(startsPage) ||
    (end >= 0 && (startsPage(items[end] ?? title) || !isProse(items[end], body)));
  if (
    ownLines.some(isByline) ||
    (endsPage && !DEDICATION.test(title.text)) ||
    (endsPage && lookOf(title, body).larger)
  )
    return title;
  const key = lookKey(lookOf(title, body));
  const isUnique = !after.some((one) => isShortLine(one) && lookKey(lookOf(one, body)) === key);
  return isUnique && !endsPage && !lookOf(title, body).italic ? title : undefined;
}
