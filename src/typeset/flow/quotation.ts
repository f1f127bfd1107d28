import type { Quotation } from '../../book/nodes.js';
import { quotationRoles } from '../../config/theme/roles.js';
import { addBlocks } from './blocks.js';
import { type Flow, hold } from './flow.js';
import { addText } from './lines.js';
import { type FlowScope, tagged } from './scope.js';
import { addStyled, styleFor } from './style.js';

export function addQuotation(flow: Flow, outer: FlowScope, quotation: Quotation): void {
  const { blocks, attribution } = quotation;
  const roles = quotationRoles(quotation);
  const style = styleFor(outer, roles.text, quotation);
  addStyled(flow, tagged(outer, 'BlockQuote'), style, (scope) => {
    addBlocks(flow, scope, blocks);
    if (!attribution) return;
    flow.space = flow.stretch = 0;
    hold(flow);
    addStyled(flow, tagged(scope, 'P'), styleFor(scope, roles.source), (line) =>
      addText(flow, line, attribution),
    );
  });
}
