import symbols from 'temml/src/symbols.js';
import { colorOf } from './colors.js';
import { DEFINITIONS } from './definitions.js';
import { begin, plainTable } from './environments.js';
import type { AtomClass, Dimension, Group, Node, Scripts, StyleName } from './nodes.js';
import type { Command, TexParser } from './parser.js';
import { argumentText, optionalText, takeIf } from './tokens.js';

const each = <T>(table: Record<string, T>, make: (value: T) => Command) =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, make(value)]));

const group = (body: Node[]): Group => ({ type: 'ordgroup', body });

/** One symbol or group, as `\mathrel` and `\not` take. */
function operand(parser: TexParser): Node[] {
  parser.consumeSpaces();
  const node = parser.parseGroup('operand');
  if (!node) throw new Error('An argument is missing');
  return node.type === 'ordgroup' ? node.body : [node];
}

const ANGLES: Record<string, string> = { '<': '⟨', '>': '⟩', '.': '', '∣': '|', '∥': '‖' };

function delimiter(parser: TexParser): string {
  parser.consumeSpaces();
  const braced = parser.fetch().text === '{';
  if (braced) parser.consume();
  const { text } = parser.fetch();
  const character = symbols.math[text]?.replace ?? text;
  if (!/^[\p{Ps}\p{Pe}\p{Sm}\p{So}.\\/‖]$/u.test(character) || /^[{}]$/.test(text))
    throw new Error(text === 'EOF' ? 'A bracket is missing' : `${text} is not a bracket`);
  parser.consume();
  if (braced) parser.expect('}');
  return ANGLES[character] ?? character;
}

const left: Command = (parser) => {
  const opening = delimiter(parser);
  const body = parser.parseExpression(false, '\\right');
  if (parser.fetch().text !== '\\right') throw new Error('\\left has no \\right');
  parser.consume();
  return { type: 'fenced', left: opening, body, right: delimiter(parser) };
};

const BIG_CLASSES: Record<string, AtomClass> = { '': 'ord', l: 'open', r: 'close', m: 'rel' };

const bigDelimiters = ['big', 'Big', 'bigg', 'Bigg'].flatMap((name, size) =>
  Object.entries(BIG_CLASSES).map(([side, kind]): [string, Command] => [
    name + side,
    (parser) => ({ type: 'big', size, kind, delimiter: delimiter(parser) }),
  ]),
);

/** Reads `[model]{colour}`. What is no colour is reported, and leaves the ink as it is. */
function color(parser: TexParser, model = optionalText(parser.gullet)): string | undefined {
  const typed = argumentText(parser.gullet);
  const value = colorOf(model, typed, parser.definitions.colors);
  if (!value) parser.warnings.push(`"${typed}" is not a colour, and is left out`);
  return value;
}

const operatorName =
  (limits: boolean): Command =>
  (parser) => ({
    type: 'op',
    limits,
    body: [{ type: 'font', mode: 'math', font: 'operator', body: parser.argument('math') }],
  });

/** The scripts of a brace stand over and under it, like the limits of a sum. */
const brace =
  (label: string): Command =>
  (parser) => {
    // mathtools lets a bracket be given a thickness and a height.
    if (label.endsWith('bracket') && optionalText(parser.gullet)) optionalText(parser.gullet);
    const type = label.startsWith('\\over') ? 'accent' : 'accentUnder';
    const body: Node[] = [{ type, label, base: parser.argument() }];
    return { type: 'op', kind: 'ord', limits: true, alwaysHandleSupSub: true, body };
  };

function scriptsIn({ body }: Group): Scripts {
  const [first] = body;
  if (body.length === 1 && first?.type === 'supsub' && !first.base) return first;
  return { type: 'supsub', base: null, sub: body.length > 0 ? group(body) : undefined };
}

function dimension(parser: TexParser): Dimension {
  return (parser.parseSizeGroup(false) as { value: Dimension }).value;
}

const STYLES: StyleName[] = ['display', 'text', 'script', 'scriptscript'];

const genfrac: Command = (parser) => {
  const [leftDelim = null, rightDelim = null] = [0, 1].map(() => {
    const typed = argumentText(parser.gullet);
    return ANGLES[typed] ?? typed;
  });
  const bar = parser.parseSizeGroup(false) as { value: Dimension; isBlank?: boolean };
  const scriptLevel = STYLES[Number.parseInt(argumentText(parser.gullet), 10)] ?? 'auto';
  const [numer, denom] = [parser.argument(), parser.argument()];
  const barSize = bar.isBlank ? null : bar.value;
  const hasBarLine = barSize?.number !== 0;
  return { type: 'genfrac', numer, denom, hasBarLine, barSize, leftDelim, rightDelim, scriptLevel };
};

/** `\overwithdelims()` and its like, as Temml's own infix commands report themselves. */
const withDelimiters =
  (infix: string): Command =>
  (parser) => {
    const fences = [delimiter(parser), delimiter(parser)];
    const barSize = infix === '\\\\abovefrac' ? dimension(parser) : undefined;
    return { type: 'infix', replaceWith: infix, barSize, fences };
  };

const font =
  (name: string): Command =>
  (parser) => ({ type: 'font', mode: 'math', font: name, body: parser.argument('math') });

const fontSwitch =
  (name: string): Command =>
  (parser, breakOn) => ({ type: 'font', mode: parser.mode, font: name, body: group(parser.rest(breakOn)) });

const space =
  (number: number): Command =>
  () => ({ type: 'kern', dimension: { number, unit: 'mu' } });

/** The commands that Temml lacks, and those of which its tree says too little. */
const OWN: Record<string, Command> = {
  ...DEFINITIONS,
  begin,
  ...each(
    {
      matrix: 'matrix',
      array: 'matrix',
      pmatrix: 'pmatrix',
      cases: 'cases*',
      eqalign: 'aligned',
      eqalignno: 'aligned',
      leqalignno: 'aligned',
      displaylines: 'gathered',
    },
    plainTable,
  ),
  ...each<AtomClass>(
    {
      mathord: 'ord',
      mathbin: 'bin',
      mathrel: 'rel',
      mathopen: 'open',
      mathclose: 'close',
      mathpunct: 'punct',
      mathinner: 'inner',
    },
    (kind) => (parser) => ({ type: 'class', kind, body: operand(parser) }),
  ),
  mathop: (parser) => ({ type: 'op', limits: true, body: operand(parser) }),
  'operatorname@': operatorName(false),
  operatornamewithlimits: operatorName(true),
  ...Object.fromEntries(
    ['overbrace', 'underbrace', 'overbracket', 'underbracket'].map((name) => [name, brace(`\\${name}`)]),
  ),
  not: (parser) => {
    parser.consumeSpaces();
    const isLast = ['EOF', '}'].includes(parser.fetch().text);
    return { type: 'negation', body: group(isLast ? [] : operand(parser)) };
  },

  left,
  middle: (parser) => ({ type: 'middle', delimiter: delimiter(parser) }),
  ...Object.fromEntries(bigDelimiters),
  genfrac,
  ...each(
    { overwithdelims: '\\frac', atopwithdelims: '\\\\atopfrac', abovewithdelims: '\\\\abovefrac' },
    withDelimiters,
  ),

  overset: (parser) => ({ type: 'stack', over: parser.argument(), base: parser.argument() }),
  underset: (parser) => ({ type: 'stack', under: parser.argument(), base: parser.argument() }),
  overunderset: (parser) => ({
    type: 'stack',
    over: parser.argument(),
    under: parser.argument(),
    base: parser.argument(),
  }),
  ...each<AtomClass>({ stackrel: 'rel', stackbin: 'bin' }, (kind) => (parser) => ({
    type: 'stack',
    kind,
    under: parser.parseArgumentGroup(true) ?? undefined,
    over: parser.argument(),
    base: parser.argument(),
  })),
  sideset: (parser) => {
    const [before, after] = [scriptsIn(parser.argument()), scriptsIn(parser.argument())];
    return {
      type: 'op',
      limits: true,
      body: [{ type: 'prescripts', before, after, base: parser.argument() }],
    };
  },
  prescript: (parser) => ({
    type: 'prescripts',
    before: { type: 'supsub', base: null, sup: parser.argument(), sub: parser.argument() },
    after: { type: 'supsub', base: null },
    base: parser.argument(),
  }),

  color: (parser, breakOn) => ({ type: 'colored', color: color(parser), body: parser.rest(breakOn) }),
  textcolor: (parser) => ({ type: 'colored', color: color(parser), body: parser.argument().body }),
  colorbox: (parser) => ({
    type: 'enclose',
    label: '\\colorbox',
    backgroundColor: color(parser),
    body: parser.argument('text'),
  }),
  fcolorbox: (parser) => {
    const model = optionalText(parser.gullet);
    const [borderColor, backgroundColor] = [color(parser, model), color(parser, model)];
    return { type: 'enclose', label: '\\fbox', borderColor, backgroundColor, body: parser.argument('text') };
  },
  ...each({ cancel: '\\cancel', bcancel: '\\bcancel', xcancel: '\\xcancel' }, (label) => (parser) => {
    const options = optionalText(parser.gullet);
    if (options) parser.warnings.push(`The options "${options}" of ${label} are left out`);
    return { type: 'enclose', label, body: parser.argument() };
  }),

  ...each(
    {
      pmb: 'boldsymbol',
      Bbb: 'mathbb',
      frak: 'mathfrak',
      mathbfit: 'bold-italic',
      mathbffrak: 'bold-fraktur',
      mathbfscr: 'bold-script',
      mathbfsf: 'bold-sans-serif',
      mathbfsfit: 'sans-serif-bold-italic',
    },
    font,
  ),
  ...each({ mit: 'mathnormal', scr: 'mathscr', bbFont: 'mathbb', oldstyle: 'mathrm' }, fontSwitch),
  ...each({ ',': 3, ':': 4, '>': 4, ';': 5, '!': -3, quad: 18, qquad: 36 }, space),

  label: ({ gullet }) => ({ type: 'marker', label: argumentText(gullet) }),
  tag: (parser) => ({ type: 'marker', bare: takeIf(parser.gullet, '*'), tag: parser.argument('text') }),
  nonumber: () => ({ type: 'marker', unnumbered: true }),
  '@shove': ({ gullet }) => ({ type: 'marker', align: argumentText(gullet) === 'l' ? 'left' : 'right' }),
  ...each({ eqref: true, ref: false, refeq: false }, (parenthesized) => ({ gullet }) => ({
    type: 'reference',
    parenthesized,
    label: argumentText(gullet),
  })),
};

export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.entries(OWN).map(([name, command]) => [`\\${name}`, command]),
);
