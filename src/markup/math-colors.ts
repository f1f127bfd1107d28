// An author chooses a formula's colours for white paper, and a reader may show it on black.
import { lightness, type Rgb } from '../paint/color.js';

const TAG = /<(\/?)([a-z]+)([^>]*)>/g;
const COLOR = / mathcolor="#([\da-f]{6})"/i;

/** The luminance that has a contrast of 4.5 on both black and white. */
const LEGIBLE = 0.176;
/** Channels this close together make a grey. */
const GREY_SPREAD = 24;

/**
 * Black becomes the reader's ink, and any other dark colour is lightened. What stands on a ground of its own keeps its
 * colours, and is black if it has none.
 */
export function legibleByNight(mathml: string): string {
  if (!mathml.includes(' mathcolor=') && !mathml.includes(' mathbackground=')) return mathml;
  const open = [{ colored: false, shaded: false }];
  return mathml.replace(TAG, (tag, closing: string, name: string, written: string) => {
    if (closing) {
      open.pop();
      return tag;
    }
    const outer = open.at(-1);
    const shaded = outer?.shaded || written.includes(' mathbackground=');
    let attributes = written;
    if (!shaded) attributes = written.replace(COLOR, (_, hex) => nightColor(hex, !outer?.colored));
    else if (!outer?.colored && !COLOR.test(written)) attributes = ` mathcolor="#000000"${written}`;
    if (!written.endsWith('/')) open.push({ colored: outer?.colored || COLOR.test(attributes), shaded });
    return `<${name}${attributes}>`;
  });
}

/** The attribute. `inInk` says that without one the element has the reader's ink. */
function nightColor(hex: string, inInk: boolean): string {
  let rgb = [...Buffer.from(hex, 'hex')];
  const isBlack = Math.max(...rgb) - Math.min(...rgb) < GREY_SPREAD && luminance(rgb) < LEGIBLE / 2;
  if (isBlack && inInk) return '';
  while (luminance(rgb) < LEGIBLE) rgb = rgb.map((channel) => Math.min(channel + 1, 255));
  return ` mathcolor="#${Buffer.from(rgb).toString('hex')}"`;
}

function luminance(bytes: number[]): number {
  const linear = (share: number) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  return lightness(bytes.map((channel) => linear(channel / 255)) as Rgb);
}
