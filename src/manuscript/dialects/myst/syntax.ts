// MyST, the Markdown of Jupyter Book and Sphinx.
import { parseAttributes } from '../../markdown/attributes.js';
import {
  type BlockRule,
  envOf,
  type InlineRule,
  indentOf,
  lineText,
  matchHere,
  matchLine,
  pushLeaf,
} from '../../markdown/state.js';
import { isInvisible } from '../../structure/plan.js';
import { type Element, element, findTag, isElement, type TreeNode } from '../../tree/element.js';
import { closesFence } from '../fenced-lines.js';
import type { DialectRules } from '../rules.js';
import { DIRECTIVE_INFO, labelOf } from './directive.js';
import { directiveNodes } from './directives.js';
import { roleNodes } from './roles.js';

/** A directive between lines of colons. */
const colonFence: BlockRule = (state, start, end, silent) => {
  const [, marks = '', info = ''] = matchLine(state, start, /^(:{3,})(.*)/) ?? [];
  if (!DIRECTIVE_INFO.test(info)) return false;
  if (silent) return true;
  const isOutside = (line: number) => !state.isEmpty(line) && indentOf(state, line) < 0;
  let line = start + 1;
  while (line < end && !isOutside(line) && !closesFence(lineText(state, line), marks)) line++;
  const content = state.getLines(start + 1, line, state.sCount[start] ?? 0, true);
  pushLeaf(state, '#fence', content, { info }).map = [start, line];
  state.line = line < end && !isOutside(line) ? line + 1 : line;
  return true;
};

/** `(label)=`, a line of attributes, a `%` comment, or the `+++` between two cells. */
const singleLine: BlockRule = (state, start, _end, silent) => {
  const [whole, label, braces] =
    matchLine(state, start, /^(?:\((.+)\)=|\{([.#][^{}]*)\}|%.*|\+\+\+(?: .*)?) *$/) ?? [];
  if (!whole || silent) return whole !== undefined;
  const id = label ?? parseAttributes(braces ?? '')?.id;
  if (id) pushLeaf(state, '#target', '', { id: labelOf(id) }).map = [start, start + 1];
  state.line = start + 1;
  return true;
};

/** `$$ … $$ (label)`, and formulas with blank lines in them. */
const dollarMath: BlockRule = (state, start, end, silent) => {
  if (silent || !matchLine(state, start, /^\$\$/)) return false;
  for (let line = start; line < end; line++) {
    const text = lineText(state, line).slice(line === start ? 2 : 0);
    if (!text.includes('$$')) continue;
    const [closing, label] = /\$\$\s*(?:\(([^()]+)\)\s*)?$/.exec(text) ?? [];
    if (!closing || text.indexOf('$$') !== text.length - closing.length) return false;
    const tex = state
      .getLines(start, line + 1, state.blkIndent, false)
      .trimStart()
      .slice(2, -closing.length);
    pushLeaf(state, '#equation', tex, { id: label && labelOf(label) }).map = [start, line];
    state.line = line + 1;
    return true;
  }
  return false;
};

const ROLE = /\{([a-z][\w:+-]*)(?: [^{}\n]*)?\}(`+)(?!`)([\s\S]{1,2000}?)(?<!`)\2(?!`)/iy;

const role: InlineRule = (state, silent) => {
  const match = matchHere(state, ROLE);
  if (!match) return false;
  if (!silent) pushLeaf(state, '#role', match[3] ?? '', { name: match[1]?.toLowerCase() });
  state.pos += match[0].length;
  return true;
};

const SHORT_REFERENCE = /(?<![\w@/])@(\w(?:[\w:.-]*\w)?)|\[@(\w[\w:.-]*)\](?![([])/y;

/** `@label` and `[@label]`. Any other name after an @ is a citation, or a person's. */
const shortReference: InlineRule = (state, silent) => {
  const [whole, bare, bracketed = ''] = (!silent && matchHere(state, SHORT_REFERENCE)) || [];
  const name = labelOf(bare ?? bracketed);
  if (!whole || !envOf(state).options?.labels?.has(name)) return false;
  pushLeaf(state, '#reference', whole, { name });
  state.pos += whole.length;
  return true;
};

/** A target names the next thing that shows. Where that has a name already, it is an anchor before it. */
function attachTargets(siblings: TreeNode[]): TreeNode[] {
  const attached: TreeNode[] = [];
  let shown: Element | undefined;
  for (const node of siblings.toReversed()) {
    if (!isElement(node) || node.tag !== '#target') {
      if (!isInvisible(node)) shown = isElement(node) ? node : undefined;
      attached.push(node);
      continue;
    }
    const owner = (shown?.children.length === 1 && findTag(shown.children, 'img')) || shown;
    if (owner && !owner.attributes.id) owner.attributes.id = node.attributes.id;
    else attached.push(element('p', node.line, [element('span', node.line, [], node.attributes)]));
  }
  return attached.reverse();
}

export const MYST_RULES: DialectRules = {
  blocks: [colonFence, singleLine, dollarMath],
  inlines: { '{': [role], '@': [shortReference], '[': [shortReference] },
  readsFence: (info) => DIRECTIVE_INFO.test(info),
  expand: { '#fence': directiveNodes, '#role': roleNodes },
  reshape: attachTargets,
};
