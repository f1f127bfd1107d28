import type { Id, Index, IndexEntry } from '../../book/nodes.js';

export interface IndexMark {
  /** An entry, and then its subentries. */
  terms: string[];
  id: Id;
}

/** Where entries that begin with no letter are listed. */
const SYMBOLS = '#';
const DEEPEST_ENTRY = 3;

/** Terms that differ only in case are one entry, in lower case if the book ever has it so. */
function entriesOf(marks: readonly IndexMark[], depth: number, collator: Intl.Collator): IndexEntry[] {
  const byTerm = new Map<string, { term: string; own: Id[]; deeper: IndexMark[] }>();
  for (const mark of marks) {
    const isLast = depth === DEEPEST_ENTRY - 1 || depth === mark.terms.length - 1;
    const term = mark.terms.slice(depth, isLast ? undefined : depth + 1).join(', ');
    const entry = byTerm.get(term.toLowerCase()) ?? { term, own: [], deeper: [] };
    byTerm.set(term.toLowerCase(), entry);
    if (term === term.toLowerCase()) entry.term = term;
    if (isLast) entry.own.push(mark.id);
    else entry.deeper.push(mark);
  }
  return [...byTerm.values()]
    .sort((one, other) => collator.compare(sortKey(one.term), sortKey(other.term)))
    .map(({ term, own, deeper }) => ({
      term,
      marks: own,
      subentries: entriesOf(deeper, depth + 1, collator),
    }));
}

/** A term is filed without the quotation mark or other sign that it opens with. */
function sortKey(term: string): string {
  return term.replace(/^[^\p{L}\p{N}]+(?=[\p{L}\p{N}])/u, '');
}

export function indexGroups(marks: readonly IndexMark[], lang: string): Index['groups'] {
  // Naming English last keeps the machine's own locale out of it.
  const locales = [lang, 'en'];
  const letters = new Intl.Collator(locales, { sensitivity: 'base' });
  const groups: Index['groups'] = [];
  for (const entry of entriesOf(marks, 0, new Intl.Collator(locales, { numeric: true }))) {
    const initial =
      /^\p{L}/u.exec(sortKey(entry.term).normalize('NFC'))?.[0].toLocaleUpperCase(locales) ?? SYMBOLS;
    // É is filed under E in French, but Ö has its own place in Swedish.
    const bare = initial.normalize('NFD').replace(/\p{M}/gu, '');
    const letter = letters.compare(bare, initial) === 0 ? bare.normalize('NFC') : initial;
    const last = groups.at(-1);
    if (last && letters.compare(last.letter, letter) === 0) last.entries.push(entry);
    else groups.push({ letter, entries: [entry] });
  }
  return groups;
}
