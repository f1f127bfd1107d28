import type { AtomClass } from '../tex/nodes.js';
import { coreOf, element, em, type MathElement, space, token } from './element.js';
import { isFence, MEDIUM, THICK, THIN } from './operators.js';

/** One of the things that a list in a formula is made of. */
export type Atom = (
  | {
      kind: AtomClass;
      element: MathElement;
      /** Neighbours with the same value are one token, as the digits of a number are. */
      joins?: string;
      /** The name of a function, which is applied to what follows. */
      applies?: boolean;
    }
  | { kind: 'space'; width: number }
) & {
  /** TeX's level, where a command such as `\scriptstyle` has changed it within the list. */
  level?: number;
  /** The attributes of an `mstyle` around it. Neighbours with the same object share one. */
  wrapper?: MathElement['attributes'];
};

type Inked = Extract<Atom, { element: MathElement }>;

const ORDER: AtomClass[] = ['ord', 'op', 'bin', 'rel', 'open', 'close', 'punct', 'inner'];

/**
 * The space between two classes of atom, as in chapter 18 of The TeXbook: a row for the left one and a column for the
 * right, in the order above. `t`, `m` and `k` are thin, medium and thick, and vanish in scripts. `T` is always thin.
 */
const BETWEEN = [
  '.Tmk...t',
  'TT.k...t',
  'mm..m..m',
  'kk..k..k',
  '........',
  '.Tmk...t',
  'tt.ttttt',
  'tTmkt.tt',
];
const WIDTHS: Record<string, number> = { T: THIN, t: THIN, m: MEDIUM, k: THICK };

type Sides = readonly [left: string, right: string];

const usually = (signs: string, left: number, right = left) =>
  Array.from(signs, (sign): [string, Sides] => [sign, [em(left), em(right)]]);

/** Operators that every renderer spaces as TeX does, when they stand between two operands. */
const USUAL = new Map([...usually('=<>≤≥≠∈', THICK), ...usually('+−', MEDIUM), ...usually(',', 0, THIN)]);

/** The classes of atom whose operator takes the space beside it. */
const SPACED = new Set<AtomClass>(['bin', 'rel', 'punct', 'op']);

/** In atoms. */
const LONG_PART = 8;

const isEmpty = ({ text, children }: MathElement) => !text && children.length === 0;

/** A list as MathML, with TeX's spaces written out. Each atom gives one group of elements. */
export function spaceOut(list: Atom[], level: number): { atom: Atom; elements: MathElement[] }[] {
  const atoms = joined(list);
  const inked = atoms.filter((atom) => atom.kind !== 'space');
  settleSigns(inked);
  let place = 0;
  /** The space before the next inked atom, where that atom's operator takes it. */
  let left = 0;
  return atoms.map((atom, index) => {
    if (atom.kind === 'space') return { atom, elements: atom.width ? [space(atom.width)] : [] };
    const next = inked[++place];
    const core = coreOf(atom.element);
    const gap = next ? spaceBetween(atom, next, level) : 0;
    const right = core && SPACED.has(atom.kind) ? gap : 0;
    if (core) setSpaces(core, em(left), em(right), level < 2 && isBetweenOperands(atoms, index));
    left = next && gap > right && SPACED.has(next.kind) && coreOf(next.element) ? gap : 0;
    const elements = [atom.element];
    if (atom.applies && index < atoms.length - 1) elements.push(token('mo', '\u2061'));
    if (gap > right + left) elements.push(space(gap));
    return { atom, elements };
  });
}

function spaceBetween(left: Inked, right: Inked, level: number): number {
  const code = BETWEEN[ORDER.indexOf(left.kind)]?.[ORDER.indexOf(right.kind)] ?? '.';
  return code !== 'T' && (right.level ?? level) > 1 ? 0 : (WIDTHS[code] ?? 0);
}

function isBetweenOperands(atoms: Atom[], index: number): boolean {
  const [before, own, next] = [atoms[index - 1], atoms[index], atoms[index + 1]];
  if (!before || !next || before.kind === 'space' || own?.wrapper) return false;
  const previous = coreOf(before.element)?.text;
  return previous === undefined || previous === ')';
}

function setSpaces(core: MathElement, left: string, right: string, isInfix: boolean): void {
  const { text, attributes } = core;
  const sides = isInfix ? USUAL.get(text) : undefined;
  const usual = sides?.[0] === left && sides[1] === right;
  const bare = /^[()[\]{}]$/.test(text) && left === '0em' && right === '0em';
  attributes.lspace = usual || bare ? undefined : left;
  attributes.rspace = usual || bare ? undefined : right;
  if (isFence(text) || /^[←-⇿⟰-⟿∣∥/\\]/.test(text)) attributes.stretchy ??= 'false';
}

/** A sign with no operand on one side is no operation: the minus of −1 takes no space. */
function settleSigns(atoms: Inked[]): void {
  for (let index = 0; index < atoms.length; index++) {
    const atom = atoms[index] as Inked;
    if (atom.kind !== 'bin') continue;
    const [before, next] = [atoms[index - 1]?.kind ?? 'open', atoms[index + 1]?.kind ?? 'close'];
    if (/^(bin|op|rel|open|punct)$/.test(before) || /^(rel|close|punct)$/.test(next)) atom.kind = 'ord';
  }
}

/** Makes one token of each number, word and run of text. */
function joined(list: Atom[]): Atom[] {
  const atoms: Atom[] = [];
  for (let index = 0; index < list.length; index++) {
    const atom = list[index] as Atom;
    const last = atoms.at(-1);
    if (atom.kind === 'space' || !last || last.kind === 'space' || !last.joins) {
      atoms.push(atom);
      continue;
    }
    const next = list[index + 1];
    const isPoint =
      last.joins === 'number' && atom.element.text === '.' && next?.kind === 'ord' && next.joins === 'number';
    const alike =
      last.wrapper === atom.wrapper &&
      last.element.attributes.mathcolor === atom.element.attributes.mathcolor;
    const [base] = atom.element.children;
    if (alike && base && last.joins === 'number' && atom.joins === 'last digit') {
      // In `10^3` the whole number is raised to the power.
      base.text = last.element.text + base.text;
      atoms[atoms.length - 1] = atom;
    } else if (alike && !base && (isPoint || last.joins === atom.joins)) {
      last.element.text = (last.element.text + atom.element.text).replace('′′', '″').replace('″′', '‴');
      last.element.attributes.mathvariant = undefined;
    } else atoms.push(atom);
  }
  for (const atom of atoms) {
    // MathML drops the spaces at the ends of a token.
    if (atom.kind !== 'space' && atom.element.name === 'mtext')
      atom.element.text = atom.element.text.replace(/^ | $| (?= )/g, '\u00a0');
  }
  return atoms;
}

/** Spaced atoms as the children of a row. */
export function childrenOf(spaced: ReturnType<typeof spaceOut>): MathElement[] {
  const children: MathElement[] = [];
  let style: MathElement | undefined;
  for (const { atom, elements } of spaced) {
    if (atom.wrapper !== style?.attributes) {
      style = atom.wrapper && element('mstyle', [], atom.wrapper);
      if (style) children.push(style);
    }
    (style?.children ?? children).push(...elements);
  }
  // A browser takes a row of one operator amid text and space for that operator, and moves its spaces outside.
  const solid = children.filter((child) => !isBlank(child));
  const [only] = solid;
  if (children.length > 1 && solid.length === 1 && only && coreOf(only)) children.push(element('mi'));
  return children;
}

function isBlank({ name, children }: MathElement): boolean {
  return (
    name === 'mtext' ||
    name === 'mspace' ||
    (/^m(row|style|padded|phantom|enclose)$/.test(name) && children.every(isBlank))
  );
}

/** A list as one element. */
export function rowOf(atoms: Atom[], level: number): MathElement {
  // Most scripts are one letter or digit, which has no spaces to settle.
  const only = atoms.length === 1 ? atoms[0] : undefined;
  if (only?.kind === 'ord' && !only.wrapper && /^m[in]$/.test(only.element.name)) return only.element;
  const children = childrenOf(spaceOut(atoms, level));
  return children.length === 1 && children[0] ? children[0] : element('mrow', children);
}

/**
 * The children of a row in parts, between which a browser may wrap it: after an operator in the text, and before one
 * in a display. A bracket's contents stay together unless they are long.
 */
export function wrappable(atoms: Atom[], level: number, display: boolean): MathElement[] {
  const spaced = spaceOut(atoms, level);
  const parts: (typeof spaced)[] = [[]];
  let depth = 0;
  for (const [index, item] of spaced.entries()) {
    const part = parts.at(-1) ?? [];
    const { kind } = item.atom;
    const before = spaced[index - 1]?.atom;
    const isOperator = (atom?: Atom) => atom?.kind === 'rel' || atom?.kind === 'bin';
    const follows = before?.kind === 'punct' || (before?.kind === 'space' && before.width >= 1);
    const starts = display
      ? isOperator(item.atom) && before?.kind !== 'rel'
      : isOperator(before) && kind !== 'rel';
    const hasOperand = part.some(
      ({ atom }) => atom.kind !== 'space' && !isOperator(atom) && !isEmpty(atom.element),
    );
    if ((starts || follows) && kind !== 'space' && hasOperand && (depth === 0 || part.length > LONG_PART))
      parts.push([item]);
    else part.push(item);
    depth = Math.max(0, depth + (kind === 'open' ? 1 : kind === 'close' ? -1 : 0));
  }
  if (parts.length === 1) return childrenOf(spaced);
  return parts.map((part) => {
    // At the end of a row an operator would be spaced as a prefix or a postfix.
    for (const edge of [part[0], part.at(-1)]) {
      const core = edge?.elements[0] && coreOf(edge.elements[0]);
      const [left, right] = USUAL.get(core?.text ?? '') ?? [];
      if (core && core.attributes.lspace === undefined)
        Object.assign(core.attributes, { lspace: left, rspace: right });
    }
    return element('mrow', childrenOf(part), { class: 'math-part' });
  });
}
