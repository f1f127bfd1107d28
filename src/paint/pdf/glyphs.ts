import { type Face, type Shaped, WIDEST_KERN } from '../../fonts/face.js';
import { withoutGlyphNames } from '../../fonts/font-tables.js';
import { characterIn, type KerningCache } from '../../fonts/kerning-cache.js';
import { Phrase } from '../../fonts/phrase.js';
import type { TextItem } from '../../typeset/items.js';
import { decimal } from '../decimal.js';
import type { Operators } from './operators.js';
import { PairCodes } from './pair-codes.js';
import type { Document, EmbeddedFont, Ref } from './pdfkit.js';

/** The unit of glyph widths and of moves in a TJ array, to the em. */
const UNITS = 1000;

/** What a glyph reads as when another glyph of its cluster carries the text. PDF/UA wants something. */
const NOTHING = '\u200b';

const SPAN = '/Span<</ActualText';

/** A glyph as it stands for one text. */
interface Character {
  text: string;
  /** Two bytes, escaped for a string. */
  code: string;
  /** In ems. */
  width: number;
}

const NO_SPACE: Character = { text: '', code: '', width: 0 };

/**
 * A face in the file. Each pairing of a glyph and a text gets a code of its own, so that a small capital
 * reads as `a` here and as `A` there. What it makes of a word belongs inside an open string of a TJ array.
 */
export class PdfFont {
  readonly name: string;
  readonly ref: Ref;
  private readonly embedded: EmbeddedFont;
  private readonly characters = new Map<number, Character[]>();
  private readonly words = new Map<Shaped, string>();
  private readonly pairs = new Map<KerningCache, PairCodes>();
  private readonly space: Character;

  constructor(
    document: Document,
    private readonly face: Face,
  ) {
    // pdfkit would decode the names of all the glyphs, and embed none.
    const bytes = withoutGlyphNames(face.bytes);
    if (bytes.toString('latin1', 0, 4) === 'ttcf') document.font(bytes, face.postscriptName);
    else document.font(bytes);
    this.embedded = document._font;
    this.name = this.embedded.id;
    this.ref = this.embedded.ref();
    this.space = face.spaceGlyph ? this.character(face.spaceGlyph, ' ') : NO_SPACE;
  }

  /** Shows a whole item, in a font of size 1. */
  show({ words, gaps, spaced, size }: TextItem, out: Operators): void {
    out.write('[(');
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Shaped;
      if (word instanceof Phrase) this.showPhrase(word, out);
      else out.write(this.words.get(word) ?? this.encode(word));
      const gap = (gaps[index] ?? 0) / size;
      out.write(spaced && gap > 0 ? this.wordSpace(gap) : move(gap, 1));
    }
    out.write(')]TJ\n');
  }

  private wordSpace(ems: number): string {
    return this.space.code + move(ems - this.space.width, 1);
  }

  private showPhrase({ kerning, text, space }: Phrase, out: Operators): void {
    let pairs = this.pairs.get(kerning);
    if (!pairs) {
      pairs = new PairCodes((slot, next) => {
        const { code, width } = this.character(kerning.glyph(slot), characterIn(slot));
        return code + move(kerning.advance(slot, next) / this.face.unitsPerEm - width);
      });
      this.pairs.set(kerning, pairs);
    }
    pairs.write(text, this.wordSpace(space), out);
  }

  private encode(word: Shaped): string {
    const { text, glyphs, clusters, advances, offsets, rtl } = word;
    const parts: string[] = [];
    let letterspaced = false;
    for (let from = 0, to = 1; to <= glyphs.length; to++) {
      if (clusters[to] === clusters[from]) continue;
      const own = rtl
        ? backwards(text.slice(clusters[from], clusters[from - 1]))
        : text.slice(clusters[from], clusters[to]);
      if (to - from > 1 || offsets?.[2 * from] || offsets?.[2 * from + 1]) {
        parts.push(withActualText(own, this.encodeCluster(word, from, to, own)));
      } else {
        const { code, width } = this.character(glyphs[from] as number, own);
        const kern = (advances[from] as number) - width;
        letterspaced ||= kern > WIDEST_KERN;
        parts.push(code, move(kern));
      }
      from = to;
    }
    // Joining makes one flat string, which is quick to copy into every page that has the word.
    const drawn = parts.join('');
    // Spans do not nest, so a word that has one inside it gets none of its own.
    const encoded = letterspaced && !rtl && !drawn.includes(SPAN) ? withActualText(text, drawn) : drawn;
    this.words.set(word, encoded);
    return encoded;
  }

  /** Glyphs `from` up to `to`, which draw `text` together. */
  private encodeCluster(
    { glyphs, advances, offsets }: Shaped,
    from: number,
    to: number,
    text: string,
  ): string {
    // Readers place a cluster by its first and last glyphs. Marks stray, so blanks hold both ends on the baseline.
    const blank = this.face.spaceGlyph ? this.character(this.face.spaceGlyph, NOTHING) : NO_SPACE;
    const base = from + Math.max(0, advances.slice(from, to).findIndex(Boolean));
    let drawn = blank.code + move(-blank.width);
    for (let index = from; index < to; index++) {
      const x = offsets?.[2 * index] ?? 0;
      const y = offsets?.[2 * index + 1] ?? 0;
      const { code, width } = this.character(glyphs[index] as number, index === base ? text : NOTHING);
      drawn += move(x) + (y ? `)]TJ ${decimal(y)} Ts[(${code})]TJ 0 Ts[(` : code);
      drawn += move((advances[index] as number) - width - x);
    }
    return drawn + move(-blank.width) + blank.code;
  }

  character(glyph: number, text: string): Character {
    const readings = this.characters.get(glyph) ?? [];
    for (const reading of readings) if (reading.text === text) return reading;

    const { subset, widths, unicode } = this.embedded;
    const number = subset.glyphs.push(glyph) - 1;
    const width = this.face.advance(glyph) / this.face.unitsPerEm;
    subset.mapping[glyph] ??= number;
    widths[number] = width * UNITS;
    unicode[number] = Array.from(text || NOTHING, (point) => point.codePointAt(0) as number);
    const code = String.fromCharCode(number >> 8, number & 0xff)
      .replace(/[()\\]/g, '\\$&')
      .replaceAll('\r', '\\r');
    const character = { text, code, width };
    this.characters.set(glyph, [...readings, character]);
    return character;
  }
}

/** Readers turn a right-to-left line round character by character, so a cluster's text must run backwards. */
function backwards(text: string): string {
  return [...text].reverse().join('');
}

/** Moves of less than an em, which recur all the time. */
const moves = new Map<number, string>([[0, '']]);

/** Moves the pen to the right by so many ems, in steps of `1 / fineness` units. */
function move(ems: number, fineness = 10): string {
  const tenths = Math.round(-ems * UNITS * fineness) * (10 / fineness);
  let text = moves.get(tenths);
  if (text === undefined) {
    text = [')', tenths / 10, '('].join('');
    if (Math.abs(tenths) < 10 * UNITS) moves.set(tenths, text);
  }
  return text;
}

/** Gives glyphs their text for search and copying, where the font's table of single glyphs cannot. */
function withActualText(text: string, drawn: string): string {
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le').swap16().toString('hex');
  return `)]TJ${SPAN}<${utf16}>>>BDC[(${drawn})]TJ EMC[(`;
}
