// TeX's brackets are separate signs, and the 2 of `(a+b)^2` belongs to the last. Word's enclose what is between them.
import { XmlElement } from '@rgrove/parse-xml';
import { childrenOf } from '../../book/parsed-xml.js';

export const SCRIPTED = ['msub', 'msup', 'msubsup', 'munder', 'mover', 'munderover'];
const GROUPS = ['mrow', 'mstyle', 'mpadded'];

const OPENING = /^[([{⟨⌊⌈]$/;
const CLOSING = /^[)\]}⟩⌋⌉]$/;
const BAR = /^[|‖]$/;

export const isBracket = (sign: string) => OPENING.test(sign) || CLOSING.test(sign) || BAR.test(sign);

/** A group of one thing is that thing. */
export function coreOf(node: XmlElement | undefined): XmlElement | undefined {
  const inside = childrenOf(node).filter(
    (one) => one.name !== 'mspace' && !/^[\u2061-\u2064]$/.test(one.text),
  );
  return node && GROUPS.includes(node.name) && inside.length === 1 ? coreOf(inside[0]) : node;
}

export function operatorOf(node: XmlElement | undefined): string | undefined {
  const core = coreOf(node);
  return core?.name === 'mo' ? core.text : undefined;
}

function fenced(open: string, inside: XmlElement[], close: string, stretchy = 'true'): XmlElement {
  return new XmlElement('mfenced', { open, close, stretchy }, inside);
}

/** A row with each pair of brackets, and what lies between them, as one `mfenced`. */
export function withBracketsPaired(nodes: XmlElement[]): XmlElement[] {
  // Those of \left and \right stand at the ends of their own row, and either may be missing.
  const [left, right] = [nodes[0], nodes.at(-1)].map((node, index) =>
    node?.attributes.fence === 'true' && node.attributes.form === (index ? 'postfix' : 'prefix')
      ? node.text
      : undefined,
  );
  if (nodes.length > 1 && (left ?? right) !== undefined) {
    const inside = nodes.slice(left === undefined ? 0 : 1, right === undefined ? undefined : -1);
    return [
      fenced(
        left ?? '',
        inside.filter(({ name }) => name !== 'mspace' || (left && right)),
        right ?? '',
      ),
    ];
  }

  const row: XmlElement[] = [];
  const open: { sign: string; index: number }[] = [];
  for (const node of nodes) {
    const [base, ...scripts] = SCRIPTED.includes(node.name) ? childrenOf(node) : [node];
    const sign = operatorOf(base) ?? '';
    // A bar that is still open inside a bracket, as in P(A|B), has no partner.
    const partner = CLOSING.test(sign)
      ? open.findLastIndex((one) => !BAR.test(one.sign))
      : BAR.test(sign) && open.at(-1)?.sign === sign
        ? open.length - 1
        : -1;
    const [opening] = partner < 0 ? [] : open.splice(partner);
    if (opening) {
      const pair = fenced(
        opening.sign,
        row.splice(opening.index).slice(1),
        sign,
        coreOf(base)?.attributes.stretchy,
      );
      row.push(base === node ? pair : new XmlElement(node.name, node.attributes, [pair, ...scripts]));
      continue;
    }
    if (base === node && (OPENING.test(sign) || BAR.test(sign))) open.push({ sign, index: row.length });
    row.push(node);
  }
  return row;
}
