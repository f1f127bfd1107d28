// A mark for the index: `[words]{.index}`, or `\index{…}` in makeindex's syntax.
import type { Inline } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { type Element, textOf } from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import type { IndexMark, IndexTerm } from './index-entries.js';
import { inlinesOf, plainProse } from './inlines.js';
import { type NodeScope, sourceOf } from './scope.js';

type Meaning = Omit<IndexMark, 'id' | 'at'>;

/** A character after `"` is itself, and so is one after a backslash or inside a formula or braces. */
const PIECE = /\\.|".|\$[^$]+\$|./gsu;

function split(text: string, sign: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [piece] of text.matchAll(PIECE)) {
    depth += piece === '{' ? 1 : piece === '}' ? -1 : 0;
    if (piece === sign && depth <= 0) parts.push('');
    else parts[parts.length - 1] += piece;
  }
  return parts;
}

const ACCENTS: Partial<Record<string, string>> = {
  '"': '\u0308',
  "'": '\u0301',
  '`': '\u0300',
  '^': '\u0302',
  '~': '\u0303',
};

const unquoted = (text: string) =>
  text
    .replace(/\\.|"(.)/gsu, (whole, quoted) => quoted ?? whole)
    .replace(
      /\\(["'`^~])(?:\{(\p{L})\}|(\p{L}))/gu,
      (_, sign, braced, bare) => (braced ?? bare) + ACCENTS[sign],
    );

function latexTerm(level: string, { line }: Element, scope: NodeScope): IndexTerm {
  const [key = '', ...shown] = split(level, '@').map(unquoted);
  // Stars and underscores are not Markdown's here, as in `__init__`.
  const typed = (shown.join('@') || key).replace(/\\.|\$[^$]+\$|`[^`]+`|([*_])/g, (whole, mark) =>
    mark ? `\\${mark}` : whole,
  );
  const inlines = inlinesOf(titleTree(typed, line), { ...scope, speech: { unfinished: false } });
  const isPlain = inlines.every(({ kind }) => kind === 'text');
  return {
    text: plainText(inlines),
    ...(!isPlain && { inlines }),
    ...(shown.length > 0 && { sortKey: key.trim() }),
  };
}

/** `key@shown!subentry|format`, where the format is `see{…}`, `seealso{…}`, `(`, `)` or a command such as `textbf`. */
function makeindexMeaning(argument: string, node: Element, scope: NodeScope): Meaning {
  const termsOf = (path: string) => split(path, '!').map((level) => latexTerm(level, node, scope));
  const [path = '', ...rest] = split(argument, '|');
  const format = rest.join('|').trim();
  const [, also, other] = /^see ?(also)?\s*\{(.*)\}$/s.exec(format) ?? [];
  return {
    terms: termsOf(path),
    ...(other && { [also ? 'seeAlso' : 'see']: termsOf(other) }),
    ...(/^[()]/.test(format) && { range: format.startsWith('(') ? 'start' : 'end' }),
    ...(/^\(?(textbf|bf|bold|main|hyperbf)/.test(format) && { main: true }),
  };
}

function attributeMeaning(node: Element, scope: NodeScope): Meaning {
  const { term, entry, sort, see, 'see-also': seeAlso, range } = node.attributes;
  const termsOf = (path: string[]) => path.map((one): IndexTerm => ({ text: plainProse(one, scope) }));
  const terms = termsOf((term ?? entry)?.split('!') ?? [textOf(node)]);
  if (sort && terms[0]) terms[0].sortKey = sort;
  return {
    terms,
    ...(see && { see: termsOf(see.split('!')) }),
    ...(seeAlso && { seeAlso: termsOf(seeAlso.split('!')) }),
    ...((range === 'start' || range === 'end') && { range }),
  };
}

/** In a `term`, an @ or a bar is usually itself. */
const UNMISTAKABLE = /\|(?:see(?:also)?\{|[()]$|textbf$)|@\\/;

/** The mark's anchor. One that only sends the reader to another entry has none. */
export function indexMark(node: Element, scope: NodeScope): Inline[] {
  const { book, document } = scope;
  const { term = '', makeindex = UNMISTAKABLE.test(term) ? term : undefined } = node.attributes;
  const meaning =
    makeindex === undefined ? attributeMeaning(node, scope) : makeindexMeaning(makeindex, node, scope);
  const terms = meaning.terms.filter(({ text }) => text);
  if (terms.length === 0) {
    document.warn('bad-attribute', 'This index mark names no term.', node.line, 'Write [term]{.index}.');
    return [];
  }
  const isPlace = !meaning.see && !(meaning.seeAlso && makeindex !== undefined);
  const id = isPlace ? book.places.newId(`mark-${book.indexMarks.length + 1}`) : undefined;
  book.indexMarks.push({ ...meaning, terms, id, at: sourceOf(node, scope) });
  return id ? [{ kind: 'anchor', id }] : [];
}
