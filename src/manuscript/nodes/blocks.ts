import type { Anchor, Block, Inline } from '../../book/nodes.js';
import { withMeantLineEnds } from '../exported/line-breaks.js';
import { VERSE_CLASSES } from '../markdown/containers.js';
import {
  type Element,
  element,
  hasAttributes,
  hasClass,
  headingLevel,
  isBlank,
  isElement,
  type TreeNode,
  tagOf,
  textOf,
} from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import { BLOCK_TAGS, isHtmlElement, LEFT_OUT } from '../tree/html-names.js';
import { classedCallout, quotationOf } from './asides.js';
import { alignmentOf, blockBase, styleOf, within } from './attributes.js';
import { codeOf } from './code.js';
import { withOwnWords } from './custom-tags.js';
import { explicitFigure, implicitFigure, loneImage } from './figures.js';
import { equationOf, subequationsOf } from './formulas.js';
import { headingOf } from './headings.js';
import { inlinesOf, keepsContent } from './inlines.js';
import { letterRole, withLetterParts, withShortLinesKept } from './letters.js';
import { definitionsOf, listOf } from './lists.js';
import { messageBlocks } from './messages.js';
import { hasLayout, panelsOf } from './panels.js';
import { type NodeScope, sourceOf } from './scope.js';
import { quotedDivision, statementOf } from './statements.js';
import { tableOf } from './tables.js';
import { stanzasAsVerse, verseOf } from './verse.js';

/** Whether a node is a block, or a tag such as `<a>` or `<font>` around blocks. A note's blocks are its own. */
function isBlock(node: TreeNode): boolean {
  if (!isElement(node)) return false;
  if (BLOCK_TAGS.has(node.tag)) return true;
  return node.tag !== '#note' && node.tag !== 'img' && !LEFT_OUT.has(node.tag) && node.children.some(isBlock);
}

/** The blocks for a mixture of blocks and loose text that starts on `line`. */
export function blocksOf(nodes: readonly TreeNode[], line: number, scope: NodeScope): Block[] {
  const blocks: Block[] = [];
  let loose: TreeNode[] = [];
  let looseLine = line;
  const add = (made: Block[]) => {
    for (const block of made) blocks.push(block);
  };
  const endLoose = () => {
    if (!loose.every(isBlank))
      add(paragraphOf(element('p', loose.find(isElement)?.line ?? looseLine, loose), scope));
    loose = [];
  };
  for (const node of nodes) {
    if (!isElement(node) || !isBlock(node)) loose.push(node);
    else {
      endLoose();
      add(blockOf(node, scope));
      looseLine = node.line;
    }
  }
  endLoose();
  return settleAnchors(blocks, scope);
}

function blockOf(node: Element, scope: NodeScope): Block[] {
  if (headingLevel(node) > 0) return headingOf(node, scope);
  switch (node.tag) {
    case 'p':
      return node.children.some(isBlock) ? divisionOf(node, scope) : paragraphOf(node, scope);
    case 'blockquote': {
      const division = quotedDivision(node);
      return division ? divisionOf(division, scope) : [quotationOf(node, scope)];
    }
    case 'ul':
    case 'ol':
    case 'menu':
      return listOf(node, scope);
    case 'dl':
      return definitionsOf(node, scope);
    case 'pre':
      return [codeOf(node, scope)];
    case 'table':
      return tableOf(node, scope);
    case 'figure':
      return explicitFigure(node, scope);
    case 'hr':
      return [{ kind: breaksPage(node) ? 'page-break' : 'scene-break', ...blockBase(node, scope) }];
    case 'summary':
    case 'legend':
      return paragraphOf({ ...node, children: [element('strong', node.line, node.children)] }, scope);
    case '#equation':
      return equationOf(node, scope);
    case '#verse':
      return [verseOf(node, scope)];
    case '#page-break':
      return [{ kind: 'page-break', at: sourceOf(node, scope) }];
    case '#macro':
      scope.book.formulas?.reader.define(node.attributes.tex ?? '');
      return [];
    case '#matter':
      return [];
    default:
      return BLOCK_TAGS.has(node.tag) ? divisionOf(node, scope) : wrappedBlocks(node, scope);
  }
}

/** Blocks inside an inline element: a link or a style goes around the text of each. */
function wrappedBlocks(node: Element, scope: NodeScope): Block[] {
  keepsContent(node, scope);
  const { id, name, lang, dir, class: classes, href, title } = node.attributes;
  const around = (children: TreeNode[]): TreeNode[] => {
    if (!children.some(isBlock))
      return children.every(isBlank) ? children : [element(node.tag, node.line, children, { href, title })];
    return children.flatMap((child) => {
      if (!isElement(child) || !isBlock(child)) return around([child]);
      const holdsProse = !['pre', 'table', '#equation', '#verse'].includes(child.tag);
      return holdsProse ? { ...child, children: around(child.children) } : child;
    });
  };
  const children = isHtmlElement(node.tag) ? around(node.children) : withOwnWords(node);
  return divisionOf(
    element('div', node.line, children, { id: id ?? name, lang, dir, class: classes }),
    scope,
  );
}

function breaksPage(node: Element): boolean {
  const styles = ['page-break-before', 'page-break-after', 'break-before', 'break-after'].map((name) =>
    styleOf(node, name),
  );
  return (
    hasClass(node, 'pagebreak', 'page-break', 'newpage') ||
    styles.some((value) => value === 'always' || value === 'page')
  );
}

function divisionOf(node: Element, outer: NodeScope): Block[] {
  const { id = '', summary, title, fence } = node.attributes;
  if (hasClass(node, 'subequations'))
    return subequationsOf(node, outer, (inner) => blocksOf(node.children, node.line, inner));
  if (/^(fig|tbl|lst)[:-]/.test(id)) return explicitFigure(node, outer);
  if (hasLayout(node)) return panelsOf(node, node.children, [], outer);
  const statement = statementOf(node, outer);
  if (statement) return [statement];
  if (hasClass(node, 'epigraph')) return [quotationOf(node, outer)];
  const callout = classedCallout(node, outer);
  if (callout) return [callout];
  const base = blockBase(node, outer);
  if (hasClass(node, 'messages'))
    return [
      { kind: 'division', ...base, role: 'messages', blocks: messageBlocks(node, within(outer, base)) },
    ];
  const heading = fence && (summary ?? title);
  const role = letterRole(node);
  const content = hasClass(node, ...VERSE_CLASSES)
    ? stanzasAsVerse(node, outer.document)
    : role
      ? withShortLinesKept(node.children)
      : node.children;
  const titled = heading
    ? [element('summary', node.line, titleTree(heading, node.line)), ...content]
    : content;
  const blocks = blocksOf(titled, node.line, within(outer, base));
  const align = alignmentOf(node);
  const isPlain = !align && Object.keys(base).length === 1;
  const made: Block[] =
    isPlain || (blocks.length === 0 && !base.id)
      ? blocks
      : [
          {
            kind: 'division',
            ...base,
            blocks,
            ...(role && { role, blocks: withLetterParts(blocks) }),
            ...(align && { align }),
          },
        ];
  if (!breaksPage(node)) return made;
  const pageBreak: Block = { kind: 'page-break', at: base.at };
  return styleOf(node, 'page-break-after') || styleOf(node, 'break-after')
    ? [...made, pageBreak]
    : [pageBreak, ...made];
}

const ORNAMENT = /^(?:(?:[*~#•·] ?){3,}|⁂|❦|#)$/;
const LONGEST_ORNAMENT = 20;
const LONGEST_SPEAKER = 40;

function paragraphOf(node: Element, scope: NodeScope): Block[] {
  const image = node.attributes.id ? undefined : loneImage(node.children);
  if (image) return implicitFigure(image, scope);
  if (hasAttributes(node)) return attributedParagraph(node, scope);
  const at = sourceOf(node, scope);
  const inlines = paragraphInlines(node, scope);
  const first = inlines[0];
  const isShortText = inlines.length === 1 && first?.kind === 'text' && first.text.length < LONGEST_ORNAMENT;
  if (isShortText && !scope.nested && ORNAMENT.test(first.text)) return [{ kind: 'scene-break', at }];
  return first ? [{ kind: 'paragraph', at, inlines }] : [];
}

function attributedParagraph(node: Element, scope: NodeScope): Block[] {
  if (hasClass(node, 'epigraph') || breaksPage(node)) return divisionOf({ ...node, tag: 'div' }, scope);
  const base = blockBase(node, scope);
  const inlines = paragraphInlines(node, within(scope, base));
  const align = alignmentOf(node);
  return inlines.length > 0 || base.id
    ? [{ kind: 'paragraph', ...base, inlines, ...(align && { align }) }]
    : [];
}

function paragraphInlines(node: Element, scope: NodeScope): Inline[] {
  const inlines = inlinesOf(withSpeakerLine(withMeantLineEnds(node, scope.document, scope.lang)), scope);
  while (inlines.at(-1)?.kind === 'line-break') inlines.pop();
  return inlines;
}

/** A short bold name alone on a paragraph's first line, as in a play, was not wrapped there: the line ends. */
function withSpeakerLine({ children, line }: Element): TreeNode[] {
  const name = children[0];
  const speech = children[1];
  const isSpeaker = name !== undefined && tagOf(name) === 'strong' && textOf(name).length <= LONGEST_SPEAKER;
  return isSpeaker && typeof speech === 'string' && /^ ?\n/.test(speech)
    ? [name, element('br', line), ...children.slice(1)]
    : children;
}

const isAnchor = (inline: Inline): inline is Anchor => inline.kind === 'anchor';

/** A paragraph of nothing but anchors would print as an empty line, so they go to the next block, or else the last. */
function settleAnchors(blocks: Block[], { book }: NodeScope): Block[] {
  const settled: Block[] = [];
  let waiting: Anchor[] = [];
  const moveTo = (block: Block) => {
    for (const anchor of waiting.reverse()) {
      if (block.kind === 'paragraph' || block.kind === 'heading') block.inlines.unshift(anchor);
      else if (block.id) book.places.redirect(anchor.id, block.id);
      else block.id = anchor.id;
    }
    waiting = [];
  };
  for (const block of blocks) {
    if (block.kind === 'paragraph' && block.inlines.every(isAnchor)) {
      if (block.id) waiting.push({ kind: 'anchor', id: block.id });
      for (const anchor of block.inlines) waiting.push(anchor);
    } else {
      if (waiting.length > 0) moveTo(block);
      settled.push(block);
    }
  }
  const [first] = blocks;
  if (first && settled.length === 0) settled.push({ kind: 'division', at: first.at, blocks: [] });
  const last = settled.at(-1);
  if (last) moveTo(last);
  return settled;
}
