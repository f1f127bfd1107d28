// Walks a section's blocks in reading order, and gives back copies that say what each is.

import type { Block, Cell, Division, Paragraph, ParagraphRole } from '../../book/nodes.js';
import { STATEMENT_CLASSES } from '../../book/statements.js';
import { inlineRuns, plainText } from '../../book/walk.js';
import { NO_GUESSES } from './guesses.js';
import { withListingCaptions } from './listings.js';
import { endsInColon, isFlush, isPictures, paragraphRole, type Surroundings } from './paragraphs.js';
import { findStanzas } from './poems.js';

/** How far the walk has come in one run of blocks. A division carries on the run that it stands in. */
interface Progress {
  previous?: Block;
  /** Whether the next paragraph carries on from one before it. */
  continues?: boolean;
  /** Whether the paragraph that takes the first words is still to come. */
  awaitsFirstWords?: boolean;
}

/** These stand above the text, which has yet to begin. */
const ABOVE_TEXT: (ParagraphRole | undefined)[] = ['chapter-subtitle', 'subhead', 'dateline'];

/** The text starts afresh after these. */
const SET_OFF: (ParagraphRole | undefined)[] = ['stanza', 'short-lines', 'address', 'signature'];

/** A `:::` of such a class gives its paragraphs that role. */
const STATED_ROLES: ParagraphRole[] = ['subhead', 'dateline'];

/** In characters. A longer quotation or poem is the start of the text, and not something above it. */
const LONGEST_MOTTO = 600;

/** Whether a chapter's first words may still follow it: it is a heading, a picture or a motto. */
function precedesText(block: Block): boolean {
  if (block.kind === 'heading' || block.kind === 'figure') return true;
  if (block.kind === 'quotation' && block.epigraph) return true;
  const mayBeMotto = block.kind === 'quotation' || block.kind === 'verse' || block.kind === 'paragraph';
  return mayBeMotto && plainText(inlineRuns([block]).flat()).length <= LONGEST_MOTTO;
}

export function blocksWithRoles(
  blocks: readonly Block[],
  around: Surroundings,
  progress: Progress = {},
): Block[] {
  const { form, mainText, align } = around;
  const mayBeVerse = mainText && isFlush(align) && form !== 'drama' && form !== 'entries';
  const stanzas = mayBeVerse ? findStanzas(blocks) : undefined;
  return withListingCaptions(blocks).map((block) => {
    if (block.kind === 'division' && block.panels) {
      progress.previous = block;
      progress.continues = progress.awaitsFirstWords = false;
      return { ...block, blocks: block.blocks.flatMap((panel) => blocksWithRoles([panel], ASIDE)) };
    }
    if (block.kind === 'division') return divisionWithRoles(block, around, progress);
    if (block.kind === 'paragraph') return paragraphWithRole(block, around, progress, stanzas?.has(block));
    progress.previous = block;
    // A captioned figure may float away, and leave the paragraphs on its two sides together.
    if (block.kind !== 'figure' || !(block.caption || block.placement)) progress.continues = false;
    progress.awaitsFirstWords &&= precedesText(block);
    return withInnerRoles(block, around);
  });
}

function paragraphWithRole(
  original: Paragraph,
  around: Surroundings,
  progress: Progress,
  isStanza = false,
): Paragraph {
  const { firstWords, unindented, leadsIn, ...paragraph } = original;
  const marked: Paragraph = paragraph;
  if (!marked.role) {
    if (isPictures(marked.inlines)) marked.role = 'pictures';
    else if (around.stated) marked.role = around.stated;
    else if (isStanza && around.guess('poems', marked.at)) marked.role = 'stanza';
    else Object.assign(marked, paragraphRole(original, progress.previous, around));
  }
  const { role } = marked;
  const centred = role === 'pictures' && around.mainText ? 'center' : undefined;
  const flush = isFlush(marked.align ?? centred ?? around.align);
  const aboveText = ABOVE_TEXT.includes(role);
  if (progress.awaitsFirstWords && flush && !role) marked.firstWords = true;
  if (!progress.continues) marked.unindented = true;
  if (endsInColon(marked.inlines)) marked.leadsIn = true;
  progress.previous = marked;
  progress.continues = flush && !aboveText && !SET_OFF.includes(role);
  progress.awaitsFirstWords &&= aboveText || ((!flush || SET_OFF.includes(role)) && precedesText(marked));
  return marked;
}

function divisionWithRoles(division: Division, around: Surroundings, progress: Progress): Division {
  const stated = division.classes?.some((name) => STATEMENT_CLASSES.includes(name));
  const role = division.role ?? (stated ? 'statement' : undefined);
  const isQuoted = role === 'letter' || role === 'written-note' || role === 'messages';
  if (role) progress.continues = false;
  if (isQuoted || role === 'statement') progress.awaitsFirstWords = false;
  const blocks = blocksWithRoles(
    division.blocks,
    {
      ...around,
      align: division.align ?? around.align,
      stated: STATED_ROLES.find((name) => division.classes?.includes(name)) ?? around.stated,
      ...(division.classes?.includes('prose') && { form: 'prose', guess: NO_GUESSES }),
      ...(isQuoted && { form: 'prose', mainText: false }),
    },
    progress,
  );
  if (role) progress.continues = false;
  return { ...division, ...(role && { role }), blocks };
}

function withInnerRoles(block: Exclude<Block, Paragraph | Division>, outer: Surroundings): Block {
  // What stands inside another block is no entry or item itself.
  const around: Surroundings = {
    ...outer,
    inItem: false,
    form: outer.form === 'entries' ? 'prose' : outer.form,
  };
  const within = (blocks: Block[], changes?: Partial<Surroundings>) =>
    blocksWithRoles(blocks, { ...around, ...changes });
  switch (block.kind) {
    case 'quotation':
      return { ...block, blocks: within(block.blocks, block.epigraph ? { align: 'start' } : {}) };
    case 'callout':
      return { ...block, blocks: within(block.blocks, { mainText: false }) };
    case 'list': {
      const inItem = { mainText: false, inItem: true, align: 'start' } as const;
      return {
        ...block,
        items: block.items.map((item) => ({ ...item, blocks: within(item.blocks, inItem) })),
      };
    }
    case 'definitions': {
      const items = block.items.map((item) => ({
        ...item,
        descriptions: item.descriptions.map((blocks) => within(blocks)),
      }));
      return { ...block, items };
    }
    case 'table': {
      const rows = (all: Cell[][]) =>
        all.map((row) => row.map((cell) => ({ ...cell, blocks: blocksWithRoles(cell.blocks, ASIDE) })));
      return { ...block, head: rows(block.head), body: rows(block.body) };
    }
    case 'heading':
    case 'code':
    case 'figure':
    case 'equation':
    case 'verse':
    case 'scene-break':
    case 'page-break':
    case 'index':
      return block;
  }
}

/** A note or a cell is prose, whatever its section is. */
export const ASIDE: Surroundings = { form: 'prose', mainText: false, guess: NO_GUESSES };
