import type { Block, Division, Paragraph } from '../../book/nodes.js';
import { isPlate, wrapSide } from '../../book/placements.js';
import { isDecorated } from '../../config/theme/style.js';
import { addCaptionList } from '../matter/caption-list.js';
import { addCallout, addCode } from './boxes.js';
import { addEndMark, isEndMark } from './end-mark.js';
import { addEquation } from './equation.js';
import { addFigure } from './figure.js';
import { centreOnGrid, type Flow, hold } from './flow.js';
import { addHeading } from './heading.js';
import { addDefinitions, addList } from './list.js';
import { addMessages } from './messages.js';
import { addPanels } from './panels.js';
import { addParagraph } from './paragraph.js';
import { addPlate } from './plate.js';
import { gatherPoems, type Poem } from './poems.js';
import { addQuotation } from './quotation.js';
import { addSceneBreak } from './scene-break.js';
import { type FlowScope, isFlush, isInMainText, onGrid, withAttributes } from './scope.js';
import { addStyled, styleFor } from './style.js';
import { addTable } from './table.js';
import { PENALTY } from './vbox.js';
import { addPoem, addVerse } from './verse.js';
import { addWrapped, endWrap } from './wrap.js';

type Kind = (Block | Poem)['kind'];

/** These are lines of text, which stand as close under a heading as a paragraph does. */
const TEXTS: Kind[] = ['list', 'definitions', 'quotation', 'verse', 'poem'];

/** These take a depth of their own, after which text must find the grid again. */
const DISPLAYS: Kind[] = ['code', 'table', 'figure', 'equation', 'callout'];

/** The last block that was set in a run of blocks. */
interface Sequence {
  previous?: Block | Poem;
}

/** Sets blocks one below the other. */
export function addBlocks(
  flow: Flow,
  outer: FlowScope,
  blocks: readonly Block[],
  sequence: Sequence = {},
): void {
  const parts = isFlush(outer.align) ? gatherPoems(blocks) : blocks;
  parts.forEach((part, index) => {
    const scope = part.kind === 'poem' ? outer : withAttributes({ ...outer, at: part.at }, part);
    if (part.kind !== 'paragraph' || part.role || part.align || part.classes) endWrap(flow, scope);
    if (part.kind !== 'poem' && part.id) flow.ids.push(part.id);
    if (part.kind === 'division') {
      addDivision(flow, scope, part, sequence);
      return;
    }
    const { previous } = sequence;
    const next = parts[index + 1];
    const first = flow.vboxes.length;
    if (part.kind !== 'paragraph') addBetween(flow, scope, part, { previous, next });
    else if (previous && isEndMark(part)) addEndMark(flow, scope, part, previous);
    else addParagraph(flow, scope, part, previous);
    // One line is too little to keep a heading company at the foot of a page.
    const lone =
      previous?.kind === 'heading' && part.kind === 'paragraph' && flow.vboxes.length === first + 1;
    if (lone && next && next.kind !== 'heading') hold(flow, PENALTY.unwise);
    // A picture that floats away or stands at the side leaves the paragraphs around it together.
    if (!flow.vboxes.at(-1)?.floats && !(part.kind === 'figure' && flow.wrap)) sequence.previous = part;
  });
  endWrap(flow, outer);
}

/** A division lends its attributes and its style. Its blocks carry on the text around it, unless that style sets it off. */
function addDivision(flow: Flow, outer: FlowScope, division: Division, sequence: Sequence): void {
  if (division.panels) addPanels(flow, outer, division, flow.penalty < PENALTY.keep);
  if (division.panels || (division.listsPages && addCaptionList(flow, outer, division))) {
    sequence.previous = division;
    return;
  }
  const own = styleFor(outer, division.role, division);
  const setOff = Boolean(own.spaceAbove || own.spaceBelow) || isDecorated(own);
  const underHeading = sequence.previous?.kind === 'heading';
  const announced = leadsIn(sequence.previous);
  if (announced) hold(flow, PENALTY.leadIn);
  if (setOff && sequence.previous && !underHeading) sequence.previous = division;
  const first = flow.vboxes.length;
  addStyled(flow, outer, underHeading ? { ...own, spaceAbove: undefined } : own, (scope) =>
    division.role === 'messages'
      ? addMessages(flow, scope, division.blocks)
      : addBlocks(flow, { ...scope, align: division.align ?? scope.align }, division.blocks, sequence),
  );
  const top = flow.vboxes[first];
  if (top && announced) top.announced = true;
  // A proof may run for pages, so a float cannot wait for its end.
  if (division.role === 'statement' && !division.classes?.includes('proof'))
    for (const vbox of flow.vboxes.slice(first + 1)) vbox.amidStatement = !vbox.floats && !vbox.followsFloats;
  if (division.role === 'messages' && sequence.previous && onGrid(outer))
    centreOnGrid(flow, first, outer.leading);
  if (setOff) sequence.previous = division;
}

function leadsIn(block: Block | Poem | undefined): boolean {
  return block?.kind === 'paragraph' && block.leadsIn === true;
}

interface Neighbours {
  previous: Block | Poem | undefined;
  next: Block | Poem | undefined;
}

type Part = Exclude<Block, Paragraph | Division> | Poem;

/** Sets a block, and fits the space above it to its neighbours. */
function addBetween(flow: Flow, scope: FlowScope, part: Part, neighbours: Neighbours): void {
  const { previous, next } = neighbours;
  const { space: asked, stretch } = flow;
  const first = flow.vboxes.length;
  const announced = leadsIn(previous) || (previous?.kind === 'paragraph' && part.kind === 'equation');
  if (announced) hold(flow, part.kind === 'equation' ? PENALTY.unwise : PENALTY.leadIn);
  addPart(flow, scope, part, neighbours);
  const top = flow.vboxes[first];
  if (top && announced && part.kind !== 'heading' && part.kind !== 'scene-break') top.announced = true;
  if (!top || top.floats || flow.wrap) return;
  if (previous?.kind === 'heading' && TEXTS.includes(part.kind))
    Object.assign(top, { space: asked, stretch });
  const amidText = previous?.kind === 'paragraph' && next?.kind === 'paragraph';
  if (amidText && DISPLAYS.includes(part.kind) && onGrid(scope)) centreOnGrid(flow, first, scope.leading);
}

function addPart(flow: Flow, scope: FlowScope, part: Part, { previous, next }: Neighbours): void {
  switch (part.kind) {
    case 'heading': {
      // The figures of a section come before the heading that ends it.
      const endsSection = part.level <= Math.max(2, scope.headingLevels.at(-1) ?? 0) && !scope.enclosed;
      const first = flow.vboxes.length;
      addHeading(flow, scope, part);
      const top = flow.vboxes[first];
      if (top && endsSection) top.followsFloats = true;
      break;
    }
    case 'quotation':
      addQuotation(flow, scope, part);
      break;
    case 'list':
      addList(flow, scope, part);
      break;
    case 'definitions':
      addDefinitions(flow, scope, part);
      break;
    case 'code':
      addCode(flow, scope, part);
      break;
    case 'table':
      addTable(flow, scope, part);
      break;
    case 'figure': {
      // A heading can spare its picture when it has text to keep it company.
      const spared = previous?.kind === 'heading' && next && ['paragraph', ...TEXTS].includes(next.kind);
      const side = wrapSide(part);
      if (side && isInMainText(scope)) addWrapped(flow, scope, part, side);
      else if (isPlate(part) && isInMainText(scope)) addPlate(flow, scope, part);
      else addFigure(flow, scope, part, spared || flow.penalty < PENALTY.keep);
      break;
    }
    case 'equation':
      addEquation(flow, scope, part);
      break;
    case 'verse':
      addVerse(flow, scope, part, mayCentreVerse(scope, previous));
      break;
    case 'poem':
      addPoem(flow, scope, part, mayCentreVerse(scope, previous));
      break;
    case 'callout':
      addCallout(flow, scope, part);
      break;
    case 'scene-break':
      addSceneBreak(flow, scope, part);
      break;
    case 'page-break':
      flow.newPage = !scope.enclosed;
      break;
    case 'index':
      // It needs every folio, so assembly sets it below the rest of its section.
      break;
    default:
      part satisfies never;
  }
}

/** Verse is not centred in a note or a box, or under a minor heading or a subhead, which never are. */
function mayCentreVerse(scope: FlowScope, previous: Neighbours['previous']): boolean {
  if (previous?.kind === 'paragraph' && previous.role === 'subhead') return false;
  return !scope.enclosed && !(previous?.kind === 'heading' && previous.level > 2);
}
