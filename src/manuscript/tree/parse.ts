import type { Token } from 'markdown-it';
import { dialectPasses } from '../dialects/apply.js';
import { loadRules } from '../dialects/rules.js';
import { type Document, type Draft, isSiteTool } from '../draft.js';
import { blockTokens, headingLabels } from '../markdown/parser.js';
import { type DocumentEnv, documentEnv } from '../markdown/state.js';
import { notingLines, reportProseAsCode } from '../stray-markup.js';
import { lineCounter, withoutForbidden } from '../text/characters.js';
import type { LineEndRule } from '../text/line-ends.js';
import { type Warn, warnIn } from '../warn.js';
import { descendants, type Element, isElement, type TreeNode, tagOf } from './element.js';
import { blockTree } from './from-tokens.js';
import { checkNesting, NESTING_LIMIT, NestedTooDeeply } from './nesting.js';
import { setAside } from './set-aside.js';
import { attachAttributes, attachCaptions, gatherDefinitions, pairFences } from './siblings.js';

export interface ParsedDocument {
  source: Document;
  /** Without the definitions of notes. */
  nodes: TreeNode[];
  /** The definitions, by their labels in lower case. */
  notes: Map<string, Element>;
  warn: Warn;
  /** The lines whose markup has had a warning. */
  warnedLines?: ReadonlySet<number>;
  /** What the end of a line means here, and whether that is a guess that the author has yet to be told of. */
  lineEnds?: { rule: LineEndRule; unannounced: boolean };
}

export async function parseDocuments(draft: Draft): Promise<ParsedDocument[]> {
  const rules = await loadRules(draft.dialect);
  const examples = isSiteTool(draft.dialect) ? undefined : { count: 0, numbers: new Map<string, number>() };
  const documents = draft.entries
    .filter((entry) => entry.kind === 'document')
    .map((source) => {
      const { warn, warnedLines } = notingLines(warnIn(source, draft.report));
      const text = source.word ? '' : printable(source.text, warn);
      const env = { ...documentEnv(text, draft.dialect), rules, examples, options: source.options };
      return { source, warn, warnedLines, env, tokens: blockTokens(text, env) };
    });
  // pandoc joins a book's files before it reads them, so one may use the link definitions of another.
  const joined = isSiteTool(draft.dialect) ? [] : documents;
  const shared = joined.map(({ env }) => env.references).reverse();
  const everyones: DocumentEnv['references'] = Object.assign({}, ...shared);
  const headings = new Set(joined.flatMap(({ tokens }) => headingLabels(tokens)));
  const parsed: ParsedDocument[] = [];
  for (const { source, warn, warnedLines, env, tokens } of documents) {
    env.references = Object.assign(Object.create(everyones ?? null), env.references);
    env.headings = headings;
    env.citationKeys = draft.bibliography?.works;
    const document: ParsedDocument = { source, nodes: [], notes: new Map(), warn, warnedLines };
    reportProseAsCode(tokens, warn);
    if (source.word) Object.assign(document, { nodes: source.word.nodes, notes: source.word.notes });
    else await buildTree(document, tokens, env);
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
  document: ParsedDocument,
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
