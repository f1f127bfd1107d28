// The copyright page, the dedication and the epigraph, which have no headings to tell them by.
import { namesDivision } from './chapters.js';
import { startsPage } from './look.js';
import { type Item, isParagraph, isShown, type Paragraph } from './model.js';

export const COPYRIGHT = /^(?:copyright\b|©|all rights reserved)/i;
export const DEDICATION = /^(?:for|to|dedicated to|in (?:loving )?memory of|für|à|pour|para) /i;
const SOURCE = /^(?:[—―–]|--)\s*\p{Lu}.{0,100}$/u;

const MOST_LINES = 80;
const LONGEST_DEDICATION = 300;
const LONGEST_EPIGRAPH = 600;
const LONGEST_COPYRIGHT = 2500;

/** Gives their roles to the pages between the title and the first chapter. `items` are those after the title. */
export function markFrontPages(items: readonly Item[]): void {
  const pages: Item[][] = [[]];
  for (const item of items.slice(0, MOST_LINES)) {
    if (isParagraph(item) && (item.role === 'heading' || namesDivision(item.text))) {
      pages.push([]);
      break;
    }
    if (startsPage(item)) pages.push([]);
    pages.at(-1)?.push(item);
  }
  // The last has no known end.
  for (const page of pages.slice(0, -1)) {
    const lines = page.filter(isParagraph).filter(({ role, marker }) => role === 'body' && !marker);
    const kind = lines.length === page.length ? kindOf(lines) : undefined;
    if (!kind) continue;
    for (const line of lines) {
      line.format = { ...line.format, align: undefined, indent: 0 };
      if (kind !== 'epigraph') Object.assign(line, { role: 'custom', className: kind });
      else line.role = line === lines.at(-1) ? 'attribution' : kind;
      // Italics for the whole of a line are the page's look, which is the theme's to give.
      if (line.pieces.filter(isShown).every(({ format }) => format.italic)) line.baseline = { italic: true };
    }
  }
}

function kindOf(lines: Paragraph[]): 'copyright' | 'dedication' | 'epigraph' | undefined {
  const texts = lines.map(({ text }) => text);
  const { length } = texts.join('');
  if (length <= LONGEST_COPYRIGHT && texts.some((text) => COPYRIGHT.test(text))) return 'copyright';
  const isSigned = texts.length > 1 && texts.findIndex((text) => SOURCE.test(text)) === texts.length - 1;
  if (length <= LONGEST_EPIGRAPH && isSigned) return 'epigraph';
  const isDedication =
    length <= LONGEST_DEDICATION &&
    DEDICATION.test(texts[0] ?? '') &&
    texts.every((text) => text.length < 120) &&
    (lines.length === 1 || lines.every(({ format }) => format.align === 'center'));
  return isDedication ? 'dedication' : undefined;
}
