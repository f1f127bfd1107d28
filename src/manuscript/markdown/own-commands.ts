// The commands that an author defines in LaTeX and uses outside formulas, such as `\pkg{name}`.
import type { StateInline, Token } from 'markdown-it';
import { isSiteTool } from '../draft.js';
import { ARGUMENT, isKnownCommand, mayBeInPath, takeArguments } from './latex.js';
import { type DocumentEnv, envOf, type InlineRule, matchHere, type OwnCommand } from './state.js';

const COMMENT = /(?<!\\)%.*\n?[ \t]*/g;
const NEW_COMMAND = String.raw`\\(?<verb>(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\s*\\(?<name>[a-zA-Z]+)\s*\}?\s*(?:\[(?<count>\d)\]\s*(?:\[(?<usual>[^\]]*)\]\s*)?)?`;
const DEF = String.raw`\\def\s*\\(?<plain>[a-zA-Z]+)\s*(?<numbers>(?:#\d)*)`;
const DEFINITION = `(?:${NEW_COMMAND}|${DEF})(?<body>${ARGUMENT.source})?`;
/** What opens and closes a group or a condition. `\ifthenelse` and its kin have groups, and no `\fi`. */
const NESTING = String.raw`\\newif\s*\\\w+|(?<opens>\{|\\if(?!f\b)[a-zA-Z@]*(?![a-zA-Z@{]))|(?<closes>\}|\\fi\b)|\\.`;
const PREAMBLE_PART = new RegExp(`${DEFINITION}|${NESTING}`, 'g');

/**
 * Adds to `commands` what some TeX defines. Only TeX could tell whether a definition inside a group or a condition holds,
 * so that one has no body, and neither has one that cannot be read.
 */
export function defineCommands(tex: string, commands = new Map<string, OwnCommand>()) {
  let depth = 0;
  for (const { groups = {} } of tex.replace(COMMENT, '').matchAll(PREAMBLE_PART)) {
    const { verb, plain, name = plain, numbers = '', count = numbers.length / 2, usual, body } = groups;
    depth = Math.max(0, depth + (groups.opens ? 1 : groups.closes ? -1 : 0));
    if (!name || isKnownCommand(name) || (verb === 'providecommand' && commands.has(name))) continue;
    const markdown = body && depth === 0 ? asMarkdown(body.slice(1, -1)) : undefined;
    commands.set(name, { count: Number(count), usual, body: markdown });
  }
  return commands;
}

/** What TeX writes otherwise than Markdown does. Any other backslash before a sign, such as an accent, has no match. */
const SPELLINGS = new Map(
  Object.entries({
    '~': '\u00A0',
    '\\,': '\u00A0',
    '\\ ': ' ',
    '\\\\': '\\newline ',
    '``': '“',
    "''": '”',
    '`': '‘',
    '\\/': '',
    '\\-': '',
    '\\@': '',
    ...Object.fromEntries([...'&%$#_{}'].map((sign) => [`\\${sign}`, `\\${sign}`])),
  }),
);
const TEX_PART = new RegExp(
  String.raw`(\$[^$]+\$|\\(?:url|href)\{[^{}]*\})|\\ensuremath\s*(${ARGUMENT.source})|\\(?:xspace|protect|relax|nolinebreak)(?![a-zA-Z])(?:\{\}|\s*)|(\\[^a-zA-Z]|~|''|` +
    '``?)',
  'g',
);

/** Nothing, if the text has what Markdown would read as something else. */
function asMarkdown(tex: string): string | undefined {
  let isRead = true;
  const markdown = tex.replace(/\s+/g, ' ').replace(TEX_PART, (_, verbatim, ensured, sign) => {
    if (sign && !SPELLINGS.has(sign)) isRead = false;
    return verbatim ?? (ensured ? `$${ensured.slice(1, -1).trim()}$` : (SPELLINGS.get(sign) ?? ''));
  });
  return isRead ? markdown : undefined;
}

const NAME = /\\([a-zA-Z]+)/y;
const OPTION = /\[([^[\]\n]*)\]/y;
const NO_ARGUMENT = /\{\}/y;

/** One use in the text may lead to so many others, and to so many characters. That ends a command which uses itself. */
const [MOST_USES, MOST_CHARACTERS] = [50, 100_000];

/** What is left of those, while a use is being read. */
const allowances = new WeakMap<DocumentEnv, { uses: number; characters: number }>();

/** Reads a command as what it stands for. One that stands for anything unknown is left to `inlineCommand`, which reports it. */
export const ownCommand: InlineRule = (state, silent) => {
  const env = envOf(state);
  const start = state.pos;
  const [written, name = ''] = (!silent && env.carried.commands && matchHere(state, NAME)) || [];
  const command = env.carried.commands?.get(name);
  if (!written || !command || isSiteTool(env.dialect)) return false;
  state.pos += written.length;
  const text = expansionOf(command, state);
  const end = state.pos;
  state.pos = start;
  const isInPath = end === start + written.length && mayBeInPath(state) && !allowances.has(env);
  const tokens = text !== undefined && !isInPath && tokensOf(text, state);
  if (!tokens) return false;
  for (const token of tokens) {
    const pushed = state.push(token.type, token.tag, token.nesting);
    Object.assign(pushed, token, { map: pushed.map });
  }
  state.pos = end;
  return true;
};

/** The command's text with the arguments that come next, which it passes. */
function expansionOf({ count, usual, body }: OwnCommand, state: StateInline): string | undefined {
  const option = usual === undefined ? null : matchHere(state, OPTION);
  state.pos += option?.[0].length ?? 0;
  const values = usual === undefined ? [] : [option?.[1] ?? usual];
  if (values.length >= count && matchHere(state, NO_ARGUMENT)) state.pos += 2;
  for (const span of takeArguments(state, count - values.length)) values.push(state.src.slice(...span));
  if (values.length < count) return undefined;
  return body?.replace(/\\.|#(\d)/g, (typed, number) => values[number - 1] ?? typed);
}

/** TeX that no rule has read. markdown-it keeps a backslash that escapes nothing with the character after it. */
const isUnread = ({ type, tag, content }: Token) =>
  tag === '#command' ||
  (type === 'text' && /[\\{}$]/.test(content)) ||
  (type === 'text_special' && /^\\./.test(content));

function tokensOf(text: string, state: StateInline): Token[] | undefined {
  const env = envOf(state);
  const outer = allowances.get(env);
  const left = outer ?? { uses: MOST_USES, characters: MOST_CHARACTERS };
  left.characters -= text.length;
  if (--left.uses < 0 || left.characters < 0) return undefined;
  allowances.set(env, left);
  const tokens: Token[] = [];
  state.md.inline.parse(text, state.md, env, tokens);
  if (!outer) allowances.delete(env);
  return tokens.some(isUnread) ? undefined : tokens;
}
