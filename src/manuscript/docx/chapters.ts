import { labelOf } from '../structure/labels.js';
import { roleHintOf } from '../structure/roles.js';
import { element } from '../tree/element.js';
import {
  type BodyLook,
  commonest,
  endsLikeProse,
  isPlainParagraph,
  isProse,
  isShortLine,
  type LineLook,
  lookKey,
  lookOf,
  standsOut,
  startsPage,
} from './look.js';
import { type Item, isParagraph, isShown, type Paragraph, singleSpaced, tagOfPiece } from './model.js';

const LONGEST_NAME = 120;
const THESIS_PAGES = /^(?:declaration|executive summary)$/i;

/** Whether a line calls itself a chapter, a part, a preface or the like. */
export function namesDivision(text: string): boolean {
  if (text.length > LONGEST_NAME) return false;
  const line = singleSpaced(text);
  return (
    labelOf(line) !== undefined ||
    THESIS_PAGES.test(line) ||
    roleHintOf(element('h1', 0), line).matter !== undefined
  );
}

/** Whether a line is a label such as `Chapter 3` and no more. */
function isBareLabel(text: string): boolean {
  const line = singleSpaced(text);
  const found = labelOf(line);
  return found !== undefined && found.label.length + found.separator.length >= line.length;
}

/** A short line, with the evidence that it opens a chapter. */
interface Candidate {
  paragraph: Paragraph;
  look: LineLook;
  key: string;
  /** What it calls itself. `named` is a usual title such as "Prologue". */
  calls?: 'chapter' | 'numeral' | 'named';
  opensPage: boolean;
  /** Text follows before the page ends, or another line like it comes. */
  leadsText: boolean;
}

const CLOSING_WORDS = /^(?:the )?end\.?$|^fin(?:is|e)?\.?$|^ende\.?$|^конец\.?$/i;
/** Under a heading there may be a title, a dateline and an epigraph before the text. */
const LINES_TO_TEXT = 8;

function candidatesOf(items: readonly Item[], body: BodyLook): Candidate[] {
  return items.flatMap((paragraph, index) => {
    if (!isShortLine(paragraph) || CLOSING_WORDS.test(paragraph.text)) return [];
    if (paragraph.className === 'dedication' || paragraph.className === 'copyright') return [];
    const { text } = paragraph;
    const look = lookOf(paragraph, body);
    const opensPage = startsPage(paragraph);
    // Dialogue is most of a novel's short lines.
    if (!standsOut(look) && /^["'“‘«„—–-]/.test(text)) return [];
    const kind = labelOf(singleSpaced(text))?.kind;
    const calls = kind === 'numeral' ? kind : kind ? 'chapter' : namesDivision(text) ? 'named' : undefined;
    // In a file that Codexis wrote, a bold line is a subhead.
    if (paragraph.style.themed && !opensPage) return [];
    const after = items.slice(index + 1, index + 1 + LINES_TO_TEXT);
    const pageEnd = after.findIndex(startsPage);
    const onPage = pageEnd < 0 ? after : after.slice(0, pageEnd);
    const leadsText = onPage.some(
      (one) => isProse(one, body) || (isPlainParagraph(one) && !standsOut(lookOf(one, body))),
    );
    return { paragraph, look, key: lookKey(look), calls, opensPage, leadsText };
  });
}

/** A line that says what it is, and is not set as a sentence of the text would be. */
function isLabelled({ paragraph: { text }, look, calls, opensPage }: Candidate): boolean {
  if (calls === 'named') return opensPage || look.bold || look.larger || (look.centred && !look.italic);
  const isTitled = look.capitals || !endsLikeProse(text);
  return (
    calls === 'chapter' &&
    (standsOut(look) || isBareLabel(text) || (isTitled && (opensPage || /[:.–—]| - /.test(text))))
  );
}

/** A line at the top of a page that is set as a heading. */
function opensChapter({ paragraph: { text }, look, calls, opensPage, leadsText }: Candidate): boolean {
  if (!opensPage || !leadsText) return false;
  if (look.bold || look.larger || calls === 'numeral') return true;
  return (
    (look.centred || look.capitals) && !/[.,;:]["'”’»]*$/.test(text) && !(look.italic && text.length > 60)
  );
}

/** Makes headings of the lines that open chapters without a heading style. Gives how many. */
export function guessChapters(items: readonly Item[], body: BodyLook): number {
  const styled = items.filter(isParagraph).filter(({ role }) => role === 'heading');
  const all = candidatesOf(items, body);
  const styledChapter = styled.find(({ text }) => labelOf(singleSpaced(text))?.kind === 'chapter');
  const top = styled.reduce((least, { level }) => Math.min(least, level), styled.length > 0 ? 9 : 1);
  const hasStyledChapters =
    styledChapter !== undefined || styled.filter((one) => one.level === 1 || startsPage(one)).length > 1;
  // Among styled chapters, only one that the author forgot to style is looked for.
  const chapters = hasStyledChapters
    ? all.filter(
        (one) =>
          isLabelled(one) &&
          (one.calls === 'chapter'
            ? standsOut(one.look) || one.opensPage
            : one.opensPage && standsOut(one.look)),
      )
    : unstyledChapters(all, styled.length > 0);
  const level = hasStyledChapters ? (styledChapter?.level ?? top) : 1;
  for (const { paragraph } of chapters) makeHeading(paragraph, level);
  if (chapters.length === 0 || styled.length > 0) return chapters.length;
  for (const [index, item] of items.entries())
    if (isParagraph(item) && item.role === 'heading') takeTitleLine(item, items[index + 1], body);
  takeStoryTitles(items, all, chapters);
  const rest = all.filter(
    ({ paragraph, look, leadsText }) =>
      isPlainParagraph(paragraph) && look.larger && leadsText && !endsLikeProse(paragraph.text),
  );
  const sizes = [...new Set(rest.map(({ look }) => look.size))].sort((one, other) => other - one);
  const firstLine = chapters.reduce(
    (least, { paragraph }) => Math.min(least, paragraph.line),
    Number.POSITIVE_INFINITY,
  );
  for (const { paragraph, look } of rest)
    if (paragraph.line > firstLine) makeHeading(paragraph, 2 + Math.min(1, sizes.indexOf(look.size)));
  return chapters.length;
}

/** Where bare numbers start again under a title, as in a book of stories, the titles stand above the numbers. */
function takeStoryTitles(items: readonly Item[], all: Candidate[], chapters: Candidate[]): void {
  const firsts = chapters.filter(({ paragraph }) => /^[1I]\.?$/.test(paragraph.text));
  if (firsts.length < 2) return;
  const isTitle = ({ paragraph, look }: Candidate) =>
    (look.capitals || standsOut(look)) &&
    !endsLikeProse(paragraph.text) &&
    !labelOf(singleSpaced(paragraph.text));
  const above = new Set(firsts.map(({ paragraph }) => items[items.indexOf(paragraph) - 1]));
  const titles = all.filter((one) => above.has(one.paragraph) && isTitle(one));
  const last = titles.at(-1);
  if (!last || titles.length < firsts.length) return;
  // A story that is not divided has a title like the others.
  const isAlike = (one: Candidate) =>
    isTitle(one) &&
    one.leadsText &&
    one.key === last.key &&
    one.look.capitals === last.look.capitals &&
    (last.opensPage ? one.opensPage : one.paragraph.blanks >= Math.max(2, last.paragraph.blanks));
  const named = chapters.filter(({ calls }) => calls !== 'numeral');
  for (const { paragraph } of [...titles, ...named, ...all.filter(isAlike)]) makeHeading(paragraph, 0);
}

function unstyledChapters(all: Candidate[], hasSubheads: boolean): Candidate[] {
  const labelled = all.filter(isLabelled);
  // Labels in a row, with nothing between them, are a list and not the chapters themselves.
  const sure = new Set(
    labelled.filter((one) => standsOut(one.look) || one.opensPage || !isListed(one, labelled)),
  );
  const opening = all.filter(opensChapter);
  const numbered = [...sure].filter(({ calls }) => calls === 'chapter');
  const keys = new Set([...sure].map(({ key }) => key));
  // Where even the chapters' labels look like the text, so may a prologue's title.
  if (numbered.length > 1)
    for (const one of all)
      if (one.calls === 'named' && keys.has(one.key) && one.leadsText && !endsLikeProse(one.paragraph.text))
        sure.add(one);
  // Where chapters say that they are, a page that opens in another look is a letter or a notice.
  for (const one of opening) if (numbered.length < 2 || keys.has(one.key) || one.look.larger) sure.add(one);
  const plain = all.filter(
    (one) =>
      one.opensPage && one.leadsText && !endsLikeProse(one.paragraph.text) && one.paragraph.text.length < 60,
  );
  if (sure.size === 0 && plain.length > 2) for (const one of plain) sure.add(one);

  // Without page breaks, the most prominent look that recurs marks the chapters.
  // An introduction and a bibliography have pages of their own even where the chapters run on.
  const paged = [...sure].filter(({ opensPage }) => opensPage);
  const usesPages = paged.length > Math.max(1, sure.size / 2) && paged.some(({ calls }) => calls !== 'named');
  const isHeadingLike = ({ look, calls, leadsText, paragraph }: Candidate) =>
    leadsText &&
    (calls === 'numeral'
      ? standsOut(look) || isBareLabel(paragraph.text)
      : look.larger ||
        (look.bold && (look.centred || !endsLikeProse(paragraph.text))) ||
        (look.centred && look.capitals));
  const others = hasSubheads ? [] : all.filter(isHeadingLike);
  const largest = others.reduce((most, { look }) => Math.max(most, look.size), 0);
  const onlyNamed = [...sure].every(({ calls }) => calls === 'named');
  const likeSure = onlyNamed ? others.filter((one) => keys.has(one.key) || sure.has(one)) : [...sure];
  const models = sure.size > 1 ? likeSure : others.filter(({ look }) => look.size === largest);
  const key = commonest(models.map((one) => [one.key, 1]));
  const alike = others.filter((one) => one.key === key && !sure.has(one));
  const first = all.find((one) => sure.has(one))?.paragraph.line ?? 0;
  const isFound = (one: Candidate) =>
    usesPages
      ? numbered.length < 2 && (one.look.larger || one.paragraph.line < first)
      : numbered.length < 2 && sure.size + alike.length > 1;
  const found = alike.filter(isFound);
  const numerals = found.filter(({ calls, look }) => calls === 'numeral' && !standsOut(look));
  // Bare numbers in the look of the text are chapters only if they count up from one.
  const counts = numerals.every(
    ({ paragraph }, index) =>
      !/^\d/.test(paragraph.text) || Number.parseInt(paragraph.text, 10) === index + 1,
  );
  for (const one of found) if (counts || !numerals.includes(one)) sure.add(one);
  return all.filter((one) => sure.has(one));
}

function isListed({ paragraph }: Candidate, labelled: Candidate[]): boolean {
  const kindOf = ({ text }: Paragraph) => labelOf(singleSpaced(text))?.kind;
  const isBeside = ({ paragraph: other }: Candidate) =>
    Math.abs(other.line - paragraph.line) === 1 && kindOf(other) === kindOf(paragraph);
  return labelled.length < 5000 && labelled.some(isBeside);
}

/** What the whole line is set in is the heading's look, and no emphasis. */
function makeHeading(paragraph: Paragraph, level: number): void {
  Object.assign(paragraph, { role: 'heading', level, className: undefined });
}

/** A line that stands out under a bare `Chapter 3` is that chapter's title. */
function takeTitleLine(heading: Paragraph, next: Item | undefined, body: BodyLook): void {
  if (!isShortLine(next) || next.newPage || !isBareLabel(heading.text) || /[.,;:]$/.test(next.text)) return;
  const look = lookOf(next, body);
  if (
    look.bold ||
    look.larger ||
    (look.centred && !look.italic) ||
    (look.capitals && lookOf(heading, body).capitals)
  )
    makeHeading(next, heading.level);
}

/** Joins a bare label and the heading or subtitle right under it, as in "Chapter 3: The Storm". */
export function joinLabels(items: readonly Item[]): void {
  for (const [index, label] of items.entries()) {
    if (isParagraph(label) && label.role === 'heading' && !label.style.themed) joinLines(label);
    const title = items[index + 1];
    if (!isParagraph(label) || label.role !== 'heading' || !isParagraph(title) || title.newPage === 'break')
      continue;
    const isTitle = title.role === 'subtitle' || (title.role === 'heading' && title.level === label.level);
    if (!isTitle || !isBareLabel(label.text) || labelOf(singleSpaced(title.text))) continue;
    // A part's first chapter may follow it at once, and have no label of its own.
    const isPart = label.className === 'part' || labelOf(singleSpaced(label.text))?.kind === 'part';
    const after = items[index + 2];
    const opensChapter =
      after !== undefined && !startsPage(after) && !(isParagraph(after) && after.role === 'heading');
    if (isPart && title.role === 'heading' && (startsPage(title) || opensChapter)) continue;
    const separator = separatorAfter(label.text);
    label.pieces = [
      ...trimmedAtEnd(withoutWholeLook(label)),
      { content: separator, format: {} },
      ...withoutWholeLook(title),
    ];
    label.text += separator + title.text;
    label.baseline = {};
    title.role = 'dropped';
  }
}

/** The same where a line break parts the label from the title. */
function joinLines(heading: Paragraph): void {
  const [, label = '', title] = /^(.*?)\s*\n\s*(.+)/s.exec(heading.text) ?? [];
  if (!title || !isBareLabel(label)) return;
  const { pieces } = heading;
  const opening = pieces.findIndex(isShown);
  const start = pieces.findIndex((piece, index) => index > opening && tagOfPiece(piece) === 'br');
  const end = pieces.findIndex((piece, index) => index > start && isShown(piece));
  const marks = pieces.slice(start, end).filter((piece) => tagOfPiece(piece) === '#bookmark');
  heading.pieces = [
    ...trimmedAtEnd(pieces.slice(0, start)),
    { content: separatorAfter(label), format: pieces[opening]?.format ?? {} },
    ...marks,
    ...pieces.slice(end),
  ];
  heading.text = label + separatorAfter(label) + title;
}

const separatorAfter = (label: string) => (/[.:–—-]$/.test(label) ? ' ' : ': ');

/** Without the spaces after the last word. */
function trimmedAtEnd(pieces: Paragraph['pieces']): Paragraph['pieces'] {
  const last = pieces.findLastIndex(isShown);
  return pieces.flatMap((piece, index) => {
    if (index < last || typeof piece.content !== 'string') return piece;
    return index === last ? { ...piece, content: piece.content.trimEnd() } : [];
  });
}

const LOOKS = ['bold', 'italic', 'underline', 'smallCaps', 'highlight'] as const;

/** A heading's pieces without what all of them, or its style, have: that is the heading's look, and no emphasis. */
export function withoutWholeLook({ pieces, style, baseline }: Paragraph): Paragraph['pieces'] {
  const words = pieces.filter((piece) => typeof piece.content === 'string' && isShown(piece));
  const base = baseline ?? style.run;
  const whole = LOOKS.filter((key) => base[key] || words.every(({ format }) => format[key]));
  const hasItalics = words.some(({ format }) => format.italic);
  return pieces.map((piece) => {
    const format = { ...piece.format, caps: false };
    for (const key of whole) format[key] = key === 'italic' && !format.italic && hasItalics;
    return { ...piece, format };
  });
}
