import { clustersOf } from './clusters.js';
import type { Shaped } from './face.js';
import type { Shaping, Typeface } from './typeface.js';

/** The forms of letters and figures that some text is set in. */
export interface Variant {
  lang: string;
  rtl?: boolean;
  /** `all` turns capitals into small capitals too. */
  smallCaps?: 'lower' | 'all';
  position?: 'superior' | 'inferior';
  numerals?: 'old-style' | 'lining' | 'tabular';
  /** Extra space between letters, in ems. */
  tracking?: number;
  /** Each character keeps its own glyph, as code needs. */
  literal?: boolean;
}

/** As much of a word as one face sets at one size. */
export interface Fragment {
  shaped: Shaped;
  /** How much of the word it stands for, in UTF-16 units. */
  length: number;
  /** In ems of the text. */
  width: number;
  /** It has no glyph, as a joiner has none. */
  blank: boolean;
  /** Its size and the height of its baseline, in ems of the text. Not 1 and 0 where a form is imitated. */
  scale: number;
  rise: number;
  slanted: boolean;
  /** Set when the face is this machine's, or when no face has the text and a stand-in is drawn. */
  origin: 'system' | 'missing' | undefined;
  /** The rest of the word, in logical order. */
  next: Fragment | undefined;
}

const NUMERALS = { 'old-style': ['onum', 'pnum'], lining: ['lnum'], tabular: ['lnum', 'tnum'] };
const NO_LIGATURES = ['-liga', '-clig', '-calt'];
const POSITIONS = {
  superior: { feature: 'sups', scale: 0.66, rise: 0.36 },
  inferior: { feature: 'subs', scale: 0.66, rise: -0.14 },
};

/** Small capitals stand a little taller than the lower case. */
const SMALL_CAP_HEIGHT = 1.1;

/** Scripts whose letters join, and which tracking would tear apart. */
const JOINED = /[\u0600-\u0dff\u1800-\u18af\ufb50-\ufdff\ufe70-\ufefc]/;

export function shapingOf(variant: Variant): Shaping {
  const { lang, rtl = false, smallCaps, position, numerals, tracking, literal } = variant;
  const features = [
    ...(numerals && !position ? NUMERALS[numerals] : []),
    ...(smallCaps ? ['smcp'] : []),
    ...(smallCaps === 'all' ? ['c2sc'] : []),
    ...(literal ? NO_LIGATURES : tracking ? ['-liga'] : []),
  ];
  return { features, lang, rtl };
}

export function fragmentOf(shaped: Shaped, scale = 1, rise = 0, width = shaped.width * scale): Fragment {
  return {
    shaped,
    length: shaped.text.length,
    width,
    blank: width === 0 && shaped.glyphs.length === 0,
    scale,
    rise,
    slanted: false,
    origin: undefined,
    next: undefined,
  };
}

/** Sets text in the face's own forms where it has them, and imitates them where not. Nothing when it lacks a character. */
export function shapeVariant(
  face: Typeface,
  text: string,
  variant: Variant,
  shaping: Shaping,
): Fragment[] | undefined {
  const plain = face.shape(text, shaping);
  if (!plain) return undefined;
  let fragments = [fragmentOf(plain)];
  if (variant.position) {
    const { feature, scale, rise } = POSITIONS[variant.position];
    const real = face.shape(text, { ...shaping, features: [feature] });
    // Real and imitated forms differ in weight, so a word has all of one kind.
    const unchanged = new Set([plain, face.shape(text, { ...shaping, features: [] })].flatMap(glyphsOf));
    const complete = real?.glyphs.every((glyph) => !unchanged.has(glyph)) && face.hasFeature(feature);
    fragments = [real && complete ? fragmentOf(real) : fragmentOf(plain, scale, rise)];
  } else if (variant.smallCaps && !face.hasFeature(variant.smallCaps === 'all' ? 'c2sc' : 'smcp')) {
    fragments = imitateSmallCaps(face, text, variant, shaping) ?? fragments;
  }
  const { tracking } = variant;
  if (!tracking || JOINED.test(text)) return fragments;
  return fragments.map(({ shaped, scale, rise }) =>
    fragmentOf(tracked(shaped, tracking / scale), scale, rise),
  );
}

function glyphsOf(shaped: Shaped | undefined): number[] {
  return shaped?.glyphs ?? [];
}

function imitateSmallCaps(
  face: Typeface,
  text: string,
  variant: Variant,
  shaping: Shaping,
): Fragment[] | undefined {
  const scale = Math.min(1, (SMALL_CAP_HEIGHT * face.xHeight) / face.capHeight);
  const small = variant.smallCaps === 'all' ? /(?:[\p{Lu}\p{Ll}]\p{M}*)+/u : /(?:\p{Ll}\p{M}*)+/u;
  const fragments: Fragment[] = [];
  // Splitting on a group leaves the small parts at the odd places.
  for (const [index, part] of text.split(new RegExp(`(${small.source})`, 'u')).entries()) {
    if (part === '') continue;
    const shaped = index % 2 ? asCapitals(face, part, shaping) : face.shape(part, shaping);
    if (!shaped) return undefined;
    fragments.push(fragmentOf(shaped, index % 2 ? scale : 1));
  }
  return fragments;
}

/** Draws capitals, while the text stays as written for search and copying. */
function asCapitals(face: Typeface, text: string, shaping: Shaping): Shaped | undefined {
  let capitals = '';
  const sources: number[] = [];
  let offset = 0;
  for (const cluster of clustersOf(text)) {
    capitals += /^(tr|az)\b/i.test(shaping.lang) ? cluster.toLocaleUpperCase('tr') : cluster.toUpperCase();
    while (sources.length < capitals.length) sources.push(offset);
    offset += cluster.length;
  }
  const shaped = face.shape(capitals, shaping);
  return shaped && { ...shaped, text, clusters: shaped.clusters.map((cluster) => sources[cluster] ?? 0) };
}

/** Adds the space after each whole cluster, so that marks stay on their letters. */
function tracked(shaped: Shaped, tracking: number): Shaped {
  const { clusters } = shaped;
  const advances = shaped.advances.map((advance, index) =>
    clusters[index] === clusters[index + 1] ? advance : advance + tracking,
  );
  return { ...shaped, advances, width: advances.reduce((sum, advance) => sum + advance, 0) };
}
