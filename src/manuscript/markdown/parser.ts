import MarkdownIt, { type MarkdownIt as Parser, type Token } from 'markdown-it';
import { PARSER_DEPTH } from '../tree/nesting.js';
import { mailAddress, webAddress } from './addresses.js';
import { bracketedSpan, splitAttributes, trailingAttributes } from './attributes.js';
import { bracketedCitation, citationInText, citeCommand } from './citations.js';
import {
  fencedDivision,
  htmlBlock,
  indentedCode,
  markedList,
  templateComment,
  templateTag,
} from './containers.js';
import { exampleList, exampleReference } from './examples.js';
import { gridTable } from './grid-tables.js';
import { commandLine, inlineCommand, scholarlyEnvironment, styledGroup } from './latex.js';
import { findLinesQuickly } from './lines.js';
import { description, letteredList } from './lists.js';
import { headingLink, spacedPath } from './loose-links.js';
import { captionGuard, markDelimiter, pairMarks, script, unbreakableSpace } from './marks.js';
import { inlineNote, noteDefinition, noteReference } from './notes.js';
import { blockComment, inlineComment, wikilink } from './obsidian.js';
import { ownCommand } from './own-commands.js';
import { captionLine, pipeTable } from './pipe-tables.js';
import { quotedStatement } from './quoted-statements.js';
import { crossReference, numberReference, unresolvedBrackets } from './references.js';
import { ruledTable } from './ruled-tables.js';
import {
  type BlockRule,
  type DocumentEnv,
  envOf,
  firstCharacter,
  type InlineRule,
  indexAhead,
} from './state.js';
import { crampedHeading, lateMetadata } from './strays.js';
import { displayMath, inlineMath } from './tex.js';
import { lineBlock } from './verse.js';

/** Where some inline rule may start. Most paragraphs of a novel have no such place. */
const MARKUP = /[\n$%&*<=@[\\\]^_`{~]/g;
/** Several times slower to search for, so it is used only in documents that have an address. */
const MARKUP_OR_ADDRESS = new RegExp(`${MARKUP.source}|h(?=ttps?://)|w(?=ww\\.)`, 'g');

const dialectPatterns = new Map<string, RegExp>();

function markupPattern({ hasAddresses, rules }: DocumentEnv): RegExp {
  const start = rules?.inlineStart;
  if (!start) return hasAddresses ? MARKUP_OR_ADDRESS : MARKUP;
  const pattern = dialectPatterns.get(start) ?? new RegExp(`${MARKUP_OR_ADDRESS.source}|${start}`, 'g');
  dialectPatterns.set(start, pattern);
  return pattern;
}

function nextMarkup(text: string, from: number, env: DocumentEnv): number {
  const pattern = markupPattern(env);
  pattern.lastIndex = from;
  while (pattern.test(text)) {
    const last = pattern.lastIndex - 1;
    // The end of a line is plain text too, unless two spaces make it a break.
    if (text[last] === '\n' && !text.startsWith('  ', last - 2)) continue;
    return last > from && text.startsWith('![', last - 1) ? last - 1 : last;
  }
  return text.length;
}

const plainText: InlineRule = (state, silent) => {
  const end = Math.min(nextMarkup(state.src, state.pos, envOf(state)), state.posMax);
  if (end === state.pos || state.src.startsWith('![', state.pos)) return false;
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
};

/** Keeps a word in angle brackets from being read as a tag, so that Markdown inside the brackets still counts. */
const bracketedWord: InlineRule = (state, silent) => {
  const { src, pos } = state;
  if (src[pos] !== '<') return false;
  const isInSentence =
    src.startsWith('<div>', pos) && src[pos - 1] === ' ' && indexAhead(state, '</div', 0) < 0;
  if (!isInSentence && envOf(state).isTag(src.slice(pos))) return false;
  if (!silent) state.pending += '<';
  state.pos++;
  return true;
};

/** The rules to try, in order, before CommonMark's own, by the character at which they start. */
const INLINE_RULES: Partial<Record<string, InlineRule[]>> = {
  '[': [noteReference, wikilink, bracketedCitation, crossReference, bracketedSpan],
  '!': [wikilink],
  '^': [inlineNote, script],
  '~': [script],
  '=': [markDelimiter],
  '%': [inlineComment],
  $: [inlineMath],
  '\\': [inlineMath, citeCommand, ownCommand, inlineCommand, numberReference, unbreakableSpace, captionGuard],
  '{': [templateComment, styledGroup, trailingAttributes],
  '@': [exampleReference, citationInText, crossReference, mailAddress],
  h: [webAddress],
  w: [webAddress],
};

const EAST_ASIAN = /[\u3001-\u30FF\u3400-\u9FFF\uAC00-\uD7A3\uFF01-\uFF60]/;

function addInlineRules({ inline }: Parser): void {
  inline.ruler.at('text', plainText);
  inline.ruler.after('text', 'extensions', (state, silent) => {
    const character = state.src.charAt(state.pos);
    const applies = (rule: InlineRule) => rule(state, silent);
    return Boolean(
      envOf(state).rules?.inlines?.[character]?.some(applies) || INLINE_RULES[character]?.some(applies),
    );
  });
  inline.ruler.after(
    'image',
    'loose-links',
    (state, silent) =>
      '[!'.includes(state.src.charAt(state.pos)) &&
      (spacedPath(state, silent) || headingLink(state, silent) || unresolvedBrackets(state, silent)),
  );
  inline.ruler.before('html_inline', 'bracketed-word', bracketedWord);
  inline.ruler2.before('emphasis', 'marks', pairMarks);
  // markdown-it gives inline tokens no place. Here `map` holds the offset in the paragraph.
  inline.State = class extends inline.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      const token = super.push(type, tag, nesting);
      token.map = [this.pos, this.pos];
      return token;
    }

    // CommonMark wants a space outside emphasis that starts or ends in punctuation. These scripts have none to give.
    override scanDelims(start: number, canSplitWord: boolean) {
      const run = super.scanDelims(start, canSplitWord);
      const before = this.src.charAt(start - 1);
      const after = start + run.length < this.posMax ? this.src.charAt(start + run.length) : '';
      if (!canSplitWord || !EAST_ASIAN.test(before + after)) return run;
      return { ...run, can_open: after.trim() !== '', can_close: before.trim() !== '' };
    }
  };
}

function addBlockRules({ block: { ruler } }: Parser): void {
  const interrupts = { alt: ['paragraph', 'reference', 'blockquote'] };
  const wrap = (name: string, change: (rule: BlockRule) => BlockRule) => {
    for (const { fn, alt } of ruler.__rules__.filter((rule) => rule.name === name))
      ruler.at(name, change(fn), { alt });
  };
  wrap('table', pipeTable);
  wrap('html_block', htmlBlock);
  wrap('code', indentedCode);
  wrap('list', markedList);
  // Every rule is tried at every line, so each is asked only about lines that start with one of its characters.
  const add = (before: string, first: string, rule: BlockRule, options?: { alt: string[] }) =>
    ruler.before(
      before,
      rule.name,
      (state, start, end, silent) =>
        first.includes(firstCharacter(state, start)) && rule(state, start, end, silent),
      options,
    );
  const ofDialect: BlockRule = (state, start, end, silent) =>
    envOf(state).rules?.blocks?.some((rule) => rule(state, start, end, silent)) ?? false;
  ruler.before('table', 'dialect', ofDialect, interrupts);
  add('blockquote', '>', quotedStatement);
  add('hr', '-', lateMetadata);
  add('lheading', '#', crampedHeading);
  add('table', '$\\', displayMath, interrupts);
  add('table', '[', noteDefinition, interrupts);
  ruler.before('code', 'ruled-table', ruledTable);
  add('reference', ':', fencedDivision, interrupts);
  add('reference', '{', templateTag, interrupts);
  add('reference', ':~', description, { alt: ['paragraph'] });
  add('reference', ':Tt', captionLine, { alt: ['blockquote'] });
  add('reference', '(', exampleList);
  add('reference', '(#aiAI', letteredList, { alt: ['paragraph'] });
  add('lheading', '\\{[', commandLine, interrupts);
  add('lheading', '\\', scholarlyEnvironment, interrupts);
  add('lheading', '%', blockComment);
  add('lheading', '+', gridTable);
  add('lheading', '|', lineBlock);
}

// Links are judged and encoded when they are resolved, where raw HTML's are too.
const parser = Object.assign(new MarkdownIt({ html: true, maxNesting: PARSER_DEPTH + 2 }), {
  validateLink: () => true,
  normalizeLink: (url: string) => url,
  normalizeLinkText: (url: string) => url,
});
addBlockRules(parser);
findLinesQuickly(parser);
addInlineRules(parser);

/** Leaves the text of paragraphs unread, and the document's link definitions in `env`. */
export function blockTokens(text: string, env: DocumentEnv): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(text, parser, env, tokens);
  return tokens;
}

/** Nothing for text without markup. */
export function inlineTokens(text: string, env: DocumentEnv): Token[] | undefined {
  if (nextMarkup(text, 0, env) === text.length) return undefined;
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, env, tokens);
  return tokens;
}

/** The labels by which pandoc links to the headings among `tokens`. A very short one is more likely a mark such as `[1]`. */
export function headingLabels(tokens: Token[]): string[] {
  return tokens
    .filter((_, index) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) => parser.utils.normalizeReference(splitAttributes(content)[0]))
    .filter((label) => label.length > 3);
}

export const unescapeAll: (text: string) => string = parser.utils.unescapeAll;
