import type {
  Block,
  Callout,
  Definitions,
  Division,
  Heading,
  Quotation,
  SceneBreak,
  Verse,
} from '../../../book/nodes.js';
import { isPlate } from '../../../book/placements.js';
import { childBlocks } from '../../../book/walk.js';
import { headingRole, quotationRoles } from '../../../config/theme/roles.js';
import { container, DISPLAYED } from './boxes.js';
import { codeElements } from './code.js';
import type { Element } from './elements.js';
import { equationElements, figureElements } from './figures.js';
import { headingElements } from './headings.js';
import { displayed, imageElement } from './images.js';
import { indexElements } from './index-entries.js';
import { type Phrase, paragraph, words } from './inlines.js';
import { listElements } from './lists.js';
import { messageElements } from './messages.js';
import { panelElements } from './panels.js';
import { PARAGRAPH_SPACE, paragraphElements } from './paragraphs.js';
import { aligned, inset, type StoryScope, startSide, withAttributes, withText } from './scope.js';
import { tableElements } from './tables.js';
import { hanging, styledBlocks, styledText, styleFor } from './theme.js';

/** Ems for each space that the poet typed. */
const VERSE_STEP = 0.5;

/** Blocks must be set in reading order, since an id that is waiting goes to the next element made. */
export function blockElements(blocks: readonly Block[], scope: StoryScope): Element[] {
  const elements: Element[] = [];
  let newPage = false;
  for (const [index, block] of blocks.entries()) {
    if (block.id) scope.waiting.push(block.id);
    newPage ||= index > 0 && isPlate(block);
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
  return last ? endsPage(last) : block.kind === 'page-break' || isPlate(block);
}

function elementsOf(block: Block, previous: Block | undefined, scope: StoryScope): Element[] {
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
      return block.panels ? panelElements(block, scope, blockElements) : division(block, scope);
    case 'scene-break':
      return sceneBreak(block, scope);
    case 'page-break':
      return [];
    case 'index':
      return indexElements(block, scope);
  }
}

function heading(block: Heading, scope: StoryScope): Element[] {
  const { level, number, inlines } = block;
  const phrases: Phrase[] = number ? [words(`${number} `), ...inlines] : inlines;
  return headingElements(phrases, level, styleFor(scope, headingRole(level), block), scope);
}

function quotation(block: Quotation, outer: StoryScope): Element[] {
  const { blocks, attribution = [] } = block;
  const roles = quotationRoles(block);
  return styledBlocks(styleFor(outer, roles.text, block), outer, (scope) => [
    ...blockElements(blocks, scope),
    ...styledText(attribution, styleFor(scope, roles.source), scope),
  ]);
}

function definitions(block: Definitions, outer: StoryScope): Element[] {
  const entries = (scope: StoryScope) =>
    block.items.flatMap(({ terms, descriptions }) => [
      ...terms.flatMap((inlines) =>
        styledText(inlines, styleFor(scope, 'term'), scope, { keepWithNext: true }),
      ),
      ...descriptions.flatMap((blocks) =>
        styledBlocks(styleFor(scope, 'definition'), scope, (inner) => blockElements(blocks, inner), {
          marginBottom: PARAGRAPH_SPACE,
        }),
      ),
    ]);
  return styledBlocks(styleFor(outer, undefined, block), outer, entries, DISPLAYED);
}

function verse(block: Verse, outer: StoryScope): Element[] {
  const { lines } = block;
  const isFlush = (scope: StoryScope) => (scope.text.align ?? startSide(scope)) === startSide(scope);
  const style = styleFor(outer, block.role ?? 'verse', block);
  return styledBlocks(isFlush(outer) ? style : { ...style, insetStart: undefined }, outer, (scope) =>
    lines.flatMap(({ indent, inlines }, index) => {
      const place =
        isFlush(scope) &&
        hanging({ ...aligned('start', scope), ...inset(indent * VERSE_STEP, scope) }, scope);
      const startsStanza = lines[index - 1]?.inlines.length === 0;
      return paragraph(inlines, { ...place, hyphenate: false, ...(startsStanza && { marginTop: 1 }) }, scope);
    }),
  );
}

function callout(block: Callout, outer: StoryScope): Element[] {
  return styledBlocks(styleFor(outer, `callout-${block.tone}`, block), outer, (scope) => [
    ...styledText(block.title, styleFor(scope, 'callout-title'), scope, { keepWithNext: true }),
    ...blockElements(block.blocks, scope),
  ]);
}

/** One that only gives an id or a language leaves no trace. One that is aligned stands apart from the text. */
function division(block: Division, outer: StoryScope): Element[] {
  const { blocks, align, role } = block;
  const inside = (scope: StoryScope) =>
    (role === 'messages' ? messageElements : blockElements)(
      blocks,
      align ? withText(scope, aligned(align, scope)) : scope,
    );
  return styledBlocks(styleFor(outer, role, block), outer, inside, align && DISPLAYED);
}

function sceneBreak(block: SceneBreak, scope: StoryScope): Element[] {
  const style = styleFor(scope, 'scene-break', block);
  const { image } = block;
  if (image)
    return styledBlocks(style, scope, (inner) => [displayed(imageElement(image, inner), inner)], {
      keepWithNext: true,
    });
  const { sceneBreak: text, sceneBreakBlank } = scope.design;
  const ornament = styledText([words(sceneBreakBlank ? '\u00a0' : text)], style, scope, {
    keepWithNext: true,
  });
  return ornament.length > 0 ? ornament : [container('rule', [], DISPLAYED)];
}
