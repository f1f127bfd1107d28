import type { Division } from '../book/nodes.js';
import { panelRows } from '../book/panels.js';
import { blocksMarkup } from './blocks.js';
import { captionMarkup } from './caption.js';
import { type MarkupContext, nodeAttributes } from './context.js';
import { container, element } from './xml.js';

/** In percent, what each panel gives up to the space around it. */
const GAP = 3;

export function panelsMarkup(division: Division, context: MarkupContext): string {
  const rows = panelRows(division).map((row) => {
    const panels = row.map(({ block, share }) =>
      element(
        'div',
        { class: 'panel', style: `width:${Math.floor(share * 100) - GAP}%` },
        blocksMarkup([block], context),
      ),
    );
    return element('div', { class: 'panel-row' }, panels.join(''));
  });
  return container('figure', nodeAttributes(division, context, 'panels'), [
    ...rows,
    captionMarkup('figcaption', division.caption, context),
  ]);
}
