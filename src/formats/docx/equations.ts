// MathML as Word's equations (OMML), which an editor can change.
import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { childrenOf } from '../../book/parsed-xml.js';
import { escapeXml } from '../../book/xml.js';
import { coreOf, isBracket, operatorOf, SCRIPTED, withBracketsPaired } from './brackets.js';
import { group, property, tag } from './xml.js';

const LARGE_OPERATOR = /^[∑∏∐∫∬∭∮∯∰⋀⋁⋂⋃⨀⨁⨂⨄⨆]$/;
/** A sum or an integral governs what follows it, up to one of these. */
const ENDS_OPERAND = /^[=≠<>≤≥≈≡∼≃≅∝→⇒⇔⟹⟺+−±∓,;]$/;
/** Signs and words that LibreOffice would take for its own commands, unless they are marked as text. */
const COMMANDS = /^(?:[#&%]|sup|lim)$/;
const INVISIBLE = /[\u2061-\u2064]|\uFE00|\uFE01/g;

/** Word wants an accent as a combining character. */
const ACCENTS = new Map(
  Object.entries({
    '^ˆ': '\u0302',
    '~˜': '\u0303',
    '¯ˉ‾': '\u0305',
    '˙': '\u0307',
    '¨': '\u0308',
    '→': '\u20D7',
    '←': '\u20D6',
    '↔': '\u20E1',
    '´ˊ': '\u0301',
    '`ˋ': '\u0300',
    '˘': '\u0306',
    ˇ: '\u030C',
    '˚': '\u030A',
  }).flatMap(([signs, mark]) => [...signs].map((sign) => [sign, mark] as const)),
);

/** The first code of each alphabet of Latin letters among the Mathematical Alphanumeric Symbols, with Word's names. */
const ALPHABETS: [start: number, weight: string, script?: string][] = [
  [0x1d400, 'b'],
  [0x1d434, 'i'],
  [0x1d468, 'bi'],
  [0x1d49c, 'p', 'script'],
  [0x1d4d0, 'b', 'script'],
  [0x1d504, 'p', 'fraktur'],
  [0x1d538, 'p', 'double-struck'],
  [0x1d56c, 'b', 'fraktur'],
  [0x1d5a0, 'p', 'sans-serif'],
  [0x1d670, 'p', 'monospace'],
  [0x1d6a8, 'b'],
  [0x1d6e2, 'i'],
  [0x1d71c, 'bi'],
  [0x1d7ce, 'b'],
  [0x1d7d8, 'p', 'double-struck'],
];

/** The content of one `<math>` element, as an `m:oMath`. */
export function ommlOf(mathml: string): string {
  // The parts between which a line may break can cut across brackets.
  const nodes = childrenOf(parseXml(mathml).root).flatMap((node) =>
    node.attributes.class === 'math-part' ? childrenOf(node) : node,
  );
  return tag('m:oMath', {}, row(nodes));
}

function run(text: string, properties = ''): string {
  return `<m:r>${group('m:rPr', properties)}<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr><m:t xml:space="preserve">${escapeXml(text)}</m:t></m:r>`;
}

/** Word draws a dotted box for an empty argument. */
const NOTHING = run('\u200B');

function argument(name: string, ...nodes: (XmlElement | undefined)[]): string {
  return tag(`m:${name}`, {}, row(nodes.filter((node) => node !== undefined)) || NOTHING);
}

function structure(
  name: string,
  properties: Record<string, string | boolean | undefined>,
  ...parts: string[]
): string {
  const stated = Object.entries(properties).map(([key, value]) =>
    property(`m:${key}`, value === true ? '1' : value),
  );
  return tag(`m:${name}`, {}, group(`m:${name}Pr`, ...stated) + parts.join(''));
}

function row(written: XmlElement[]): string {
  const nodes = withBracketsPaired(written);
  let omml = '';
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index] as XmlElement;
    const core = coreOf(node) ?? node;
    const sign = operatorOf(SCRIPTED.includes(core.name) ? childrenOf(core)[0] : core) ?? '';
    if (LARGE_OPERATOR.test(sign)) {
      const operand = nodes.slice(index + 1, operandEnd(nodes, index + 1));
      omml += largeOperator(sign, core, operand);
      index += operand.length;
    } else omml += convert(node);
  }
  // An operator with nothing on one side of it is an error to LibreOffice.
  const isOpen = (node: XmlElement | undefined) =>
    /^[^\p{L}\p{N}()[\]{}|′!.,…⋯⋮⋱∞]$/u.test(operatorOf(node)?.replace(INVISIBLE, '') ?? '');
  const shown = nodes.filter((node) => node.text !== '');
  return (
    (isOpen(shown[0]) && !LARGE_OPERATOR.test(shown[0]?.text ?? '') && !/[−+¬±]/.test(shown[0]?.text ?? '')
      ? NOTHING
      : '') +
    omml +
    (isOpen(shown.at(-1)) ? NOTHING : '')
  );
}

function operandEnd(nodes: XmlElement[], start: number): number {
  const end = nodes.findIndex((node, index) => index > start && ENDS_OPERAND.test(operatorOf(node) ?? ''));
  return end < 0 ? nodes.length : end;
}

function limitsOf(node: XmlElement): { lower?: XmlElement; upper?: XmlElement } {
  const [, first, second] = SCRIPTED.includes(node.name) ? childrenOf(node) : [];
  return node.name === 'msup' || node.name === 'mover' ? { upper: first } : { lower: first, upper: second };
}

function largeOperator(sign: string, node: XmlElement, operand: XmlElement[]): string {
  const { lower, upper } = limitsOf(node);
  const limLoc = /under|over/.test(node.name) ? 'undOvr' : 'subSup';
  const limit = (name: string, one: XmlElement | undefined) => (one ? argument(name, one) : tag(`m:${name}`));
  return structure(
    'nary',
    { chr: sign, limLoc, subHide: !lower || undefined, supHide: !upper || undefined },
    limit('sub', lower),
    limit('sup', upper),
    argument('e', ...operand),
  );
}

function convert(node: XmlElement): string {
  const inside = childrenOf(node);
  const [first, second, third] = inside;
  switch (node.name) {
    case 'mi':
    case 'mn':
    case 'mo':
      return inside.length > 0 ? row(inside) : token(node);
    case 'mtext':
    case 'ms':
      return node.text && run(node.text.replaceAll('\u00A0', ' '), node.text.trim() ? '<m:nor/>' : '');
    case 'mspace':
      return spaceOf(Number.parseFloat(node.attributes.width ?? ''));
    case 'mfrac': {
      const type = Number.parseFloat(node.attributes.linethickness ?? '') === 0 ? 'noBar' : undefined;
      return structure('f', { type }, argument('num', first), argument('den', second));
    }
    case 'msqrt':
      return structure('rad', { degHide: true }, '<m:deg/>', argument('e', ...inside));
    case 'mroot':
      return structure('rad', {}, argument('deg', second), argument('e', first));
    case 'msub':
      return structure('sSub', {}, argument('e', first), argument('sub', second));
    case 'msup':
      return structure('sSup', {}, argument('e', first), argument('sup', second));
    case 'msubsup':
      return structure('sSubSup', {}, argument('e', first), argument('sub', second), argument('sup', third));
    case 'munder':
    case 'mover':
      return stacked(argument('e', first), second, node.name === 'mover', node);
    case 'munderover':
      return stacked(tag('m:e', {}, stacked(argument('e', first), second, false, node)), third, true, node);
    case 'mmultiscripts':
      return multiscripts(inside);
    case 'mtable':
      return matrix(node);
    case 'menclose':
      return enclosed(node.attributes.notation ?? '', argument('e', ...inside));
    case 'mphantom':
      return structure('phant', { show: false }, argument('e', ...inside));
    case 'mfenced': {
      const { open, close, stretchy } = node.attributes;
      const grow = stretchy === 'false' ? '0' : undefined;
      return structure('d', { begChr: open, endChr: close, grow }, argument('e', ...inside));
    }
    case 'mpadded':
      return Number.parseFloat(node.attributes.width ?? '') === 0 && first?.name === 'mphantom'
        ? ''
        : row(inside);
    case 'semantics':
      return row(inside.slice(0, 1));
    default:
      return /\bborder *:/.test(node.attributes.style ?? '')
        ? enclosed('box', argument('e', ...inside))
        : row(inside);
  }
}

function token({ name, text: typed, attributes: { mathvariant = '' } }: XmlElement): string {
  const text = typed.replace(INVISIBLE, '');
  if (isBracket(text) || COMMANDS.test(text)) return run(text, '<m:nor/>');
  const code = text.codePointAt(0) ?? 0;
  const [, weight, script] = (code <= 0x1d7e1 && ALPHABETS.findLast(([start]) => start <= code)) || [];
  if (weight) return run(text.normalize('NFKC'), property('m:scr', script) + property('m:sty', weight));
  const isWord = /^\p{L}{2,}/u.test(text);
  const isUpright =
    mathvariant === 'normal' ||
    (mathvariant !== 'italic' && isWord) ||
    (name !== 'mi' && /\p{L}/u.test(text));
  const stated =
    mathvariant === 'bold' ? 'b' : mathvariant === 'bold-italic' ? 'bi' : isUpright ? 'p' : undefined;
  return text && run(text, property('m:sty', stated));
}

/** `ems` is not a number for a space without a width. */
function spaceOf(ems: number): string {
  return ems >= 0.9 ? run('\u2003'.repeat(Math.min(20, Math.round(ems)))) : ems > 0.1 ? run('\u2009') : '';
}

/** `base` is an `m:e`. */
function stacked(
  base: string,
  script: XmlElement | undefined,
  isAbove: boolean,
  { attributes }: XmlElement,
): string {
  const sign = operatorOf(script) ?? '';
  const pos = isAbove ? 'top' : 'bot';
  if (/^[⏞⏟⏜⏝⎴⎵]$/.test(sign))
    return structure('groupChr', { chr: sign, pos, vertJc: isAbove ? 'bot' : 'top' }, base);
  if (
    ['―', '_', '\u0332'].includes(sign) ||
    (sign === '‾' && coreOf(script)?.attributes.stretchy !== 'false')
  )
    return structure('bar', { pos }, base);
  const accent = /^\p{M}$/u.test(sign) ? sign : attributes.accent === 'false' ? undefined : ACCENTS.get(sign);
  if (accent && isAbove) return structure('acc', { chr: accent }, base);
  return structure(isAbove ? 'limUpp' : 'limLow', {}, base, argument('lim', script));
}

function multiscripts([base, ...scripts]: XmlElement[]): string {
  const split = scripts.findIndex(({ name }) => name === 'mprescripts');
  const pair = (some: XmlElement[]) =>
    argument('sub', ...some.filter((_, index) => index % 2 === 0)) +
    argument('sup', ...some.filter((_, index) => index % 2 === 1));
  const after = split < 0 ? scripts : scripts.slice(0, split);
  const core =
    after.length > 0 ? structure('sSubSup', {}, argument('e', base), pair(after)) : row(base ? [base] : []);
  return split < 0
    ? core
    : structure('sPre', {}, pair(scripts.slice(split + 1)), tag('m:e', {}, core || NOTHING));
}

function enclosed(notation: string, base: string): string {
  const has = (...names: string[]) => names.some((name) => notation.split(' ').includes(name));
  if (notation === 'top' || notation === 'bottom')
    return structure('bar', { pos: notation.slice(0, 3) }, base);
  const hides = (side: string) => !has(side, 'box', 'roundedbox', 'circle') || undefined;
  const strikes = (name: string) => has(name) || undefined;
  return structure(
    'borderBox',
    {
      hideTop: hides('top'),
      hideBot: hides('bottom'),
      hideLeft: hides('left'),
      hideRight: hides('right'),
      strikeH: strikes('horizontalstrike'),
      strikeBLTR: strikes('updiagonalstrike'),
      strikeTLBR: strikes('downdiagonalstrike'),
    },
    base,
  );
}

/** The number of a row of equations stands apart from it. */
function cellXml(cell: XmlElement | undefined): string {
  return cell?.attributes.class === 'math-number' && cell.text
    ? tag('m:e', {}, run(`\u2003\u2003${cell.text}`, '<m:nor/>'))
    : argument('e', ...childrenOf(cell));
}

function matrix(table: XmlElement): string {
  const rows = childrenOf(table).map((row) =>
    childrenOf(row).filter(({ attributes }) => attributes.class !== 'math-margin'),
  );
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  if (width === 0) return '';
  const stated = table.attributes.columnalign?.split(' ') ?? [];
  const columns = Array.from({ length: width }, (_, index) => {
    const { columnalign, style, class: classes } = rows[0]?.[index]?.attributes ?? {};
    const side = /\b(left|right)(?![\w-]*:)/.exec(
      `${columnalign ?? stated[index] ?? stated.at(-1)} ${classes} ${style}`,
    )?.[1];
    return group('m:mc', group('m:mcPr', property('m:count', 1), property('m:mcJc', side ?? 'center')));
  });
  const cellsOf = (cells: XmlElement[]) => columns.map((_, index) => cellXml(cells[index])).join('');
  return tag(
    'm:m',
    {},
    group('m:mPr', group('m:mcs', ...columns)) +
      rows.map((cells) => tag('m:mr', {}, cellsOf(cells))).join(''),
  );
}
