// From one file's block tokens to its element tree.
import type { Token } from 'markdown-it';
import { dialectPasses } from '../dialects/apply.js';
import type { DocumentEnv } from '../markdown/state.js';
import { descendants, isElement, type TreeNode, tagOf } from './element.js';
import { blockTree } from './from-tokens.js';
import { checkNesting, NESTING_LIMIT, NestedTooDeeply } from './nesting.js';
import type { ParsedDocument } from './parse.js';
import { setAside } from './set-aside.js';
import { attachAttributes, attachCaptions, gatherDefinitions, pairFences } from './siblings.js';

export type GrowingTree = Pick<ParsedDocument, 'nodes' | 'notes' | 'warn'>;

/** Fills in the document's nodes and notes. */
export async function buildTree(document: GrowingTree, tokens: Token[], env: DocumentEnv): Promise<void> {
  try {
    const passes = env.rules && dialectPasses(env.rules, env, document.warn);
    const written = blockTree(tokens, env);
    const nodes = passes?.expand(written) ?? written;
    const hasHtml = descendants(nodes).some(({ tag }) => tag === '#html');
    const parseHtmlAmong = hasHtml ? (await import('./html.js')).parseHtmlAmong : undefined;
    const arranged = arrange(
      nodes,
      document,
      (siblings) => parseHtmlAmong?.(siblings, env.isTag) ?? siblings,
    );
    checkNesting([...arranged, ...document.notes.values()]);
    document.nodes = passes?.reshape(arranged) ?? arranged;
    for (const note of document.notes.values())
      note.children = passes?.reshape(note.children) ?? note.children;
  } catch (error) {
    if (!(error instanceof NestedTooDeeply)) throw error;
    document.notes.clear();
    const message = `The text is nested more than ${NESTING_LIMIT} levels deep.`;
    document.warn(
      'limit-exceeded',
      message,
      error.line,
      'Look for a list, quotation or tag that is never ended.',
    );
  }
}

/** Groups adjacent siblings into definitions, captions, fenced divisions and HTML elements, innermost first. */
function arrange(
  nodes: TreeNode[],
  document: GrowingTree,
  parseHtml: (siblings: TreeNode[]) => TreeNode[],
): TreeNode[] {
  if (!nodes.some(isElement)) return nodes;
  const tags = new Set(nodes.map(tagOf));
  for (const node of nodes) if (isElement(node)) node.children = arrange(node.children, document, parseHtml);
  const holds = (...wanted: string[]) => wanted.some((tag) => tags.has(tag));
  let siblings = nodes.filter(
    (node) => !isElement(node) || !node.tag.startsWith('#') || !setAside(node, document),
  );
  if (holds('#block-attributes')) siblings = attachAttributes(siblings);
  if (holds('dd')) siblings = gatherDefinitions(siblings);
  if (holds('table', 'pre')) siblings = attachCaptions(siblings);
  if (holds('#opening', '#closing')) siblings = pairFences(siblings, document.warn);
  return holds('#html') ? parseHtmlWithin(siblings, parseHtml) : siblings;
}

/** Fenced divisions are made from siblings, so the HTML among them may now lie inside one. */
function parseHtmlWithin(siblings: TreeNode[], parseHtml: (siblings: TreeNode[]) => TreeNode[]): TreeNode[] {
  for (const node of siblings) {
    if (isElement(node) && node.attributes.fence) node.children = parseHtmlWithin(node.children, parseHtml);
  }
  return siblings.some((node) => tagOf(node) === '#html') ? parseHtml(siblings) : siblings;
}
