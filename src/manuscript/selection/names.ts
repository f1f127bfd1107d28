// The names that a condition may use, and the outlets that each stands for in one edition.
import { editionName } from '../../config/edition-names.js';
import { knownOutlet, OUTLETS, type Outlet } from '../../config/outlets.js';
import { STORES, type Store } from '../../config/stores.js';

/** What a book is being read for. */
export interface Target {
  outlet: Outlet;
  edition?: string;
  store?: Store;
  /** All that the book has. */
  editions: readonly string[];
  /** Quarto's profiles that are on, whether or not they were asked for. */
  profiles?: readonly string[];
  /** What a key of the metadata, such as `params.answers`, is in this file. */
  metadata?(name: string): Switch;
  /** The book's own tool does not show what has the class `hidden`. */
  hidesByClass?: boolean;
}

export interface Switch {
  /** Where it is `true`. */
  on: readonly Outlet[];
  /** Whether it is `true` or `false` in any format or profile. */
  isKnown: boolean;
}

/** Nothing for a name that is not known. */
export type Lookup = (name: string, target: Target) => readonly Outlet[] | undefined;

const EBOOK: Outlet[] = ['epub', 'kindle'];
const PAGED: Outlet[] = ['pdf', 'print'];

export const editionOutlets: Lookup = (name, { edition, editions, profiles }) => {
  if (editionName(name) === edition || profiles?.includes(editionName(name))) return OUTLETS;
  return editions.includes(editionName(name)) ? [] : undefined;
};

const storeOutlets: Lookup = (name, { store }) => {
  if (name === store) return OUTLETS;
  return STORES.some((known) => known === name) ? [] : undefined;
};

const formatOutlets: Lookup = (name, { store }) => {
  if (name === 'ebook') return EBOOK;
  // Amazon makes its Kindle book from the EPUB.
  if (name === 'kindle') return store === 'kdp' ? EBOOK : ['kindle'];
  const outlet = knownOutlet(name);
  return outlet && [outlet];
};

/** A name may be a format's, an edition's and a store's at once, and then holds where any of them does. */
export const anyOutlets: Lookup = (name, target) => {
  const found = [editionOutlets, storeOutlets, formatOutlets].map((lookUp) => lookUp(name, target));
  return found.some(Boolean) ? found.flatMap((outlets) => outlets ?? []) : undefined;
};

/** To Quarto an EPUB is HTML too, and `html:js` is the web alone. */
const QUARTO_FORMATS: [RegExp, Outlet[]][] = [
  [/^(pdf|latex)$/, PAGED],
  [/^epub[23]?$/, EBOOK],
  [/^html[45]?$/, ['html', ...EBOOK]],
  [/^html:js$/, ['html']],
  [/^docx$/, ['docx', 'submission']],
  [
    /^(typst|beamer|context|revealjs|slidy|pptx|odt|rtf|dashboard|ipynb|jats|rst|asciidoc|confluence|markdown|commonmark|gfm|hugo|docusaurus)\b/,
    [],
  ],
];

export const quartoOutlets: Lookup = (name, target) =>
  QUARTO_FORMATS.find(([pattern]) => pattern.test(name))?.[1] ?? formatOutlets(name, target);

export const metadataOutlets: Lookup = (name, { metadata }) => {
  const found = metadata?.(name);
  return found?.isKnown ? found.on : undefined;
};

export function knownNames({ editions }: Target): string[] {
  return [...new Set([...editions, ...STORES, 'ebook', ...OUTLETS])];
}
