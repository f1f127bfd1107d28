// What must leave a file's text before it is parsed, because it may cut across Markdown's own structure.
import type { Document, Draft } from '../draft.js';
import { blockTokens } from '../markdown/parser.js';
import { documentEnv } from '../markdown/state.js';
import { lineCounter } from '../text/characters.js';
import { readsAsProse } from '../text/prose.js';
import { quoted, type Warn, warnIn } from '../warn.js';
import { isFromGoogleDocs } from './leftovers.js';
import { isFromNotion } from './notion.js';

/** Replaces the text from `start` to `end`. The edits of one list are in order, and do not overlap. */
interface Edit {
  start: number;
  end: number;
  text: string;
}

type Editor = (document: Document, warn: Warn, draft: Draft) => Edit[];

/** The draft without editors' marks, comments and typed indents. Each line that stays keeps its origin. */
export function withSourceEdits(draft: Draft): Draft {
  const editors = [
    typedIndents,
    criticDeletions,
    criticInsertions,
    ulyssesMarks,
    obsidianProperties,
    spacedEmphasis,
    emptyBreaks,
    latexHeadings,
  ];
  const edit = (document: Document, editor: Editor) =>
    edited(document, editor(document, warnIn(document, draft.report), draft));
  const entries = draft.entries.map((entry) =>
    entry.kind === 'document' && !entry.word ? editors.reduce(edit, entry) : entry,
  );
  return { ...draft, entries };
}

function edited(document: Document, edits: Edit[]): Document {
  if (edits.length === 0) return document;
  const lineOf = lineCounter(document.text);
  const oldLines = [0];
  let text = '';
  let done = 0;
  for (const { start, end, text: put } of [...edits, { start: Infinity, end: Infinity, text: '' }]) {
    const kept = document.text.slice(done, start) + put;
    const first = lineOf(done);
    if (text === '' || text.endsWith('\n')) oldLines[oldLines.length - 1] = first;
    for (let line = 1, count = kept.split('\n').length; line < count; line++) oldLines.push(first + line);
    text += kept;
    done = end;
  }
  return { ...document, text, origin: (line) => document.origin(oldLines[line] ?? oldLines.at(-1) ?? 0) };
}

const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`)[^\n]{1,500}?(?<!`)\1(?!`)/g;

/**
 * The text with its code overwritten, at the same length, so that marks are looked for only in prose. It takes a parse,
 * so look in the whole text first.
 */
function withoutCode(text: string, { dialect }: Draft): string {
  const lines = text.split('\n');
  const blank = (code: string) => 'x'.repeat(code.length);
  for (const { type, map } of blockTokens(text, documentEnv(text, dialect))) {
    if (!map || (type !== 'fence' && type !== 'code_block')) continue;
    for (let line = map[0]; line < Math.min(map[1], lines.length); line++)
      lines[line] = blank(lines[line] ?? '');
  }
  return lines.join('\n').replace(CODE_SPAN, blank);
}

/** Removes a stretch, and with it a line that it fills or a space that it would leave doubled or before a stop. */
function removal(text: string, start: number, end: number): Edit {
  const [before, after] = [text[start - 1] ?? '\n', text[end] ?? '\n'];
  if (before === '\n' && /[\n ]/.test(after)) return { start, end: end + 1, text: '' };
  return { start: before === ' ' && /[ \n.,]/.test(after) ? start - 1 : start, end, text: '' };
}

function reportEdits(text: string, edits: Edit[], warn: Warn): Edit[] {
  const lineOf = lineCounter(text);
  const message = "An editor's changes were accepted, and comments left out.";
  for (const { start } of edits)
    warn('editor-marks', message, lineOf(start), 'Accept or reject them in the manuscript.');
  return edits;
}

/** In TeX, `x^{--}` is a superscript. */
const CRITIC_OPENING = /(?<![\\^])\{(--|>>|~~|\+\+|==)(?!\})/g;

/** Each CriticMarkup mark of the given kinds: where it opens, and where its closing characters start. */
function criticMarks(
  text: string,
  draft: Draft,
  kinds: string[],
): { kind: string; open: number; close: number }[] {
  if (text.search(CRITIC_OPENING) < 0) return [];
  const prose = withoutCode(text, draft);
  const wanted = new Set(kinds);
  const marks = [];
  let done = 0;
  for (const { 1: kind = '', index: open } of prose.matchAll(CRITIC_OPENING)) {
    if (open < done || !wanted.has(kind)) continue;
    const close = prose.indexOf(kind === '>>' ? '<<}' : `${kind}}`, open + 3);
    if (close < 0) wanted.delete(kind);
    else {
      marks.push({ kind, open, close });
      done = close + 3;
    }
  }
  return marks;
}

/** `{--gone--}` and `{>>comment<<}`. They go first, since a comment may stand inside an insertion. */
const criticDeletions: Editor = ({ text }, warn, draft) => {
  const marks = criticMarks(text, draft, ['--', '>>']);
  return reportEdits(
    text,
    marks.map(({ open, close }) => removal(text, open, close + 3)),
    warn,
  );
};

/** `{++new++}`, `{~~old~>new~~}` and `{==noted==}`. */
const criticInsertions: Editor = ({ text }, warn, draft) => {
  const edits = criticMarks(text, draft, ['++', '~~', '==']).flatMap(({ kind, open, close }) => {
    const arrow = kind === '~~' ? text.slice(open, close).indexOf('~>') : 1;
    if (arrow < 0) return [];
    return [
      { start: open, end: open + arrow + 2, text: '' },
      { start: close, end: close + 3, text: '' },
    ];
  });
  return reportEdits(text, edits, warn);
};

const ULYSSES_MARK = /^%% .*\S|(?<![\w+|:])(\+\+|\|\||::)(?=[^\s+|:-])([^\n]{1,500}?)(?<=\S)\1(?![\w+|:])/gm;

/**
 * Ulysses has `%% comment` to the end of the line, `++comment++`, `||deleted||` and `::marked::`. Other tools give
 * the last three other meanings, so they count only in a file that has the first, or two kinds of them.
 */
const ulyssesMarks: Editor = ({ text }, warn, draft) => {
  if (draft.dialect !== 'markdown' || !/%% |\+\+|\|\||::/.test(text)) return [];
  if (text.search(ULYSSES_MARK) < 0) return [];
  const prose = withoutCode(text, draft);
  const closesComments = /.%%|^%%\s*$/m.test(prose);
  const marks = [...prose.matchAll(ULYSSES_MARK)].filter((mark) => mark[1] || !closesComments);
  const kinds = new Set(marks.map((mark) => mark[1] ?? '%%'));
  if (!kinds.has('%%') && kinds.size < 2) return [];
  const edits = marks.map(({ 0: { length }, 1: kind, index: start }) =>
    kind === '::'
      ? { start, end: start + length, text: text.slice(start + 2, start + length - 2) }
      : removal(text, start, start + length),
  );
  return reportEdits(text, edits, warn);
};

const PROPERTY_LINE = /^(?:\p{L}[\p{L}\d _-]{0,30}::(?: .*)?|(?:#\p{L}[\p{L}\d_/-]* ?){1,20})$/gmu;
/** A tag after the last sentence of a line may be the story's own, as in a text message. */
const CLOSING_TAG = /#(?<=[.!?…”"] #)\p{L}[\p{L}\d_/-]*(?=(?: #[\p{L}\d_/-]+)* *$)/gmu;

/** In a vault, a line such as `status:: draft` or `#draft #scene` is for the author's own queries. */
const obsidianProperties: Editor = ({ text }, warn, draft) => {
  if (!draft.inVault || !/::|#\p{L}/u.test(text)) return [];
  const lineOf = lineCounter(text);
  const prose = withoutCode(text, draft);
  for (const { 0: tag, index } of prose.matchAll(CLOSING_TAG)) {
    const hint = 'Put %% around it or, if it is meant as text, a backslash before it.';
    warn(
      'stray-markup',
      `${quoted(tag)} is a tag to Obsidian, but is printed as typed.`,
      lineOf(index),
      hint,
    );
  }
  return Array.from(prose.matchAll(PROPERTY_LINE), ({ 0: line, index }) => {
    const hint = 'Move it to the front matter, or put %% around it.';
    warn('left-out', 'A line of Obsidian tags or Dataview fields was left out.', lineOf(index), hint);
    return removal(text, index, index + line.length);
  });
};

const MARKED_RUN =
  /(?<![\\*])(\*{1,3})(?![*\s])([^*\n]{1,1000}?)( *)\1(?:(?=\1[^*\s])\1([^*\n]{1,1000}?)( *)\1)?(?!\*)/g;

/** Notion marks emphasis just where it was selected, as in `**very **late` and `**ve****ry**`, which Markdown cannot read. */
const spacedEmphasis: Editor = (document, _, draft) => {
  if (draft.dialect !== 'markdown' || !isFromNotion(document)) return [];
  const { text } = document;
  return [...withoutCode(text, draft).matchAll(MARKED_RUN)].flatMap((run) => {
    const { 0: whole, 1: mark = '', 3: space, 4: second, index: start } = run;
    const isInWord = /[\p{L}\d]/u.test(text.charAt(start - 1));
    if (isInWord || (!space && !second)) return [];
    const inside = text
      .slice(start + mark.length, start + whole.length - mark.length)
      .replace(mark + mark, '');
    const words = inside.trimEnd();
    return { start, end: start + whole.length, text: mark + words + mark + inside.slice(words.length) };
  });
};

/** pandoc writes a page break or an empty line of Word's as a backslash, alone or in emphasis. */
const EMPTY_BREAK = /(?<=\n\n)(?:(\*{1,3})\\\n\1|(?:\\\n)*\\)(?=\n\n|\n?$)/g;

const emptyBreaks: Editor = ({ text }, _, draft) => {
  if (draft.dialect !== 'markdown' || !text.includes('\\\n') || text.search(EMPTY_BREAK) < 0) return [];
  return Array.from(withoutCode(text, draft).matchAll(EMPTY_BREAK), ({ 0: { length }, index: start }) => ({
    start,
    end: start + length,
    text: '',
  }));
};

const LATEX_HEADING =
  /^\\(chapter|section|subsection)(\*?)(\[[^\]\n]*\])?\{((?:[^{}\n]|\{[^{}\n]*\})+)\}(?:\\label\{([\w:.-]+)\})? *$/gm;
const LATEX_LEVELS = ['chapter', 'section', 'subsection'];

/** pandoc passes `\chapter{Title}` on to LaTeX, so a book that was only ever printed that way may have no other headings. */
const latexHeadings: Editor = ({ text }, warn, draft) => {
  if (draft.dialect !== 'markdown' || !text.includes('\\chapter') || /^#{1,6} /m.test(text)) return [];
  const found = [...withoutCode(text, draft).matchAll(LATEX_HEADING)];
  const chapter = found.find(({ 1: name }) => name === 'chapter');
  if (!chapter) return [];
  const message = "LaTeX's \\chapter and \\section are read as headings.";
  warn(
    'assumed-structure',
    message,
    lineCounter(text)(chapter.index),
    'To print one, put it between backticks.',
  );
  return found.map(
    ({ 0: { length }, 1: name = '', 2: star = '', 3: short = '', 4: title = '', 5: id, index: start }) => {
      const from = start + `\\${name}${star}${short}{`.length;
      const marks = '#'.repeat(LATEX_LEVELS.indexOf(name) + 1);
      const attributes = [id && `#${id}`, star && '.unnumbered'].filter(Boolean).join(' ');
      const heading = `${marks} ${text.slice(from, from + title.length)}`;
      return { start, end: start + length, text: attributes ? `${heading} {${attributes}}` : heading };
    },
  );
};

const INDENTED_LINE = /^(\t| {4,8})(?=\S)(.*)/gm;
const FEWEST_INDENTS = 3;

/** Where most of a file is prose after a typed indent, the indents mark paragraphs, and not code. */
const typedIndents: Editor = ({ text }, warn, { dialect }) => {
  if (dialect !== 'markdown' || !(text.includes('\t') || text.includes('    ')) || text.includes('```'))
    return [];
  const lines = [...text.matchAll(INDENTED_LINE)];
  const prose = lines.map(({ 2: line = '' }) => line).filter(readsAsProse);
  const isMostlyIndented = prose.length >= FEWEST_INDENTS && prose.join('').length >= text.length / 2;
  // Google Docs fences its code, and indents with spaces under an item of a list.
  const isFromDocs = lines.length > 0 && isFromGoogleDocs(text);
  // Lists and notes indent their own paragraphs.
  const areAllTyped = isMostlyIndented && !/^(?:[*+]|1\.) +\w|^\[\^.*\]:.*\n\s*\n[ \t]/m.test(text);
  const typed = lines.filter(({ 1: indent }) => areAllTyped || (isFromDocs && indent === '\t'));
  if (typed.length === 0) return [];
  const message = 'The indents that start paragraphs were dropped, where Markdown would make code of them.';
  warn(
    'assumed-structure',
    message,
    lineCounter(text)(typed[0]?.index ?? 0),
    'Put code between lines of ```.',
  );
  return typed.map(({ 1: indent = '', index }) => ({ start: index, end: index + indent.length, text: '' }));
};
