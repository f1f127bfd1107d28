// The rasteriser draws an SVG's text in this machine's fonts, so the pixels depend on more than the SVG.
import { Failure } from '../diagnostics/failure.js';
import { fontEnvironment } from '../fonts/environment.js';
import { installedFile } from '../installation.js';
import { loadSharp } from './sharp.js';
import { allElements, type SvgElement, textOf } from './svg-tree.js';

/** What is known of the text in a rasterised drawing. */
export interface DrawnText {
  /** What `fontEnvironment` gave when the rasteriser listed its fonts, which it does once in a process. */
  environment: string;
  /** The characters that are drawn as boxes. */
  missing: string[];
}

/** DejaVu Sans has Latin, Greek, Cyrillic, Arabic and Hebrew. */
const ADDED_FONTS = ['DejaVuSans.ttf', 'NotoSansDevanagari_400Regular.ttf'];
const ADDED_FAMILY = 'DejaVu Sans';

/** All that leaves ink, but for Latin letters and common punctuation, which DejaVu Sans has. */
const UNCOMMON = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}!-ſ‐-…]/gu;

let prepared: Promise<string> | undefined;
const drawable = new Map<string, Promise<boolean>>();

/** Readies the rasteriser for the drawing's text. Nothing for a drawing that has none. */
export async function prepareText(root: SvgElement): Promise<DrawnText | undefined> {
  const text = allElements(root)
    .filter(({ name }) => name === 'text')
    .map(textOf)
    .join('');
  if (!text.trim()) return undefined;
  prepared ??= addBundledFonts();
  const environment = await prepared;
  const missing: string[] = [];
  for (const character of new Set(text.match(UNCOMMON))) {
    if (!drawable.has(character)) drawable.set(character, canDraw(character));
    if (!(await drawable.get(character))) missing.push(character);
  }
  return { environment, missing };
}

/**
 * A bare container has no fonts, so labels would become boxes. Drawing text from a font file is sharp's only way to
 * make that file known to the rasteriser.
 */
async function addBundledFonts(): Promise<string> {
  if ('emscripten' in loadSharp().versions) {
    throw new Failure(
      'tool-missing',
      'The WebAssembly build of sharp is installed, and it cannot draw the text in an SVG image.',
      "Install sharp's native package, or turn the image's text into outlines.",
    );
  }
  const environment = await fontEnvironment();
  for (const name of ADDED_FONTS) {
    const text = { text: 'a', font: ADDED_FAMILY, fontfile: installedFile(`fonts/${name}`) };
    await loadSharp()({ text }).raw().toBuffer();
  }
  return environment;
}

/**
 * Asks the rasteriser, which may know other fonts than the typesetter does. A character that DejaVu Sans lacks is a box
 * when no other font may be tried, so it is missing if it looks the same when they may.
 */
async function canDraw(character: string): Promise<boolean> {
  const { bundledFace } = await import('../fonts/bundled.js');
  if (bundledFace('symbols').hasCharacter(character.codePointAt(0) ?? 0)) return true;
  const draw = (fallback: boolean) => {
    // The letter keeps the picture from being empty, which sharp refuses.
    const text = {
      text: `a <span fallback="${fallback}">${character}</span>`,
      font: ADDED_FAMILY,
      rgba: true,
    };
    return loadSharp()({ text }).raw().toBuffer();
  };
  return !(await draw(true)).equals(await draw(false));
}
