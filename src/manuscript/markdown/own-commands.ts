// The commands that an author defines in LaTeX and uses outside formulas, such as `\pkg{name}`.
import type { StateInline, Token } from 'markdown-it';
import { isSiteTool } from '../draft.js';
import { ARGUMENT, isKnownCommand, takeArguments } from './latex.js';
import { type DocumentEnv, envOf, type InlineRule, matchHere, type OwnCommand } from './state.js';

const COMMENT = /(?<!\\)%.*\n?[ \t]*/g;
const NEW_COMMAND = String.raw`\\(?<verb>(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\s*\\(?<name>[a-zA-Z]+)\s*\}?\s*(?:\[(?<count>\d)\]\s*(?:\[(?<usual>[^\]]*)\]\s*)?)?`;
const DEF = String.raw`\\def\s*\\(?<plain>[a-zA-Z]+)\s*(?<numbers>(?:#\d)*)`;
const DEFINITION = new RegExp(`(?:${NEW_COMMAND}|${DEF})(?<body>${ARGUMENT.source})?`, 'g');

/** Adds to `commands` what some TeX defines. A definition that cannot be read still ends an earlier one. */
export function defineCommands(tex: string, commands = new Map<string, OwnCommand>()) {
  for (const { groups = {} } of tex.replace(COMMENT, '').matchAll(DEFINITION)) {
    const { verb, plain = '', name = plain, numbers = '', count = numbers.length / 2, usual, body } = groups;
    if (isKnownCommand(name) || (verb === 'providecommand' && commands.has(name))) continue;
    commands.set(name, { count: Number(count), usual, body: body && asMarkdown(body.slice(1, -1)) });
  }
  return commands;
}

/** What TeX writes otherwise than Markdown does. Any other backslash before a sign, such as an accent, has no match. */
const SPELLINGS = new Map(
  Object.entries({
    '~': '\u00A0',
    '\\,': '\u00A0',
    '\\\\': '\\newline ',
    '``': '“',
    "''": '”',
    '`': '‘',
    '\\/': '',
    '\\-': '',
    '\\@': '',
    ...Object.fromEntries([...'&%$#_{} '].map((sign) => [`\\${sign}`, `\\${sign}`])),
  }),
);
const TEX_PART = new RegExp(
  String.raw`(\$[^$]+\$)|\\ensuremath\s*(${ARGUMENT.source})|\\(?:xspace|protect|relax|nolinebreak)(?![a-zA-Z])(?:\{\}|\s*)|(\\[^a-zA-Z]|~|''|` +
    '``?)',
  'g',
);

/** Nothing, if the text has what Markdown would read as something else. */
function asMarkdown(tex: string): string | undefined {
  let isRead = true;
  const markdown = tex.replace(/\s+/g, ' ').replace(TEX_PART, (_, formula, ensured, sign) => {
    if (sign && !SPELLINGS.has(sign)) isRead = false;
    return formula ?? (ensured ? `$${ensured.slice(1, -1).trim()}$` : (SPELLINGS.get(sign) ?? ''));
  });
  return isRead ? markdown : undefined;
}

const NAME = /\\([a-zA-Z]+)/y;
const OPTION = /\[([^[\]\n]*)\]/y;
const NO_ARGUMENT = /\{\}/y;
/** As far as the backslash before one of its folders. */
const WINDOWS_PATH = /(?:\b[A-Za-z]:|%\w+%|\.\.)(?:\\\S*)?$/;
const LONGEST_PATH = 260;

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
  const isInPath = WINDOWS_PATH.test(state.src.slice(Math.max(0, start - LONGEST_PATH), start));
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
