// What a paragraph is, judged by its own words and by the blocks around it.

import type { SectionForm } from '../../book/book.js';
import type { Alignment, Block, Inline, Paragraph, ParagraphRole } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import type { Guesser } from './guesses.js';
import { isNumberedTitle, LONGEST_SUBHEAD } from './numbered-lines.js';
import { roleInPlay } from './plays.js';
import { hasShortLines, mayBeVerse } from './poems.js';

/** What blocks inherit from the blocks that hold them. */
export interface Surroundings {
  form: SectionForm;
  /** Outside all lists, notes, cells and callouts. */
  mainText: boolean;
  /** In a list's item, where broken lines are only the item's own, and no verse. */
  inItem?: boolean;
  align?: Alignment;
  guess: Guesser;
  /** The role that the author gave to the paragraphs here. */
  stated?: ParagraphRole;
}

export function isFlush(align: Alignment | undefined): boolean {
  return align === undefined || align === 'start';
}

/** The role of a paragraph that is no stanza. Ordinary prose has none. */
export function paragraphRole(
  paragraph: Paragraph,
  previous: Block | undefined,
  { form, mainText, inItem, align, guess }: Surroundings,
): Pick<Paragraph, 'role' | 'speakers'> {
  const { inlines, at } = paragraph;
  if (!isFlush(paragraph.align ?? align)) return {};
  if (form === 'drama') return roleInPlay(paragraph);
  if (form === 'entries') return { role: 'entry' };
  const heading = mainText && form !== 'inscription' ? headingRole(inlines, previous) : undefined;
  if (heading && guess(heading === 'subhead' ? 'subheads' : 'datelines', at)) return { role: heading };
  if (inItem) return {};
  const isShort = mainText ? mayBeVerse(inlines) && guess('poems', at) : hasShortLines(inlines);
  return isShort ? { role: 'short-lines' } : {};
}

/** A few words that make no sentence are a subhead in bold, and a dateline in italics at the top of a scene. */
function headingRole(inlines: Inline[], previous: Block | undefined): ParagraphRole | undefined {
  const [only] = inlines;
  if (inlines.length > 1 || only?.kind !== 'styled') return undefined;
  if (isNumberedTitle(inlines)) return 'subhead';
  const text = plainText(inlines);
  if (text.length > LONGEST_SUBHEAD || /[\p{Sentence_Terminal}\p{Quotation_Mark}…—,]\s*$/u.test(text))
    return undefined;
  if (only.style === 'strong') return 'subhead';
  const opens = !previous || previous.kind === 'heading' || previous.kind === 'scene-break';
  return only.style === 'emphasis' && opens ? 'dateline' : undefined;
}

/** Whether it holds only pictures, side by side. */
export function isPictures(inlines: Inline[]): boolean {
  const isPicture = (inline: Inline) =>
    inline.kind === 'image' || ('children' in inline && isPictures(inline.children));
  const isGap = (inline: Inline) =>
    inline.kind === 'line-break' ||
    inline.kind === 'anchor' ||
    (inline.kind === 'text' && !/\S/.test(inline.text));
  return inlines.every((inline) => isPicture(inline) || isGap(inline)) && inlines.some(isPicture);
}

export function endsInColon(inlines: Inline[]): boolean {
  const last = inlines.at(-1);
  const text = last?.kind === 'text' ? last.text : plainText(inlines.slice(-1));
  return /[:：]/.test(text.trimEnd().slice(-1));
}
