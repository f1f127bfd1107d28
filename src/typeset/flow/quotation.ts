import type { Quotation } from '../../book/nodes.js';
import { smallSize } from '../house-style.js';
import { addBlocks } from './blocks.js';
import { type Flow, hold, space } from './flow.js';
import { addText } from './lines.js';
import { blockSpace, inset, paragraphIndent, type Scope, styled, tagged } from './scope.js';

/** The share of the measure that an epigraph leaves empty at its start. */
const EPIGRAPH_INSET = 0.22;

export function addQuotation(flow: Flow, outer: Scope, { blocks, epigraph, attribution }: Quotation): void {
  const { design } = outer.house;
  const size = Math.min(outer.text.size, smallSize(design, 0.95));
  const quoted = styled(tagged(outer, 'BlockQuote'), { size }, outer.leading);
  const indent = paragraphIndent(outer);
  const scope = epigraph ? epigraphScope(quoted) : inset(quoted, indent, indent);
  space(flow, blockSpace(outer));
  addBlocks(flow, scope, blocks);
  if (attribution) {
    flow.space = flow.stretch = 0;
    hold(flow);
    addText(flow, { ...styled(tagged(scope, 'P'), { italic: false }), align: 'end' }, attribution);
  }
  space(flow, epigraph ? outer.leading : blockSpace(outer));
}

function epigraphScope(scope: Scope): Scope {
  const { opener } = scope.house.design;
  const margin = scope.width * EPIGRAPH_INSET;
  const narrow = opener.align === 'center' ? inset(scope, margin * 0.6, margin * 0.6) : inset(scope, margin);
  return { ...styled(narrow, { italic: scope.house.italics }), align: 'start' };
}
