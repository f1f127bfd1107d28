import * as hb from 'harfbuzzjs';
import { bundledFace } from './bundled.js';

/** What the layout needs of the math font. Lengths are in ems. */
export interface MathFace {
  /** Its OpenType MATH table. */
  table: Uint8Array;
  unitsPerEm: number;
  /**
   * The glyphs of a text, each with the characters that it draws. Nothing when the face lacks any.
   * What was shaped before is found by the identity of `features`.
   */
  shape(text: string, features: readonly string[]): ShapedGlyph[] | undefined;
  metrics(glyph: number): GlyphMetrics;
  /** SVG path data in font units, with y upwards. */
  outline(glyph: number): string;
}

interface ShapedGlyph {
  glyph: number;
  text: string;
  advance: number;
}

/** A glyph's advance, and the edges of its ink. */
export interface GlyphMetrics {
  advance: number;
  left: number;
  right: number;
  ascent: number;
  descent: number;
}

let opened: MathFace | undefined;

/** The bundled math font. Its glyphs are those of the bundled face `math`. */
export function mathFace(): MathFace {
  opened ??= openMathFace(bundledFace('math').bytes);
  return opened;
}

function openMathFace(bytes: Uint8Array): MathFace {
  const face = new hb.Face(new hb.Blob(bytes));
  const font = new hb.Font(face);
  const buffer = new hb.Buffer();
  const em = face.upem;
  const shaped = new WeakMap<readonly string[], Map<string, ReturnType<MathFace['shape']>>>();
  const measured = new Map<number, GlyphMetrics>();

  const shapeAnew: MathFace['shape'] = (text, features) => {
    buffer.clearContents();
    // A combining mark that stands alone is an accent, and must not be given a dotted circle to sit on.
    buffer.setFlags(hb.BufferFlag.REMOVE_DEFAULT_IGNORABLES | hb.BufferFlag.DO_NOT_INSERT_DOTTED_CIRCLE);
    buffer.addText(text);
    buffer.setDirection(hb.Direction.LTR);
    buffer.setScript('Zmth');
    hb.shape(
      font,
      buffer,
      features.flatMap((feature) => hb.Feature.fromString(feature) ?? []),
    );
    const glyphs = buffer.getGlyphInfos();
    if (glyphs.some(({ codepoint }) => codepoint === 0)) return undefined;
    const positions = buffer.getGlyphPositions();
    return glyphs.map(({ codepoint, cluster }, index) => ({
      glyph: codepoint,
      text:
        glyphs[index - 1]?.cluster === cluster
          ? ''
          : text.slice(cluster, glyphs.find((later) => later.cluster > cluster)?.cluster),
      advance: (positions[index]?.xAdvance ?? 0) / em,
    }));
  };

  const shape: MathFace['shape'] = (text, features) => {
    // The font kerns no figures, so a number is set from its digits.
    if (text.length > 1 && /^[\d.]+$/.test(text))
      return Array.from(text, (digit) => shape(digit, features)?.[0] as ShapedGlyph);
    // Only short texts are kept: longer ones seldom come twice, and the cache would grow without limit.
    if (text.length > 4) return shapeAnew(text, features);
    let known = shaped.get(features);
    if (!known) {
      known = new Map();
      shaped.set(features, known);
    }
    if (!known.has(text)) known.set(text, shapeAnew(text, features));
    return known.get(text);
  };

  return {
    table: (face.referenceTable('MATH') as Uint8Array).slice(),
    unitsPerEm: em,
    outline: (glyph) => font.glyphToPath(glyph),
    shape,
    metrics(glyph) {
      let metrics = measured.get(glyph);
      if (!metrics) {
        const { xBearing = 0, yBearing = 0, width = 0, height = 0 } = font.glyphExtents(glyph) ?? {};
        metrics = {
          advance: font.glyphHAdvance(glyph) / em,
          left: xBearing / em,
          right: (xBearing + width) / em,
          ascent: yBearing / em,
          descent: -(yBearing + height) / em,
        };
        measured.set(glyph, metrics);
      }
      return metrics;
    },
  };
}
