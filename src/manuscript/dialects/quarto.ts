// Quarto and bookdown: pandoc's Markdown, with knitr's cells.
import {
  type BlockRule,
  type InlineRule,
  matchHere,
  matchLine,
  pushInlineBlock,
  pushLeaf,
} from '../markdown/state.js';
import { underCondition } from '../tree/conditional.js';
import {
  classesOf,
  descendants,
  type Element,
  element,
  findTag,
  hasClass,
  headingLevel,
  isBlank,
  isElement,
  type TreeNode,
  textOf,
} from '../tree/element.js';
import { calloutElement, titledElement } from './elements.js';
import { CELL_HEADER, cellReader } from './knitr/cells.js';
import { looseCell } from './knitr/loose-cells.js';
import type { DialectRules, Expander, TreeReader } from './rules.js';

export function quartoRules(dialect: 'quarto' | 'bookdown'): DialectRules {
  return {
    blocks: [divisionHeading, looseCell],
    inlines: { '`': [inlineCell], '{': [shortcode], '[': [prefixedReference] },
    readsFence: (info) => CELL_HEADER.test(info),
    expand: { '#fence': cellReader(dialect), '#inline-cell': inlineCellNodes, '#shortcode': shortcodeNodes },
    reshape: (siblings, reader) =>
      siblings.flatMap((node) => (isElement(node) ? reshaped(node, reader) : node)),
  };
}

const DIVISION = /^# +\((PART|APPENDIX)(\\?\*)?\) *([^{]*)/;

/** `# (PART) Title {-}`, and `# (APPENDIX) … {-}`, which only says that appendices follow. */
const divisionHeading: BlockRule = (state, start, _end, silent) => {
  const [, kind, star, title = ''] = matchLine(state, start, DIVISION) ?? [];
  if (!kind || silent) return kind !== undefined;
  if (kind === 'APPENDIX') pushLeaf(state, '#matter', '', { class: 'appendix' }).map = [start, start + 1];
  else pushInlineBlock(state, 'h1', start, title.trim(), { class: star ? 'part unnumbered' : 'part' });
  state.line = start + 1;
  return true;
};

const INLINE_CELL = /(?<!`)`(?:r|\{(?:r|python|julia|ojs)\})\s+([^`]+)`/y;

const inlineCell: InlineRule = (state, silent) => {
  const match = matchHere(state, INLINE_CELL);
  if (!match) return false;
  if (!silent) pushLeaf(state, '#inline-cell', match[1] ?? '');
  state.pos += match[0].length;
  return true;
};

const inlineCellNodes: Expander = (node, { warn }) => {
  const hint = 'Write the value itself, or keep the output in _freeze with Quarto.';
  warn('left-out', 'Inline code is not run, so it is shown in place of its value.', node.line, hint);
  return [{ ...node, tag: 'code' }];
};

const PREFIXED = /\[([^[\]@;\n]{1,40}?) -?@((?:fig|tbl|lst|eq|sec)-[\w-]+)\](?![([])/y;

/** `[Chapter -@sec-ebb]`, which gives the author's own word before the number. */
const prefixedReference: InlineRule = (state, silent) => {
  const [whole, prefix, name] = (!silent && matchHere(state, PREFIXED)) || [];
  if (!whole) return false;
  state.pending += `${prefix}\u00A0`;
  pushLeaf(state, '#reference', `@${name}`, { name, bare: '' });
  state.pos += whole.length;
  return true;
};

const SHORTCODE = /\{\{< *([\w-]+)([^{}]{0,500}?)>\}\}/y;

/** `include`, `var` and `meta` have been replaced in the text by now, and `pagebreak` is a block. */
const shortcode: InlineRule = (state, silent) => {
  const match = state.src[state.pos - 1] === '{' ? null : matchHere(state, SHORTCODE);
  if (!match) return false;
  if (!silent) pushLeaf(state, '#shortcode', match[2]?.trim() ?? '', { name: match[1] });
  state.pos += match[0].length;
  return true;
};

const shortcodeNodes: Expander = (node, { warn }) => {
  const { line, attributes } = node;
  const first =
    textOf(node)
      .split(/\s+/)[0]
      ?.replace(/^\w+=|["']/g, '') ?? '';
  if (attributes.name === 'kbd') return [element('kbd', line, [first])];
  if (attributes.name === 'pagebreak') return [element('#page-break', line)];
  if (attributes.name === 'video' && /^https?:/.test(first))
    return [element('a', line, [first], { href: first })];
  warn('left-out', `The shortcode "${attributes.name}" was left out.`, line, 'Extensions are not run.');
  return [];
};

const isCellClass = (name: string) => /^cell(-output(-\w+)?)?$/.test(name);

function reshaped(node: Element, reader: TreeReader): TreeNode[] {
  const { attributes } = node;
  if (node.tag === 'table') takeTableLabel(node);
  // A file's name heads its code, and does not make it a numbered listing.
  if (node.tag === 'pre' && attributes.filename && !attributes.id)
    attributes.class = [...classesOf(node), 'unnumbered'].join(' ');
  return node.tag === 'div' ? divisionNodes(node, reader) : [node];
}

/** bookdown names a table at the start of its caption: `Table: (\#tab:tides) The tides`. */
function takeTableLabel({ children, attributes }: Element): void {
  const caption = findTag(children, 'caption');
  const [opening = '', sign = '', rest] = caption?.children ?? [];
  const [label, id] = (typeof rest === 'string' && /^(tab:[^\s)]+)\) */.exec(rest)) || [];
  if (!caption || !label || textOf(opening) + textOf(sign) !== '(#') return;
  attributes.id = id;
  caption.children.splice(0, 3, textOf(rest ?? '').slice(label.length));
}

/** The HTML that a package makes of a table has wrappers, ids and a style sheet, none of which are the author's. */
function bareTable(output: TreeNode[]): TreeNode[] {
  const inside = descendants(output);
  const [table, ...others] = inside.filter(({ tag }) => tag === 'table');
  if (!table || others.length > 0) return output;
  for (const { attributes } of descendants(table.children)) attributes.id = undefined;
  return output.map((node) => (isElement(node) && descendants(node.children).includes(table) ? table : node));
}

function divisionNodes(node: Element, reader: TreeReader): TreeNode[] {
  const { line, attributes, children } = node;
  const classes = classesOf(node);
  const inItsPlace = (nodes: TreeNode[]) => underCondition(attributes, nodes, line);
  if (classes.includes('cell-output-display') && !attributes.id) return inItsPlace(bareTable(children));
  if (classes.some(isCellClass)) return inItsPlace(storedCell(node, reader));
  // The custom blocks of the bookdown book, which many books have copied.
  const tone = classes
    .map((name) => /^rmd(note|tip|important|warning|caution)$/.exec(name)?.[1])
    .find(Boolean);
  if (tone) return inItsPlace([calloutElement(tone, [], children, line, attributes.id)]);
  const isLayout = Object.keys(attributes).some((name) => /^layout(-n(col|row))?$/.test(name));
  if (!isLayout && !hasClass(node, 'panel-tabset')) return [node];
  return [{ ...node, children: asPanels(children), attributes: { ...attributes, fence: 'panels' } }];
}

/** The shallowest headings of a tab set or a layout are the titles of its panels, and not sections of the book. */
function asPanels(children: TreeNode[]): TreeNode[] {
  const level = children.reduce((least: number, child) => Math.min(least, headingLevel(child) || 6), 6);
  const panels: TreeNode[] = [];
  let panel: Element | undefined;
  for (const child of children) {
    if (isElement(child) && headingLevel(child) === level) {
      panel = titledElement(child.children, [], child.line, child.attributes.id);
      panels.push(...underCondition(child.attributes, [panel], child.line));
    } else (panel?.children ?? panels).push(child);
  }
  return panels;
}

/** A cell that Quarto has run. Its wrappers go, unless one is a figure or table, whose caption then ends it. */
function storedCell(node: Element, reader: TreeReader): TreeNode[] {
  const { id, 'tbl-cap': table, 'fig-cap': caption = table } = node.attributes;
  if (hasClass(node, 'cell-output'))
    for (const { tag, attributes } of node.children.filter(isElement))
      if (tag === 'pre') attributes.class = `${attributes.class ?? ''} cell-output`;
  if (!id || !/^(fig|tbl|lst)-/.test(id)) return node.children;
  const isCode = (child: TreeNode) => isElement(child) && hasClass(child, 'cell-code');
  const output = node.children.filter((child) => !isCode(child) && !isBlank(child));
  const title = caption ? [element('p', node.line, reader.inlines(caption, node.line))] : [];
  return [
    ...node.children.filter(isCode),
    element('div', node.line, [...output, ...title], { id, fence: 'cell' }),
  ];
}
