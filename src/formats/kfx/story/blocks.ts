import type {
  Block,
  Callout,
  Definitions,
  Division,
  Heading,
  Quotation,
  Verse,
} from '../../../book/nodes.js';
import { childBlocks } from '../../../book/walk.js';
import { boxAround, container, DISPLAYED } from './boxes.js';
import { codeElements } from './code.js';
import type { Element, Style } from './elements.js';
import { equationElements, figureElements } from './figures.js';
import { headingElement } from './headings.js';
import { indexElements } from './index-entries.js';
import { type Phrase, paragraph, words } from './inlines.js';
import { listElements } from './lists.js';
import { PARAGRAPH_SPACE, paragraphElements } from './paragraphs.js';
import { aligned, inset, type Scope, startSide, withAttributes, withText } from './scope.js';
import { tableElements } from './tables.js';

const INSET = 1.5;
/** By heading level, from 2. */
const HEADING_SIZES = [1.25, 1.1];
/** Ems for each space that the poet typed. */
const VERSE_STEP = 0.5;
/** How far in a line of verse goes on when it is too long for the screen. */
const VERSE_TURNOVER = 2;

/** Blocks must be set in reading order, since an id that is waiting goes to the next element made. */
export function blockElements(blocks: readonly Block[], scope: Scope): Element[] {
  const elements: Element[] = [];
  let newPage = false;
  for (const [index, block] of blocks.entries()) {
    if (block.id) scope.waiting.push(block.id);
    for (const element of elementsOf(block, blocks[index - 1], withAttributes(scope, block))) {
      elements.push(newPage ? { ...element, style: { ...element.style, newPage: true } } : element);
      newPage = false;
    }
    newPage ||= endsPage(block);
  }
  return elements;
}

function endsPage(block: Block): boolean {
  const last = childBlocks(block).at(-1);
  return last ? endsPage(last) : block.kind === 'page-break';
}

function elementsOf(block: Block, previous: Block | undefined, scope: Scope): Element[] {
  switch (block.kind) {
    case 'paragraph':
      return paragraphElements(block, previous, scope);
    case 'heading':
      return heading(block, scope);
    case 'quotation':
      return quotation(block, scope);
    case 'list':
      return listElements(block, scope, blockElements);
    case 'definitions':
      return definitions(block, scope);
    case 'code':
      return codeElements(block, scope);
    case 'table':
      return tableElements(block, scope, blockElements);
    case 'figure':
      return figureElements(block, scope);
    case 'equation':
      return equationElements(block, scope);
    case 'verse':
      return verse(block, scope);
    case 'callout':
      return callout(block, scope);
    case 'division':
      return division(block, scope);
    case 'scene-break':
      return sceneBreak(scope);
    case 'page-break':
      return [];
    case 'index':
      return indexElements(block, scope);
  }
}

function heading({ level, number, inlines }: Heading, scope: Scope): Element[] {
  const phrases: Phrase[] = number ? [words(`${number} `), ...inlines] : inlines;
  const size = HEADING_SIZES[level - 2];
  const face: Style = level > 4 ? { italic: true } : { bold: true };
  const style = { ...face, ...aligned('start', scope), size, marginTop: 1.5, marginBottom: 0.5 };
  return headingElement(phrases, level, style, scope);
}

function quotation({ blocks, epigraph, attribution = [] }: Quotation, scope: Scope): Element[] {
  const inner = epigraph ? withText(scope, { italic: true }) : scope;
  const children = [
    ...blockElements(blocks, inner),
    ...paragraph(attribution, { ...aligned('end', scope), marginTop: 0.3 }, scope),
  ];
  const sides = { marginLeft: INSET, marginRight: INSET, ...(epigraph && inset(2 * INSET, scope)) };
  return boxAround(children, { ...DISPLAYED, ...sides });
}

function definitions({ items }: Definitions, scope: Scope): Element[] {
  const term: Style = { ...aligned('start', scope), bold: true, keepWithNext: true };
  const children = items.flatMap(({ terms, descriptions }) => [
    ...terms.flatMap((inlines) => paragraph(inlines, term, scope)),
    ...descriptions.flatMap((blocks) =>
      boxAround(blockElements(blocks, scope), { ...inset(INSET, scope), marginBottom: PARAGRAPH_SPACE }),
    ),
  ]);
  return boxAround(children, DISPLAYED);
}

function verse({ lines }: Verse, scope: Scope): Element[] {
  const hanging = !scope.text.align || scope.text.align === startSide(scope);
  const children = lines.flatMap(({ indent, inlines }, index) => {
    const place = hanging && {
      ...aligned('start', scope),
      ...inset(VERSE_TURNOVER + indent * VERSE_STEP, scope),
      indent: -VERSE_TURNOVER,
    };
    const startsStanza = lines[index - 1]?.inlines.length === 0;
    return paragraph(inlines, { ...place, hyphenate: false, ...(startsStanza && { marginTop: 1 }) }, scope);
  });
  return boxAround(children, { ...DISPLAYED, ...(hanging && inset(INSET, scope)) });
}

function callout({ title, blocks }: Callout, scope: Scope): Element[] {
  const children = [
    ...paragraph(title, { ...aligned('start', scope), bold: true, keepWithNext: true }, scope),
    ...blockElements(blocks, scope),
  ];
  return boxAround(children, { ...DISPLAYED, border: startSide(scope), padding: 0.6 });
}

/** One that only gives an id or a language leaves no trace. One that is aligned or has a role stands apart from the text. */
function division({ blocks, align, role }: Division, scope: Scope): Element[] {
  const elements = blockElements(blocks, align ? withText(scope, aligned(align, scope)) : scope);
  return align || role ? boxAround(elements, DISPLAYED) : elements;
}

function sceneBreak(scope: Scope): Element[] {
  const style: Style = { ...DISPLAYED, align: 'center', keepWithNext: true };
  const ornament = paragraph([words(scope.design.sceneBreak)], style, scope);
  return ornament.length > 0 ? ornament : [container('rule', [], DISPLAYED)];
}
