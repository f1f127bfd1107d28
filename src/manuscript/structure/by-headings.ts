import type { Draft } from '../draft.js';
import {
  type Element,
  element,
  hasClass,
  headingLevel,
  isElement,
  lineOfText,
  tagOf,
} from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import type { ParsedDocument } from '../tree/parse.js';
import { quoted } from '../warn.js';
import { type Credits, takeByline } from './byline.js';
import { type LabelKind, labelOf, looseChapterOf } from './labels.js';
import { isBrief, isInvisible, type SectionPlan, sameTitle, type TopNode } from './plan.js';
import { roleHintOf } from './roles.js';
import { headingLeftovers, topLevel } from './top-level.js';

/** A heading and what follows it, down to the next heading of any level. */
interface Passage extends Omit<SectionPlan, 'depth' | 'rank'> {
  text: string;
  label?: LabelKind;
  /** It stands for a file or a part that has no heading, and takes the level of a chapter. */
  supplied: boolean;
  /** The list of chapters has it after a part, and not in it. */
  outsideParts?: boolean;
}

const anyLabelOf = (text: string) => labelOf(text) ?? looseChapterOf(text);

function passage(heading: Element, document: ParsedDocument, supplied = false): Passage {
  const text = lineOfText(heading);
  const at = document.source.origin(heading.line);
  return {
    ...roleHintOf(heading, text),
    at,
    document,
    heading,
    level: headingLevel(heading),
    text,
    label: anyLabelOf(text)?.kind,
    supplied,
    items: [],
  };
}

function passagesOf(draft: Draft, documents: ParsedDocument[]): { before: TopNode[]; passages: Passage[] } {
  const before: TopNode[] = [];
  const passages: Passage[] = [];
  const parsed = new Map(documents.map((document) => [document.source, document]));
  let openingLevel = 1;
  for (const entry of draft.entries) {
    const document = entry.kind === 'document' ? parsed.get(entry) : documents[0];
    if (!document) continue;
    if (entry.kind === 'part') {
      const heading = element('h1', 0, titleTree(entry.title, 0), { class: 'part' });
      passages.push({ ...passage(heading, document, true), at: entry.at, outside: true });
      continue;
    }
    const nodes = topLevel(document.nodes);
    const first = nodes.findIndex((node) => headingLevel(node) > 0);
    const title =
      draft.layout === 'files' && entry.title && !sameTitle(entry.title, draft.title ?? '')
        ? entry.title
        : '';
    const isHeadless =
      draft.layout === 'files' && first < 0 && !nodes.every(isInvisible) && document !== documents[0];
    const firstPassage = passages.length;
    if ((title && headingLevel(nodes[first]) !== 1) || isHeadless)
      passages.push(passage(element('h1', 0, titleTree(title, 0)), document, true));
    // What a later file has above its chapter's heading belongs with that heading, not with the file before.
    const isLater =
      passages.length > 0 &&
      passages.at(-1)?.document !== document &&
      headingLevel(nodes[first]) <= openingLevel;
    openingLevel = headingLevel(nodes[first]) || openingLevel;
    // A command such as \appendix applies to the headings after it, so it stays before them.
    const above = nodes.slice(0, Math.max(0, first)).findLastIndex((node) => tagOf(node) === '#matter') + 1;
    const opening = isLater && first > 0 ? nodes.splice(above, first - above) : [];
    for (const node of nodes) {
      // The later headings of a part's own file are its subheadings, and not chapters.
      const isOnPartPage = entry.role === 'part' && passages.length > firstPassage && headingLevel(node) > 1;
      const isHeading = isElement(node) && headingLevel(node) > 0 && !isOnPartPage;
      if (isHeading) passages.push(passage(node, document));
      for (const one of isHeading ? opening.splice(0) : [node])
        (passages.at(-1)?.items ?? before).push({ document, node: one });
    }
    const own = passages[firstPassage];
    if (own) own.outsideParts = entry.outsideParts;
    if (own && entry.role) Object.assign(own, roleHintOf(element('h1', 0, [], { class: entry.role }), ''));
  }
  return { before, passages };
}

const closesStory = ({ matter, role }: Passage) => matter === 'back' || role === 'epilogue';

/** Whether the first heading has next to no text, then several chapters, and no peer but what closes a book. */
function headsWholeStory([first, ...others]: Passage[]): boolean {
  const end = others.findIndex(({ level }) => level === 1);
  return (
    first !== undefined &&
    isBrief(first.items, 200) &&
    others.slice(0, Math.max(0, end)).filter(({ level, items }) => level === 2 && items.length > 0).length >
      1 &&
    others.every((one) => one.level > 1 || closesStory(one))
  );
}

/** The heading that is the book's title rather than its first chapter, if the first one is. */
function titleAmong(passages: Passage[], before: TopNode[], known: string | undefined): Passage | undefined {
  const [first, second] = passages;
  if (!first || !second || first.supplied || first.level !== 1 || first.stated || !isBrief(before))
    return undefined;
  const others = passages.slice(1);
  const isLone = others.every(({ level }) => level > 1);
  if (known !== undefined) {
    const isSame =
      [known, known.replace(/\s*[:–—].*/, '')].some((one) => sameTitle(one, first.text)) ||
      sameTitle(known, first.text.replace(/\s*[:–—].*/, ''));
    return isSame && (isLone || isBrief(first.items, 200)) ? first : undefined;
  }
  if (first.heading.attributes['book-title'] !== undefined) return first;
  const isChapter = first.role !== undefined || (first.label !== undefined && first.label !== 'numeral');
  if (!isLone && !isChapter && !first.label && headsWholeStory(passages)) {
    const message = `${quoted(first.text)} is taken to be the book's title, and the headings under it its chapters.`;
    first.document.warn(
      'assumed-structure',
      message,
      first.heading.line,
      'Set "title", or add {.chapter} to it.',
    );
    return first;
  }
  return isLone && !isChapter && (second.level === 2 || others.length > 1) ? first : undefined;
}

/** The headings, if any, that repeat the book's title at the top of its files, right above each chapter's own. */
function repeatedTitlesAmong(passages: Passage[], known: string | undefined): Passage[] {
  const bare = passages.filter(({ document, level, items, supplied, label }, index) => {
    const next = passages[index + 1];
    const opensFile = passages[index - 1]?.document !== document;
    return (
      opensFile &&
      !supplied &&
      !label &&
      items.length === 0 &&
      next?.document === document &&
      next.level === level
    );
  });
  return bare.length > 1 && bare.every(({ text }) => sameTitle(text, known ?? bare[0]?.text ?? ''))
    ? bare
    : [];
}

/** The level of the chapters under a part: the shallowest before the next heading of its own level. */
function levelUnder(passages: Passage[], index: number): number | undefined {
  const level = passages[index]?.level ?? 0;
  let least: number | undefined;
  for (let next = index + 1; (passages[next]?.level ?? 0) > level; next++)
    least = Math.min(least ?? 6, passages[next]?.level ?? 6);
  return least;
}

/** "Book I" is a part where it opens onto chapters, and a chapter where it is only a long text, as in an epic. */
function labelledPartsHoldChapters(passages: Passage[]): boolean {
  return passages.some(({ label, level, items }, index) => {
    const next = passages[index + 1];
    if (label !== 'part' || !next || next.level < level || next.matter === 'back') return false;
    if (next.level === level && next.label === 'part') return false;
    return next.label === 'chapter' || isBrief(items);
  });
}

interface OpenPart {
  level: number;
  /** Absent where its chapters have headings of its own level. */
  chapterLevel?: number;
}

/** The label that a heading opens with, in one spelling. */
const labelText = ({ text }: Passage) => anyLabelOf(text)?.label.toLowerCase() ?? '';

/** A heading that numbers itself: "Chapter 3", "Letter 3" or "3.". */
const isNumbered = ({ label }: Passage) => label === 'chapter' || label === 'episode' || label === 'numeral';

/**
 * Whether a heading at the level of the numbered chapter `model` is another chapter, though `current` may be
 * shallower. Otherwise one stray heading would turn the rest of the book into its subheadings.
 */
function isPeerOf(model: Passage, one: Passage, current: Passage): boolean {
  if (one.level > model.level) return false;
  if (current.level >= one.level) return true;
  return current.matter !== 'back' && (one.label === model.label || one.matter !== undefined);
}

/**
 * How many headings, from the first, start a section down to `level`. Several deeper headings with text, before any of
 * the `top` level, are no subheadings of the first. If they outnumber the plain ones of the `top` level, and none of
 * those calls itself a chapter, those are strays among them, as far as the back matter.
 */
function openingRun(passages: Passage[], top: number): { level: number; length: number } {
  const isTop = ({ level }: Passage) => level <= top;
  const first = passages.findIndex(isTop);
  const run = passages.slice(0, Math.max(0, first));
  const level = run.reduce((least, one) => Math.min(least, one.level), 6);
  const peers = run.filter((one) => one.level === level && one.items.some(({ node }) => !isInvisible(node)));
  if (peers.length < 2) return { level, length: 0 };
  const closing = passages.findIndex((one) => isTop(one) && closesStory(one));
  const story = closing < 0 ? passages : passages.slice(0, closing);
  const tops = story.filter(isTop);
  const isPlain = (one: Passage) => !one.role && !one.matter && !one.supplied;
  const count = peers.filter(isPlain).length;
  const areStrays = count > tops.length && tops.every((one) => isPlain(one) && !one.label);
  const later = story.slice(first).find((one) => one.level === level);
  const [stray] = tops;
  if (stray && later && count > 1 && !stray.stated && !stray.label && !stray.supplied) {
    const taken = areStrays
      ? 'chapters, like those before it'
      : 'subheadings, though those before it are chapters';
    stray.document.warn(
      'assumed-structure',
      `The smaller headings after ${quoted(stray.text)} are taken to be ${taken}.`,
      stray.heading.line,
      'Give all chapters one level of heading or, if they are its subheadings, add {.chapter} to it.',
    );
  }
  return { level, length: areStrays ? story.length : first };
}

/** Decides which headings start a section, and how deep each lies. */
function divide(passages: Passage[], top: number): SectionPlan[] {
  const plans: SectionPlan[] = [];
  const parts: OpenPart[] = [];
  const hasLabelledParts = labelledPartsHoldChapters(passages);
  let chapter: Passage | undefined;
  let seenChapter = false;
  // The shallowest numbered chapter since a part last began or ended.
  let model: Passage | undefined;
  const chapterLevels = new Map<string, number>();
  const opening = openingRun(passages, top);
  const partLabels = new Set<string>();
  let partLevel = 0;
  for (const [index, one] of passages.entries()) {
    const { level, label, role, matter, stated } = one;
    const next = passages[index + 1];
    const part = parts.at(-1);
    // A heading that calls itself a chapter is one at any level, unless it only cites an earlier chapter from a
    // deeper level, as the subheadings of "Notes" or "Answers" do, and "Chapter 2 Summary" in its own chapter.
    const citesChapter =
      label === 'chapter' &&
      chapter !== undefined &&
      (chapter.label !== 'chapter' || labelText(chapter) === labelText(one)) &&
      level > (chapterLevels.get(labelText(one)) ?? 6);
    const isNamedChapter = label === 'chapter' && !citesChapter;
    const isNextPart = label === 'part' && level <= partLevel && !partLabels.has(labelText(one));
    const starts =
      !chapter ||
      level <= Math.max(top, part?.chapterLevel ?? part?.level ?? 0) ||
      (index < opening.length && level <= opening.level) ||
      isNamedChapter ||
      isNextPart ||
      (model && isPeerOf(model, one, chapter)) ||
      (stated && role === 'part');
    const last = plans.at(-1);
    if (last && (!starts || (!chapter && part && level > (part.chapterLevel ?? 6) && !isNamedChapter))) {
      last.items.push({ document: one.document, node: one.heading });
      for (const item of one.items) last.items.push(item);
      continue;
    }
    const opensOntoChapters: boolean =
      next?.label === 'chapter' &&
      next.level > level &&
      label !== 'chapter' &&
      (matter ?? 'body') === 'body' &&
      (parts.length > 0 || !seenChapter);
    const isPart: boolean =
      stated && role ? role === 'part' : (label === 'part' && hasLabelledParts) || opensOntoChapters;
    const staysIn = (open: OpenPart) =>
      level > open.level ||
      (!isPart &&
        level === open.level &&
        (label === 'chapter' || (!open.chapterLevel && matter !== 'back' && role !== 'epilogue')));
    parts.length = one.outsideParts ? 0 : parts.findLastIndex(staysIn) + 1;
    if (isPart || parts.at(-1) !== part) model = undefined;
    if (!isPart && isNumbered(one) && level < (model?.level ?? 7)) model = one;
    if (label === 'chapter') chapterLevels.set(labelText(one), level);
    plans.push({
      ...one,
      depth: parts.length,
      rank: 0,
      ...(isPart && { role: 'part', matter: stated ? matter : 'body' }),
    });
    if (isPart) parts.push({ level, chapterLevel: levelUnder(passages, index) });
    if (isPart && label === 'part') {
      partLabels.add(labelText(one));
      partLevel = level;
    }
    chapter = isPart ? undefined : one;
    seenChapter ||= !isPart && label === 'chapter';
  }
  return plans;
}

/** The sections of a book whose headings give its structure. `before` is what stands above them all. */
export function planByHeadings(
  draft: Draft,
  documents: ParsedDocument[],
): { before: TopNode[]; plans: SectionPlan[]; title?: Element; credits?: Credits } {
  const { before, passages: all } = passagesOf(draft, documents);
  const repeatedTitles = new Set(repeatedTitlesAmong(all, draft.title));
  const [repeatedTitle] = repeatedTitles;
  const passages = all.filter((one) => !repeatedTitles.has(one));
  const [first] = passages;
  const mayBeTitle =
    first && !first.supplied && isBrief(before) && sameTitle(first.text, draft.title ?? first.text);
  const credits = mayBeTitle && !draft.signed ? takeByline(passages) : undefined;
  const title = credits ? first : titleAmong(passages, before, draft.title);
  if (title) passages.shift();
  const subtitle = title?.heading.attributes['book-subtitle'];
  const opening = title
    ? [...before, { document: title.document, node: headingLeftovers(title.heading) }, ...title.items]
    : before;
  // A part that is named outside the text stands above the text's own levels, and a file's title level with its chapters.
  const written = passages.filter(({ supplied }) => !supplied);
  const hasTitledFiles = passages.some(
    ({ supplied, text, heading }) => supplied && text && !hasClass(heading, 'part'),
  );
  const top = hasTitledFiles
    ? 1
    : written.reduce((least, { level }) => Math.min(least, level), written.length > 0 ? 6 : 1);
  for (const one of passages) if (one.supplied) one.level = top;
  const [only, ...others] = passages;
  const isStory =
    only?.level === 1 &&
    others.length === 0 &&
    !only.supplied &&
    !only.label &&
    !only.role &&
    isBrief(before);
  return {
    before: opening,
    credits: subtitle ? { subtitle, author: credits?.author } : credits,
    plans: divide(passages, top),
    title: (title ?? repeatedTitle ?? (isStory ? only : undefined))?.heading,
  };
}
