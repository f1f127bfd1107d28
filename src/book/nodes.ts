import type { Source } from '../diagnostics/diagnostic.js';

/** The SHA-256 of a file's bytes, in hex. The Book names files in no other way. */
export type AssetId = string;

/** Unique in the book, and valid as an XML id. */
export type Id = string;

export type Direction = 'ltr' | 'rtl';
export type Alignment = 'start' | 'center' | 'end';

export type Inline =
  | Text
  | LineBreak
  | Styled
  | InlineCode
  | Span
  | Link
  | Image
  | InlineMath
  | NoteReference
  | PageReference
  | Anchor;

/**
 * Final text: punctuation is curled, white space is collapsed, and no character is one that XML forbids.
 * A `\n` is where the source line ended, and reads as a space. With line breaks, it gives each character its line.
 */
export interface Text {
  kind: 'text';
  text: string;
}

export interface LineBreak {
  kind: 'line-break';
}

export type InlineStyle =
  | 'emphasis'
  | 'strong'
  | 'strike'
  | 'underline'
  | 'superscript'
  | 'subscript'
  | 'small-caps'
  | 'highlight'
  | 'keyboard';

export interface Styled {
  kind: 'styled';
  style: InlineStyle;
  children: Inline[];
}

export interface InlineCode {
  kind: 'inline-code';
  text: string;
}

export interface Attributes {
  /** The author's own classes, for extra CSS. */
  classes?: string[];
  /** A well-formed BCP 47 tag. */
  lang?: string;
  direction?: Direction;
}

export interface Span extends Attributes {
  kind: 'span';
  /** The reading that stands in small type above it. Such a span holds only text. */
  ruby?: string;
  children: Inline[];
}

/** `id` exists in the book. `url` is absolute, percent-encoded and of a safe scheme. */
export type Target = { id: Id } | { url: string };

/** Never holds another link or a note reference. A cross reference is a link whose text is filled in. */
export interface Link {
  kind: 'link';
  target: Target;
  title?: string;
  children: Inline[];
}

/** A share of the measure, or a fixed length. */
export interface Extent {
  value: number;
  unit: '%' | 'pt' | 'em';
}

export interface Image {
  kind: 'image';
  at: Source;
  /** A key of `Book.images`. */
  asset: AssetId;
  /** Empty when the author gave none. */
  alt: string;
  /** The author said that it needs no description. */
  decorative?: boolean;
  title?: string;
  width?: Extent;
  height?: Extent;
}

export interface Formula {
  tex: string;
  /** One well-formed `<math>` element with its namespace. */
  mathml: string;
}

export interface InlineMath extends Formula {
  kind: 'inline-math';
}

export interface NoteReference {
  kind: 'note-reference';
  /** The reference's own id, for the link back. */
  id: Id;
  /** A note of the same section. */
  note: Id;
  label: string;
}

/** The folio of `target` where there are pages, and a link that reads `fallback` where there are none. */
export interface PageReference {
  kind: 'page-reference';
  target: Id;
  fallback: string;
  /** The next target in a list of pages. A comma then follows the folio, which is left out if the next is the same. */
  next?: Id;
}

/** A place to link to. Index marks are anchors. */
export interface Anchor {
  kind: 'anchor';
  id: Id;
}

export type Block =
  | Paragraph
  | Heading
  | Quotation
  | List
  | Definitions
  | Code
  | Table
  | Figure
  | Equation
  | Verse
  | Callout
  | Division
  | SceneBreak
  | PageBreak
  | Index;

interface BlockBase extends Attributes {
  at: Source;
  id?: Id;
}

/** What a paragraph is, when it is not ordinary prose. */
export type ParagraphRole =
  /** A few bold words under a section's title, such as the narrator's name. */
  | 'chapter-subtitle'
  /** A few bold words above some text. It is not listed in the contents. */
  | 'subhead'
  /** A few words in italics that open a chapter or a scene, such as a place and a date. */
  | 'dateline'
  /** Neighbouring stanzas are one poem. */
  | 'stanza'
  /** Short lines with hard breaks, alone amid prose: a couplet, an address, the close of a letter. */
  | 'short-lines'
  /** In a play: a speech in prose, a speech in verse, and what is done on the stage. */
  | 'speech'
  | 'verse-speech'
  | 'stage-direction'
  /** In a bibliography or a glossary, where it is looked up by its first words. */
  | 'entry'
  /** The lines that head a letter, and those that close it. */
  | 'address'
  | 'signature'
  /** Among messages: one that came in, one that went out, the name above them, and the time or the like. */
  | 'message'
  | 'message-sent'
  | 'message-sender'
  | 'message-note'
  /** Only pictures, side by side. */
  | 'pictures';

export interface Paragraph extends BlockBase {
  kind: 'paragraph';
  inlines: Inline[];
  align?: Alignment;
  role?: ParagraphRole;
  /** The first line of this speech names who speaks. A line break or a `\n` ends that line. */
  speakers?: boolean;
  /** It begins its section's story, and so takes the drop capital or the small capitals of a design that has them. */
  firstWords?: boolean;
  /** The text starts afresh here: it does not carry on from a paragraph, with at most a captioned figure between. */
  unindented?: boolean;
  /** It ends in a colon, and so belongs with the block after it. */
  leadsIn?: boolean;
}

export interface Heading extends BlockBase {
  kind: 'heading';
  id: Id;
  /** From 2 to 6, as the author nested it; a section's own title is level 1. Levels may be skipped. */
  level: number;
  /** Such as `2.1`, when headings are numbered. */
  number?: string;
  inlines: Inline[];
  /** False keeps it out of the contents. */
  listed: boolean;
}

export interface Quotation extends BlockBase {
  kind: 'quotation';
  blocks: Block[];
  epigraph?: boolean;
  /** `praise` is what a reviewer said of the book. */
  role?: 'praise';
  /** Who said it, with the author's own dash if there was one. */
  attribution?: Inline[];
}

export type Numbering = 'decimal' | 'lower-alpha' | 'upper-alpha' | 'lower-roman' | 'upper-roman';

export interface List extends BlockBase {
  kind: 'list';
  /** Absent for bullets. */
  ordered?: { start: number; numbering: Numbering };
  tight: boolean;
  items: ListItem[];
}

export interface ListItem {
  blocks: Block[];
  /** Present in a task list. */
  checked?: boolean;
}

export interface Definitions extends BlockBase {
  kind: 'definitions';
  /** Each has at least one term and one description. */
  items: { terms: Inline[][]; descriptions: Block[][] }[];
}

/** A caption has a label such as `Figure 2.1`, text, or both. */
export interface Caption {
  label?: string;
  inlines: Inline[];
}

export type TokenRole =
  | 'keyword'
  | 'string'
  | 'comment'
  | 'number'
  | 'type'
  | 'function'
  | 'variable'
  | 'meta'
  | 'inserted'
  | 'deleted';

export interface Token {
  text: string;
  role?: TokenRole;
}

export interface Code extends BlockBase {
  kind: 'code';
  language?: string;
  /** `at` is the first of these lines. Tabs are kept. */
  lines: Token[][];
  /** A picture made of characters. Its lines are never wrapped. */
  drawing?: boolean;
  caption?: Caption;
}

/** With its spans counted, every row is as wide as `columns`, and no span leaves `head` or `body`. */
export interface Table extends BlockBase {
  kind: 'table';
  columns: Alignment[];
  head: Cell[][];
  body: Cell[][];
  caption?: Caption;
}

export interface Cell {
  blocks: Block[];
  header?: boolean;
  align?: Alignment;
  columnSpan?: number;
  rowSpan?: number;
}

/** A page of its own: inside the margins, to the paper's edge, or two facing pages. Or at one side, with text around it. */
export type Placement = 'full-page' | 'bleed' | 'spread' | 'wrap-start' | 'wrap-end';

/** An image that stands alone. With a caption it may float; without one it stays where it is. */
export interface Figure extends BlockBase {
  kind: 'figure';
  /** `portrait` is the author's photograph. */
  role?: 'portrait';
  placement?: Placement;
  image: Image;
  caption?: Caption;
}

export interface Equation extends BlockBase, Formula {
  kind: 'equation';
  /** Such as `2.1`; formats add the parentheses. */
  number?: string;
}

/** A line without inlines parts two stanzas. */
export interface Verse extends BlockBase {
  kind: 'verse';
  role?: 'song';
  /** `indent` counts the spaces that the author typed. */
  lines: { indent: number; inlines: Inline[] }[];
}

export type CalloutTone = 'note' | 'tip' | 'important' | 'warning' | 'caution';

export interface Callout extends BlockBase {
  kind: 'callout';
  tone: CalloutTone;
  /** The author's, or else the tone's name in the book's language. */
  title: Inline[];
  blocks: Block[];
}

/** These are set off from the text around them. A `statement` is a theorem, a proof or the like. */
export type DivisionRole = 'statement' | 'letter' | 'written-note' | 'messages';

/** Blocks that share an id, attributes or an alignment. */
export interface Division extends BlockBase {
  kind: 'division';
  role?: DivisionRole;
  /** Its blocks stand side by side, in these rows. Each number is one block's share of the measure. */
  panels?: number[][];
  /** Only with `panels`, which it makes one figure. */
  caption?: Caption;
  /** Each block is a paragraph of one link, which gets its page number where there are pages, as in a list of figures. */
  listsPages?: boolean;
  blocks: Block[];
  align?: Alignment;
}

export interface SceneBreak extends BlockBase {
  kind: 'scene-break';
  /** Shown in place of the design's ornament. */
  image?: Image;
}

export interface PageBreak extends BlockBase {
  kind: 'page-break';
}

/** The only block, or the last, of the section whose role is `index`. */
export interface Index extends BlockBase {
  kind: 'index';
  /** In the order of the book's language, under their initial letters. */
  groups: { letter: string; entries: IndexEntry[] }[];
}

export interface IndexEntry {
  term: string;
  /** The term, where it is more than plain text. */
  inlines?: Inline[];
  /** Anchors, in reading order. */
  marks: Id[];
  /** For a mark that starts a range, the anchor that ends it. */
  ends?: Record<Id, Id>;
  /** The marks of its chief places. */
  main?: Id[];
  /** Such as `see wasp`, to follow its places. */
  see?: Inline[];
  subentries: IndexEntry[];
}
