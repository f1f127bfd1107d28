/** A formula as it was parsed. Most kinds of node are Temml's, under its names; ours are listed after them. */
export type Node =
  | Character
  | Group
  | Operator
  | Scripts
  | Fraction
  | Accent
  | Enclosure
  | Arrow
  | { type: 'font'; mode: Mode; font: string; body: Node }
  | { type: 'text'; font: string; body: Node[] }
  | { type: 'styling'; scriptLevel: StyleName; body: Node[] }
  | { type: 'sizing'; funcName: string; body: Node[] }
  | { type: 'mathchoice'; display: Node[]; text: Node[]; script: Node[]; scriptscript: Node[] }
  | { type: 'sqrt'; body: Node; index: Node | null }
  | { type: 'cancelto'; body: Node; to: Node }
  | { type: 'kern'; dimension: Dimension }
  | { type: 'rule'; width: Dimension; height: Dimension; shift: Dimension | null }
  | { type: 'phantom'; body: Node[] }
  | { type: 'hphantom' | 'vphantom' | 'vcenter'; body: Node }
  | { type: 'smash'; body: Node; smashHeight: boolean; smashDepth: boolean }
  | { type: 'lap'; alignment: 'llap' | 'rlap' | 'clap'; body: Node }
  | { type: 'raise'; dy: Dimension; body: Node }
  | { type: 'verb'; body: string }
  | { type: 'cr' | 'internal' }
  | { type: 'infix'; replaceWith: string; barSize?: Dimension; fences?: string[] }
  | { type: 'class'; kind: AtomClass; body: Node[] }
  | { type: 'colored'; color: string | undefined; body: Node[] }
  | { type: 'fenced'; left: string; right: string; body: Node[] }
  | { type: 'middle'; delimiter: string }
  | { type: 'big'; delimiter: string; size: number; kind: AtomClass }
  | { type: 'stack'; base: Node; over?: Node; under?: Node; kind?: AtomClass }
  | { type: 'prescripts'; base: Node; before: Scripts; after: Scripts }
  | { type: 'negation'; body: Node }
  | { type: 'reference'; label: string; parenthesized: boolean }
  | Table
  | Marker;

export type Mode = 'math' | 'text';
export type StyleName = 'display' | 'text' | 'script' | 'scriptscript';
export type Align = 'left' | 'center' | 'right';

/** What TeX's spacing goes by. */
export type AtomClass = 'ord' | 'op' | 'bin' | 'rel' | 'open' | 'close' | 'punct' | 'inner';

export interface Dimension {
  number: number;
  unit: string;
}

/** `text` is a character, or the command that names one. */
export interface Character {
  type: 'atom' | 'mathord' | 'textord' | 'spacing' | 'op-token' | 'accent-token';
  mode: Mode;
  text: string;
}

export interface Group {
  type: 'ordgroup';
  body: Node[];
}

/** A large symbol or a word by its `name`, or anything else by its `body`. */
export interface Operator {
  type: 'op';
  name?: string;
  symbol?: boolean;
  body?: Node[];
  /** How it is spaced, if not as an operator. */
  kind?: AtomClass;
  /** Whether its scripts stand over and under it in a display. */
  limits: boolean;
  /** Whether `limits` holds in the text as well. */
  alwaysHandleSupSub?: boolean;
}

export interface Scripts {
  type: 'supsub';
  base: Node | null;
  sub?: Node;
  sup?: Node;
}

export interface Fraction {
  type: 'genfrac';
  numer: Node;
  denom: Node;
  hasBarLine: boolean;
  barSize: Dimension | null;
  leftDelim: string | null;
  rightDelim: string | null;
  scriptLevel: StyleName | 'auto';
}

export interface Accent {
  type: 'accent' | 'accentUnder';
  label: string;
  base: Node;
}

export interface Enclosure {
  type: 'enclose';
  label: string;
  body: Node;
  backgroundColor?: string;
  borderColor?: string;
}

export interface Arrow {
  type: 'xArrow';
  name: string;
  body: Node;
  below: Node | null;
}

/** Says something of the row that it stands in, and draws nothing. */
export type Marker =
  | { type: 'marker'; label: string }
  | { type: 'marker'; tag: Node; bare: boolean }
  | { type: 'marker'; unnumbered: true }
  | { type: 'marker'; align: Align };

export type RuleStyle = 'solid' | 'dashed' | 'double';

export interface Column {
  align: Align;
  /** The space on each side, in ems. */
  before: number;
  after: number;
  ruleBefore?: RuleStyle;
  ruleAfter?: RuleStyle;
}

export interface Row {
  cells: Node[][];
  /** Asked for below it, as in `\\[2ex]`. */
  gap?: Dimension;
  ruleAbove?: RuleStyle;
  ruleBelow?: RuleStyle;
}

export interface Table {
  type: 'table';
  rows: Row[];
  /** As many as the longest row has cells. */
  columns: Column[];
  style: StyleName;
  /** Between rows, in ems. */
  rowGap: number;
  /** Its rows are equations, each of which may have a number. */
  equations?: boolean;
  /** LaTeX would number it: each row if they are equations, or else the whole. */
  numbered?: boolean;
}
