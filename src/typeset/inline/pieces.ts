import { opensWithDash } from '../../book/line-rules.js';
import { clusterEnd } from '../../fonts/clusters.js';
import type { Font } from '../../fonts/font.js';
import type { Fonts } from '../../fonts/fonts.js';
import type { KerningCache } from '../../fonts/kerning-cache.js';
import { Phrase } from '../../fonts/phrase.js';
import type { Fragment } from '../../fonts/variants.js';
import {
  evidentLanguage,
  FIXED_SPACES,
  followsIdeograph,
  isIdeographic,
  isSpace,
  isSquareMark,
} from './characters.js';
import { type InlineObject, LINE_BREAK, type Prose, RUBY, type Run } from './prose.js';
import type { RunStyle } from './run-style.js';

/** Space that can grow and shrink, in points. */
export interface Glue {
  width: number;
  stretch: number;
  shrink: number;
  /** Whether it stands for a space in the text. */
  spaced: boolean;
}

/**
 * A plain word, shaped text or an object, and the glue after it. A piece with none of them only carries a space.
 * Most of a book is plain words, which are only measured here, and become glyphs when they are painted.
 */
export interface Piece {
  /** In `Prose.text`, without the space. */
  start: number;
  end: number;
  run: Run;
  /** What sets it, if it is a plain word. */
  kerning: KerningCache | undefined;
  fragment: Fragment | undefined;
  /** In points. */
  width: number;
  glue: Glue;
}

export const NO_GLUE: Glue = { width: 0, stretch: 0, shrink: 0, spaced: false };

/** In ems. Faces drawn for screens have narrower spaces than a book wants, and would leave nothing to shrink. */
const LEAST_WORD_SPACE = 0.235;
const STRETCH = 0.5;
const SHRINK = 0.22;

/** In ems: how far ideographs may be spread, and the space where they meet Latin letters or figures. */
const IDEOGRAPH_STRETCH = 0.06;
const BETWEEN_SCRIPTS = 0.125;
const MIXED_SCRIPTS = /^[A-Za-z\d][ぁ-ヺ㐀-鿿]|^[ぁ-ヺー㐀-鿿][A-Za-z\d]/;

/** The blank half of a full-width mark, in ems, and the share of it that a tight line may take. */
const BLANK_HALF = 0.5;
const BLANK_SHRINK = 0.7;
const BLANK_AFTER = '、。，．）］｝〕〉》」』】〙〗”’';
const BLANK_BEFORE = '（［｛〔〈《「『【〘〖“‘';

const SQUARES_MARKS = /^(zh|yue|ja)\b/i;
const HAS_OWN_HAN = /^(zh|yue|ja|ko)\b/i;

/** A longer word is shaped in parts, so that breaking it again and again stays cheap. */
const LONGEST_PIECE = 96;

export function hasText(piece: Piece): boolean {
  return piece.kerning !== undefined || piece.fragment !== undefined;
}

export function hasInk(piece: Piece): boolean {
  return hasText(piece) || piece.run.object !== undefined;
}

/**
 * The width of a piece's text before a place in it, read off its glyphs; a ligature is shared among its letters.
 * It can miss by a kern, which the spaces of the line take up once both halves are shaped again.
 */
export function widthBefore(text: string, { start, end, kerning, fragment, run }: Piece, at: number): number {
  const plain = fragment?.shaped instanceof Phrase ? fragment.shaped.kerning : kerning;
  if (plain) return plain.widthWithin(text, start, at, end) * run.look.size;
  if (!fragment) return 0;
  const offset = at - start;
  const { clusters, advances, rtl } = fragment.shaped;
  let width = 0;
  for (let glyph = 0; glyph < clusters.length; glyph++) {
    const cluster = clusters[glyph] as number;
    if (cluster >= offset) continue;
    const next = rtl ? offset : glyph + 1 < clusters.length ? (clusters[glyph + 1] as number) : end - start;
    width += (advances[glyph] as number) * (next > offset ? (offset - cluster) / (next - cluster) : 1);
  }
  return width * fragment.scale * run.look.size;
}

export function fontOf(run: Run, fonts: Fonts): Font {
  run.font ??= fonts.font(run.level % 2 ? { ...run.look.font, rtl: true } : run.look.font);
  return run.font;
}

export function shapePieces(prose: Prose, fonts: Fonts): Piece[] {
  const pieces: Piece[] = [];
  const lang = evidentLanguage(prose.text);
  for (const run of prose.runs) {
    const { start, end, look, level, object } = run;
    if (lang && level === 0 && !HAS_OWN_HAN.test(look.font.lang))
      run.font = fonts.font({ ...look.font, lang });
    if (object) {
      const isRuby = prose.text[start] === RUBY;
      const glue = isRuby
        ? ideographGlue(RUBY, prose.text.charAt(end), look.size, look.size)
        : objectGlue(object);
      pieces.push(pieceOf(start, end, run, undefined, undefined, object.width, glue));
    } else shapeRun(prose.text, run, fontOf(run, fonts), pieces);
  }
  fixDialogueSpaces(prose.text, pieces);
  return pieces;
}

/** The space after the dash that opens a speech keeps its width, so that the speeches' first letters stand in line. */
function fixDialogueSpaces(text: string, pieces: Piece[]): void {
  for (const piece of text.includes(LINE_BREAK) ? pieces : pieces.slice(0, 1)) {
    const { start, end, glue } = piece;
    const opensLine = start === 0 || text[start - 1] === LINE_BREAK;
    if (opensLine && end === start + 1 && opensWithDash(text, start))
      piece.glue = { ...glue, stretch: 0, shrink: 0 };
  }
}

/** The space in a formula does not give, so that it matches the spaces within its parts. */
function objectGlue({ breakAfter }: InlineObject): Glue {
  return breakAfter ? { width: breakAfter.space, stretch: 0, shrink: 0, spaced: false } : NO_GLUE;
}

function pieceOf(
  start: number,
  end: number,
  run: Run,
  kerning: KerningCache | undefined,
  fragment: Fragment | undefined,
  width: number,
  glue = NO_GLUE,
): Piece {
  return { start, end, run, kerning, fragment, width, glue };
}

/** Adds the plain words from `start` on, which are most of any run. Gives where they end. */
function addPlainWords(
  text: string,
  start: number,
  run: Run,
  kerning: KerningCache,
  space: Glue,
  pieces: Piece[],
): number {
  const { end: limit, look } = run;
  const { unitsPerEm } = kerning.face;
  for (let from = start; from < limit; from = kerning.scanned + 1) {
    const units = kerning.scan(text, from, Math.min(limit, from + LONGEST_PIECE));
    const end = kerning.scanned;
    if (units === 0 || end === from + LONGEST_PIECE || (end === limit && isIdeographic(text, end)))
      return from;
    const width = (units / unitsPerEm) * look.size;
    pieces.push(pieceOf(from, end, run, kerning, undefined, width, end < limit ? space : NO_GLUE));
  }
  return limit;
}

function shapeRun(text: string, run: Run, font: Font, pieces: Piece[]): void {
  const { look } = run;
  const space = wordSpace(look, font);
  const isSquare = !look.code && SQUARES_MARKS.test(look.font.lang) ? isIdeographOrMark : isIdeographic;
  const kerning = isSquare === isIdeographic ? font.kerning : undefined;
  // Each turn takes a word, the space after it, or both.
  for (let start = run.start; start < run.end; ) {
    if (kerning) start = addPlainWords(text, start, run, kerning, space, pieces);
    if (start === run.end) break;
    const ideograph = isSquare(text, start);
    let end = ideograph ? Math.min(squareEnd(text, start), run.end) : wordEnd(text, start, run, isSquare);
    const word = text.slice(start, end);
    const shaped = ideograph && !isIdeographic(text, start) ? font.shapeSquare(word) : font.shape(word);
    const piece = addPieces(shaped, start, run, pieces);
    if (end < run.end && isSpace(text.charCodeAt(end))) {
      const plain = text.charCodeAt(end) === 0x20 && end > start;
      piece.glue = plain ? space : spaceAt(text, end, space, look);
      end++;
    } else if (
      ideograph ? !look.code : end < text.length && isSquare(text, end) && (!look.code || end === run.end)
    ) {
      // Within code, columns matter more than the spacing of ideographs.
      const after = isSquare(text, end) || /\w/.test(text.charAt(end)) ? text.charAt(end) : '';
      piece.glue = ideographGlue(text.charAt(end - 1), after, ideograph ? piece.width : 0, look.size);
    }
    start = end;
  }
}

function isIdeographOrMark(text: string, at: number): boolean {
  return isIdeographic(text, at) || isSquareMark(text, at);
}

/** The font joins a doubled dash into one stroke. */
function squareEnd(text: string, start: number): number {
  return text.startsWith('——', start) ? start + 2 : clusterEnd(text, start);
}

function wordEnd(
  text: string,
  start: number,
  { end: limit, look }: Run,
  isSquare: typeof isIdeographic,
): number {
  let end = start;
  // Indentation and further spaces in code are drawn like a word, so that they can be copied.
  if (look.code && text.startsWith(' ', start) && (start === 0 || text.startsWith(' ', start - 1))) {
    while (end < limit && end - start < LONGEST_PIECE && text.startsWith(' ', end)) end++;
    return end;
  }
  for (; end < limit; end++) {
    if (end - start > LONGEST_PIECE) return lastClusterEnd(text, start, end);
    const code = text.charCodeAt(end);
    if (code <= 0x20 || (code >= 0x80 && (isSpace(code) || isSquare(text, end)))) break;
  }
  return end;
}

function lastClusterEnd(text: string, start: number, limit: number): number {
  let end = clusterEnd(text, start);
  for (let next = clusterEnd(text, end); next < limit; next = clusterEnd(text, next)) end = next;
  return end;
}

/** Adds a piece for each fragment of a word, and gives the last. */
export function addPieces(word: Fragment, start: number, run: Run, pieces: Piece[]): Piece {
  let fragment: Fragment | undefined = word;
  let piece: Piece;
  let from = start;
  do {
    const end = from + fragment.length;
    const width = fragment.width * run.look.size;
    piece = pieceOf(from, end, run, undefined, fragment.blank ? undefined : fragment, width);
    pieces.push(piece);
    from = end;
    fragment = fragment.next;
  } while (fragment);
  return piece;
}

function wordSpace({ size, font: { tracking = 0 }, code }: RunStyle, font: Font): Glue {
  const width = size * (Math.max(font.space, LEAST_WORD_SPACE) + tracking);
  const give = code ? size * LEAST_WORD_SPACE : width;
  return { width, stretch: give * STRETCH, shrink: give * SHRINK, spaced: true };
}

function spaceAt(text: string, at: number, space: Glue, look: RunStyle): Glue {
  const character = text.charAt(at);
  if (character === LINE_BREAK) return NO_GLUE;
  const fixed = FIXED_SPACES.get(text.charCodeAt(at));
  if (fixed !== undefined) return { width: fixed * look.size, stretch: 0, shrink: 0, spaced: fixed > 0 };
  if (look.code || character === '\u00a0') return space;
  // Chinese and Japanese have no space where a line of the source happened to end.
  if (character === '\n' && followsIdeograph(text, at) && isIdeographic(text, at + 1)) {
    return ideographGlue(text.charAt(at - 1), text.charAt(at + 1), look.size, look.size);
  }
  const superfluous = at === 0 || ` \n${LINE_BREAK}`.includes(text.charAt(at - 1));
  return superfluous ? NO_GLUE : space;
}

/** Two full-width marks in a row share one blank half, and a lone one gives up part of its own in a tight line. */
function ideographGlue(before: string, after: string, width: number, size: number): Glue {
  const blank = width > 0.9 * size ? BLANK_HALF * size : 0;
  const closes = BLANK_AFTER.includes(before);
  const opens = after !== '' && BLANK_BEFORE.includes(after);
  const doubled = closes
    ? opens || (after !== '' && BLANK_AFTER.includes(after))
    : opens && BLANK_BEFORE.includes(before);
  if (doubled) return { width: -blank, stretch: 0, shrink: 0, spaced: false };
  const meetsLatin = MIXED_SCRIPTS.test(before + after);
  return {
    width: meetsLatin ? BETWEEN_SCRIPTS * size : 0,
    stretch: IDEOGRAPH_STRETCH * size,
    shrink: closes || opens ? blank * BLANK_SHRINK : 0,
    spaced: false,
  };
}
