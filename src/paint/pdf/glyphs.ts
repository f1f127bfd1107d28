import type { Face, FaceId, Shaped } from '../../fonts/face.js';
import type { TextItem } from '../../typeset/items.js';
import { decimal } from '../decimal.js';
import type { Document, EmbeddedFont, Ref } from './pdfkit.js';

/** The unit of glyph widths and of moves in a TJ array, to the em. */
const UNITS = 1000;

/** Readers take a gap of about a tenth of an em for the end of a word, so letterspacing must be spelt out. */
const WIDEST_KERN = 0.08;

/** What a glyph reads as when another glyph of its cluster carries the text. PDF/UA wants something. */
const NOTHING = '\u200b';

/** Glyphs `from` up to `to` of a word, which draw `text` together. */
interface Cluster {
  from: number;
  to: number;
  text: string;
}

/**
 * A face in the file. Each pairing of a glyph and a text gets a code of its own, so that a small capital
 * reads as `a` here and as `A` there. What it makes of a word belongs inside an open string of a TJ array.
 */
export class PdfFont {
  readonly name: string;
  readonly ref: Ref;
  private readonly embedded: EmbeddedFont;
  private readonly codes = new Map<string, string>();
  private readonly words = new Map<Shaped, string>();
  private readonly space: { code: string; width: number };

  constructor(
    document: Document,
    private readonly face: Face,
  ) {
    const bytes = Buffer.from(face.bytes.buffer, face.bytes.byteOffset, face.bytes.byteLength);
    if (bytes.toString('latin1', 0, 4) === 'ttcf') document.font(bytes, face.postscriptName);
    else document.font(bytes);
    this.embedded = document._font;
    this.name = this.embedded.id;
    this.ref = this.embedded.ref();
    this.space = face.spaceGlyph
      ? { code: this.code(face.spaceGlyph, ' '), width: this.width(face.spaceGlyph) }
      : { code: '', width: 0 };
  }

  /** The operator that shows a whole item, in a font of size 1. */
  show({ words, gaps, spaced, size }: TextItem): string {
    const space = spaced ? this.space : { code: '', width: 0 };
    let shown = '[(';
    // The gaps of a justified line are mostly alike.
    let lastGap = 0;
    let between = '';
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Shaped;
      const gap = gaps[index] ?? 0;
      if (gap !== lastGap) {
        lastGap = gap;
        between = gap > 0 ? space.code + move(gap / size - space.width, 1) : move(gap / size, 1);
      }
      shown += (this.words.get(word) ?? this.encode(word)) + between;
    }
    return `${shown})]TJ\n`;
  }

  private encode(word: Shaped): string {
    const { glyphs, advances, offsets } = word;
    const parts: string[] = [];
    const clusters = clustersOf(word);
    const letterspaced =
      !word.rtl && glyphs.some((glyph, index) => (advances[index] ?? 0) - this.width(glyph) > WIDEST_KERN);
    for (const { from, to, text } of clusters) {
      const moved = offsets?.slice(2 * from, 2 * to).some((offset) => offset !== 0);
      if (to - from === 1 && !moved) {
        const glyph = glyphs[from] as number;
        parts.push(this.code(glyph, text), move((advances[from] ?? 0) - this.width(glyph)));
      } else {
        const drawn = this.encodeCluster(word, { from, to, text });
        parts.push(letterspaced ? drawn : spelt(text, drawn));
      }
    }
    // Joining makes one flat string, which is quick to copy into every page that has the word.
    const encoded = letterspaced ? spelt(word.text, parts.join('')) : parts.join('');
    this.words.set(word, encoded);
    return encoded;
  }

  private encodeCluster({ glyphs, advances, offsets }: Shaped, { from, to, text }: Cluster): string {
    // Readers place a cluster by its first and last glyphs. Marks stray, so blanks hold both ends on the baseline.
    const blank = this.face.spaceGlyph ? this.code(this.face.spaceGlyph, NOTHING) : '';
    const back = move(-this.space.width);
    const spacing = advances.slice(from, to).findIndex((advance) => advance > 0);
    let drawn = blank + back;
    for (let index = from; index < to; index++) {
      const glyph = glyphs[index] as number;
      const x = offsets?.[2 * index] ?? 0;
      const y = offsets?.[2 * index + 1] ?? 0;
      const code = this.code(glyph, index === from + Math.max(spacing, 0) ? text : NOTHING);
      drawn += move(x) + (y ? `)]TJ ${decimal(y)} Ts[(${code})]TJ 0 Ts[(` : code);
      drawn += move((advances[index] ?? 0) - this.width(glyph) - x);
    }
    return drawn + back + blank;
  }

  private width(glyph: number): number {
    return this.face.advance(glyph) / this.face.unitsPerEm;
  }

  private code(glyph: number, text: string): string {
    const key = `${glyph} ${text}`;
    let code = this.codes.get(key);
    if (code === undefined) {
      const { subset, widths, unicode } = this.embedded;
      const number = subset.glyphs.push(glyph) - 1;
      subset.mapping[glyph] ??= number;
      widths[number] = this.width(glyph) * UNITS;
      unicode[number] = Array.from(text || NOTHING, (character) => character.codePointAt(0) as number);
      code = String.fromCharCode(number >> 8, number & 0xff)
        .replace(/[()\\]/g, '\\$&')
        .replaceAll('\r', '\\r');
      this.codes.set(key, code);
    }
    return code;
  }
}

/** Embeds each face when it is first asked for. */
export function fontsOf(document: Document, faceOf: (id: FaceId) => Face): (id: FaceId) => PdfFont {
  const fonts = new Map<FaceId, PdfFont>();
  return (id) => {
    const font = fonts.get(id) ?? new PdfFont(document, faceOf(id));
    fonts.set(id, font);
    return font;
  };
}

/** From left to right. Readers turn a right-to-left line round character by character, so its texts run backwards. */
function clustersOf({ text, clusters: starts, rtl }: Shaped): Cluster[] {
  const clusters: Cluster[] = [];
  for (let from = 0, to = 1; to <= starts.length; to++) {
    if (starts[to] === starts[from]) continue;
    const own = text.slice(starts[from], starts[rtl ? from - 1 : to]);
    clusters.push({ from, to, text: rtl ? [...own].reverse().join('') : own });
    from = to;
  }
  return clusters;
}

/** Moves the pen to the right by so many ems, in steps of `1 / fineness` units. */
function move(ems: number, fineness = 10): string {
  const units = Math.round(-ems * UNITS * fineness) / fineness;
  return units === 0 ? '' : `)${units}(`;
}

/** Says what glyphs read as, where a table of single glyphs cannot. */
function spelt(text: string, drawn: string): string {
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le').swap16().toString('hex');
  return `)]TJ/Span<</ActualText<${utf16}>>>BDC[(${drawn})]TJ EMC[(`;
}
