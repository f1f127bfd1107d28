import { digest } from '../book/digest.js';
import type { AssetId } from '../book/nodes.js';
import type { Resources } from '../book/resources.js';
import type { Design, FontFamily } from '../config/settings.js';
import { FAMILIES, ownFontFor } from '../config/theme/families.js';
import type { FaceUse } from '../config/theme/style.js';
import { Failure } from '../diagnostics/failure.js';
import { bundledFace } from './bundled.js';
import { isBundled, nearestFace } from './bundled-files.js';
import { systemFontFiles } from './environment.js';
import type { Face, FaceId } from './face.js';
import { type Candidate, EMOJI, Font } from './font.js';
import { fontProblem } from './font-file.js';
import { openSystemFace, rankFaces, type SystemFace, systemFaces } from './system.js';
import { Typeface } from './typeface.js';
import type { Variant } from './variants.js';

export interface FontRequest extends Variant {
  family: FaceUse;
  bold?: boolean;
  italic?: boolean;
}

/** The bundled faces that serve one script each, with its punctuation, and how much each is enlarged to match the text face. */
const SCRIPT_FACES = [
  ['arabic', /\p{Script_Extensions=Arabic}/u, 1.12],
  ['hebrew', /\p{Script_Extensions=Hebrew}/u, 1],
  ['devanagari', /\p{Script_Extensions=Devanagari}/u, 1],
] as const;

/** A private-use character means something only in a font that the author chose. */
const PRIVATE_USE = /\p{Co}/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** The fonts of one book: the author's, then the bundled ones, then this machine's. */
export class Fonts {
  readonly #fonts = new Map<string, Font>();
  readonly #requested = new WeakMap<FontRequest, Font>();
  #system: { faces: SystemFace[]; environment: string } | undefined;

  constructor(
    private readonly design: Pick<Design, 'fonts' | 'faces'>,
    /** The author's faces by asset, and this machine's as they are opened. */
    private readonly faces: Map<FaceId, Typeface>,
  ) {}

  /** Whether this machine's fonts were consulted, so that the result may differ on another. */
  get usedEnvironment(): boolean {
    return this.#system !== undefined;
  }

  /** Sums up this machine's fonts as they were when they were first consulted. Empty until then. */
  get environment(): string {
    return this.#system?.environment ?? '';
  }

  face(id: FaceId): Face {
    return this.#typeface(id);
  }

  /** A request is never changed once it has been made. */
  font(request: FontRequest): Font {
    const known = this.#requested.get(request);
    if (known) return known;
    const { family, bold, italic, lang, rtl, smallCaps, position, numerals, tracking, literal } = request;
    const flags = (bold ? 1 : 0) + (italic ? 2 : 0) + (rtl ? 4 : 0) + (literal ? 8 : 0);
    const key = `${family} ${flags} ${lang} ${smallCaps} ${position} ${numerals} ${tracking}`;
    let font = this.#fonts.get(key);
    if (!font) {
      font = this.#createFont({ ...request });
      this.#fonts.set(key, font);
    }
    this.#requested.set(request, font);
    return font;
  }

  #createFont(request: FontRequest): Font {
    const first = this.#authorsFace(request) ?? this.#bundledFace(request);
    const preference = {
      lang: request.lang,
      serif: FAMILIES[this.design.faces[request.family]].generic === 'serif',
      bold: !!request.bold,
    };
    let ranked: SystemFace[] | undefined;
    const system = () => {
      this.#system ??= { environment: digest(JSON.stringify(systemFontFiles())), faces: systemFaces() };
      ranked ??= rankFaces(this.#system.faces, preference);
      return ranked;
    };
    return new Font(first, (cluster) => this.#candidates(cluster, first, request, system), request);
  }

  *#candidates(
    cluster: string,
    first: Candidate,
    request: FontRequest,
    system: () => SystemFace[],
  ): Generator<Candidate> {
    const upright = (id: FaceId) => ({ face: this.#typeface(id), slanted: false });
    const leaning = (id: FaceId) => ({ face: this.#typeface(id), slanted: Boolean(request.italic) });
    const { fallback } = this.design.fonts;
    if (EMOJI.test(cluster)) {
      yield* fallback.map(upright);
      yield upright('emoji');
    }
    yield first;
    const regular = this.#authorsFamily(request)?.regular;
    if (regular) yield leaning(regular);
    yield* fallback.map(leaning);

    const weight = request.bold ? '-bold' : '';
    for (const [name, script, enlarged] of SCRIPT_FACES) {
      if (script.test(cluster)) yield { ...leaning(`${name}${weight}`), enlarged };
    }
    if (PRIVATE_USE.test(cluster)) return;
    yield this.#bundledFace(request);
    yield leaning(nearestFace(this.#bundledFamily(request), { bold: request.bold }));
    // Literata has the Greek and the Cyrillic that some other families lack.
    if (FAMILIES[this.design.faces[request.family]].generic === 'serif')
      yield upright(nearestFace('serif', request));
    yield leaning(`sans${weight}`);
    yield upright('symbols');
    yield upright('emoji');

    const codePoints = Array.from(
      cluster.replace(INVISIBLE, ''),
      (character) => character.codePointAt(0) ?? 0,
    );
    for (const { id, summary } of system()) {
      if (codePoints.every((codePoint) => summary.hasCharacter(codePoint))) yield leaning(id);
    }
  }

  #typeface(id: FaceId): Typeface {
    if (isBundled(id)) return bundledFace(id);
    let face = this.faces.get(id);
    if (!face) {
      face = openSystemFace(id, this.faces.values());
      this.faces.set(id, face);
    }
    return face;
  }

  #authorsFamily({ family }: FontRequest): FontFamily | undefined {
    const own = ownFontFor(this.design, family);
    return own && this.design.fonts[own];
  }

  #authorsFace(request: FontRequest): Candidate | undefined {
    const family = this.#authorsFamily(request);
    if (!family) return undefined;
    const upright = (request.bold && family.bold) || family.regular;
    const italic = request.bold
      ? (family.boldItalic ?? (family.bold ? undefined : family.italic))
      : family.italic;
    return {
      face: this.#typeface((request.italic && italic) || upright),
      slanted: Boolean(request.italic) && !italic,
    };
  }

  #bundledFamily({ family }: FontRequest) {
    return FAMILIES[this.design.faces[family]].face;
  }

  #bundledFace(request: FontRequest): Candidate {
    const name = nearestFace(this.#bundledFamily(request), request);
    return { face: bundledFace(name), slanted: Boolean(request.italic) && !name.endsWith('-italic') };
  }
}

export async function openFonts(design: Design, resources: Pick<Resources, 'readAsset'>): Promise<Fonts> {
  const { fallback, ...families } = design.fonts;
  const settings = new Map<AssetId, string>(fallback.map((asset) => [asset, 'fallback']));
  for (const [name, family] of Object.entries(families)) {
    for (const asset of Object.values(family ?? {})) if (asset) settings.set(asset, name);
  }
  const faces = new Map<FaceId, Typeface>();
  for (const [asset, setting] of settings) {
    const bytes = await resources.readAsset(asset);
    const problem = fontProblem(bytes);
    if (problem) throw new Failure('input', `A font under "fonts.${setting}" ${problem}.`);
    faces.set(asset, new Typeface(asset, bytes));
  }
  return new Fonts(design, faces);
}
