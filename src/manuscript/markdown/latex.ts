// The LaTeX that pandoc's users write outside formulas.
import type { StateBlock, StateInline } from 'markdown-it';
import { STATEMENT_PREFIXES } from '../../book/statements.js';
import { isSiteTool, usesKnitr } from '../draft.js';
import { capitalized } from '../text/characters.js';
import { wordSet } from '../tree/element.js';
import { pushMark } from './containers.js';
import {
  type BlockRule,
  envOf,
  type InlineRule,
  lineText,
  matchHere,
  matchLine,
  pushAround,
  pushInlineBlock,
  pushInlines,
  pushLeaf,
  tieBefore,
} from './state.js';

const PAGE_BREAK =
  /^(?:\\(?:newpage|pagebreak|clearpage|cleardoublepage)(?:\{\})?|\{\{<\s*pagebreak\s*>\}\})\s*$/;
const MATTER = /^\\(frontmatter|mainmatter|backmatter|appendix)\s*$/;
const LIST = /^\\listof(figures|tables)\s*$/;
const PART = /^\\part(\*?)\{(.+)\}\s*$/;
const ENVIRONMENT = /^\\(begin|end)\{(center|flushleft|flushright|verse)\}\s*$/;
const MACRO =
  /^\\(?:(?:(?:re)?new|provide)command|(?:re)?newenvironment|DeclareMathOperator|DeclarePairedDelimiterX?|definecolor|def(?=\\))\b/;
/** In lines. */
const LONGEST_MACRO = 40;
/** A book has its title page and contents without being asked. */
const NEEDLESS = /^(?:\\tableofcontents|\\maketitle|\\printindex|\[TOC\]|\[\[_?TOC_?\]\])\s*$/i;

/** The commands that stand on a line of their own. */
export const commandLine: BlockRule = (state, start, end, silent) => {
  const text = matchLine(state, start, /^[\\{[].*/)?.[0];
  const known = [PAGE_BREAK, LIST, MATTER, PART, ENVIRONMENT, NEEDLESS];
  const macro = text && MACRO.test(text) ? macroLines(state, start, end) : undefined;
  if (!text || !(macro || known.some((pattern) => pattern.test(text)))) return false;
  if (silent) return true;
  const matter = MATTER.exec(text)?.[1];
  const [, star, title] = PART.exec(text) ?? [];
  const [, edge, name] = ENVIRONMENT.exec(text) ?? [];
  if (title) pushInlineBlock(state, 'h1', start, title, { class: star ? 'part unnumbered' : 'part' });
  else if (LIST.test(text))
    pushLeaf(state, 'div', '', { id: text.includes('figures') ? 'lof' : 'lot', class: 'headed' }).map = [
      start,
      start + 1,
    ];
  else if (name) pushMark(state, start, name, edge === 'begin' ? { class: name } : undefined);
  else if (matter) pushLeaf(state, '#matter', '', { class: matter }).map = [start, start + 1];
  else if (macro) pushLeaf(state, '#macro', '', { tex: macro.join('\n') }).map = [start, start + 1];
  else if (PAGE_BREAK.test(text)) pushLeaf(state, '#page-break', '').map = [start, start + 1];
  state.line = start + (macro?.length ?? 1);
  return true;
};

const SCHOLARLY_EDGE = /^\\(begin|end)\{([a-z]+)(\*?)\}\s*(?:\[(.*)\])?\s*(?:\\label\{([^{}]+)\})?\s*$/;
const LONE_LABEL = /^\\label\{([^{}]+)\}\s*$/;

/** An `algorithm` is left alone, since it holds LaTeX's pseudocode. */
function scholarlyClass(name: string): string | undefined {
  if (name === 'subequations') return name;
  const found = Object.entries(STATEMENT_PREFIXES).find((names) => names.some((one) => one === name));
  return found?.[0] === 'algorithm' ? undefined : found?.[0];
}

/** The first or last line of `subequations`, or of a theorem or its kin, with its `[name]` and `\label`. */
export const scholarlyEnvironment: BlockRule = (state, start, end, silent) => {
  const [, edge, environment = '', star, name, label] = matchLine(state, start, SCHOLARLY_EDGE) ?? [];
  const kind = edge && scholarlyClass(environment);
  if (!kind) return false;
  if (silent) return true;
  const opens = edge === 'begin';
  const below = opens && !label && start + 1 < end ? matchLine(state, start + 1, LONE_LABEL)?.[1] : undefined;
  const attributes = { class: star ? `${kind} unnumbered` : kind, name, id: label ?? below };
  pushMark(state, start, environment, opens ? attributes : undefined);
  if (below) state.line++;
  return true;
};

/** The lines of a definition, as far as the first that ends in a brace and leaves none open. */
function macroLines(state: StateBlock, start: number, end: number): string[] | undefined {
  const lines: string[] = [];
  let depth = 0;
  for (let line = start; line < Math.min(end, start + LONGEST_MACRO) && !state.isEmpty(line); line++) {
    lines.push(lineText(state, line));
    const code = lineText(state, line).replace(/\\[\\{}%]|%.*/g, '');
    depth += code.split('{').length - code.split('}').length;
    if (depth <= 0) return /\}\s*$/.test(code) ? lines : undefined;
  }
  return undefined;
}

/** The element that each command puts around its argument. */
const TAGS = new Map(
  Object.entries({
    emph: 'em',
    textit: 'em',
    textsl: 'em',
    textbf: 'strong',
    textsc: 'span',
    textrm: 'span',
    textsf: 'span',
    textup: 'span',
    textnormal: 'span',
    mbox: 'span',
    texttt: 'code',
    underline: 'u',
    textsuperscript: 'sup',
    textsubscript: 'sub',
    footnote: '#note',
  }),
);

const SMALL_CAPITALS = { class: 'smallcaps' };

const WORDS = new Map(
  Object.entries({
    LaTeX: 'LaTeX',
    TeX: 'TeX',
    ldots: '…',
    dots: '…',
    qed: '□',
    qedhere: '',
    textellipsis: '…',
    textbackslash: '\\',
    textasciitilde: '~',
    textasciicircum: '^',
    textunderscore: '_',
    textbar: '|',
    textless: '<',
    textgreater: '>',
    textemdash: '—',
    textendash: '–',
    textdegree: '°',
    textbullet: '•',
    textregistered: '®',
    texttrademark: '™',
    copyright: '©',
    pounds: '£',
    euro: '€',
    dag: '†',
    ddag: '‡',
    quad: '\u2003',
    qquad: '\u2003\u2003',
  }),
);

/** These print nothing, and only adjust a page that the theme lays out. */
const LAYOUT = wordSet(
  `vspace hspace pagenumbering pagestyle thispagestyle setcounter setlength addcontentsline markboth markright
  enlargethispage needspace setstretch`,
);

/** So do these, which take no argument: what follows one in braces is text. */
const SWITCHES = wordSet(
  `vfill hfill bigskip medskip smallskip noindent indent centering raggedright raggedleft singlespacing onehalfspacing
  doublespacing tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge normalfont phantomsection
  FloatBarrier nopagebreak sloppy fussy raggedbottom flushbottom onecolumn twocolumn begingroup endgroup`,
);

const GROUP_TAGS = new Map(
  Object.entries({
    bf: 'strong',
    bfseries: 'strong',
    it: 'em',
    itshape: 'em',
    em: 'em',
    sl: 'em',
    tt: 'code',
    ttfamily: 'code',
    sc: 'span',
    scshape: 'span',
  }),
);
const GROUP_START = /\{\\([a-zA-Z]+)\s+/y;

/** `{\bf words}` and `{\small words}`. */
export const styledGroup: InlineRule = (state, silent) => {
  const [opening, name = ''] = (!silent && matchHere(state, GROUP_START)) || [];
  const tag = GROUP_TAGS.get(name);
  if (!opening || !(tag || SWITCHES.has(name)) || isSiteTool(envOf(state).dialect)) return false;
  const [span] = takeArguments(state, 1);
  if (!span) return false;
  if (!tag) pushLeaf(state, '#layout-command', '');
  pushInlines(state, tag ?? 'span', tag === 'span' ? SMALL_CAPITALS : {}, [
    span[0] + opening.length - 1,
    span[1],
  ]);
  state.pos = span[1] + 1;
  return true;
};

const BREAKS = wordSet('newpage pagebreak clearpage cleardoublepage');

/** How authors name the commands that they define for their pages, as in `\sectionbreak`. */
const OWN_LAYOUT = /break$|.(?:page|skip|space)$/;

/** Commands that may follow a word at once, and that no folder is named after. */
const NO_FOLDER =
  /^(?:newline|ldots|text(?:backslash|bar|underscore|e[mn]dash|ellipsis|degree|registered|trademark))$/;

const NAME = /\\([a-zA-Z]+)\*?/y;
/** As in `\includegraphics[width=2in]{map}`. Only `\index` is read with one, which names an index: a book has just one. */
const OPTION = /\[[^[\]\n]{0,200}\](?=\{(?![.#]))/y;
export const ARGUMENT = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,500}\}){0,500}\}){0,5000}\}/y;

/** The places of the texts between the pairs of braces that come next, which it passes. */
export function takeArguments(state: StateInline, most: number): [start: number, end: number][] {
  const found: [number, number][] = [];
  while (found.length < most) {
    const whole = matchHere(state, ARGUMENT)?.[0];
    if (!whole) break;
    found.push([state.pos + 1, state.pos + whole.length - 1]);
    state.pos += whole.length;
  }
  return found;
}

/** Without braces, a backslash that touches a word is more likely part of a Windows path than a command. */
export function mayBeInPath({ src, pos }: StateInline): boolean {
  return /[\w:.]/.test(src.charAt(pos - 1));
}

/** Any command that has an argument and is not known stays as it was typed, with a warning. */
export const inlineCommand: InlineRule = (state, silent) => {
  const start = state.pos;
  const [written, name = ''] = (!silent && matchHere(state, NAME)) || [];
  const { dialect, carried } = envOf(state);
  // One letter is likelier to be an escape, as in `\n`.
  if (!written || (name.length === 1 && !carried.commands?.has(name))) return false;
  state.pos += written.length;
  const option = matchHere(state, OPTION)?.[0] ?? '';
  state.pos += option.length;
  const spans = takeArguments(state, LAYOUT.has(name) ? 3 : name === 'href' ? 2 : 1);
  const end = state.pos;
  state.pos = start;
  // A page cannot be broken from within a paragraph.
  if (BREAKS.has(name) && spans.length === 0 && !/^[\\/]/.test(state.src.charAt(end))) {
    pushLeaf(state, '#layout-command', '');
    state.pos = end;
    return true;
  }
  if (spans.length === 0 && !NO_FOLDER.test(name) && mayBeInPath(state)) return false;
  const typed = state.src.slice(start, end);
  const isRead =
    (!option || name === 'index') &&
    (pushReference(state, name, spans, typed) || (!isSiteTool(dialect) && pushText(state, name, spans)));
  // To pandoc any command is TeX. Elsewhere, one without an argument is as likely a folder's name, or another program's.
  const isTex =
    (usesKnitr(dialect) || OWN_LAYOUT.test(name) || carried.commands?.has(name)) &&
    !/\\/.test(state.src.charAt(start - 1) + state.src.charAt(end));
  if (!isRead && spans.length === 0 && !isTex) return false;
  if (!isRead) pushLeaf(state, '#command', typed, { name });
  state.pos = end;
  return true;
};

const REFERENCE = /^(?:eq|page|auto|[cC])?ref$/;
const OTHERS = wordSet('index label gls Gls glspl Glspl url href newline linebreak');

/** Whether it is read here. A preamble that defines such a command anew is only changing its look in LaTeX. */
export function isKnownCommand(name: string): boolean {
  return (
    [TAGS, WORDS, LAYOUT, SWITCHES, BREAKS, OTHERS].some((names) => names.has(name)) || REFERENCE.test(name)
  );
}

function pushReference(state: StateInline, name: string, [span]: [number, number][], typed: string): boolean {
  if (!span) return false;
  const argument = state.src.slice(...span);
  if (REFERENCE.test(name)) tieBefore(state);
  if (name === 'index') pushLeaf(state, 'span', '', { class: 'index', makeindex: argument });
  else if (/^[gG]ls(pl)?$/.test(name))
    pushLeaf(
      state,
      'span',
      (name.startsWith('G') ? capitalized(argument) : argument) + (name.endsWith('pl') ? 's' : ''),
      { class: 'term' },
    );
  else if (name === 'label') pushLeaf(state, 'span', '', { id: argument });
  else if (name === 'pageref')
    pushLeaf(state, 'a', '', { class: 'page', markdown: '', href: `#${argument}` });
  else if (name === 'ref' || name === 'eqref')
    pushLeaf(state, '#reference', typed, { name: argument, bare: name === 'eqref' ? 'parenthesized' : '' });
  else if (REFERENCE.test(name)) {
    for (const [index, label] of argument.split(',').entries()) {
      if (index > 0) state.pending += ', ';
      pushLeaf(state, '#reference', `\\${name}{${label.trim()}}`, { name: label.trim() });
    }
  } else return false;
  return true;
}

function pushText(state: StateInline, name: string, [first, second]: [number, number][]): boolean {
  const argument = first && state.src.slice(...first);
  const literal = argument?.replace(/\\([#$%&_{}~])/g, '$1');
  const tag = TAGS.get(name);
  if (LAYOUT.has(name)) pushLeaf(state, '#layout-command', '');
  else if (SWITCHES.has(name)) {
    pushLeaf(state, '#layout-command', '');
    if (first && argument) pushInlines(state, 'span', {}, first);
  } else if (WORDS.has(name) && !argument) state.pending += WORDS.get(name);
  else if ((name === 'newline' || name === 'linebreak') && !first) pushLeaf(state, 'br', '');
  else if (name === 'url' && literal)
    pushAround(state, 'a', { href: literal }, () => pushLeaf(state, '#literal', literal));
  else if (name === 'href' && second) pushInlines(state, 'a', { href: literal }, second);
  // Stars and underscores in code are not Markdown's, as in `__init__`.
  else if (tag === 'code' && literal && !literal.includes('\\'))
    pushAround(state, tag, {}, () => pushLeaf(state, '#literal', literal));
  else if (tag && first) pushInlines(state, tag, name === 'textsc' ? SMALL_CAPITALS : {}, first);
  else return false;
  return true;
}
