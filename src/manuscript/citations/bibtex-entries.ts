// Divides a BibTeX or BibLaTeX file into entries. A fault costs only the entry that it is in.
import { lineCounter } from '../text/characters.js';
import type { BibtexEntry } from './job.js';

export interface FoundEntry extends BibtexEntry {
  key: string;
  /** From 1. */
  line: number;
}

export type BibtexFault = (message: string, line: number, hint?: string) => void;

const OPENING = /@\s*([a-z]+)\s*([{(])/gi;
const SPACE = /(?:\s+|%.*)*/y;
const KEY = /[^\s,{}=]+(?=\s*[,})])/y;
const NAME = /[^\s"#%'(),={}@]+/y;
const NEXT_ENTRY = /^[ \t]*@[a-z]+\s*[{(]/gim;

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

class Unreadable extends Error {}

/** `strings` holds what `@string` has defined, in this file or an earlier one. */
export function bibtexEntries(text: string, strings: Map<string, string>, fault: BibtexFault): FoundEntry[] {
  const linesBefore = lineCounter(text);
  const entries: FoundEntry[] = [];
  let at = 0;
  /** Where the next entry starts a line. A brace that is never closed does not reach past it. */
  let limit = 0;

  function take(pattern: RegExp): string | undefined {
    SPACE.lastIndex = at;
    at += SPACE.exec(text)?.[0].length ?? 0;
    pattern.lastIndex = at;
    const found = at < limit ? pattern.exec(text)?.[0] : undefined;
    at += found?.length ?? 0;
    return found;
  }

  function delimited(closer: string): string {
    const start = at;
    for (let depth = 0; at < limit; at++) {
      const character = text[at];
      if (character === closer && depth === 0) return text.slice(start, at++);
      if (character === '\\') at++;
      else if (character === '{') depth++;
      else if (character === '}' && --depth < 0) break;
    }
    at = start;
    throw new Unreadable(`a ${closer === '}' ? 'brace' : 'quotation mark'} is never closed`);
  }

  function piece(field: string): string {
    const opener = take(/[{"]/y);
    if (opener) return delimited(opener === '{' ? '}' : '"');
    const name = take(NAME);
    if (!name) throw new Unreadable(`"${field}" has no value`);
    const known = strings.get(name.toLowerCase());
    if (known === undefined && !/^\d/.test(name) && !MONTHS.includes(name.slice(0, 3).toLowerCase())) {
      const hint = `Put it in braces, or define it with @string{${name} = "…"}.`;
      fault(`The abbreviation ${name} is not defined, so it is printed as it is.`, linesBefore(at) + 1, hint);
    }
    return known ?? name;
  }

  function fieldsUpTo(closer: RegExp): Record<string, string> {
    const fields: Record<string, string> = Object.create(null);
    for (let parted = true; !take(closer); parted = take(/,[\s,]*/y) !== undefined) {
      const name = take(NAME)?.toLowerCase();
      if (!name) throw new Unreadable(at < limit ? `"${text[at]}" is out of place` : 'it is never closed');
      if (!parted) throw new Unreadable(`a comma is missing before "${name}"`);
      if (!take(/=/y)) throw new Unreadable(`"${name}" has no equals sign`);
      let value = piece(name);
      while (take(/#/y)) value += piece(name);
      fields[name] ??= value.replace(/\s+/g, ' ');
    }
    return fields;
  }

  for (OPENING.lastIndex = 0; ; OPENING.lastIndex = at) {
    const opening = OPENING.exec(text);
    if (!opening) return entries;
    at = OPENING.lastIndex;
    if (/^\s*%/.test(text.slice(text.lastIndexOf('\n', opening.index) + 1, opening.index))) continue;
    NEXT_ENTRY.lastIndex = at;
    if (limit <= at) limit = NEXT_ENTRY.exec(text)?.index ?? text.length;
    const type = opening[1]?.toLowerCase() ?? '';
    const closer = opening[2] === '{' ? /\}/y : /\)/y;
    const line = linesBefore(opening.index) + 1;
    let key: string | undefined;
    try {
      if (type === 'comment' || type === 'preamble') at = limit;
      else if (type === 'string') {
        for (const [name, value] of Object.entries(fieldsUpTo(closer))) strings.set(name, value);
      } else {
        key = take(KEY);
        if (!key) throw new Unreadable('it has no key');
        take(/,/y);
        entries.push({ key, type, line, fields: { ...fieldsUpTo(closer) } });
      }
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const where = at < limit ? linesBefore(at) + 1 : line;
      fault(`${key ? `The entry ${key}` : 'This entry'} was left out: ${error.message}.`, where);
      at = limit;
    }
  }
}

/** What a part calls the fields that it takes from the whole. */
const INHERITED_AS: Partial<Record<string, string>> = { title: 'booktitle', subtitle: 'booksubtitle' };
const NOT_INHERITED = ['shorttitle', 'titleaddon', 'crossref', 'ids', 'doi', 'abstract'];

/** An entry with what it lacks taken from the one that its `crossref` names. */
export function withParent({ type, fields }: BibtexEntry, parent: BibtexEntry): BibtexEntry {
  const isPart = /^(in|supp|conference)/.test(type);
  const titles: typeof INHERITED_AS =
    type === 'article' ? { title: 'journaltitle' } : isPart ? INHERITED_AS : {};
  const inherited = Object.entries(parent.fields)
    .filter(([name]) => !NOT_INHERITED.includes(name))
    .map(([name, value]) => [titles[name] ?? name, value]);
  return { type, fields: { ...Object.fromEntries(inherited), ...fields } };
}
