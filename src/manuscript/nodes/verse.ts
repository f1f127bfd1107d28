import type { Block, Verse } from '../../book/nodes.js';
import { withBreaks } from '../exported/line-breaks.js';
import {
  type Element,
  element,
  hasClass,
  isBlank,
  isElement,
  linesOf,
  type TreeNode,
} from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { blockBase, within } from './attributes.js';
import { inlinesOf } from './inlines.js';
import type { NodeScope } from './scope.js';

/** A line block, each of whose children is a line. */
export function verseOf(node: Element, outer: NodeScope): Block {
  const base = blockBase(node, outer);
  const scope = within(outer, base);
  const lines: Verse['lines'] = node.children.filter(isElement).map(({ attributes, children }) => ({
    indent: Number(attributes.indent ?? 0),
    inlines: inlinesOf(children, scope),
  }));
  return { kind: 'verse', ...base, ...(node.attributes.role === 'song' && { role: 'song' }), lines };
}

const SPLIT_AT_LINE_ENDS = ['em', 'strong', 'i', 'b'];

/** A paragraph's lines as they were typed. Emphasis that runs over a line end is closed there and opened again. */
export function typedLines(nodes: readonly TreeNode[]): TreeNode[][] {
  const parted = nodes.flatMap((node): TreeNode[] => {
    if (!isElement(node)) return [node];
    if (!SPLIT_AT_LINE_ENDS.includes(node.tag) || node.attributes.id) return withBreaks(node, node.line);
    return typedLines(node.children).flatMap((children, index) => [
      index > 0 ? '\n' : '',
      { ...node, children },
    ]);
  });
  return linesOf(parted);
}

const TAB = 4;

/** Markdown drops the spaces at the start of a line, so they are counted in the source. */
function typedIndent(document: ParsedDocument, line: number): number {
  const lines = sourceLines.get(document) ?? document.source.text.split('\n');
  sourceLines.set(document, lines);
  const lead = /^(?: {0,3}> ?)*([ \t]*)/.exec(lines[line] ?? '')?.[1] ?? '';
  return lead.replaceAll('\t', ' '.repeat(TAB)).length;
}

const sourceLines = new WeakMap<ParsedDocument, string[]>();

/** Turns each run of paragraphs in a division of verse into a line block of as many stanzas. */
export function stanzasAsVerse(division: Element, document: ParsedDocument): TreeNode[] {
  const attributes = hasClass(division, 'song', 'lyrics') ? { role: 'song' } : {};
  const margin = typedIndent(document, division.line);
  // HTML is indented to show its nesting.
  const indentAt = (line: number) => (division.attributes.fence ? typedIndent(document, line) - margin : 0);
  const result: TreeNode[] = [];
  let verse: Element | undefined;
  for (const node of division.children) {
    if (verse && isBlank(node)) continue;
    if (!isElement(node) || node.tag !== 'p' || node.attributes.id) {
      verse = undefined;
      const isLineBlock = isElement(node) && node.tag === '#verse';
      result.push(isLineBlock ? { ...node, attributes: { ...node.attributes, ...attributes } } : node);
      continue;
    }
    if (verse) verse.children.push(element('p', node.line));
    else {
      verse = element('#verse', node.line, [], attributes);
      result.push(verse);
    }
    const lines = typedLines(node.children).filter((one) => !one.every(isBlank));
    for (const [index, children] of lines.entries()) {
      const line = node.line + index;
      verse.children.push(element('p', line, children, { indent: String(Math.max(0, indentAt(line))) }));
    }
  }
  return result;
}
