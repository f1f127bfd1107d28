import type { Token } from 'markdown-it';
import type { Document, Draft } from '../draft.js';
import { blockTokens } from '../markdown/parser.js';
import { type DocumentEnv, documentEnv } from '../markdown/state.js';
import { lineCounter, withoutForbidden } from '../text/characters.js';
import { quoted, type Warn, warnIn } from '../warn.js';
import { descendants, type Element, isElement, type TreeNode, tagOf, textOf } from './element.js';
import { blockTree } from './from-tokens.js';

import { checkNesting, NESTING_LIMIT, NestedTooDeeply } from './nesting.js';
import { attachCaptions, gatherDefinitions, pairFences } from './siblings.js';

export interface ParsedDocument {
  source: Document;
  /** Without the definitions of notes. */
  nodes: TreeNode[];
  /** The definitions, by their labels in lower case. */
  notes: Map<string, Element>;
  warn: Warn;
}

export async function parseDocuments(draft: Draft): Promise<ParsedDocument[]> {
  const documents = draft.entries
    .filter((entry) => entry.kind === 'document')
    .map((source) => {
      const warn = warnIn(source, draft.report);
      const text = printable(source.text, warn);
      const env = documentEnv(text, draft.dialect);
      return { source, warn, env, tokens: blockTokens(text, env) };
    });
  // pandoc joins a book's files before it reads them, so one may use the link definitions of another.
  const shared = draft.dialect === 'markdown' ? documents.map(({ env }) => env.references).reverse() : [];
  const everyones: DocumentEnv['references'] = Object.assign({}, ...shared);
  const parsed: ParsedDocument[] = [];
  for (const { source, warn, env, tokens } of documents) {
    env.references = Object.assign(Object.create(everyones ?? null), env.references);
    const document: ParsedDocument = { source, nodes: [], notes: new Map(), warn };
    await buildTree(document, tokens, env);
    parsed.push(document);
  }
  return parsed;
}

function printable(text: string, warn: Warn): string {
  const lineOf = lineCounter(text);
  return withoutForbidden(text, (character, offset) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    warn('control-character', `U+${code} cannot be printed, and was left out.`, lineOf(offset));
  });
}

async function buildTree(document: ParsedDocument, tokens: Token[], env: DocumentEnv): Promise<void> {
  try {
    const nodes = blockTree(tokens, env);
    const hasHtml = descendants(nodes).some(({ tag }) => tag === '#html');
    const weaveHtml = hasHtml ? (await import('./html.js')).weaveHtml : undefined;
    const arranged = arrange(nodes, document, (siblings) => weaveHtml?.(siblings, env.isTag) ?? siblings);
    checkNesting([...arranged, ...document.notes.values()]);
    document.nodes = arranged;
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

/** Gives siblings the structure that Markdown shows only by their order, innermost first. */
function arrange(
  nodes: TreeNode[],
  document: ParsedDocument,
  weave: (siblings: TreeNode[]) => TreeNode[],
): TreeNode[] {
  if (!nodes.some(isElement)) return nodes;
  const tags = new Set(nodes.map(tagOf));
  for (const node of nodes) if (isElement(node)) node.children = arrange(node.children, document, weave);
  const holds = (...wanted: string[]) => wanted.some((tag) => tags.has(tag));
  let siblings = nodes.filter(
    (node) => !isElement(node) || !node.tag.startsWith('#') || !setAside(node, document),
  );
  if (holds('dd')) siblings = gatherDefinitions(siblings);
  if (holds('table', 'pre')) siblings = attachCaptions(siblings);
  if (holds('#opening', '#closing')) siblings = pairFences(siblings, document.warn);
  return holds('#html') ? weaveWithin(siblings, weave) : siblings;
}

/** Fenced divisions are made from siblings, so the HTML among them may now lie inside one. */
function weaveWithin(siblings: TreeNode[], weave: (siblings: TreeNode[]) => TreeNode[]): TreeNode[] {
  for (const node of siblings) {
    if (isElement(node) && node.attributes.fence) node.children = weaveWithin(node.children, weave);
  }
  return siblings.some((node) => tagOf(node) === '#html') ? weave(siblings) : siblings;
}

/** Takes out of the text what has no place in it: a note's definition, or a rule's word of a problem. */
function setAside(node: Element, { notes, warn }: ParsedDocument): boolean {
  const { tag, line, attributes } = node;
  const { label = '', raw = '' } = attributes;
  switch (tag) {
    case '#note-definition':
      if (!notes.has(label.toLowerCase())) notes.set(label.toLowerCase(), node);
      else
        warn(
          'unused-note',
          `The note [^${label}] is defined twice; this one was left out.`,
          line,
          'Give it a label of its own.',
        );
      return true;
    case '#raw':
      if (raw === 'latex' || raw === 'tex') {
        if (/^\s*\\(newpage|pagebreak|clear(double)?page)\s*$/.test(textOf(node))) {
          Object.assign(node, { tag: '#page-break', children: [] });
          return false;
        }
      }
      warn('left-out', `Raw ${raw} was left out.`, line, 'Only raw HTML is read.');
      return true;
    case '#extra-cells':
      warn(
        'left-out',
        'This row has more cells than the header; the last were left out.',
        line,
        'Write a bar inside a cell as \\|.',
      );
      return true;
    case '#unknown-tag':
      warn('unknown-tag', `${textOf(node)} is not known; only its content is kept.`, line);
      return true;
    case '#undefined-link':
      warn(
        'dead-link',
        `No link is defined for the label ${quoted(label)}.`,
        line,
        `Add a line like [label]: https://example.org.`,
      );
      return true;
    case '#citation':
      warn(
        'unknown-reference',
        'Citations are printed as they were typed.',
        line,
        'Write the reference out, or put it in a note.',
      );
      return true;
    default:
      return false;
  }
}
