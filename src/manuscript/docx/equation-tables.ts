// Word cannot number an equation, so authors set it in a table, with its number in the next cell.
import {
  allParagraphs,
  type Item,
  isOnlyText,
  isParagraph,
  isShown,
  type Paragraph,
  type TableCell,
  tagOfPiece,
} from './model.js';
import { EQUATION_NUMBER } from './paragraph-tree.js';

/** Makes a paragraph of each row, where all of a table's rows are one formula and its number. */
export function withoutEquationTables(items: readonly Item[]): Item[] {
  return items.flatMap((item) => {
    if (isParagraph(item)) return item;
    const rows = item.rows.map(equationIn);
    if (!rows.every((row) => row !== undefined)) return item;
    return rows.map((row, index) => (index === 0 ? { ...row, newPage: item.newPage } : row));
  });
}

function equationIn(row: TableCell[]): Paragraph | undefined {
  const [formula, number, other] = allParagraphs(row.flatMap(({ items }) => items));
  if (!formula || !number || other || !EQUATION_NUMBER.test(number.text) || !isOnlyText(number))
    return undefined;
  if (!/^#(?:math|equation)$/.test(formula.pieces.filter(isShown).map(tagOfPiece).join())) return undefined;
  const pieces = [...formula.pieces, ...number.pieces];
  return { ...formula, pieces, text: number.text, role: 'body', className: undefined };
}
