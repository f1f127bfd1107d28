import type { Book, Metadata } from '../../book/book.js';
import type { Alignment, Inline } from '../../book/nodes.js';
import type { Design } from '../../config/settings.js';
import type { Diagnostic, Report } from '../../diagnostics/diagnostic.js';
import type { Fonts } from '../../fonts/fonts.js';
import { houseStyle } from '../../typeset/house-style.js';
import { loadInlineContext } from '../../typeset/inline/context.js';
import { setLabel } from '../../typeset/inline/label.js';
import type { InlineContext, Line, TextStyle } from '../../typeset/inline/line.js';
import { measureInlines, setParagraph } from '../../typeset/inline/paragraph.js';
import type { Group, TextItem } from '../../typeset/items.js';

/** The cover's text comes from the settings, and has no line in a chapter. */
const NOWHERE = { file: '', line: 0 };

const NO_LANGUAGE = 'zxx';

/** Each try at fitting text is this much smaller than the last. */
const SHRINK = 0.94;

/** A word that would need type smaller than this share of the full size is broken instead. */
const LEAST_NARROWING = 0.35;

/** Scripts that break between any two characters, which a title should not do inside a word. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;
const WORD_JOINER = '\u2060';

export type LetteringStyle = Omit<TextStyle, 'lang' | 'direction'> & Partial<Pick<TextStyle, 'direction'>>;

/** A paragraph of the cover, at its largest. */
export interface Passage extends LetteringStyle {
  text: string | undefined;
  /** The same text with its emphasis. */
  inlines?: Inline[];
  /** From baseline to baseline, in ems. */
  leading: number;
  /** The space above it, in ems, unless it is the first. */
  before?: number;
  /** Running text, whose lines are not made equally long. */
  prose?: boolean;
}

interface Lettered {
  height: number;
  /** The share of their largest size at which the passages were set. */
  scale: number;
  at(x: number, y: number): Group;
}

/** Sets the text of a cover in the book's fonts and language. */
export class Lettering {
  /** For measuring. It has tags of its own because a notice is made once for each list of tags. */
  private readonly trial: InlineContext;

  private constructor(
    readonly metadata: Metadata,
    private readonly context: InlineContext,
  ) {
    this.trial = { ...context, tags: [], report() {} };
  }

  static async load(book: Book, design: Design, fonts: Fonts, report: Report): Promise<Lettering> {
    // A cover is never hyphenated, so it is loaded as a book without sections and in no language.
    const bare = { ...book, sections: [], metadata: { ...book.metadata, lang: NO_LANGUAGE } };
    const loaded = await loadInlineContext(bare, design, fonts);
    const withoutPlace = ({ file: _file, line: _line, ...found }: Diagnostic) => report(found);
    return new Lettering(book.metadata, {
      ...loaded,
      theme: houseStyle(design, 'screen', book.metadata),
      maxHeight: 0,
      links: false,
      tags: [],
      report: withoutPlace,
    });
  }

  /** One unbroken line. */
  label(text: string, look: LetteringStyle): Line {
    return setLabel(text, this.style(look), this.context);
  }

  /** How far the ink of a line reaches above and below its baseline. */
  ink({ items }: Line): { above: number; below: number } {
    const heights = items.flatMap((item) => (item.kind === 'text' ? this.heightsIn(item) : []));
    return {
      above: heights.reduce((a, b) => Math.max(a, b), 0),
      below: -heights.reduce((a, b) => Math.min(a, b), 0),
    };
  }

  /** Of every point of every outline. A curve stays among its control points. */
  private heightsIn({ words, size, y }: TextItem): number[] {
    return words.flatMap(({ face: id, glyphs, offsets }) => {
      const face = this.context.fonts.face(id);
      return glyphs.flatMap((glyph, index) =>
        (face.outline(glyph).match(/-?[\d.]+/g) ?? [])
          .filter((_, place) => place % 2 === 1)
          .map((height) => (Number(height) / face.unitsPerEm + (offsets?.[2 * index + 1] ?? 0)) * size - y),
      );
    });
  }

  /** Passages one below another, as large as the room allows without a word being broken. */
  fit(passages: Passage[], width: number, height: number, align: Alignment): Lettered {
    const present = this.present(passages, width);
    let scale = 1;
    // Ends because the text's height shrinks with the scale, towards nothing.
    while (this.stack(present, scale, width, align, this.trial).height > height) scale *= SHRINK;
    return this.stack(present, scale, width, align, this.context);
  }

  /** How high `fit` makes them when it has all the room. */
  heightOf(passages: Passage[], width: number): number {
    return this.stack(this.present(passages, width), 1, width, 'start', this.trial).height;
  }

  private present(passages: Passage[], width: number): Passage[] {
    return passages.filter(({ text }) => text).map((passage) => this.narrowed(passage, width));
  }

  /** Makes a passage small enough for its longest word, within reason. */
  private narrowed(passage: Passage, width: number): Passage {
    if (passage.prose) return passage;
    const { min } = measureInlines(inlinesOf(passage), this.style(passage), this.trial);
    return { ...passage, size: passage.size * Math.max(LEAST_NARROWING, Math.min(1, (0.99 * width) / min)) };
  }

  private stack(
    passages: Passage[],
    scale: number,
    width: number,
    align: Alignment,
    context: InlineContext,
  ): Lettered {
    const rows: Group[] = [];
    let height = 0;
    for (const passage of passages) {
      // What follows a long title starts far smaller than it, and gives way more slowly.
      const size = passage.size * (passage === passages[0] || passage.prose ? scale : Math.sqrt(scale));
      const style = { ...this.style(passage), size, width, align, hyphenate: false, balance: !passage.prose };
      if (rows.length > 0) height += (passage.before ?? 0) * size;
      for (const { items, ascent, descent } of setParagraph(inlinesOf(passage), style, NOWHERE, context)) {
        const slug = Math.max(passage.leading * size, ascent + descent);
        rows.push({ kind: 'group', x: 0, y: height + (slug + ascent - descent) / 2, items });
        height += slug;
      }
    }
    return { height, scale, at: (x, y) => ({ kind: 'group', x, y, items: rows }) };
  }

  private style(look: LetteringStyle): TextStyle {
    return { numerals: 'lining', lang: this.metadata.lang, direction: this.metadata.direction, ...look };
  }
}

function inlinesOf({ text = '', inlines, prose }: Passage): Inline[] {
  if (inlines) return inlines;
  return (!prose && UNSPACED.test(text) ? joinWords(text) : text)
    .split('\n')
    .flatMap((line): Inline[] => [{ kind: 'line-break' }, { kind: 'text', text: line }])
    .slice(1);
}

function joinWords(text: string): string {
  const words = new Intl.Segmenter('en', { granularity: 'word' }).segment(text);
  const joined = Array.from(words, ({ segment }) =>
    UNSPACED.test(segment) ? segment.replace(/(?<=\p{L})(?=\p{L})/gu, WORD_JOINER) : segment,
  );
  return joined.join('');
}

/** Up to this many authors get a line each. */
const AUTHORS_IN_A_COLUMN = 3;

export function byline({ authors, lang }: Metadata): string {
  if (authors.length <= AUTHORS_IN_A_COLUMN) return authors.join('\n');
  return new Intl.ListFormat([lang, 'en']).format(authors.map((name) => name.replaceAll(' ', '\u00a0')));
}
