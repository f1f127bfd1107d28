import * as hb from 'harfbuzzjs';
import type { Face, FaceId, GlyphInk, Shaped } from './face.js';

/** How to shape. */
export interface Shaping {
  /** OpenType features, as HarfBuzz writes them: `smcp`, `-liga`. */
  features: readonly string[];
  lang: string;
  rtl: boolean;
}

const POSTSCRIPT_NAME = 6;
const USUAL_X_HEIGHT = 0.5;
const USUAL_CAP_HEIGHT = 0.7;

const buffer = new hb.Buffer();
// Joiners and direction marks would otherwise be drawn with the glyph of a space, and be copied as one.
buffer.setFlags(hb.BufferFlag.REMOVE_DEFAULT_IGNORABLES);

/** The faces of a collection share HarfBuzz's copy of its file, which can be tens of megabytes. */
const blobs = new WeakMap<Uint8Array, hb.Blob>();

const parsedFeatures = new WeakMap<readonly string[], hb.Feature[]>();

function parseFeatures(features: readonly string[]): hb.Feature[] {
  let parsed = parsedFeatures.get(features);
  if (!parsed) {
    parsed = features.flatMap((feature) => hb.Feature.fromString(feature) ?? []);
    parsedFeatures.set(features, parsed);
  }
  return parsed;
}

/** A face, open in HarfBuzz. */
export class Typeface implements Face {
  readonly postscriptName: string;
  readonly unitsPerEm: number;
  readonly spaceGlyph: number;
  /** In ems. */
  readonly xHeight: number;
  readonly capHeight: number;
  readonly #font: hb.Font;
  readonly #inks: GlyphInk[] = [];
  #features: Set<string> | undefined;

  constructor(
    readonly id: FaceId,
    readonly bytes: Uint8Array,
    collectionIndex = 0,
  ) {
    const blob = blobs.get(bytes) ?? new hb.Blob(bytes);
    blobs.set(bytes, blob);
    const face = new hb.Face(blob, collectionIndex);
    this.#font = new hb.Font(face);
    this.postscriptName = face.getName(POSTSCRIPT_NAME, 'en');
    this.unitsPerEm = face.upem;
    this.spaceGlyph = this.#font.nominalGlyph(0x20) ?? 0;
    const metric = (tag: hb.MetricsTag) => (this.#font.getMetricPosition(tag) ?? 0) / face.upem;
    this.xHeight = metric(hb.MetricsTag.X_HEIGHT) || USUAL_X_HEIGHT;
    this.capHeight = metric(hb.MetricsTag.CAP_HEIGHT) || USUAL_CAP_HEIGHT;
  }

  advance(glyph: number): number {
    return this.#font.glyphHAdvance(glyph);
  }

  outline(glyph: number): string {
    return this.#font.glyphToPath(glyph);
  }

  ink(glyph: number): GlyphInk {
    return this.#inks[glyph] ?? this.#measure(glyph);
  }

  #measure(glyph: number): GlyphInk {
    const { xBearing = 0, yBearing = 0, width = 0, height = 0 } = this.#font.glyphExtents(glyph) ?? {};
    const em = this.unitsPerEm;
    this.#inks[glyph] = {
      left: xBearing / em,
      right: (xBearing + width) / em,
      height: yBearing / em,
      depth: -(yBearing + height) / em,
    };
    return this.#inks[glyph];
  }

  hasCharacter(codePoint: number): boolean {
    return Boolean(this.#font.nominalGlyph(codePoint));
  }

  /** The code points that it has glyphs for. */
  characters(): number[] {
    return Array.from(this.#font.face.collectUnicodes());
  }

  /** 0 when it has none. */
  glyphOf(character: string): number {
    return this.#font.nominalGlyph(character.codePointAt(0) ?? 0) ?? 0;
  }

  /** Whether the character's own glyph draws nothing. */
  isBlank(character: string): boolean {
    const { left, right } = this.ink(this.glyphOf(character));
    return left === right;
  }

  hasFeature(tag: string): boolean {
    this.#features ??= new Set(this.#font.face.getTableFeatureTags('GSUB'));
    return this.#features.has(tag);
  }

  /** Nothing when the face lacks a glyph for some of the text. */
  shape(text: string, { features, lang, rtl }: Shaping): Shaped | undefined {
    buffer.clearContents();
    buffer.addText(text);
    buffer.setDirection(rtl ? hb.Direction.RTL : hb.Direction.LTR);
    buffer.setLanguage(lang);
    buffer.guessSegmentProperties();
    hb.shape(this.#font, buffer, parseFeatures(features));

    const glyphs: number[] = [];
    const clusters: number[] = [];
    for (const { codepoint, cluster } of buffer.getGlyphInfos()) {
      if (codepoint === 0) return undefined;
      glyphs.push(codepoint);
      clusters.push(cluster);
    }
    const em = this.unitsPerEm;
    const positions = buffer.getGlyphPositions();
    const advances: number[] = [];
    let width = 0;
    let displaced = false;
    for (const { xAdvance, xOffset, yOffset } of positions) {
      advances.push(xAdvance / em);
      width += xAdvance;
      displaced ||= xOffset !== 0 || yOffset !== 0;
    }
    const shaped: Shaped = { face: this.id, text, glyphs, clusters, advances, width: width / em };
    if (displaced) shaped.offsets = positions.flatMap(({ xOffset, yOffset }) => [xOffset / em, yOffset / em]);
    if (rtl) shaped.rtl = true;
    return shaped;
  }
}
