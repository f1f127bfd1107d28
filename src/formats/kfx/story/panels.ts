import type { Division } from '../../../book/nodes.js';
import { panelRows } from '../../../book/panels.js';
import { container } from './boxes.js';
import type { Element } from './elements.js';
import { captionElements } from './figures.js';
import type { SetBlocks } from './lists.js';
import type { StoryScope } from './scope.js';

/** Each row is a table without rules, since nothing else stands side by side on a Kindle. */
export function panelElements(division: Division, scope: StoryScope, setBlocks: SetBlocks): Element[] {
  const rows = panelRows(division).flatMap((row) => {
    if (row.length === 1)
      return setBlocks(
        row.map(({ block }) => block),
        scope,
      );
    const cells = row.map(({ block, share }) =>
      container('box', setBlocks([block], scope), {
        padding: 0.3,
        cellAlign: 'top',
        width: { value: Math.floor(share * 100), unit: '%' },
      }),
    );
    return container('table', [container('table-body', [container('row', cells)])]);
  });
  return [...rows, ...captionElements(division.caption, { align: 'center' }, scope)];
}
