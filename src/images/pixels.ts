/** Decoded pixels, 8 bits a channel. With 2 or 4 channels the last is alpha. */
export interface Pixels {
  data: Buffer;
  width: number;
  height: number;
  channels: 1 | 2 | 3 | 4;
}

const SAMPLES = 65_536;
/** Dithered engravings and pixel art have this few colours, however busy they are. */
const FEW_COLORS = 32;
/** Smoothed edges give diagrams and screenshots some hundreds of colours, and rarely this many. */
const MANY_COLORS = 4096;
/** In line art, most pixels equal their neighbour. */
const FLAT_SHARE = 0.5;

/** Whether JPEG suits the picture. It would blur line art, which PNG also stores in fewer bytes. */
export function isPhotograph({ data, width, height, channels }: Pixels): boolean {
  // From one colour's channel to the next. Grey has only one.
  const next = channels < 3 ? 0 : 1;
  const count = width * height - 1;
  // An odd step keeps the samples from falling on a few columns of an image of even width.
  const step = Math.floor(count / SAMPLES) | 1;
  const colors = new Set<number>();
  let sampled = 0;
  let flat = 0;
  let last = -1;
  for (let pixel = 0; pixel < count; pixel += step) {
    const color = colorAt(data, pixel * channels, next);
    if (color === colorAt(data, (pixel + 1) * channels, next)) flat++;
    if (color !== last && colors.add(color).size > MANY_COLORS) return true;
    last = color;
    sampled++;
  }
  return colors.size > FEW_COLORS && flat < sampled * FLAT_SHARE;
}

function colorAt(data: Buffer, at: number, next: number): number {
  return ((data[at] as number) << 16) | ((data[at + next] as number) << 8) | (data[at + 2 * next] as number);
}

export function hasTransparency({ data, channels }: Pixels): boolean {
  if (channels % 2 === 1) return false;
  for (let alpha = channels - 1; alpha < data.length; alpha += channels) {
    if (data[alpha] !== 255) return true;
  }
  return false;
}
