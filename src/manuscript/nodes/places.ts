import GithubSlugger, { slug } from 'github-slugger';
import type { Id, Inline } from '../../book/nodes.js';
import { type Element, lineOfText } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { quoted } from '../warn.js';

/** Something that can be linked to, with what a reference to it would say. */
export interface Place {
  id: Id;
  /** Such as `Figure 2.1`, and its `2.1`. */
  label?: string;
  number?: string;
  title?: Inline[];
  /** Of a figure, a table or a listing. */
  caption?: Inline[];
}

/** The name of a document's own beginning. */
export const DOCUMENT_START = '#';

export interface Places {
  /** An id like `name` that nothing else in the book has. */
  newId(name: string): Id;
  /** Records a name that the author gave. */
  name(document: ParsedDocument, name: string, node: Element, place: Place): void;
  /** Records the names that GitHub and other tools derive for a heading. */
  nameHeading(document: ParsedDocument, heading: Element, place: Place): void;
  /** Looks in one document, or else in all. */
  find(name: string, document?: ParsedDocument): Place | undefined;
  /** Sends whatever leads to `from`, which will not be in the book, to `to`. */
  redirect(from: Id, to: Id): void;
  finalId(id: Id): Id;
}

interface Names {
  given: Map<string, { node: Element; place: Place }>;
  derived: Map<string, Place>;
  loose: Map<string, Place>;
}

const LONGEST_ID = 60;

/** pandoc, mdBook, GitBook and Obsidian each treat a heading's numbers and punctuation in their own way. */
function looseName(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/^\P{L}+|[^\p{L}\p{N}]+/gu, '');
}

/** ASCII, since an id also serves as a file name, a PDF destination and a Kindle anchor. */
function idStem(name: string): string {
  const plain = slug(name.normalize('NFKD'))
    .replace(/[^\w-]+/g, '')
    .slice(0, LONGEST_ID)
    .replace(/^-+|-+$/g, '');
  return /^[a-z]/.test(plain) ? plain : `id${plain && '-'}${plain}`;
}

export function createPlaces(): Places {
  const ids = new GithubSlugger();
  const sluggers = new Map<ParsedDocument, GithubSlugger>();
  const tables = new Map<ParsedDocument | undefined, Names>();
  const redirects = new Map<Id, Id>();

  function namesIn(document: ParsedDocument | undefined): Names {
    const names = tables.get(document) ?? { given: new Map(), derived: new Map(), loose: new Map() };
    tables.set(document, names);
    return names;
  }

  function keepFirst<Value>(map: Map<string, Value>, key: string, value: Value): void {
    if (key !== '' && !map.has(key)) map.set(key, value);
  }

  return {
    newId: (name) => ids.slug(idStem(name)),
    name(document, name, node, place) {
      // A note that two chapters refer to is read twice, and is no duplicate of itself.
      const first = namesIn(document).given.get(name)?.node ?? node;
      if (first !== node)
        document.warn(
          'duplicate-id',
          `The id ${quoted(name)} is used twice.`,
          node.line,
          'Links lead to the first.',
        );
      for (const { given } of [namesIn(document), namesIn(undefined)])
        keepFirst(given, name, { node, place });
    },
    nameHeading(document, heading, place) {
      const slugger = sluggers.get(document) ?? new GithubSlugger();
      sluggers.set(document, slugger);
      const text = lineOfText(heading);
      const derivedName = slugger.slug(text);
      for (const { derived, loose } of [namesIn(document), namesIn(undefined)]) {
        keepFirst(derived, derivedName, place);
        keepFirst(loose, looseName(text), place);
      }
    },
    find(name, document) {
      const { given, derived, loose } = namesIn(document);
      const lower = name.toLowerCase();
      const exact = given.get(name)?.place ?? derived.get(lower) ?? given.get(lower)?.place;
      return exact ?? derived.get(slug(name)) ?? loose.get(looseName(name));
    },
    redirect: (from, to) => void redirects.set(from, to),
    finalId: (id) => redirects.get(id) ?? id,
  };
}
