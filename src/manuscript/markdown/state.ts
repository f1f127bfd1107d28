import type { Env, StateBlock, StateInline, Token } from 'markdown-it';
import type { Dialect, DialectOptions, DialectRules } from '../dialects/rules.js';
import type { AttributeMap } from '../tree/element.js';
import { tagRecognizer } from '../tree/html-names.js';

/** All that the parsing of one file leaves to the next, as plain data. Rules hold no such state of their own. */
export interface Carried {
  /** The book's numbered examples, where it is read as pandoc reads. */
  examples?: { count: number; numbers: Map<string, number> };
  /** What a cell of bookdown's has set for all later ones. A value that R must compute is undefined. */
  cellDefaults?: { echo?: string[] };
  /** The author's LaTeX commands so far, by their names. */
  commands?: Map<string, OwnCommand>;
}

export interface OwnCommand {
  /** Of its arguments. The first is optional if it has a `usual` value. */
  count: number;
  usual?: string;
  /** Markdown, with `#1` for the first argument. Absent if the definition cannot be read as such. */
  body?: string;
}

/** What the rules know of the document that they read. `tree/parse.ts` keeps a file's tree under all of it. */
export interface DocumentEnv extends Env {
  dialect: Dialect;
  rules?: DialectRules;
  options?: DialectOptions;
  hasAddresses: boolean;
  /** The keys of the bibliography, in a book that has one. */
  citationKeys?: { has(key: string): boolean; keys(): Iterable<string> };
  /** The book's headings, as link labels are compared, where one can be linked to by its text. */
  headings?: ReadonlySet<string>;
  carried: Carried;
  isTag(tag: string): boolean;
  /** Whether a `\(…\)` outside code has a command or a script in it. */
  hasBracketedTex(): boolean;
}

const BRACKETED_TEX =
  /(?<![^\s(])\\\((?:(?!\\\)).){0,200}?(?:(?<![\w:\\])\\[a-zA-Z]{2}|\w\^[\w{]|\w_\{).{0,200}?\\\)/;
const CODE = /(`+)[^`]+\1/g;

export function documentEnv(text: string, dialect: Dialect): DocumentEnv {
  let hasTex: boolean | undefined;
  return {
    dialect,
    carried: {},
    hasAddresses: text.includes('://') || text.includes('www.'),
    isTag: tagRecognizer(text),
    hasBracketedTex: () => (hasTex ??= BRACKETED_TEX.test(text.replace(CODE, ''))),
  };
}

export type BlockRule = (state: StateBlock, start: number, end: number, silent: boolean) => boolean;
export type InlineRule = (state: StateInline, silent: boolean) => boolean;

export function envOf(state: StateBlock | StateInline): DocumentEnv {
  return state.env as DocumentEnv;
}

/** Where a line's text starts, after its indent and the marks of the containers around it. */
export function textStart(state: StateBlock, line: number): number {
  return (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
}

export function firstCharacter(state: StateBlock, line: number): string {
  return state.src.charAt(textStart(state, line));
}

export function lineText(state: StateBlock, line: number): string {
  return state.src.slice(textStart(state, line), state.eMarks[line]);
}

/** From the edge of the current container. Negative for a line that lies outside it. */
export function indentOf(state: StateBlock, line: number): number {
  return (state.sCount[line] ?? 0) - state.blkIndent;
}

/** Matches a line that is not indented as code. */
export function matchLine(state: StateBlock, line: number, pattern: RegExp): RegExpExecArray | null {
  return indentOf(state, line) < 4 ? pattern.exec(lineText(state, line)) : null;
}

/** Matches a sticky pattern at the current place, within the text being read. */
export function matchHere(state: StateInline, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = state.pos;
  const match = pattern.exec(state.src);
  return match && pattern.lastIndex <= state.posMax ? match : null;
}

const lastSearches = new WeakMap<object, Map<string, { from: number; found: number }>>();

/** `indexOf` that remembers, so that many openers without a closer do not each read to the end. */
export function indexAhead(state: StateBlock | StateInline, needle: string, from: number): number {
  const searches = lastSearches.get(state) ?? new Map<string, { from: number; found: number }>();
  const last = searches.get(needle);
  if (last && from >= last.from && (last.found < 0 || from <= last.found)) return last.found;
  const found = state.src.indexOf(needle, from);
  lastSearches.set(state, searches.set(needle, { from, found }));
  return found;
}

function fill(token: Token, content: string, attributes: AttributeMap): Token {
  token.content = content;
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) token.attrSet(name, value);
  return token;
}

/** Adds an element that holds only text. */
export function pushLeaf(
  state: StateBlock | StateInline,
  tag: string,
  content: string,
  attributes: AttributeMap = {},
): Token {
  return fill(state.push('leaf', tag, 0), content, attributes);
}

/** Adds an element around the tokens that `inside` adds, and gives its opening token. */
export function pushAround(
  state: StateBlock | StateInline,
  tag: string,
  attributes: AttributeMap,
  inside: () => void,
): Token {
  const opening = fill(state.push('open', tag, 1), '', attributes);
  inside();
  state.push('close', tag, -1);
  return opening;
}

/** Adds a block whose text is inline Markdown. */
export function pushInlineBlock(
  state: StateBlock,
  tag: string,
  line: number,
  content: string,
  attributes: AttributeMap = {},
): void {
  pushAround(state, tag, attributes, () => {
    Object.assign(state.push('inline', '', 0), { content, map: [line, line + 1] });
  }).map = [line, line + 1];
}

/** Reads the text from `start` to `end` as the children of a new inline element. */
export function pushInlines(
  state: StateInline,
  tag: string,
  attributes: AttributeMap,
  [start, end]: [number, number],
): void {
  const { posMax } = state;
  pushAround(state, tag, attributes, () => {
    state.pos = start;
    state.posMax = end;
    state.md.inline.tokenize(state);
  });
  state.posMax = posMax;
}

/** Reads blocks that start after a marker on line `start` and go on in lines indented by `indent`. */
export function pushHanging(
  state: StateBlock,
  tag: string,
  attributes: AttributeMap,
  { start, end, marker, indent }: { start: number; end: number; marker: string; indent: number },
): void {
  const { blkIndent, tight, bMarks, tShift, sCount } = state;
  const saved = [bMarks[start] ?? 0, tShift[start] ?? 0, sCount[start] ?? 0] as const;
  bMarks[start] = textStart(state, start) + marker.length;
  tShift[start] = 0;
  state.blkIndent += indent;
  sCount[start] = state.blkIndent;
  pushAround(state, tag, attributes, () => state.md.block.tokenize(state, start, end)).map = [start, end];
  [bMarks[start], tShift[start], sCount[start]] = saved;
  Object.assign(state, { blkIndent, tight, line: Math.max(state.line, start + 1) });
}

/** LaTeX's `~` before a reference or a citation is a space that does not break. */
export function tieBefore(state: StateInline): void {
  if (state.pending.endsWith('~')) state.pending = `${state.pending.slice(0, -1)}\u00A0`;
}
