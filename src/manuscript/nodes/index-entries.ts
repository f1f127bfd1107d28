import type { Id, Index, IndexEntry, Inline } from '../../book/nodes.js';
import { scholarlyWordsFor } from '../../book/scholarly-words.js';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { quoted } from '../warn.js';

export interface IndexTerm {
  text: string;
  /** Present when it is more than plain text. */
  inlines?: Inline[];
  /** What it is filed under, if not its text. */
  sortKey?: string;
}

export interface IndexMark {
  /** An entry, and then its subentries. */
  terms: IndexTerm[];
  at: Source;
  /** Absent when it only refers to another entry. */
  id?: Id;
  range?: 'start' | 'end';
  /** The term's chief place. */
  main?: boolean;
  see?: IndexTerm[];
  seeAlso?: IndexTerm[];
}

interface Filing {
  collator: Intl.Collator;
  lang: string;
  report: Report;
}

/** Where entries that begin with no letter are listed. */
const SYMBOLS = '#';
const DEEPEST_ENTRY = 3;

const inlinesOf = ({ text, inlines }: IndexTerm): Inline[] => inlines ?? [{ kind: 'text', text }];

const separated = (parts: Inline[][], text: string): Inline[] =>
  parts.flatMap((part, index): Inline[] => (index > 0 ? [{ kind: 'text', text }, ...part] : part));

/** Several levels as one term. */
function joined(terms: IndexTerm[]): IndexTerm {
  return {
    text: terms.map(({ text }) => text).join(', '),
    inlines: terms.some(({ inlines }) => inlines) ? separated(terms.map(inlinesOf), ', ') : undefined,
    sortKey: terms[0]?.sortKey,
  };
}

/** Terms that differ only in case are one entry, in lower case if the book ever has it so. */
function entriesOf(
  marks: readonly IndexMark[],
  depth: number,
  filing: Filing,
): { key: string; entry: IndexEntry }[] {
  const byTerm = new Map<string, { term: IndexTerm; own: IndexMark[]; deeper: IndexMark[] }>();
  for (const mark of marks) {
    const isLast = depth === DEEPEST_ENTRY - 1 || depth === mark.terms.length - 1;
    const term = joined(mark.terms.slice(depth, isLast ? undefined : depth + 1));
    // A name in code is another entry than the same word in prose.
    const identity = term.inlines ? JSON.stringify(term.inlines) : term.text.toLowerCase();
    const entry = byTerm.get(identity) ?? { term, own: [], deeper: [] };
    byTerm.set(identity, entry);
    const sortKey = entry.term.sortKey ?? term.sortKey;
    entry.term = { ...(term.text === term.text.toLowerCase() ? term : entry.term), sortKey };
    (isLast ? entry.own : entry.deeper).push(mark);
  }
  return [...byTerm.values()]
    .map(({ term, own, deeper }) => ({
      key: withoutSigns(term.sortKey ?? term.text),
      entry: {
        term: term.text,
        ...(term.inlines && { inlines: term.inlines }),
        ...placesOf(own, term.text, filing),
        ...referencesOf(own, filing),
        subentries: entriesOf(deeper, depth + 1, filing).map(({ entry }) => entry),
      },
    }))
    .sort((one, other) => filing.collator.compare(one.key, other.key));
}

/** A mark that lies within a range of its own term adds nothing. */
function placesOf(
  own: IndexMark[],
  term: string,
  { report }: Filing,
): Pick<IndexEntry, 'marks' | 'ends' | 'main'> {
  const marks: Id[] = [];
  const main: Id[] = [];
  const ends: Record<Id, Id> = {};
  let open: { id: Id; at: Source } | undefined;
  const unpaired = (what: string, at: Source) =>
    report(
      diagnostic(
        'bad-attribute',
        `This range of ${quoted(term)} in the index has no ${what}.`,
        at,
        'Only its own page is listed.',
      ),
    );
  for (const { id, range, at, main: isMain } of own) {
    if (!id) continue;
    if (open) {
      if (range === 'end') [ends[open.id], open] = [id, undefined];
      continue;
    }
    if (range === 'end') unpaired('start', at);
    if (range === 'start') open = { id, at };
    marks.push(id);
    if (isMain) main.push(id);
  }
  if (open) {
    unpaired('end', open.at);
    const passed = own.slice(own.findIndex(({ id }) => id === open.id) + 1);
    marks.push(...passed.flatMap(({ id }) => id ?? []));
  }
  return { marks, ...(Object.keys(ends).length > 0 && { ends }), ...(main.length > 0 && { main }) };
}

/** `see wasp; see also hornet` */
function referencesOf(own: IndexMark[], { lang, collator }: Filing): Pick<IndexEntry, 'see'> {
  const parts = (['see', 'seeAlso'] as const).flatMap((kind): Inline[][] => {
    const others = new Map(
      own.flatMap((mark) => (mark[kind] ? [joined(mark[kind])] : [])).map((term) => [term.text, term]),
    );
    if (others.size === 0) return [];
    const word: Inline = {
      kind: 'styled',
      style: 'emphasis',
      children: [{ kind: 'text', text: scholarlyWordsFor(lang)[kind] }],
    };
    const sorted = [...others.values()].sort((one, other) => collator.compare(one.text, other.text));
    return [[word, { kind: 'text', text: ' ' }, ...separated(sorted.map(inlinesOf), '; ')]];
  });
  return parts.length > 0 ? { see: separated(parts, '; ') } : {};
}

/** A term is filed without the quotation mark or other sign that it opens with. */
function withoutSigns(term: string): string {
  return term.replace(/^[^\p{L}\p{N}]+(?=[\p{L}\p{N}])/u, '');
}

export function indexGroups(marks: readonly IndexMark[], lang: string, report: Report): Index['groups'] {
  // Naming English last keeps the machine's own locale out of it.
  const locales = [lang, 'en'];
  const letters = new Intl.Collator(locales, { sensitivity: 'base' });
  const collator = new Intl.Collator(locales, { numeric: true });
  const groups: Index['groups'] = [];
  for (const { key, entry } of entriesOf(marks, 0, { collator, lang, report })) {
    const initial = /^\p{L}/u.exec(key.normalize('NFC'))?.[0].toLocaleUpperCase(locales) ?? SYMBOLS;
    // É is filed under E in French, but Ö has its own place in Swedish.
    const bare = initial.normalize('NFD').replace(/\p{M}/gu, '');
    const letter = letters.compare(bare, initial) === 0 ? bare.normalize('NFC') : initial;
    const last = groups.at(-1);
    if (last && letters.compare(last.letter, letter) === 0) last.entries.push(entry);
    else groups.push({ letter, entries: [entry] });
  }
  return groups;
}
