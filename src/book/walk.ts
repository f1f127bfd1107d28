import type { Book, Section } from './book.js';
import { allEntries, indexLine } from './index-lines.js';
import type { Block, Formula, Image, Inline } from './nodes.js';

/** The blocks directly inside a block, in reading order. */
export function childBlocks(block: Block): Block[] {
  switch (block.kind) {
    case 'quotation':
    case 'callout':
    case 'division':
      return block.blocks;
    case 'list':
      return block.items.flatMap((item) => item.blocks);
    case 'definitions':
      return block.items.flatMap((item) => item.descriptions.flat());
    case 'table':
      return [...block.head, ...block.body].flat().flatMap((cell) => cell.blocks);
    case 'paragraph':
    case 'heading':
    case 'code':
    case 'figure':
    case 'equation':
    case 'verse':
    case 'scene-break':
    case 'page-break':
    case 'index':
      return [];
  }
}

/** The lists of inlines that a block holds itself, apart from those of the blocks inside it. */
export function ownRuns(block: Block): Inline[][] {
  switch (block.kind) {
    case 'paragraph':
    case 'heading':
      return [block.inlines];
    case 'quotation':
      return block.attribution ? [block.attribution] : [];
    case 'definitions':
      return block.items.flatMap((item) => item.terms);
    case 'code':
    case 'table':
    case 'figure':
    case 'division':
      return block.caption ? [block.caption.inlines] : [];
    case 'verse':
      return block.lines.map((line) => line.inlines);
    case 'callout':
      return [block.title];
    case 'list':
    case 'equation':
    case 'scene-break':
    case 'page-break':
    case 'index':
      return [];
  }
}

/** Every block at any depth, a parent before its children. */
export function allBlocks(blocks: readonly Block[], into: Block[] = []): Block[] {
  for (const block of blocks) {
    into.push(block);
    allBlocks(childBlocks(block), into);
  }
  return into;
}

/** Every block of a section and of its notes. */
export function sectionBlocks(section: Section): Block[] {
  return allBlocks([...section.blocks, ...section.notes.flatMap((note) => note.blocks)]);
}

/** Every list of inlines at any depth, in the order of `allBlocks`. */
export function inlineRuns(blocks: readonly Block[]): Inline[][] {
  return allBlocks(blocks).flatMap(ownRuns);
}

/** Every inline at any depth, a parent before its children. */
export function allInlines(inlines: readonly Inline[], into: Inline[] = []): Inline[] {
  for (const inline of inlines) {
    into.push(inline);
    if ('children' in inline) allInlines(inline.children, into);
  }
  return into;
}

/** Every inline of a section: in its title, its blocks and its notes, with the images of its opener, figures and scene breaks. */
export function sectionInlines(section: Section): Inline[] {
  const inlines = allInlines(section.title);
  for (const image of [section.background, section.openerImage]) if (image) inlines.push(image);
  for (const block of sectionBlocks(section)) {
    if ((block.kind === 'figure' || block.kind === 'scene-break') && block.image) inlines.push(block.image);
    if (block.kind === 'index')
      for (const entry of allEntries(block)) allInlines(indexLine(entry, []), inlines);
    for (const run of ownRuns(block)) allInlines(run, inlines);
  }
  return inlines;
}

/** Each place where the book's text shows an image. */
export function shownImages(book: Book): Image[] {
  const inText = book.sections.flatMap((section) =>
    sectionInlines(section).filter((inline) => inline.kind === 'image'),
  );
  return book.logo ? [book.logo, ...inText] : inText;
}

/** The book's distinct formulas, by their MathML. */
export function formulasOf(book: Book): Map<string, Formula> {
  const formulas = book.sections.flatMap((section) =>
    [...sectionBlocks(section), ...sectionInlines(section)].filter((node) => 'mathml' in node),
  );
  return new Map(formulas.map((formula) => [formula.mathml, formula]));
}

/** Inlines as one line of text, without note marks: for menus, running heads and metadata. */
export function plainText(inlines: readonly Inline[]): string {
  let text = '';
  for (const inline of inlines) text += inlineText(inline);
  return text;
}

function inlineText(inline: Inline): string {
  switch (inline.kind) {
    case 'text':
      return inline.text.replaceAll('\n', ' ');
    case 'line-break':
      return ' ';
    case 'inline-code':
      return inline.text;
    case 'styled':
    case 'span':
    case 'link':
      return plainText(inline.children);
    case 'image':
      return inline.alt;
    case 'inline-math':
      return inline.tex;
    case 'page-reference':
      return inline.fallback;
    case 'note-reference':
    case 'anchor':
      return '';
  }
}

/** One more than the line breaks at any depth. */
export function lineCount(inlines: readonly Inline[]): number {
  let count = 1;
  for (const inline of inlines) {
    if (inline.kind === 'line-break') count++;
    else if ('children' in inline) count += lineCount(inline.children) - 1;
  }
  return count;
}
