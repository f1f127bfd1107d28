import type { Block, Formula } from '../../book/nodes.js';
import { type Element, textOf } from '../tree/element.js';
import { blockBase } from './attributes.js';
import type { NodeScope } from './scope.js';

/** LaTeX's, or bookdown's. */
const LABEL = /\\label\{([^{}]*)\}|\(\\#([^()]*)\)/g;
const TAG = /\\tag\*?\{([^{}]*)\}/;
const NUMBERED_ENVIRONMENT = /^\s*\\begin\{(equation|align|alignat|gather|multline|eqnarray)\}/;

/** Nothing, after a warning, for TeX that cannot be read. */
export function formulaOf(node: Element, display: boolean, scope: NodeScope): Formula | undefined {
  const typed = textOf(node).replace(LABEL, '');
  const tex = (display ? typed.replace(TAG, '') : typed).trim();
  const result = scope.book.toMathml?.(tex, display) ?? { problem: 'Formulas are not read in this place' };
  if ('mathml' in result) return { tex, mathml: result.mathml };
  const hint = 'It is shown as typed. Write a dollar sign that starts no formula as \\$.';
  scope.document.warn(
    'bad-math',
    `This formula cannot be read. ${result.problem.replace(/\.?$/, '.')}`,
    node.line,
    hint,
  );
  return undefined;
}

/** A displayed formula. It is numbered if it has an id, a `\label` or a `\tag`, or if LaTeX would number it. */
export function equationOf(node: Element, scope: NodeScope): Block {
  const { numbers, words, places } = scope.book;
  const tex = textOf(node);
  const [id, ...otherNames] = [
    node.attributes.id ?? [],
    Array.from(tex.matchAll(LABEL), (match) => match[1] ?? match[2] ?? ''),
  ].flat();
  const number =
    TAG.exec(tex)?.[1] || (id || NUMBERED_ENVIRONMENT.test(tex) ? numbers.next('equation') : undefined);
  const label = number ? { label: `${words.equation} ${number}`, number } : undefined;
  const base = blockBase({ ...node, attributes: { ...node.attributes, id } }, scope, label);
  for (const name of otherNames)
    if (base.id) places.name(scope.document, name, node, { id: base.id, ...label });
  const formula = formulaOf(node, true, scope);
  if (formula) return { kind: 'equation', ...base, ...formula, ...(number && { number }) };
  const lines = tex.trim().split('\n');
  return { kind: 'code', ...base, lines: lines.map((text) => (text ? [{ text }] : [])) };
}
