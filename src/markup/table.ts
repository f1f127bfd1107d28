import type { Alignment, Cell, Table } from '../book/nodes.js';
import { placeCells } from '../book/table-cells.js';
import { allBlocks, inlineRuns, plainText } from '../book/walk.js';
import { tightMarkup } from './blocks.js';
import { captionMarkup } from './caption.js';
import { alignClass, type MarkupContext, nodeAttributes, scrollable } from './context.js';
import { container, element, lines } from './xml.js';

/**
 * Where a table cannot be scrolled, it is set smaller once it is wider than a phone, and its words may break once it
 * is wider even then. Both are counts of characters.
 */
const WIDE = 44;
const CROWDED = 56;
const CELL_PADDING = 2;

/** Stands for the shortest piece of a broken word that can still be read. */
const BROKEN_WORD = 'word';
const EMS_PER_CHARACTER = 0.51;
/** The width of a small phone, in ems of a wide table's type. */
const PHONE_EMS = 24;

/** With its sign, currency, exponent and per cent. One that is longer than this is a code, and may break. */
const NUMBER = /[-−+±]?\p{Sc}?\d(?:[.,:'’\u00a0\u202f]?\d){0,17}(?:[eE][-−+]?\d{1,3})?%?/gu;

/** A line may break at a space or a hyphen, and between any two characters of Chinese, Japanese or Korean. */
const BREAK = /[\s\u2E80-\uD7AF-]/;

export function tableMarkup(table: Table, context: MarkupContext): string {
  const width = context.profile === 'html' ? 0 : leastWidth(table);
  const crowded = width > CROWDED;
  const holdsNumbers = crowded && context.profile === 'epub';
  const ems = holdsNumbers ? unbrokenWidth(table) * EMS_PER_CHARACTER : 0;
  const content = container(
    'table',
    {
      ...nodeAttributes(table, context, width > WIDE && 'wide', crowded && 'crowded'),
      style: ems > PHONE_EMS ? `--ems:${Math.ceil(ems)}` : undefined,
    },
    [
      captionMarkup('caption', table.caption, context),
      rowsMarkup('thead', table.head, table.columns, context),
      rowsMarkup('tbody', table.body, table.columns, context),
    ],
  );
  return element(
    'div',
    { class: 'table-box', ...scrollable(context) },
    holdsNumbers ? withWholeNumbers(content) : content,
  );
}

/** Text that is not a tag, an entity or a formula is searched for numbers, each of which is kept on one line. */
function withWholeNumbers(markup: string): string {
  const pattern = new RegExp(`<math[^]*?</math>|<[^>]*>|&[#\\w]+;|(${NUMBER.source})`, 'gu');
  return markup.replace(pattern, (found, number) =>
    number?.length > 1 ? element('span', { class: 'figures' }, number) : found,
  );
}

/** In characters, with every word broken but no number. */
function unbrokenWidth(table: Table): number {
  return leastWidth(table, (text) => [BROKEN_WORD, ...(text.match(NUMBER) ?? [])]);
}

/** Roughly, in characters, with each column as narrow as its longest word. */
function leastWidth({ head, body }: Table, wordsOf = (text: string) => text.split(BREAK)): number {
  const widths: number[] = [];
  for (const row of [...head, ...body]) {
    for (const [column, { blocks }] of row.entries()) {
      const words = inlineRuns(blocks).flatMap((run) => wordsOf(plainText(run)));
      widths[column] = words.reduce((most, { length }) => Math.max(most, length), widths[column] ?? 0);
    }
  }
  return widths.reduce((sum, width) => sum + width + CELL_PADDING, 0);
}

function rowsMarkup(
  group: 'thead' | 'tbody',
  rows: Cell[][],
  columns: Alignment[],
  context: MarkupContext,
): string {
  if (rows.length === 0) return '';
  const children = placeCells(rows).map((row) => {
    const cells = row.map(({ cell, column }) =>
      cellMarkup(cell, group === 'thead', cell.align ?? columns[column], context),
    );
    return element('tr', {}, lines(cells));
  });
  return container(group, {}, children);
}

function cellMarkup(
  cell: Cell,
  inHead: boolean,
  align: Alignment | undefined,
  context: MarkupContext,
): string {
  // HTML allows no heading or aside in a header cell.
  const header =
    (inHead || cell.header) &&
    !allBlocks(cell.blocks).some(({ kind }) => kind === 'heading' || kind === 'callout');
  const attributes = {
    class: align === 'start' ? undefined : alignClass(align),
    scope: header ? (inHead ? 'col' : 'row') : undefined,
    colspan: cell.columnSpan,
    rowspan: cell.rowSpan,
  };
  return element(header ? 'th' : 'td', attributes, tightMarkup(cell.blocks, context));
}
