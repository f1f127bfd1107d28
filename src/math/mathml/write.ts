import { referenceSlot } from '../slots.js';
import type { Accent, Arrow, Enclosure, Fraction, Node, Operator, Scripts } from '../tex/nodes.js';
import { markOf } from './accents.js';
import { characterAtom, characterOf, textAtom } from './characters.js';
import { coreOf, element, em, type MathElement, space, textOf, token } from './element.js';
import { classOf } from './operators.js';
import { type Atom, childrenOf, rowOf, spaceOut } from './spacing.js';
import { emsOf, inScript, LEVELS, levelAttributes, type Style, type TextFont } from './style.js';
import { tableElement } from './table.js';

/** Well within what the stack allows every later stage. */
const DEEPEST = 120;

const SIZES: Record<string, number> = {
  '\\tiny': 50,
  '\\Tiny': 60,
  '\\sixptsize': 60,
  '\\scriptsize': 70,
  '\\footnotesize': 80,
  '\\small': 90,
  '\\large': 120,
  '\\Large': 144,
  '\\LARGE': 173,
  '\\huge': 207,
  '\\Huge': 249,
};

/** The heights of `\big` to `\Bigg`, in ems. */
const BIG = [1.15, 1.65, 2.35, 2.85];

/** What each command, or each switch such as `\bf`, changes in text. */
const TEXT_FONTS: Record<string, TextFont> = {
  '\\textrm': { family: undefined },
  '\\textnormal': { family: undefined, bold: false, italic: false },
  '\\textsf': { family: 'sans' },
  '\\texttt': { family: 'mono' },
  '\\textsc': { family: 'caps' },
  '\\textbf': { bold: true },
  '\\textmd': { bold: false },
  '\\textit': { italic: true },
  '\\emph': { italic: true },
  '\\textup': { italic: false },
  mathrm: { family: undefined, bold: false, italic: false },
  mathsf: { family: 'sans' },
  mathtt: { family: 'mono' },
  mathbf: { bold: true },
  mathit: { italic: true },
};

const NOTATIONS: Record<string, string> = {
  '\\overline': 'top',
  '\\underline': 'bottom',
  '\\boxed': 'box',
  '\\fbox': 'box',
  '\\cancel': 'updiagonalstrike',
  '\\bcancel': 'downdiagonalstrike',
  '\\xcancel': 'updiagonalstrike downdiagonalstrike',
  '\\sout': 'horizontalstrike',
  '\\angl': 'top right',
  '\\textcircled': 'circle',
};

export function atomsOf(nodes: readonly Node[], outer: Style): Atom[] {
  if (outer.depth > DEEPEST) throw new RangeError();
  const style = { ...outer, depth: outer.depth + 1 };
  const atoms: Atom[] = [];
  for (const node of nodes) {
    const own = nodeAtoms(node, style);
    if (Array.isArray(own)) for (const atom of own) atoms.push(atom);
    else atoms.push(own);
  }
  return atoms;
}

const listOf = (node: Node) => (node.type === 'ordgroup' ? node.body : [node]);

function written(node: Node | null | undefined, style: Style): MathElement {
  return rowOf(node ? atomsOf(listOf(node), style) : [], style.level);
}

/** A child that MathML makes smaller. TeX has no size below scriptscript. */
function smaller(node: Node | null | undefined, parent: Style, style = inScript(parent)): MathElement {
  const child = written(node, style);
  return parent.level === 3 ? element('mstyle', [child], { scriptlevel: '2' }) : child;
}

const ord = (written: MathElement): Atom => ({ kind: 'ord', element: written });

function nodeAtoms(node: Node, style: Style): Atom | Atom[] {
  switch (node.type) {
    case 'atom':
    case 'mathord':
    case 'textord':
    case 'spacing':
    case 'op-token':
    case 'accent-token':
      return characterAtom(node, style);
    case 'verb':
      return textAtom(node.body, { family: 'mono' });
    case 'ordgroup':
      return grouped(atomsOf(node.body, style), style);
    case 'class':
      return { kind: node.kind, element: rowOf(atomsOf(node.body, style), style.level) };
    case 'font':
      return fontAtoms(node, style);
    case 'text': {
      const text = { ...style.text, ...TEXT_FONTS[node.font] };
      // Mathematics inside text starts afresh.
      const atoms = atomsOf(node.body, { ...style, text, font: undefined });
      return ord(rowOf(atoms, style.level));
    }
    case 'styling': {
      const level = LEVELS[node.scriptLevel];
      const atoms = atomsOf(node.body, { ...style, level });
      const wrapper = levelAttributes(style.level, level);
      return level === style.level ? atoms : wrapped(atoms, wrapper, level);
    }
    case 'sizing':
      return wrapped(atomsOf(node.body, style), { mathsize: `${SIZES[node.funcName] ?? 100}%` });
    case 'colored':
      return atomsOf(node.body, style).map((atom) => {
        if (atom.kind !== 'space') atom.element.attributes.mathcolor ??= node.color;
        return atom;
      });
    case 'mathchoice':
      return atomsOf([node.display, node.text, node.script, node.scriptscript][style.level] ?? [], style);
    case 'kern':
      return { kind: 'space', width: emsOf(node.dimension, style) };
    case 'cr':
      return { kind: 'space', width: 0 };
    case 'op':
      return operatorAtom(node, style);
    case 'supsub':
      return scriptedAtom(node, style);
    case 'prescripts': {
      const scripts = ({ sub, sup }: Scripts) =>
        [sub, sup].map((script) => (script ? smaller(script, style) : element('none')));
      const children = [...scripts(node.after), element('mprescripts'), ...scripts(node.before)];
      return ord(element('mmultiscripts', [written(node.base, style), ...children]));
    }
    case 'stack': {
      const arrow = labelledArrow(node);
      if (arrow) return arrowAtom(arrow, style);
      const atoms = atomsOf(listOf(node.base), style);
      const own = atoms.length === 1 ? atoms[0]?.kind : undefined;
      const kind = node.kind ?? (own === 'bin' || own === 'rel' || own === 'op' ? own : 'ord');
      const [under, over] = [node.under, node.over].map((script) => script && smaller(script, style));
      return { kind, element: stacked(rowOf(atoms, style.level), under, over) };
    }
    case 'xArrow':
      return arrowAtom(node, style);
    case 'accent':
    case 'accentUnder':
      return accentAtom(node, style);
    case 'genfrac':
      return fractionAtom(node, style);
    case 'sqrt': {
      const body = written(node.body, style);
      if (!node.index) return ord(element('msqrt', [body]));
      const index = written(node.index, { ...style, level: 3 });
      return ord(
        element('mroot', [body, style.level > 1 ? element('mstyle', [index], { scriptlevel: '2' }) : index]),
      );
    }
    case 'fenced':
      return { kind: 'inner', element: fenced(node.left, atomsOf(node.body, style), node.right, style) };
    case 'middle':
      return ord(token('mo', node.delimiter, { stretchy: 'true', symmetric: 'true' }));
    case 'big': {
      const size = em(BIG[node.size] ?? 1);
      const attributes = { stretchy: 'true', symmetric: 'true', minsize: size, maxsize: size };
      return { kind: node.kind, element: token('mo', node.delimiter, attributes) };
    }
    case 'negation':
      return negated(atomsOf(listOf(node.body), style), style);
    case 'enclose':
      return enclosureAtom(node, style);
    case 'cancelto': {
      const struck = element('menclose', [written(node.body, style)], { notation: 'northeastarrow' });
      return ord(element('msup', [struck, smaller(node.to, style)]));
    }
    case 'table':
      return ord(tableElement(node, style, atomsOf));
    case 'marker':
      style.found.markers.push(node);
      return [];
    case 'reference': {
      const slot = referenceSlot(style.found.references.push(node.label) - 1);
      return { kind: 'ord', element: token('mtext', node.parenthesized ? `(${slot})` : slot), joins: 'text' };
    }
    case 'internal':
    case 'infix':
      return [];
    default:
      return ord(adjusted(node, style));
  }
}

/** What only changes the room that something takes. */
function adjusted(node: Node, style: Style): MathElement {
  const padded = (child: MathElement, attributes: MathElement['attributes']) =>
    element('mpadded', [child], attributes);
  const phantom = (body: Node) => element('mphantom', [written(body, style)]);
  switch (node.type) {
    case 'phantom':
      return phantom({ type: 'ordgroup', body: node.body });
    case 'hphantom':
      return padded(phantom(node.body), { height: '0em', depth: '0em' });
    case 'vphantom':
      return padded(phantom(node.body), { width: '0em' });
    case 'smash':
      return padded(written(node.body, style), {
        height: node.smashHeight ? '0em' : undefined,
        depth: node.smashDepth ? '0em' : undefined,
      });
    case 'lap':
      return padded(written(node.body, style), { width: '0em', class: `math-${node.alignment}` });
    case 'raise':
      return padded(written(node.body, style), { voffset: em(emsOf(node.dy, style)) });
    case 'vcenter': {
      const cell = element('mtd', [written(node.body, style)], { style: 'padding:0' });
      return element('mtable', [element('mtr', [cell])], { displaystyle: String(style.level === 0) });
    }
    case 'rule': {
      const shift = node.shift ? emsOf(node.shift, style) : 0;
      const [width, height] = [Math.max(0, emsOf(node.width, style)), Math.max(0, emsOf(node.height, style))];
      const rule = element('mspace', [], {
        width: em(width),
        height: em(height),
        class: width ? 'math-rule' : undefined,
      });
      const room = { height: em(Math.max(0, height + shift)), depth: em(Math.max(0, -shift)) };
      return shift ? padded(rule, { voffset: em(shift), ...room }) : rule;
    }
    default:
      throw new Error('It has a command that cannot be set');
  }
}

/** Braces make one ordinary atom of what they hold. Space in braces is still only space. */
function grouped(atoms: Atom[], style: Style): Atom | Atom[] {
  const [only, second] = atoms;
  if (only && atoms.every(({ kind }) => kind === 'space')) return atoms;
  if (only?.kind === 'ord' && !second && !only.wrapper) return only;
  return ord(rowOf(atoms, style.level));
}

function wrapped(atoms: Atom[], wrapper: MathElement['attributes'], level?: number): Atom[] {
  const merged = new Map<Atom['wrapper'], Atom['wrapper']>([[undefined, wrapper]]);
  for (const atom of atoms) {
    const own = Object.entries(atom.wrapper ?? {}).filter(([, value]) => value);
    if (!merged.has(atom.wrapper)) merged.set(atom.wrapper, { ...wrapper, ...Object.fromEntries(own) });
    atom.wrapper = merged.get(atom.wrapper);
    atom.level ??= level;
  }
  return atoms;
}

function fontAtoms({ font, mode, body }: Extract<Node, { type: 'font' }>, style: Style): Atom | Atom[] {
  const nodes = listOf(body);
  if (mode === 'text') return atomsOf(nodes, { ...style, text: { ...style.text, ...TEXT_FONTS[font] } });
  const bold = font === 'boldsymbol';
  const atoms = atomsOf(nodes, bold ? { ...style, bold, text: { ...style.text, bold } } : { ...style, font });
  return bold ? atoms : ord(rowOf(atoms, style.level));
}

function operatorAtom({ name = '', symbol, body, kind = 'op' }: Operator, style: Style): Atom {
  if (symbol) {
    const largeop = name === '\\smallint' ? 'false' : undefined;
    return { kind: 'op', element: token('mo', characterOf(name), { largeop }) };
  }
  if (!body) return { kind: 'op', element: token('mi', name.slice(1)), applies: true };
  const applies = body[0]?.type === 'font' && body[0].font === 'operator';
  return { kind, element: rowOf(atomsOf(body, style), style.level), applies };
}

function stacked(base: MathElement, under?: MathElement, over?: MathElement): MathElement {
  const core = coreOf(base);
  if (core && /^[∏-∑⋀-⋃⨀-⨉]$/.test(core.text)) core.attributes.movablelimits = 'false';
  const name = `m${under ? 'under' : ''}${over ? 'over' : ''}`;
  return under || over ? element(name, [base, under ?? [], over ?? []].flat()) : base;
}

function scriptedAtom({ base, sub, sup }: Scripts, style: Style): Atom[] {
  // After `\bm{ab}` or `\textcolor{red}{a+b}`, the scripts belong to the last atom.
  const atoms = base ? atomsOf([base], style) : [];
  const last = atoms.at(-1);
  const atom = last && last.kind !== 'space' ? last : { kind: 'ord' as const, element: element('mrow') };
  const [under, over] = [sub, sup].map((script) => script && smaller(script, style));
  const hasLimits = base?.type === 'op' && base.limits && (base.alwaysHandleSupSub || style.level === 0);
  const name = `m${under ? 'sub' : ''}${over ? 'sup' : ''}`;
  const scripted = hasLimits
    ? stacked(atom.element, under, over)
    : element(name, [atom.element, under ?? [], over ?? []].flat());
  const joins = 'joins' in atom && atom.joins === 'number' ? 'last digit' : undefined;
  return [...(atom === last ? atoms.slice(0, -1) : atoms), { ...atom, element: scripted, joins }];
}

/** The room on each side of an arrow's label, in ems. */
const ARROW_PADDING = 0.45;

/** mhchem stacks its labels on an arrow that has none, which would not grow to their width. */
function labelledArrow(node: Node | undefined): Arrow | undefined {
  if (node?.type === 'xArrow') return listOf(node.body).length === 0 && !node.below ? node : undefined;
  if (node?.type !== 'stack') return undefined;
  const [base, more] = listOf(node.base);
  const arrow = more ? undefined : labelledArrow(base);
  if (!arrow) return undefined;
  const [under] = node.under ? listOf(node.under) : [];
  return {
    ...arrow,
    body: node.over ?? arrow.body,
    below: under?.type === 'raise' ? under.body : (node.under ?? arrow.below),
  };
}

function arrowAtom({ name, body, below }: Arrow, style: Style): Atom {
  const arrow = token('mo', markOf(name).mark, { stretchy: 'true' });
  const label = (node: Node) => {
    const padding = listOf(node).length > 0 ? ARROW_PADDING : 1.2;
    return element('mrow', [space(padding), smaller(node, style), space(padding), element('mi')]);
  };
  return { kind: 'rel', element: stacked(arrow, below ? label(below) : undefined, label(body)) };
}

function accentAtom({ type, label, base }: Accent, style: Style): Atom {
  const { mark, stretchy } = markOf(label);
  const marked = written(base, style);
  // Chromium cannot widen a hat or a tilde by itself, nor centre a mark that has no width.
  const letters = Math.min(4, [...textOf(marked)].length);
  const wide = stretchy === 'true' && /[ˆˇ˜]/.test(mark) && letters > 1 ? `math-wide-${letters}` : undefined;
  const name = label === '\\vec' ? 'math-vector' : /\p{M}/u.test(mark) ? 'math-combining' : wide;
  const children = [marked, token('mo', mark, { stretchy, class: name })];
  if (type === 'accentUnder' || label === '\\c')
    return ord(element('munder', children, { accentunder: 'true' }));
  return ord(element('mover', children, { accent: 'true' }));
}

/** Whether it fits between brackets of the usual size. */
function isLow({ name, text, attributes, children }: MathElement): boolean {
  if (name === 'mo') return classOf(text) !== 'op' && attributes.stretchy !== 'true';
  return /^m(i|n|text|row|sub)$/.test(name) ? children.every(isLow) : name === 'mspace' && !attributes.height;
}

function fenced(left: string, atoms: Atom[], right: string, { level }: Style): MathElement {
  // Chromium leaves room for the widest form of a bracket that may grow.
  const grows = atoms.some((atom) => atom.kind !== 'space' && (atom.wrapper || !isLow(atom.element)));
  const fence = (text: string, kind: 'open' | 'close'): Atom => {
    const form = kind === 'open' ? 'prefix' : 'postfix';
    const attributes = {
      fence: 'true',
      form,
      stretchy: String(grows),
      symmetric: grows ? 'true' : undefined,
    };
    return { kind, element: text ? token('mo', text, attributes) : space(0.12) };
  };
  return element('mrow', childrenOf(spaceOut([fence(left, 'open'), ...atoms, fence(right, 'close')], level)));
}

function fractionAtom(node: Fraction, outer: Style): Atom {
  const level = node.scriptLevel === 'auto' ? outer.level : LEVELS[node.scriptLevel];
  const style = { ...outer, level };
  const inner = { ...style, level: Math.min(3, level + 1) };
  const thickness = node.hasBarLine ? node.barSize && emsOf(node.barSize, style) : 0;
  const parts = [smaller(node.numer, style, inner), smaller(node.denom, style, inner)];
  let fraction = element('mfrac', parts, { linethickness: thickness === null ? undefined : em(thickness) });
  if (node.leftDelim || node.rightDelim) {
    const [left = '', right = ''] = [node.leftDelim, node.rightDelim].map((typed) =>
      characterOf(typed ?? ''),
    );
    fraction = fenced(left, [ord(fraction)], right, style);
  }
  return ord(
    level === outer.level ? fraction : element('mstyle', [fraction], levelAttributes(outer.level, level)),
  );
}

/** A symbol with a stroke through it: its own character where Unicode has one. */
function negated(atoms: Atom[], style: Style): Atom {
  const [first, second] = atoms;
  const plain = rowOf(atoms, style.level);
  const composed = `${plain.text.replace('|', '∣')}\u0338`.normalize();
  if (plain.text && composed.length === 1) return { kind: 'rel', element: token('mo', composed) };
  const kind = first?.kind === 'rel' && !second ? 'rel' : 'ord';
  return { kind, element: element('menclose', [plain], { notation: 'updiagonalstrike' }) };
}

function enclosureAtom({ label, body, backgroundColor, borderColor }: Enclosure, style: Style): Atom {
  const content = written(body, style);
  if (label === '\\colorbox')
    return ord(element('mrow', [content], { mathbackground: backgroundColor, class: 'math-shaded' }));
  const notation = NOTATIONS[label];
  if (!notation) throw new Error(`${label} is not defined`);
  const attributes = {
    notation,
    mathbackground: backgroundColor,
    style: borderColor && `border-color:${borderColor}`,
  };
  return ord(element('menclose', [content], attributes));
}
