import COLORS from 'color-name';
import { type MmlNode, TEXCLASSNAMES, type TextNode } from 'mathjax-full/js/core/MmlTree/MmlNode.js';
import { escapeXml } from '../book/xml.js';

const NAMESPACE = 'http://www.w3.org/1998/Math/MathML';
/** `\mmlToken` lets TeX set these, and they would reach the page. The rest are MathJax's own bookkeeping. */
const LEFT_OUT = /^(data-|on|(id|class|style|href|xmlns|fontfamily)$)/;

/**
 * Where each styled alphabet starts among the Mathematical Alphanumeric Symbols (capitals, then small letters), and
 * its digits. Browsers ignore `mathvariant`, so without these `\mathbb{R}` would show as a plain R.
 */
const ALPHABETS: Record<string, [letters: number, digits?: number]> = {
  bold: [0x1d400, 0x1d7ce],
  'bold-italic': [0x1d468, 0x1d7ce],
  script: [0x1d49c],
  'bold-script': [0x1d4d0],
  fraktur: [0x1d504],
  'double-struck': [0x1d538, 0x1d7d8],
  'bold-fraktur': [0x1d56c],
  'sans-serif': [0x1d5a0, 0x1d7e2],
  monospace: [0x1d670, 0x1d7f6],
};

/** MathJax's names for TeX's own alphabets, and the nearest in MathML. */
const TEX_VARIANTS: Record<string, string> = {
  '-tex-calligraphic': 'script',
  '-tex-bold-calligraphic': 'bold-script',
  '-tex-mathit': 'italic',
};

/** Letters that Unicode had before that block, which has holes in their places. */
const OLDER_LETTERS: Record<string, string> = {
  script: 'ℬℰℱℋℐℒℳℛℯℊℴ',
  fraktur: 'ℭℌℑℜℨ',
  'double-struck': 'ℂℍℕℙℚℝℤ',
};

/** MathJax's tree as MathML that both browsers and EPUB validators take. */
export function writeMathml(node: MmlNode, variant = ''): string {
  if (node.kind === 'text') return escapeXml(inAlphabet((node as TextNode).getText(), variant));
  const ownVariant = node.isToken ? String(node.attributes.get('mathvariant')) : '';
  const children = (node.childNodes as MmlNode[]).map((child) => writeMathml(child, ownVariant));
  if (node.isInferred) return children.join('');
  switch (node.kind) {
    case 'math':
      return `<math xmlns="${NAMESPACE}"${attributesOf(node)}>${children.join('')}</math>`;
    case 'TeXAtom': {
      // By this class MathJax knows again how TeX would space the group.
      const spacing = TEXCLASSNAMES[node.texClass] ?? 'ORD';
      return `<mrow class="MJX-TeXAtom-${spacing}">${children.join('')}</mrow>`;
    }
    case 'mlabeledtr': {
      // Browsers hide the label of such a row, so a `\tag` becomes its last cell.
      const [label, ...cells] = children;
      return `<mtr>${cells.join('')}<mtd><mspace width="1em"></mspace></mtd>${label}</mtr>`;
    }
    default:
      return `<${node.kind}${attributesOf(node, ownVariant)}>${children.join('')}</${node.kind}>`;
  }
}

function attributesOf(node: MmlNode, variant = ''): string {
  const attributes = { ...node.attributes.getAllAttributes() };
  if (attributes.display !== 'block') delete attributes.display;
  // A table as wide as its container would have no width of its own to draw at.
  if (node.kind === 'mtable') delete attributes.width;
  if (variant.startsWith('-tex-')) attributes.mathvariant = TEX_VARIANTS[variant] ?? 'normal';
  for (const name of ['mathcolor', 'mathbackground']) {
    if (name in attributes) attributes[name] = mathColor(String(attributes[name]));
  }
  // A package may leave a note to itself on a node. A style passes on the attributes of any other.
  const isOwn = (name: string) => node.kind === 'mstyle' || node.attributes.hasDefault(name);
  return Object.entries(attributes)
    .filter(([name, value]) => isOwn(name) && !LEFT_OUT.test(name) && value !== '' && value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value))}"`)
    .join('');
}

/** MathML knows only sixteen of CSS's names. What is neither a name nor a hex colour is left out. */
function mathColor(typed: string): string {
  const color = typed.trim().toLowerCase();
  if (/^#([\da-f]{3}){1,2}$/.test(color)) return typed.trim();
  if (!Object.hasOwn(COLORS, color)) return '';
  return `#${Buffer.from(COLORS[color as keyof typeof COLORS]).toString('hex')}`;
}

function inAlphabet(text: string, variant: string): string {
  const name = TEX_VARIANTS[variant] ?? variant;
  const [letters, digits] = ALPHABETS[name] ?? [];
  if (letters === undefined) return text;
  return text.replace(/[A-Za-z\d]/g, (plain) => {
    if (/\d/.test(plain)) return digits ? String.fromCodePoint(digits + Number(plain)) : plain;
    const older = [...(OLDER_LETTERS[name] ?? '')].find((letter) => letter.normalize('NFKC') === plain);
    const place = Number.parseInt(plain, 36) - 10 + (plain < 'a' ? 0 : 26);
    return older ?? String.fromCodePoint(letters + place);
  });
}
