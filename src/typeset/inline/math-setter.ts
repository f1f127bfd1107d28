import type { Shaped } from '../../fonts/face.js';
import type { Fonts } from '../../fonts/fonts.js';
import { mathFace } from '../../fonts/math-face.js';
import type { GlyphMark, MathDrawing, StrokeMark, TextMark } from '../../math/drawing.js';
import { type DisplayLine, type InlinePart, MathLayout } from '../../math/layout.js';
import type { Color, Item, Polygon, TextItem } from '../items.js';
import type { RunStyle } from './run-style.js';

/** The height of the math font's small letters, in ems, and how far its size may differ from the text's to match them. */
const X_HEIGHT = 0.473;
const SCALES = { least: 0.9, most: 1.05 };

/** A preview keeps its fonts from one save to the next, and so the formulas that were laid out in them. */
const setters = new WeakMap<Fonts, { lang: string; setter: MathSetter }>();

export function mathSetterFor(fonts: Fonts, lang: string): MathSetter {
  const last = setters.get(fonts);
  const setter = last?.lang === lang ? last.setter : new MathSetter(fonts, lang);
  setters.set(fonts, { lang, setter });
  return setter;
}

/** Lays out a book's formulas, each once, and turns them into items. Widths are in ems of the math font. */
export class MathSetter {
  /** The size of the math font, as a multiple of the text's. */
  readonly scale: number;
  readonly #layout: MathLayout;
  readonly #inline = new Map<string, InlinePart[]>();
  readonly #words = new Map<number, Shaped[]>();

  constructor(fonts: Fonts, lang: string) {
    const font = fonts.font({ family: 'body', lang });
    this.scale = Math.min(SCALES.most, Math.max(SCALES.least, font.face.xHeight / X_HEIGHT));
    this.#layout = new MathLayout(mathFace(), (text) => {
      let width = 0;
      for (let part: ReturnType<typeof font.shape> | undefined = font.shape(text); part; part = part.next)
        width += part.width;
      return width / this.scale;
    });
  }

  inline(mathml: string, widest: number): InlinePart[] {
    const parts = this.#inline.get(mathml) ?? this.#layout.inline(mathml, Infinity);
    this.#inline.set(mathml, parts);
    const fits = parts.every(({ drawing }) => drawing.width <= widest);
    return fits ? parts : this.#layout.inline(mathml, widest);
  }

  display(mathml: string, width: number): DisplayLine[] {
    return this.#layout.display(mathml, width);
  }

  /** A drawing at `em` points to its em, from its left edge on the baseline. Rules come first, as they may lie behind. */
  itemsOf(
    { marks }: MathDrawing,
    em: number,
    { color: ink, tag }: RunStyle,
    setText: (mark: TextMark) => Item[],
  ): Item[] {
    const rules: Item[] = [];
    const items: Item[] = [];
    let text: TextItem | undefined;
    let pen = 0;
    for (const mark of marks) {
      const x = mark.x * em;
      const y = mark.y * em;
      const color = mark.color ?? ink;
      if (mark.kind === 'glyph') {
        const size = mark.size * em;
        const word = this.#word(mark);
        if (text?.y === y && text.size === size && text.color === color) {
          text.gaps[text.gaps.length - 1] = x - pen;
          text.words.push(word);
          text.gaps.push(0);
        } else {
          text = { kind: 'text', x, y, size, color, words: [word], gaps: [0], spaced: false, tag };
          items.push(text);
        }
        pen = x + word.width * size;
      } else if (mark.kind === 'text') {
        items.push({ kind: 'group', x, y, items: setText(mark) });
        text = undefined;
      } else if (mark.kind === 'stroke') items.push(...strokePolygons(mark, em, color));
      else if (mark.width > 0 && mark.height > 0)
        rules.push({ kind: 'rectangle', x, y, width: mark.width * em, height: mark.height * em, color });
    }
    return rules.concat(items);
  }

  /** One object for each glyph and reading, which a painter then encodes once. */
  #word({ glyph, text }: GlyphMark): Shaped {
    const readings = this.#words.get(glyph) ?? [];
    for (const word of readings) if (word.text === text) return word;
    const width = mathFace().metrics(glyph).advance;
    const word = { face: 'math', text, glyphs: [glyph], clusters: [0], advances: [width], width };
    this.#words.set(glyph, [...readings, word]);
    return word;
  }
}

/** Each straight stretch of a stroke, as a thin slanted rectangle. */
function strokePolygons(mark: StrokeMark, em: number, color: Color | undefined): Polygon[] {
  return mark.points.slice(1).flatMap(([x2, y2], index): Polygon[] => {
    const [x1 = 0, y1 = 0] = mark.points[index] ?? [];
    const share = mark.thickness / 2 / Math.hypot(x2 - x1, y2 - y1);
    if (!Number.isFinite(share)) return [];
    const [across, down] = [(y1 - y2) * share, (x2 - x1) * share];
    const xs = [x1 + across, x2 + across, x2 - across, x1 - across].map((x) => (mark.x + x) * em);
    const ys = [y1 + down, y2 + down, y2 - down, y1 - down].map((y) => (mark.y + y) * em);
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const [width, height] = [Math.max(...xs) - x, Math.max(...ys) - y];
    const corners = xs.map((own, at): [number, number] => [(own - x) / width, ((ys[at] ?? 0) - y) / height]);
    return [{ kind: 'polygon', x, y, width, height, corners, color }];
  });
}
