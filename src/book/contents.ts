import type { Book, Section } from './book.js';
import type { Id, Inline } from './nodes.js';
import { allBlocks, inlineRuns, plainText } from './walk.js';

export interface ContentsEntry {
  id: Id;
  number?: string;
  /** The heading without its links, anchors and note references, so that it can be set again. */
  title: Inline[];
  /** The number and the title as plain text; never empty. */
  text: string;
  /** The section that it is, or lies in. */
  section: Section;
  /** 1 for a section, or else the heading's level. */
  level: number;
  children: ContentsEntry[];
}

/** The listed sections, nested by depth, each with its listed headings down to `deepestLevel`. */
export function contents(book: Book, deepestLevel: number): ContentsEntry[] {
  const top: ContentsEntry[] = [];
  const open: ContentsEntry[] = [];
  for (const section of book.sections) {
    while ((open.at(-1)?.section.depth ?? -1) >= section.depth) open.pop();
    const siblings = open.at(-1)?.children ?? top;
    const entry = section.listed ? entryFor(section, section.title, section, 1) : undefined;
    if (entry) {
      siblings.push(entry);
      open.push(entry);
    }
    if (entry || section.title.length === 0) addHeadings(section, deepestLevel, entry?.children ?? siblings);
  }
  return top;
}

/** About ten pages of contents, which is as many as a reader will turn. */
const MOST_ENTRIES = 350;

/** The deepest level, of at most `deepestLevel`, at which the contents are not too long. Sections are always listed. */
export function fittingDepth(book: Book, deepestLevel: number): number {
  const count = (entries: ContentsEntry[]): number =>
    entries.reduce((sum, { children }) => sum + 1 + count(children), 0);
  let level = deepestLevel;
  while (level > 1 && count(contents(book, level)) > MOST_ENTRIES) level--;
  return level;
}

/** What an ebook's contents page lists. Nothing when the design has none, or there would be nothing to choose from. */
export function contentsPageEntries(book: Book, contentsDepth: number): ContentsEntry[] {
  const entries = contentsDepth > 0 ? contents(book, contentsDepth) : [];
  return entries.length > 1 || entries[0]?.children.length ? entries : [];
}

/** It takes this many entries without titles for the contents to look like a column of numbers. */
const FEWEST_BARE_NUMBERS = 3;

/** Whether the story's lines would say only "Chapter 1", "Chapter 2" and so on, which helps nobody to find a place. */
export function listsOnlyNumbers(entries: readonly ContentsEntry[]): boolean {
  const all = (some: readonly ContentsEntry[]): ContentsEntry[] =>
    some.flatMap((entry) => [entry, ...all(entry.children)]);
  const story = all(entries).filter(({ section }) => section.matter === 'body' && section.role === 'chapter');
  const isBare = ({ level, section }: ContentsEntry) => level === 1 && section.opener?.title.length === 0;
  return story.length >= FEWEST_BARE_NUMBERS && story.every(isBare);
}

/** A menu folds, so it lists headings to this level even when the contents page lists fewer. */
const MENU_DEPTH = 3;

/** What a reading system's menu lists. */
export function menuEntries(book: Book, contentsDepth: number): ContentsEntry[] {
  return contents(book, Math.max(MENU_DEPTH, contentsDepth));
}

function addHeadings(section: Section, deepestLevel: number, into: ContentsEntry[]): void {
  if (deepestLevel < 2) return;
  const open: ContentsEntry[] = [];
  for (const block of allBlocks(section.blocks)) {
    if (block.kind !== 'heading' || !block.listed || block.level > deepestLevel) continue;
    const entry = entryFor(block, block.inlines, section, block.level);
    if (!entry) continue;
    while ((open.at(-1)?.level ?? 0) >= entry.level) open.pop();
    (open.at(-1)?.children ?? into).push(entry);
    open.push(entry);
  }
}

function entryFor(
  { id, number }: { id: Id; number?: string },
  heading: Inline[],
  section: Section,
  level: number,
): ContentsEntry | undefined {
  const text = `${number ?? ''} ${plainText(heading)}`.trim();
  return text ? { id, number, title: repeatable(heading), text, section, level, children: [] } : undefined;
}

/** Inlines without whatever may stand only once in a book, or not inside a link. */
export function repeatable(inlines: readonly Inline[]): Inline[] {
  return inlines.flatMap(repeatableInline);
}

function repeatableInline(inline: Inline): Inline[] {
  switch (inline.kind) {
    case 'link':
      return repeatable(inline.children);
    case 'styled':
    case 'span': {
      const children = repeatable(inline.children);
      return children.length > 0 ? [{ ...inline, children }] : [];
    }
    case 'line-break':
    case 'image':
    case 'page-reference': {
      const text = plainText([inline]);
      return text ? [{ kind: 'text', text }] : [];
    }
    case 'note-reference':
    case 'anchor':
      return [];
    case 'text':
    case 'inline-code':
    case 'inline-math':
      return [inline];
  }
}

/** In characters. An untitled opening that would fill more than a page is read after the contents. */
const LONGEST_LEADING_PREAMBLE = 1500;

function leads({ matter, role, page, blocks }: Section): boolean {
  if (matter !== 'front') return false;
  if (page) return true;
  if (role === 'preamble') return plainText(inlineRuns(blocks).flat()).length <= LONGEST_LEADING_PREAMBLE;
  return role === 'copyright' || role === 'dedication' || role === 'epigraph';
}

/** How many sections stand before the contents: the leading displayed pages, such as a dedication or praise. */
export function sectionsBeforeContents({ sections }: Pick<Book, 'sections'>): number {
  const first = sections.findIndex((section) => !leads(section));
  return first < 0 ? sections.length : first;
}

/** Where a reading system opens a new book. */
export function startingSection({ sections }: Book): Section | undefined {
  return sections.find(({ matter }) => matter === 'body') ?? sections[0];
}
