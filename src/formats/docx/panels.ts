import type { Division } from '../../book/nodes.js';
import { panelRows } from '../../book/panels.js';
import { blocksXml } from './blocks.js';
import type { DocxScope } from './writer.js';
import { tag } from './xml.js';

const TWIPS_PER_POINT = 20;
/** In points, what Word's usual margins take from a cell. */
const CELL_MARGINS = 11;

/** Each row is a table without rules. */
export function panelsXml(division: Division, scope: DocxScope): string {
  const room = scope.width - scope.left;
  const tables = panelRows(division).map((row) => {
    const widths = row.map(({ share }) => Math.round(share * room * TWIPS_PER_POINT));
    const cells = row.map(({ block, share }, index) => {
      const content = blocksXml([block], { ...scope, left: 0, width: share * room - CELL_MARGINS });
      const width = tag('w:tcPr', {}, tag('w:tcW', { 'w:w': widths[index], 'w:type': 'dxa' }));
      return tag('w:tc', {}, width + (content.endsWith('</w:p>') ? content : `${content}<w:p/>`));
    });
    const grid = widths.map((width) => tag('w:gridCol', { 'w:w': width }));
    const layout = '<w:tblPr><w:jc w:val="center"/><w:tblLayout w:type="fixed"/></w:tblPr>';
    return tag('w:tbl', {}, layout + tag('w:tblGrid', {}, grid.join('')) + tag('w:tr', {}, cells.join('')));
  });
  // Two tables with nothing between them are one to Word.
  return tables.join('<w:p/>');
}
