// The words on a typeset page, and where they stand.
import type { Shaped } from '../../fonts/face.js';
import type { Drawn } from '../../paint/sheet.js';
import type { TextItem } from '../../typeset/items.js';
import type { Area } from '../protocol.js';
import { matchesOf } from '../query.js';

interface PlacedWord {
  /** With the space after it. */
  text: string;
  shaped: Shaped;
  /** Of its baseline's start, from the corner of the trim. Absent where it is not wanted, or in a table on its side. */
  at?: { x: number; y: number };
  size: number;
}

/** In ems: the band that is marked around a baseline. */
const ABOVE = 0.85;
const BELOW = 0.3;

export function textOf(items: readonly Drawn[]): string {
  return wordsOf(items, undefined)
    .map(({ text }) => text)
    .join('')
    .trim();
}

export function areasOf(query: string, items: readonly Drawn[]): Area[] {
  const words = wordsOf(items, { x: 0, y: 0 });
  const matches = matchesOf(query, words.map(({ text }) => text).join(''));
  let next = 0;
  return words.flatMap((word) => {
    const start = next;
    next += word.text.length;
    return matches
      .filter(([from, to]) => from < start + word.shaped.text.length && to > start)
      .flatMap(([from, to]) => areaIn(word, from - start, to - start));
  });
}

function areaIn({ shaped: { clusters, advances }, at, size }: PlacedWord, from: number, to: number): Area[] {
  const isInside = (cluster: number) => cluster >= from && cluster < to;
  const [first, last] = [clusters.findIndex(isInside), clusters.findLastIndex(isInside)];
  if (!at || first < 0) return [];
  const upTo = (glyph: number) => advances.slice(0, glyph).reduce((sum, advance) => sum + advance * size, 0);
  const width = upTo(last + 1) - upTo(first);
  return [{ x: at.x + upTo(first), y: at.y - ABOVE * size, width, height: (ABOVE + BELOW) * size }];
}

function wordsOf(items: readonly Drawn[], origin: PlacedWord['at']): PlacedWord[] {
  return items.flatMap((item) => {
    if (item.kind === 'text') return wordsOfRun(item, origin);
    if (item.kind !== 'group') return 'items' in item ? wordsOf(item.items, origin) : [];
    return wordsOf(
      item.items,
      origin && !item.turn ? { x: origin.x + item.x, y: origin.y + item.y } : undefined,
    );
  });
}

function wordsOfRun({ x, y, size, words, gaps, spaced }: TextItem, origin: PlacedWord['at']): PlacedWord[] {
  let pen = x;
  return words.map((shaped, index) => {
    const gap = gaps[index] ?? 0;
    const at = origin && { x: origin.x + pen, y: origin.y + y };
    if (origin) pen += shaped.width * size + gap;
    return { text: spaced && gap > 0 ? `${shaped.text} ` : shaped.text, shaped, at, size };
  });
}
