import type { Book, Section } from '../book/book.js';
import type { ListedWords } from '../book/listed-words.js';
import type { Alignment, AssetId, Attributes, Direction, Formula, Id } from '../book/nodes.js';
import { placesOf } from '../book/places.js';
import { type Words, wordsFor } from '../book/words.js';
import type { XmlAttributes } from '../book/xml.js';
import type { Design } from '../config/settings.js';
import { names, type Optional } from './xml.js';

/** Who will read the markup: an EPUB reader, a converter that makes Kindle files, or a browser. */
export type Profile = 'epub' | 'kindle' | 'html';

/** The part of the design that holds where the reader chooses the page. */
export interface ReflowDesign
  extends Pick<
    Design,
    | 'faces'
    | 'fonts'
    | 'colors'
    | 'ebookScale'
    | 'web'
    | 'paragraphs'
    | 'justify'
    | 'hyphenate'
    | 'hyphenation'
    | 'embedFonts'
    | 'sceneBreak'
    | 'sceneBreakDrawing'
    | 'sceneBreakBlank'
    | 'notes'
    | 'contentsDepth'
  > {
  styles: Design['styles']['reflow'];
  firstWords: Design['opener']['firstWords'];
}

export interface FormulaPicture {
  src: string;
  widthEm: number;
  heightEm: number;
  descentEm: number;
}

/** The addresses of what is not text. */
export interface Media {
  /** `{ symbol }` names an SVG symbol of the same document that holds the image. */
  image(asset: AssetId): string | { symbol: Id };
  /** Where there is no picture of a formula, it is MathML. */
  formula?(formula: Formula): FormulaPicture | undefined;
  /** How narrow each wide formula can wrap, in ems, by its MathML. */
  formulaWidths?: ReadonlyMap<string, number>;
}

export interface MarkupContext {
  book: Book;
  profile: Profile;
  design: ReflowDesign;
  words: Words;
  media: Media;
  /** The section that each id lies in. */
  places: ReadonlyMap<Id, Section>;
  /** The address of an id from the document that is being written. */
  href(id: Id): string;
  /** The language here, where it is not the book's. */
  lang?: string;
  /** The direction here, where a node has given one. */
  direction?: Direction;
  /** The words that the author divides. Only running text has them. */
  listed?: ListedWords;
  /** The anchors that mark where a printed page starts, with its folio. */
  folios?: ReadonlyMap<Id, string>;
}

/** A context in which the whole book is one document. */
export function markupContext(
  book: Book,
  profile: Profile,
  design: ReflowDesign,
  media: Media,
): MarkupContext {
  const words = wordsFor(book.metadata.lang);
  return { book, profile, design, words, media, places: placesOf(book), href: fragment };
}

/** The context inside a node, which may have a language and a direction of its own. */
export function inLanguageOf({ lang, direction }: Attributes, context: MarkupContext): MarkupContext {
  if (!lang && !direction) return context;
  return { ...context, lang: lang ?? context.lang, direction: direction ?? context.direction };
}

export function fragment(id: Id): string {
  return `#${encodeURIComponent(id)}`;
}

/** An id for something generated, which is not one of the author's. */
export function unusedId(wanted: string, taken: { has(id: Id): boolean }): Id {
  return taken.has(wanted) ? unusedId(`${wanted}_`, taken) : wanted;
}

/** A node's id, language and direction, and its classes after ours. */
export function nodeAttributes(
  node: Attributes & { id?: Id },
  context: MarkupContext,
  ...classes: Optional[]
): XmlAttributes {
  return {
    id: node.id,
    class: names(...new Set([...classes, ...(node.classes ?? [])])),
    lang: node.lang,
    'xml:lang': context.profile === 'html' ? undefined : node.lang,
    dir: node.direction,
  };
}

/** Reading systems act on `epub:type` and assistive technology on `role`, so an EPUB has both. */
export function semantics(context: MarkupContext, type: string | undefined, role?: string): XmlAttributes {
  return { 'epub:type': context.profile === 'html' ? undefined : type, role };
}

/** Code runs from left to right in any book, and in any passage of one. */
export function leftToRight({ book, direction }: MarkupContext): 'ltr' | undefined {
  return book.metadata.direction === 'rtl' || direction === 'rtl' ? 'ltr' : undefined;
}

export function alignClass(align: Alignment | undefined): string | undefined {
  return align && `align-${align}`;
}

/** A browser lets the keyboard scroll a box only if the box can take the focus. */
export function scrollable({ profile }: MarkupContext): XmlAttributes {
  return { tabindex: profile === 'html' ? 0 : undefined };
}
