import type { Block } from '../../book/nodes.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addCallout, addCode } from './boxes.js';
import { addEquation, addFigure } from './figure.js';
import { type Flow, hold } from './flow.js';
import { addHeading, addSceneBreak } from './heading.js';
import { addDefinitions, addList } from './list.js';
import { addParagraph, announces } from './paragraph.js';
import { addQuotation } from './quotation.js';
import { type Scope, withAttributes } from './scope.js';
import { PENALTY } from './strip.js';
import { addTable } from './table.js';
import { addVerse } from './verse.js';

/** Sets blocks one below the other. `firstWords` is for the paragraph that opens them, after any epigraphs. */
export function addBlocks(
  flow: Flow,
  outer: Scope,
  blocks: readonly Block[],
  firstWords?: ParagraphStyle['firstWords'],
): void {
  let previous: Block | undefined;
  let opening = firstWords;
  for (const block of blocks) {
    const scope = withAttributes({ ...outer, at: block.at }, block);
    if (block.id) flow.ids.push(block.id);
    if (previous?.kind === 'paragraph' && block.kind !== 'paragraph' && announces(previous)) {
      hold(flow, PENALTY.awkward);
    }
    if (block.kind === 'paragraph') addParagraph(flow, scope, block, previous, opening);
    else addBlock(flow, scope, block);
    if (block.kind !== 'quotation' || !block.epigraph) opening = undefined;
    // A figure may float away, so the paragraph after it is set as if it had.
    if (!flow.strips.at(-1)?.floats) previous = block;
  }
}

function addBlock(flow: Flow, scope: Scope, block: Exclude<Block, { kind: 'paragraph' }>): void {
  switch (block.kind) {
    case 'heading':
      addHeading(flow, scope, block);
      break;
    case 'quotation':
      addQuotation(flow, scope, block);
      break;
    case 'list':
      addList(flow, scope, block);
      break;
    case 'definitions':
      addDefinitions(flow, scope, block);
      break;
    case 'code':
      addCode(flow, scope, block);
      break;
    case 'table':
      addTable(flow, scope, block);
      break;
    case 'figure':
      addFigure(flow, scope, block);
      break;
    case 'equation':
      addEquation(flow, scope, block);
      break;
    case 'verse':
      addVerse(flow, scope, block);
      break;
    case 'callout':
      addCallout(flow, scope, block);
      break;
    case 'division':
      addBlocks(flow, block.align ? { ...scope, align: block.align } : scope, block.blocks);
      break;
    case 'scene-break':
      addSceneBreak(flow, scope);
      break;
    case 'page-break':
      flow.newPage = !scope.enclosed;
      break;
    case 'index':
      // It needs every folio, so assembly sets it below the rest of its section.
      break;
    default:
      block satisfies never;
  }
}
