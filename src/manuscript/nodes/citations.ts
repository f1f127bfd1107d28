// A citation's place in the text. Its words are filled in when all of the book's citations have been formatted.
import type { Id, Inline, Span } from '../../book/nodes.js';
import { didYouMean } from '../../config/suggest.js';
import {
  type Citation,
  type CitationForm,
  type Cite,
  type CiteMode,
  heldMark,
  isMention,
} from '../citations/job.js';
import {
  type Element,
  element,
  findTag,
  isBlank,
  isElement,
  type TreeNode,
  tagOf,
  textOf,
} from '../tree/element.js';
import { type InlineRun, text } from './inlines.js';
import { noteMark } from './notes.js';
import type { NodeScope } from './scope.js';

/** A citation that waits for its words. */
export interface PendingCitation extends Omit<Citation, 'section' | 'resets'> {
  scope: NodeScope;
  line: number;
  inLink: boolean;
  span: Span;
  /** Where the author's name goes, when the rest is in a note. */
  authorSpan?: Span;
  /** What the marks in its prefixes and suffixes stand for. */
  held: Element[];
  /** Its keys that the bibliography lacks. */
  unknown: string[];
  /** For the link back from the bibliography. */
  anchor?: Id;
}

const citesOf = (node: Element) => node.children.filter(isElement);
const keyOf = (cite: Element) => cite.attributes.key ?? '';

function isKnown(node: TreeNode | undefined, { book }: NodeScope): node is Element {
  return (
    isElement(node) &&
    node.tag === '#citation' &&
    !isMention(node.attributes.form) &&
    citesOf(node).some((cite) => book.draft.bibliography?.works.has(keyOf(cite)))
  );
}

function citeOf(node: Element, held: Element[]): Cite {
  const typed = (tag: string) =>
    (findTag(node.children, tag)?.children ?? [])
      .map((child) =>
        isElement(child) && child.tag !== '#literal' ? heldMark(held.push(child) - 1) : textOf(child),
      )
      .join('')
      .replace(/[ \t\n]+/g, ' ')
      .replace(/---?/g, (dashes) => (dashes === '--' ? '–' : '—'))
      .replace(/(?<=\.)~/g, '\u00A0');
  const mode = node.attributes.mode as CiteMode;
  return { key: keyOf(node), mode, prefix: typed('#prefix').trimStart(), suffix: typed('#suffix').trimEnd() };
}

function reportUnknown(node: Element, keys: string[], { book, document }: NodeScope): void {
  const works = book.draft.bibliography?.works;
  for (const key of keys) {
    const hint = works
      ? (didYouMean(key, works.keys()) ?? 'Add the work, or write \\@ for an @ that is no citation.')
      : 'Name its file with "bibliography" in the settings.';
    document.warn('unknown-citation', `The bibliography has no work with the key ${key}.`, node.line, hint);
  }
}

/** What stands in the text for a `#citation`: a place for its words, or the mark of the note that will hold them. */
export function citationOf(node: Element, run: InlineRun): Inline[] {
  const { scope } = run;
  const { book, section } = scope;
  const { bibliography } = book.draft;
  const { written = '', 'own-note': ownNote, 'opens-note': opensNote } = node.attributes;
  const form = node.attributes.form as CitationForm | undefined;
  const known = citesOf(node).filter((cite) => bibliography?.works.has(keyOf(cite)));
  const unknown = citesOf(node)
    .filter((cite) => !known.includes(cite))
    .map(keyOf);
  if (!ownNote) reportUnknown(node, unknown, scope);
  if (known.length === 0) return form === 'none' ? [] : [text(written, run, true)];
  const placeholder = (): Span => ({
    kind: 'span',
    classes: ['citation'],
    children: [text(written, run, true)],
  });

  if (bibliography?.placement === 'note' && !scope.inNote && !isMention(form)) {
    const authorSpan = known[0]?.attributes.mode === 'in-text' ? placeholder() : undefined;
    const marks = node.attributes.marks ? [text(node.attributes.marks, run)] : [];
    const inside = { ...node, attributes: { written, 'own-note': 'true' } };
    const index = book.citations.length;
    const mark = noteMark(element('#note', node.line, [element('p', node.line, [inside])]), scope) ?? [];
    Object.assign(book.citations[index] ?? {}, { authorSpan });
    return authorSpan ? [authorSpan, ...marks, ...mark] : [...marks, ...mark];
  }

  const held: Element[] = [];
  const span = placeholder();
  const isLinked = bibliography?.linksBack && bibliography.printed && form !== 'none';
  const anchor = isLinked ? book.places.newId('citation') : undefined;
  book.citations.push({
    cites: known.map((cite) => citeOf(cite, held)),
    note: scope.inNote ? section.notes.size : 0,
    ...(form && { form }),
    ...(ownNote && { ownNote: true }),
    ...(opensNote && { opensNote: true }),
    ...{ scope, line: node.line, inLink: run.inLink, span, held, unknown, anchor },
  });
  if (form === 'none') return [];
  return anchor ? [{ kind: 'anchor', id: anchor }, span] : [span];
}

const PUNCTUATION = /^[.,;:!?]+/;

/** The mark of a note follows its word without a space, and follows the punctuation that was typed after it. */
export function withCitationsAsMarks(nodes: readonly TreeNode[], run: InlineRun): readonly TreeNode[] {
  const { scope } = run;
  const { bibliography, lang } = scope.book.draft;
  if (
    !bibliography ||
    bibliography.placement === 'line' ||
    !nodes.some((node) => tagOf(node) === '#citation')
  )
    return nodes;
  if (scope.inNote && bibliography.placement === 'note') {
    const first = nodes.find((node) => !isBlank(node));
    const opens =
      run.pieces.length === 0 &&
      isKnown(first, scope) &&
      nodes.every((node) => node === first || isBlank(node));
    return opens ? [{ ...first, attributes: { ...first.attributes, 'opens-note': 'true' } }] : nodes;
  }
  const moved = [...nodes];
  for (let index = 0; index < moved.length; index++) {
    const node = moved[index];
    if (!isKnown(node, scope)) continue;
    const isInText = citesOf(node)[0]?.attributes.mode === 'in-text';
    if (isInText && bibliography.placement !== 'note') continue;
    const [before, after] = [moved[index - 1], moved[index + 1]];
    const words = typeof before === 'string' ? before.trimEnd() : '';
    const marks =
      (bibliography.notesAfterPunctuation && typeof after === 'string' && PUNCTUATION.exec(after)?.[0]) || '';
    // American English has its commas and full stops inside quotation marks.
    const quotes = /^en(-US)?$/.test(lang) && /^[.,]$/.test(marks) ? (/["”]+$/.exec(words)?.[0] ?? '') : '';
    const stem = words.slice(0, words.length - quotes.length);
    const joined = stem + (marks === '.' && /[.!?]$/.test(stem) ? '' : marks) + quotes;
    if (marks) moved[index + 1] = (after as string).slice(marks.length);
    if (isInText) moved[index] = { ...node, attributes: { ...node.attributes, marks } };
    else if (typeof before === 'string') moved[index - 1] = joined;
    else if (joined) moved.splice(index++, 0, joined);
  }
  return moved;
}
