import MarkdownIt, { type MarkdownIt as Parser, type Token } from 'markdown-it';
import { PARSER_DEPTH } from '../tree/nesting.js';
import { mailAddress, webAddress } from './addresses.js';
import { bracketedSpan, trailingAttributes } from './attributes.js';
import { fencedDivision, htmlBlock, templateTag } from './containers.js';
import { gridTable } from './grid-tables.js';
import { description, letteredList } from './lists.js';
import { markDelimiter, pairMarks, script, scriptSpace } from './marks.js';
import { inlineNote, noteDefinition, noteReference } from './notes.js';
import { blockComment, inlineComment, wikilink } from './obsidian.js';
import { captionLine, pipeTable } from './pipe-tables.js';
import { crossReference, unresolvedBrackets } from './references.js';
import { ruledTable } from './ruled-tables.js';
import { type BlockRule, type DocumentEnv, envOf, type InlineRule } from './state.js';
import { commandLine, displayMath, inlineCommand, inlineMath } from './tex.js';
import { lineBlock } from './verse.js';

/** Where some inline rule may start. Most paragraphs of a novel have no such place. */
const MARKUP = /[\n$&*<@[\\\]^_`{~]|!\[|%%|==|https?:\/\/|www\./g;

function nextMarkup(text: string, from: number): number {
  MARKUP.lastIndex = from;
  return MARKUP.exec(text)?.index ?? text.length;
}

const plainText: InlineRule = (state, silent) => {
  const end = Math.min(nextMarkup(state.src, state.pos), state.posMax);
  if (end === state.pos) return false;
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
};

/** Keeps a word in angle brackets from being read as a tag, so that Markdown inside the brackets still counts. */
const bracketedWord: InlineRule = (state, silent) => {
  const { src, pos } = state;
  if (src[pos] !== '<' || envOf(state).isTag(src.slice(pos))) return false;
  if (!silent) state.pending += '<';
  state.pos++;
  return true;
};

/** The rules to try, in order, before CommonMark's own, by the character at which they start. */
const INLINE_RULES: Partial<Record<string, InlineRule[]>> = {
  '[': [noteReference, wikilink, crossReference, bracketedSpan],
  '!': [wikilink],
  '^': [inlineNote, script],
  '~': [script],
  '=': [markDelimiter],
  '%': [inlineComment],
  $: [inlineMath],
  '\\': [inlineMath, inlineCommand, scriptSpace],
  '{': [trailingAttributes],
  '@': [crossReference, mailAddress],
  h: [webAddress],
  w: [webAddress],
};

function addInlineRules({ inline }: Parser): void {
  inline.ruler.at('text', plainText);
  inline.ruler.after('text', 'extensions', (state, silent) =>
    Boolean(INLINE_RULES[state.src.charAt(state.pos)]?.some((rule) => rule(state, silent))),
  );
  inline.ruler.after('link', 'unresolved', unresolvedBrackets);
  inline.ruler.before('html_inline', 'bracketed-word', bracketedWord);
  inline.ruler2.before('emphasis', 'marks', pairMarks);
  // markdown-it gives inline tokens no place. Here `map` holds the offset in the paragraph.
  inline.State = class extends inline.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      const token = super.push(type, tag, nesting);
      token.map = [this.pos, this.pos];
      return token;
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
  ruler.before('table', 'display-math', displayMath, interrupts);
  ruler.before('table', 'note', noteDefinition, interrupts);
  ruler.before('code', 'ruled-table', ruledTable);
  ruler.before('reference', 'division', fencedDivision, interrupts);
  ruler.before('reference', 'template-tag', templateTag, interrupts);
  ruler.before('reference', 'description', description, { alt: ['paragraph'] });
  ruler.before('reference', 'caption', captionLine, { alt: ['blockquote'] });
  ruler.before('reference', 'lettered-list', letteredList, { alt: ['paragraph'] });
  ruler.before('lheading', 'command', commandLine, interrupts);
  ruler.before('lheading', 'comment', blockComment);
  ruler.before('lheading', 'grid-table', gridTable);
  ruler.before('lheading', 'verse', lineBlock);
}

// Links are judged and encoded when they are resolved, where raw HTML's are too.
const parser = Object.assign(new MarkdownIt({ html: true, maxNesting: PARSER_DEPTH + 2 }), {
  validateLink: () => true,
  normalizeLink: (url: string) => url,
  normalizeLinkText: (url: string) => url,
});
addBlockRules(parser);
addInlineRules(parser);

/** Leaves the text of paragraphs unread, and the document's link definitions in `env`. */
export function blockTokens(text: string, env: DocumentEnv): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(text, parser, env, tokens);
  return tokens;
}

/** Nothing for text without markup. */
export function inlineTokens(text: string, env: DocumentEnv): Token[] | undefined {
  if (nextMarkup(text, 0) === text.length) return undefined;
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, env, tokens);
  return tokens;
}

export const { unescapeAll } = parser.utils;
