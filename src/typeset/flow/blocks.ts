import type { Block } from '../../book/nodes.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addCallout, addCode } from './boxes.js';
import { addEquation, addFigure } from './figure.js';
import { type Flow, hold } from './flow.js';
import { addHeading, addSceneBreak } from './heading.js';
import { addDefinitions, addList } from './list.js';
import { addParagraph, announces, type Sequence } from './paragraph.js';
import { addQuotation } from './quotation.js';
import { type Scope, withAttributes } from './scope.js';
import { PENALTY } from './strip.js';
import { addTable } from './table.js';
import { addVerse } from './verse.js';

/** Sets blocks one below the other. `firstWords` is for the paragraph that opens them, after any epigraphs. */
export function addBlocks(
  flow: Flow,
  scope: Scope,
  blocks: readonly Block[],
  firstWords?: ParagraphStyle['firstWords'],
): void {
  addSequence(flow, scope, blocks, { firstWords });
}

/** A division only lends its attributes, so its blocks carry on the sequence that it stands in. */
function addSequence(flow: Flow, outer: Scope, blocks: readonly Block[], sequence: Sequence): void {
  for (const block of blocks) {
    const scope = withAttributes({ ...outer, at: block.at }, block);
    const { previous } = sequence;
    if (block.id) flow.ids.push(block.id);
    if (block.kind === 'division') {
      addSequence(flow, { ...scope, align: block.align ?? scope.align }, block.blocks, sequence);
      continue;
    }
    if (block.kind === 'paragraph') addParagraph(flow, scope, block, sequence);
    else {
      if (previous?.kind === 'paragraph' && announces(previous)) hold(flow, PENALTY.awkward);
      addBlock(flow, scope, block);
    }
    if (block.kind !== 'quotation' || !block.epigraph) sequence.firstWords = undefined;
    // A figure may float away, so the paragraph after it is set as if it had.
    if (!flow.strips.at(-1)?.floats) sequence.previous = block;
  }
}

function addBlock(flow: Flow, scope: Scope, block: Exclude<Block, { kind: 'paragraph' | 'division' }>): void {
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
