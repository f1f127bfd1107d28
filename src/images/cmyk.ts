// Colours and pictures as the four inks of a press. Each ink is a byte, from 0 for none to 255 for solid.
import { decodeWhole } from './decode.js';
import { loadSharp } from './sharp.js';
import { swopInks } from './swop.js';

export interface InkRules {
  /** The path of the press's ICC profile. Without one, the press is taken to be SWOP. */
  profile?: string;
  /** The most that the four inks may add up to, as a percentage. */
  mostInk: number;
}

/** A colour whose red, green and blue lie this far apart is left as the profile makes it. A pale tint needs less. */
const FULL_CHROMA = { pale: 4, dark: 32 };

/** The distance between the colours of the table of flat colours, in each of red, green and blue. */
const TABLE_STEP = 5;
const TABLE_SIDE = 255 / TABLE_STEP + 1;

/**
 * sRGB pixels as inks. A profile makes greys of all four inks, which blurs type and line art, so greys are black ink
 * alone. Colours pass gradually from that to the profile's inks, so that a photograph shows no edge between the two.
 */
async function separate(rgb: Buffer, width: number, height: number, rules: InkRules): Promise<Buffer> {
  const inks = rules.profile
    ? await loadSharp()(rgb, { raw: { width, height, channels: 3 }, limitInputPixels: false })
        .withIccProfile(rules.profile, { attach: false })
        .raw()
        .toBuffer()
    : swopInks(rgb);
  if (inks.length !== 4 * width * height) throw new Error('The colour profile did not give four inks.');
  for (let from = 0, to = 0; to < inks.length; from += 3, to += 4) {
    const red = rgb[from] as number;
    const green = rgb[from + 1] as number;
    const blue = rgb[from + 2] as number;
    const dark = 1 - (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255;
    const full = FULL_CHROMA.pale + (FULL_CHROMA.dark - FULL_CHROMA.pale) * dark;
    const share = (Math.max(red, green, blue) - Math.min(red, green, blue)) / full;
    if (share >= 1) continue;
    for (let ink = to; ink < to + 3; ink++) inks[ink] = Math.round((inks[ink] as number) * share);
    inks[to + 3] = Math.round((inks[to + 3] as number) * share + 255 * blackFor(dark) * (1 - share));
  }
  return limitInk(inks, rules);
}

/** The tint of black ink that prints as dark as a grey looks on a screen. Both go from 0 to 1. */
function blackFor(dark: number): number {
  return dark + dark * (1 - dark) * (0.1 + 0.7 * dark);
}

/** Thins the three colours and keeps the black, which holds the detail of shadows. */
function limitInk(inks: Buffer, { mostInk }: InkRules): Buffer {
  // One step is kept in hand for the rounding of flat colours.
  const most = Math.floor((mostInk * 255) / 100) - 2;
  for (let at = 0; at < inks.length; at += 4) {
    const colors = (inks[at] as number) + (inks[at + 1] as number) + (inks[at + 2] as number);
    const room = most - (inks[at + 3] as number);
    if (colors <= room) continue;
    for (let ink = at; ink < at + 3; ink++) inks[ink] = Math.floor(((inks[ink] as number) * room) / colors);
  }
  return inks;
}

/** An opaque picture as inks, at its own size. */
export async function inksOfPicture(bytes: Uint8Array, rules: InkRules): Promise<Buffer> {
  const { data, info } = await decodeWhole(bytes, (image) =>
    image.toColourspace('srgb').removeAlpha().raw().toBuffer({ resolveWithObject: true }),
  );
  return separate(data, info.width, info.height, rules);
}

export async function isCmyk(bytes: Uint8Array): Promise<boolean> {
  return (await loadSharp()(bytes, { limitInputPixels: false }).metadata()).space === 'cmyk';
}

/** The inks that a designer chose for a CMYK picture, at this size. Nothing for any other, or one with transparency. */
export async function ownInks(
  bytes: Uint8Array,
  { width, height }: { width: number; height: number },
  rules: InkRules,
): Promise<Buffer | undefined> {
  const image = loadSharp()(bytes, { autoOrient: true, ignoreIcc: true, limitInputPixels: false });
  const { space, channels } = await image.metadata();
  if (space !== 'cmyk' || channels !== 4) return undefined;
  const sized = image.pipelineColourspace('cmyk').resize({ width, height, fit: 'fill' });
  return limitInk(await sized.toColourspace('cmyk').raw().toBuffer(), rules);
}

/** Gives the inks of a flat colour without waiting. Both go from 0 to 1. */
export async function inkTable(rules: InkRules): Promise<(rgb: readonly number[]) => number[]> {
  const colors = Buffer.alloc(3 * TABLE_SIDE ** 3);
  let at = 0;
  for (let red = 0; red <= 255; red += TABLE_STEP)
    for (let green = 0; green <= 255; green += TABLE_STEP)
      for (let blue = 0; blue <= 255; blue += TABLE_STEP) {
        colors[at++] = red;
        colors[at++] = green;
        colors[at++] = blue;
      }
  const inks = await separate(colors, TABLE_SIDE ** 2, TABLE_SIDE, rules);
  return (rgb) => {
    const index = rgb.reduce((sum, part) => sum * TABLE_SIDE + Math.round(part * (TABLE_SIDE - 1)), 0);
    return Array.from(inks.subarray(4 * index, 4 * index + 4), (ink) => ink / 255);
  };
}

/** Why these bytes cannot serve as a press's profile, as words that follow its name. */
export function profileProblem(bytes: Buffer): string | undefined {
  const field = (start: number) => bytes.toString('latin1', start, start + 4);
  if (field(36) !== 'acsp') return 'is not an ICC profile';
  if (field(12) !== 'prtr' || field(16) !== 'CMYK') return 'is not the profile of a CMYK press';
  if (bytes.readUInt32BE(0) > bytes.length) return 'is cut short';
  return bytes[8] === 2
    ? undefined
    : `is an ICC profile of version ${bytes[8]}, and PDF/X-1a takes version 2`;
}
