// Finds places by the Book's own text, so that they hold for pages and screens alike.
import type { Book, Section } from '../../book/book.js';
import type { Block, Id } from '../../book/nodes.js';
import { allBlocks, allInlines, ownRuns, plainText } from '../../book/walk.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { lettersOf, type Place, QUOTE_END, QUOTE_LENGTH, wordLetters } from '../place.js';
import type { SearchResults } from '../protocol.js';
import { matchesOf } from '../query.js';

interface SectionText {
  /** The title, the blocks and the notes, with a line for each. */
  text: string;
  blocks: { block: Block; start: number; note?: Id }[];
  /** As `wordLetters` gives them, and without the notes, which may be printed at the end of the book. */
  letters: string;
}

const MOST_MATCHES = 200;
const CONTEXT = { before: 40, after: 60 };

const texts = new WeakMap<Section, SectionText>();

function textOf(section: Section): SectionText {
  const known = texts.get(section);
  if (known) return known;
  let text = `${plainText(section.title)}\n`;
  const add = (own: Block[], note?: Id) =>
    allBlocks(own).map((block) => {
      const start = text.length;
      for (const line of linesOf(block)) text += `${line}\n`;
      return { block, start, note };
    });
  const body = add(section.blocks);
  const letters = wordLetters(text);
  const blocks = [...body, ...section.notes.flatMap((note) => add(note.blocks, note.id))];
  const made = { text, blocks, letters };
  texts.set(section, made);
  return made;
}

function linesOf(block: Block): string[] {
  const runs = ownRuns(block).map(plainText);
  return block.kind === 'code'
    ? [...runs, ...block.lines.map((line) => line.map(({ text }) => text).join(''))]
    : runs;
}

function placeIn(section: Section, order: number, offset: number): Place {
  const { text, blocks } = textOf(section);
  const id = blocks.findLast(({ start }) => start <= offset)?.note;
  const quote = lettersOf(text.slice(offset, offset + 3 * QUOTE_LENGTH)).slice(0, QUOTE_LENGTH);
  return { id, section: section.id, order, quote, fraction: offset / text.length, fromText: true };
}

/**
 * The place in the section that now holds its words. Ids and order both change when chapters are added, retitled or
 * renumbered, so they only decide between sections that hold as much of the quote.
 */
export function relocated({ sections }: Book, place: Place): Place {
  if (place.order < 0) return place;
  const pieces = wordLetters(place.quote).match(new RegExp(`.{${QUOTE_END - 2}}`, 'gu')) ?? [];
  const ranked = sections
    .map((section, order) => ({
      id: section.id,
      section,
      order,
      distance: section.id === place.section ? -1 : Math.abs(order - place.order),
    }))
    .sort((a, b) => a.distance - b.distance);
  let found = ranked.find(({ id }) => id === place.section);
  let most = pieces.length / 2;
  for (const one of ranked) {
    // No other can hold more than all of it, so their text need not be made.
    if (most === pieces.length) break;
    const held = pieces.filter((piece) => textOf(one.section).letters.includes(piece)).length;
    if (held > most) [found, most] = [one, held];
  }
  if (!found) return place;
  return {
    ...place,
    id: found.id === place.section ? place.id : undefined,
    section: found.id,
    order: found.order,
  };
}

/** The start of the block that holds a line of the manuscript. */
export function placeAt({ sections }: Book, { file, line }: Source): Place | undefined {
  const starts = sections.flatMap((section, order) =>
    [{ block: undefined, start: 0 }, ...textOf(section).blocks].flatMap(({ block, start }) => {
      const { at } = block ?? section;
      return at?.file === file ? { section, order, block, start, line: at.line } : [];
    }),
  );
  const found = starts.sort((a, b) => a.line - b.line).findLast((one) => one.line <= line) ?? starts[0];
  if (!found) return undefined;
  const { section, order, block, start } = found;
  const inlines = block ? allInlines(ownRuns(block).flat()) : [];
  const image = block?.kind === 'figure' ? block.image : inlines.find((inline) => inline.kind === 'image');
  return { ...placeIn(section, order, start), asset: image?.asset };
}

export function search({ sections }: Book, query: string): SearchResults {
  const found = sections.flatMap((section, order) =>
    matchesOf(query, textOf(section).text).map(([start, end]) => ({ section, order, start, end })),
  );
  const matches = found.slice(0, MOST_MATCHES).map(({ section, order, start, end }) => {
    const { text } = textOf(section);
    const before = text.slice(Math.max(0, start - CONTEXT.before), start);
    const after = text.slice(end, end + CONTEXT.after);
    return {
      chapter: plainText(section.title),
      before:
        before.includes('\n') || start <= CONTEXT.before
          ? before.replace(/^.*\n/s, '')
          : before.replace(/^\S*\s/, '…'),
      words: text.slice(start, end),
      after: after.includes('\n') ? after.replace(/\n.*/s, '') : after.replace(/\s\S*$/, '…'),
      place: placeIn(section, order, start),
    };
  });
  return { count: found.length, matches };
}
