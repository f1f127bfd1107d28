import type { MatterPage, Section } from '../../book/book.js';
import { isPlate } from '../../book/placements.js';
import { matterPageRoles } from '../../config/theme/roles.js';
import { addBlocks } from '../flow/blocks.js';
import { type Flow, space } from '../flow/flow.js';
import { headingScope } from '../flow/heading.js';
import { addDisplayText } from '../flow/lines.js';
import type { FlowScope } from '../flow/scope.js';
import { addStyled, styleFor } from '../flow/style.js';
import { addSink } from './opener.js';

/** Praise, the author's other books, a frontispiece, or a title page of the author's own. */
export function addMatterPage(flow: Flow, outer: FlowScope, section: Section, page: MatterPage): void {
  const { blocks, showTitle, title } = section;
  const [first] = blocks;
  if (!showTitle && isPlate(first)) {
    addBlocks(flow, outer, blocks);
    return;
  }
  const roles = matterPageRoles(page);
  const style = styleFor(outer, roles.page, section);
  addSink(flow, outer, style);
  addStyled(flow, { ...outer, gridded: false, paragraphs: 'spaced' }, style, (scope) => {
    if (showTitle) {
      const heading = { ...headingScope(scope, 1), enclosed: true };
      addStyled(flow, heading, styleFor(scope, roles.title), (line) => addDisplayText(flow, line, title));
      space(flow, scope.leading);
    }
    addBlocks(flow, scope, blocks);
  });
}
