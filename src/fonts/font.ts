import { bundledFace } from './bundled.js';
import { isBundled } from './bundled-files.js';
import { clustersOf } from './clusters.js';
import { type KerningCache, kerningCacheOf, shapesByPairs } from './kerning-cache.js';
import { Phrase } from './phrase.js';
import { isSystemFace } from './system.js';
import type { Shaping, Typeface } from './typeface.js';
import { type Fragment, fragmentOf, shapeVariant, shapingOf, type Variant } from './variants.js';

/** A face to try, and whether it must be leant to pass for an italic. */
export interface Candidate {
  face: Typeface;
  slanted: boolean;
  /** For a face that looks small beside the others. */
  enlarged?: number;
}

/** More than the vocabulary of a long novel. A full cache is emptied. */
const MOST_WORDS = 60_000;

/** A Greek capital whose accent or breathing stands before it. */
const GREEK_INITIAL = /^(?=\p{Lu})[Ά-Ώἀ-ῼ]/u;

const VISIBLE_LETTERS = /(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}\p{P}]/gu;

const STAND_IN = '\ufffd';
const AN_IDEOGRAPH = '一';

/** Asks to be drawn as a picture, even where a text face has the same character. */
export const EMOJI = /\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}[\ufe0f\u20e3\p{Emoji_Modifier}]/u;

/** One style of a family with its fallbacks. It owns a cache of the words that HarfBuzz has shaped for it. */
export class Font {
  /** The face of all that needs no fallback. */
  readonly face: Typeface;
  /** The face's own word space, in ems. */
  readonly space: number;
  /** What sets its plain words, if anything may. */
  readonly kerning: KerningCache | undefined;
  readonly #shaping: Shaping;
  readonly #words = new Map<string, Fragment>();
  readonly #squares = new Map<string, Fragment>();
  readonly #choices = new Map<string, Candidate | undefined>();

  constructor(
    private readonly first: Candidate,
    /** The faces to try for a cluster, in order. Each is opened only when its turn comes. */
    private readonly candidates: (cluster: string) => Iterable<Candidate>,
    private readonly variant: Variant,
  ) {
    const { face } = first;
    this.face = face;
    this.space = face.spaceGlyph && face.advance(face.spaceGlyph) / face.unitsPerEm;
    this.#shaping = shapingOf(variant);
    const plain = !(variant.rtl || variant.smallCaps || variant.position || variant.tracking);
    this.kerning = plain && shapesByPairs(face.id) ? kerningCacheOf(face.id, this.#shaping) : undefined;
  }

  /** The first fragment of a word, which leads to any others. They are shared, and must not be changed. */
  shape(word: string): Fragment {
    const { kerning } = this;
    const width = kerning?.measure(word);
    if (kerning && width) return fragmentOf(new Phrase(kerning, word), 1, 0, width);
    return this.#words.get(word) ?? this.#shapeAndCache(word);
  }

  /** The same for a mark that stands among ideographs, and is taken from their face. */
  shapeSquare(mark: string): Fragment {
    let fragment = this.#squares.get(mark);
    if (!fragment) {
      const choice = this.#choose(AN_IDEOGRAPH);
      fragment = (choice && this.#shapeIn(choice, mark)?.[0]) ?? this.shape(mark);
      this.#squares.set(mark, fragment);
    }
    return fragment;
  }

  #shapeAndCache(word: string): Fragment {
    const fragments = this.#shapeWhole(word);
    for (const [index, fragment] of fragments.entries()) fragment.next = fragments[index + 1];
    const first =
      fragments[0] ??
      fragmentOf({ face: this.face.id, text: '', glyphs: [], clusters: [], advances: [], width: 0 });
    if (GREEK_INITIAL.test(word) && first.shaped.face === this.face.id) clearOverhang(first, this.face);
    if (this.#words.size >= MOST_WORDS) this.#words.clear();
    this.#words.set(word, first);
    return first;
  }

  #shapeWhole(word: string): Fragment[] {
    const whole = EMOJI.test(word) ? undefined : this.#shapeIn(this.first, word);
    if (whole) return whole;
    const stretches: { text: string; choice: Candidate | undefined }[] = [];
    for (const cluster of clustersOf(word)) {
      const choice = this.#choose(cluster);
      const last = stretches.at(-1);
      if (choice && last?.choice?.face === choice.face) last.text += cluster;
      else stretches.push({ text: cluster, choice });
    }
    return stretches.flatMap(
      ({ text, choice }) => (choice && this.#shapeIn(choice, text)) ?? this.#shapeByCharacter(text),
    );
  }

  /** For text that no one face has whole: draws each character that some face has, and a stand-in for the rest. */
  #shapeByCharacter(text: string): Fragment[] {
    return [...text].flatMap((character) => {
      const choice = this.#choose(character);
      return (choice && this.#shapeIn(choice, character)) ?? this.#standIn(character);
    });
  }

  #standIn(character: string): Fragment[] {
    const fragments = this.#shapeIn({ face: bundledFace('symbols'), slanted: false }, STAND_IN) ?? [];
    return fragments.map((fragment) => ({ ...fragment, length: character.length, origin: 'missing' }));
  }

  #choose(cluster: string): Candidate | undefined {
    if (this.#choices.has(cluster)) return this.#choices.get(cluster);
    let choice: Candidate | undefined;
    for (const candidate of this.candidates(cluster)) {
      if (candidate.face.shape(cluster, this.#shaping) && !hasBlankLetter(candidate.face, cluster)) {
        choice = candidate;
        break;
      }
    }
    this.#choices.set(cluster, choice);
    return choice;
  }

  #shapeIn({ face, slanted, enlarged = 1 }: Candidate, text: string): Fragment[] | undefined {
    if (hasBlankLetter(face, text)) return undefined;
    const fragments = shapeVariant(face, text, this.variant, this.#shaping);
    for (const fragment of fragments ?? []) {
      fragment.slanted = slanted;
      fragment.scale *= enlarged;
      fragment.width *= enlarged;
      if (isSystemFace(face.id)) fragment.origin = 'system';
    }
    return fragments;
  }
}

/** Some fonts keep a place for letters that they do not draw. Such a letter counts as one that the face lacks. */
function hasBlankLetter(face: Typeface, text: string): boolean {
  if (isBundled(face.id)) return false;
  return (text.match(VISIBLE_LETTERS) ?? []).some(
    (letter) => face.glyphOf(letter) > 0 && face.isBlank(letter),
  );
}

/** Words are shaped alone, so the font's kerning cannot keep ink that reaches back from filling the space before it. */
function clearOverhang(fragment: Fragment, face: Typeface): void {
  const { shaped } = fragment;
  const overhang = -face.ink(shaped.glyphs[0] ?? 0).left;
  if (overhang <= 0) return;
  shaped.offsets ??= shaped.glyphs.flatMap(() => [0, 0]);
  shaped.offsets[0] = (shaped.offsets[0] ?? 0) + overhang;
  shaped.advances[0] = (shaped.advances[0] ?? 0) + overhang;
  shaped.width += overhang;
  fragment.width = shaped.width * fragment.scale;
}
