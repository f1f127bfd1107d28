// What the reader asks of the citation processor, and what it gets back. All of it is plain data.

/** An element of a CSL style or locale: its name, attributes and children. */
export interface CslNode {
  n: string;
  a?: Record<string, string>;
  c?: (CslNode | string)[];
}

/** A work in CSL's own terms. */
export type CslItem = { id: string } & Record<string, unknown>;

/** A BibTeX entry with its strings expanded and its parent's fields filled in. The values are still TeX. */
export interface BibtexEntry {
  type: string;
  fields: Record<string, string>;
}

export type Work = { key: string } & ({ bibtex: BibtexEntry } | { csl: Record<string, unknown> });

export type CiteMode = 'parenthetical' | 'in-text' | 'suppress-author';

/** LaTeX's ways to print less than a citation: all but its brackets, only its authors or years, or nothing. */
export type CitationForm = 'bare' | 'author' | 'year' | 'none';

/** It names a work in the sentence, or only lists it, and so is no note and no mark. */
export const isMention = (form: string | undefined) => form !== undefined && form !== 'bare';

/** One work within a citation. In its prefix and suffix, `heldMark` stands for what is not plain text. */
export interface Cite {
  key: string;
  mode: CiteMode;
  prefix: string;
  /** With the locator, if there is one. */
  suffix: string;
}

export interface Citation {
  cites: Cite[];
  form?: CitationForm;
  /** The index of its section. */
  section: number;
  /** The number of its note within the section, or 0 in the main text. */
  note: number;
  /** It makes a note of its own. */
  ownNote?: boolean;
  /** It opens a note that the author wrote. */
  opensNote?: boolean;
  /** Every work counts as not yet cited from here on. */
  resets?: boolean;
}

export interface StyleChoice {
  style: CslNode;
  lang: string;
}

export interface CitationJob extends StyleChoice {
  /** In the order in which they are first cited, and then those of `nocite`. */
  works: Work[];
  citations: Citation[];
}

/** Texts are the processor's HTML. `<cite data-key>` stands around what should link to a work's entry. */
export interface FormattedCitations {
  /** `author` is the part that stays in the sentence when the rest goes into a note. */
  citations: { author?: string; html: string }[];
  entries: { key: string; html: string }[];
  /** Without a key, the problem is the style's. */
  problems: { key?: string; message: string }[];
}

/** Characters for private use, which the processor passes through. */
export const heldMark = (index: number) => `\uE000${String.fromCharCode(0xe100 + index)}`;
export const HELD_MARK = /\uE000([\uE100-\uF8FF])/;
export const heldIndex = (character: string) => character.charCodeAt(0) - 0xe100;

/** The name that stands for BibTeX's `and others`, which CSL has no way to say. */
export const OTHERS = '\uE001others';

export function childNamed(node: CslNode | undefined, name: string): CslNode | undefined {
  return node?.c?.find((child): child is CslNode => typeof child !== 'string' && child.n === name);
}

export function cslDescendants(node: CslNode | undefined): CslNode[] {
  return (
    node?.c?.flatMap((child) => (typeof child === 'string' ? [] : [child, ...cslDescendants(child)])) ?? []
  );
}
