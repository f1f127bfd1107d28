import { childrenOf } from '../../book/parsed-xml.js';
import {
  type ParagraphFormat,
  paragraphFormatOf,
  type RunFormat,
  runFormatOf,
  TOGGLES,
} from './formatting.js';
import { child, isTrue, propertyOf, type XmlElement } from './xml.js';

/** What a paragraph is. `custom` has a style of the author's own, and `dropped` is not in the book. */
export type Role =
  | 'body'
  | 'heading'
  | 'title'
  | 'subtitle'
  | 'author'
  | 'date'
  | 'publisher'
  | 'quote'
  | 'epigraph'
  | 'attribution'
  | 'verse'
  | 'code'
  | 'caption'
  | 'scene-break'
  | 'term'
  | 'definition'
  | 'continuation'
  | 'callout-title'
  | 'custom'
  | 'dropped';

export interface ParagraphStyle {
  id: string;
  /** Its name as a class: `block-text` for "Block Text". */
  name: string;
  role: Role;
  className?: string;
  /** Codexis wrote it from a theme, so that its look is not the author's emphasis. */
  themed?: boolean;
  /** A theme set it in italics, so that emphasis is upright. */
  slanted?: boolean;
  paragraph: ParagraphFormat;
  run: RunFormat;
}

const whole = (names: string) => new RegExp(`^(?:${names})$`);

/** The names that Word, Google Docs, LibreOffice, Scrivener, Vellum and pandoc give their styles, as classes. */
const ROLES: [RegExp, Role][] = (
  [
    ['(toc|contents|index)-?(\\d|heading)|table-of-figures|header|footer', 'dropped'],
    [
      'heading-?\\d|(chapter|part)(-?(title|heading|head|number|name))?|sub-?head(ing)?|[abc]-head',
      'heading',
    ],
    ['(book-)?title', 'title'],
    ['(book-)?sub-?title', 'subtitle'],
    ['author(-name)?|by-?line', 'author'],
    ['date', 'date'],
    ['publisher', 'publisher'],
    ['(intense-|block-?)?quot(e|ations?)|block-text|extract|footnote-block-text', 'quote'],
    ['epigraph', 'epigraph'],
    ['((epigraph|quote|quotation)-)?(attribution|source)', 'attribution'],
    ['verse|poem|poetry', 'verse'],
    ['(source-)?code(-?block)?|html-preformatted|preformatted-text|macro-text', 'code'],
    ['((image|figure|table|listing)-)?caption', 'caption'],
    ['(scene|section|ornamental)-?(break|separator)|separator|horizontal-line', 'scene-break'],
    ['definition-term(-tight)?', 'term'],
    ['definition(-definition)?(-tight)?', 'definition'],
    ['list-continue(-\\d)?', 'continuation'],
    ['(note|tip|important|warning|caution)-title', 'callout-title'],
    [
      `normal(-.*|\\d)?|standard|default(-.*)?|body(-?text.*|-[a-z\\d])?|text(-body.*)?|(first-)?paragraph|first-line-indent
      |no-(spacing|indent)|plain-text|compact|list(-paragraph|-bullet|-number)?(-?\\d)?(-tight)?|(foot|end)note(-text)?
      |book-text|table-(text|contents|heading|paragraph)|(captioned-)?figure(-with-caption)?|equation|frame-contents|lo-normal|p\\d+`.replace(
        /\s/g,
        '',
      ),
      'body',
    ],
  ] satisfies [string, Role][]
).map(([names, role]) => [whole(names), role]);

/** A style that is based on one of these is still that thing. One that is based on a title only borrows its look. */
const INHERITED: Role[] = ['heading', 'quote', 'epigraph', 'verse', 'code', 'caption'];

const CHARACTER_TAGS: [RegExp, string][] = [
  [
    whole(
      'verbatim-char|(inline-|html-|source-)?code(-char|-span)?|html-(typewriter|sample)|source-text|.+-tok',
    ),
    'code',
  ],
  [whole('(html-)?keyboard'), 'kbd'],
];

/** Character styles that mean only their formatting, and those that programs add for their own ends. */
const PLAIN_CHARACTERS = whole(
  `(subtle-|intense-|strong-)?(emphasis|reference)|strong|italics?|bold|underline|strikeout|su(b|per)script|small-?caps|book-title|.+-char\\d*|default-.*|none
  |(foot|end)note-.*|(annotation|comment)-reference|caption-label|section-number|page-number|placeholder-text|apple-.*|normaltextrun|eop|s\\d+`.replace(
    /\s/g,
    '',
  ),
);

const LINK_CHARACTERS = whole(
  '(followed-?)?hyperlink(-\\d+)?|(visited-)?internet-link|unresolved-mention\\d*',
);

/** The styles that those of Codexis's own Word files are based on. */
const THEMED_PARAGRAPHS = 'book-text';
const THEMED_CHARACTERS = 'book-character';

/** No real style is based on so many others, and a ring of them ends here too. */
const LONGEST_CHAIN = 30;

function classNameOf(name: string): string {
  return name
    .replace(/,.*/, '')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** A document's styles, each with all that it inherits. */
export class Styles {
  private readonly definitions = new Map<string, XmlElement>();
  private readonly paragraphStyles = new Map<string, ParagraphStyle>();
  private readonly characterStyles = new Map<string, RunFormat>();
  private readonly defaults: Pick<ParagraphStyle, 'paragraph' | 'run'>;
  private readonly defaultId: string;

  constructor(root: XmlElement | undefined) {
    const styles = childrenOf(root, 'w:style');
    for (const style of styles) this.definitions.set(style.attributes['w:styleId'] ?? '', style);
    const defaults = child(root, 'w:docDefaults');
    this.defaults = {
      paragraph: paragraphFormatOf(child(child(defaults, 'w:pPrDefault'), 'w:pPr')),
      run: { size: 10, ...runFormatOf(child(child(defaults, 'w:rPrDefault'), 'w:rPr')) },
    };
    const usual = styles.find(
      ({ attributes }) => attributes['w:type'] === 'paragraph' && isTrue(attributes['w:default']),
    );
    this.defaultId = usual?.attributes['w:styleId'] ?? 'Normal';
  }

  /** A style and those that it is based on, itself first. */
  private chain(id: string): XmlElement[] {
    const chain: XmlElement[] = [];
    let style = this.definitions.get(id);
    for (
      ;
      style && chain.length < LONGEST_CHAIN;
      style = this.definitions.get(propertyOf(style, 'w:basedOn') ?? '\0')
    )
      chain.push(style);
    return chain;
  }

  /** The ids of styles are translated with Word's menus, and their names are not. A style may be used but not defined. */
  private namesOf(id: string): string[] {
    const names = this.chain(id).map(
      (style) => propertyOf(style, 'w:name') ?? style.attributes['w:styleId'] ?? '',
    );
    return (names.length > 0 ? names : [id]).map(classNameOf);
  }

  paragraph(id = this.defaultId): ParagraphStyle {
    let style = this.paragraphStyles.get(id);
    if (!style) {
      style = this.resolveParagraph(id);
      this.paragraphStyles.set(id, style);
    }
    return style;
  }

  private resolveParagraph(id: string): ParagraphStyle {
    const paragraph = { ...this.defaults.paragraph };
    const run = { ...this.defaults.run };
    for (const style of this.chain(id).reverse()) {
      Object.assign(paragraph, paragraphFormatOf(child(style, 'w:pPr')));
      Object.assign(run, runFormatOf(child(style, 'w:rPr')));
    }
    const names = this.namesOf(id);
    const [name = ''] = names;
    const themed = names.includes(THEMED_PARAGRAPHS);
    const [named, ...above] = names.map((one) => ROLES.find(([pattern]) => pattern.test(one))?.[1]);
    const own = themed && names.includes('body-text') ? 'body' : named;
    const inherited = paragraph.level ? 'heading' : above.find((one) => one && INHERITED.includes(one));
    const isUnlevelled = inherited === 'heading' && paragraph.level === 0;
    const role =
      id === this.defaultId || !name ? 'body' : (own ?? (isUnlevelled ? undefined : inherited) ?? 'custom');
    if (role === 'heading') paragraph.level = levelOf(name, paragraph.level, names);
    const isPart = role === 'heading' && /^part(-|$)/.test(name);
    const className = isPart ? 'part' : own || role === 'body' ? undefined : this.classOf(id, themed);
    const { size, font, lang, eastAsianLang, complexLang, italic: slanted } = run;
    return {
      id,
      name,
      role,
      className,
      paragraph,
      ...(themed ? { themed, slanted, run: { size, font, lang, eastAsianLang, complexLang } } : { run }),
    };
  }

  /** Codexis numbers the style of a class whose name another style has. */
  private classOf(id: string, themed: boolean): string {
    const name = propertyOf(this.definitions.get(id), 'w:name') ?? id;
    return themed
      ? name
          .replace(/ \(\d+\)$/, '')
          .replace(/\s+/g, '-')
          .toLowerCase()
      : classNameOf(name);
  }

  private character(id: string): RunFormat {
    let format = this.characterStyles.get(id);
    if (format) return format;
    const names = this.namesOf(id);
    const [name = ''] = names;
    const tag = CHARACTER_TAGS.find(([pattern]) => names.some((one) => pattern.test(one)))?.[1];
    format = {};
    if (!LINK_CHARACTERS.test(name)) {
      for (const style of this.chain(id).reverse()) Object.assign(format, runFormatOf(child(style, 'w:rPr')));
      const themed = names.includes(THEMED_CHARACTERS);
      if (themed) format = {};
      if (tag) format = { tag, hidden: format.hidden };
      else if (name && !PLAIN_CHARACTERS.test(name)) format.className = this.classOf(id, themed);
      else if (/^(emphasis|italics?)$/.test(name)) format.italic ??= true;
      else if (/^(strong|bold)$/.test(name)) format.bold ??= true;
    }
    this.characterStyles.set(id, format);
    return format;
  }

  /** How a run is set in the end, in a paragraph of that style. */
  run(properties: XmlElement | undefined, { run: base, slanted }: ParagraphStyle): RunFormat {
    if (!properties) return base;
    const own = runFormatOf(properties);
    if (slanted && own.italic === false) own.italic = true;
    const id = propertyOf(properties, 'w:rStyle');
    if (id === undefined) return { ...base, ...own };
    const character = this.character(id);
    const styled = { ...base, ...character };
    for (const key of TOGGLES) styled[key] = Boolean(base[key]) !== Boolean(character[key]);
    return Object.assign(styled, own);
  }

  /** Whether a table's style sets its first row apart. */
  marksFirstRow(id: string): boolean {
    return this.chain(id).some((style) =>
      childrenOf(style, 'w:tblStylePr').some(({ attributes }) => attributes['w:type'] === 'firstRow'),
    );
  }
}

function levelOf(name: string, outlineLevel: number | undefined, names: string[]): number {
  const numbered = (one: string) => Number(/^heading-?([1-9])$/.exec(one)?.[1] ?? 0);
  const lettered = /^[abc]-head$/.test(name) ? 'abc'.indexOf(name.charAt(0)) + 2 : 0;
  return (
    numbered(name) ||
    outlineLevel ||
    names.map(numbered).find(Boolean) ||
    lettered ||
    (name.startsWith('sub') ? 2 : 1)
  );
}
