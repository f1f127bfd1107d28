// Inks for a SWOP press, for a book that names no profile. A tint is modelled as Neugebauer's mixture of the sixteen
// overprints of solid inks. The figures were fitted to colours printed through a SWOP profile, to about 3 ΔE.

type Lab = [lightness: number, a: number, b: number];

/** In CIELAB. Cyan adds 1 to the index, magenta 2, yellow 4 and black 8. */
// biome-ignore format: a row for each state of yellow and black
const OVERPRINTS: Lab[] = [
  [100, 0, 0], [66, -24, -40], [50, 81, -11], [25, 35, -53],
  [93, -12, 89], [60, -59, 34], [50, 76, 52], [25, 7, 1],
  [12, 2, 0], [4, 0, -13], [1, 15, 4], [-4, 4, -7],
  [7, -3, 12], [5, -13, 10], [1, 17, 5], [-8, 3, 2],
];

/** For each ink, how much more than its share a tint counts in each of L, a and b. */
const GAINS: Lab[] = [
  [0.42, 0.19, 0.36],
  [0.11, -0.23, 0.09],
  [0.36, 0.56, -0.06],
  [-0.34, -0.71, -0.78],
];

/** The lightness of solid black ink. The deepest shadows are eased up to it, so that they keep their detail. */
const BLACK_POINT = 12;

/** A colour that the press lacks gives up vividness sooner than lightness, so that a deep blue stays deep. */
const LIGHTNESS_WEIGHT = 6;

const ROUNDS = 10;
const NUDGE = 0.01;

/** Inks are worked out for colours this far apart in each of red, green and blue, and interpolated between them. */
const STEP = 15;
const SIDE = 255 / STEP + 1;

let grid: Float32Array | undefined;

/** sRGB pixels as cyan, magenta, yellow and black, each a byte. */
export function swopInks(rgb: Buffer): Buffer {
  grid ??= solveGrid();
  const nodes = grid;
  const inks = Buffer.alloc((rgb.length / 3) * 4);
  const [toRed, toGreen, toBlue] = [4 * SIDE * SIDE, 4 * SIDE, 4];
  const cell = (part: number) => Math.min(SIDE - 2, Math.floor(part));
  const along = (node: number, share: number) =>
    mix(nodes[node] as number, nodes[node + toBlue] as number, share);
  for (let from = 0, to = 0; from < rgb.length; from += 3) {
    const red = (rgb[from] as number) / STEP;
    const green = (rgb[from + 1] as number) / STEP;
    const blue = (rgb[from + 2] as number) / STEP;
    const r = cell(red);
    const g = cell(green);
    const b = cell(blue);
    const first = r * toRed + g * toGreen + b * toBlue;
    for (let node = first; node < first + 4; node++) {
      const near = mix(along(node, blue - b), along(node + toGreen, blue - b), green - g);
      const far = mix(along(node + toRed, blue - b), along(node + toRed + toGreen, blue - b), green - g);
      inks[to++] = Math.round(255 * mix(near, far, red - r));
    }
  }
  return inks;
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function solveGrid(): Float32Array {
  const nodes = new Float32Array(4 * SIDE ** 3);
  for (let node = 0; node < SIDE ** 3; node++) {
    const part = (place: number) => (Math.floor(node / SIDE ** place) % SIDE) / (SIDE - 1);
    nodes.set(solve(part(2), part(1), part(0)), 4 * node);
  }
  return nodes;
}

/** Starts with all of the colour's grey as black ink, and moves each ink in turn to where the error is least. */
function solve(red: number, green: number, blue: number): number[] {
  const wanted = labOf(red, green, blue);
  wanted[0] = Math.hypot(wanted[0], BLACK_POINT * (1 - wanted[0] / 100));
  const most = Math.max(red, green, blue);
  const inks = [...[red, green, blue].map((part) => (most - part) / (most + 0.1)), 1 - most];
  for (let round = 0; round < ROUNDS; round++) {
    for (let ink = 3; ink >= 0; ink--) {
      const amount = inks[ink] as number;
      let pull = 0;
      let weight = 1;
      for (const axis of [0, 1, 2] as const) {
        inks[ink] = amount;
        const now = printed(inks, axis);
        inks[ink] = amount + NUDGE;
        const slope = (printed(inks, axis) - now) / NUDGE;
        const counts = axis === 0 ? LIGHTNESS_WEIGHT : 1;
        pull += counts * slope * (wanted[axis] - now);
        weight += counts * slope * slope;
      }
      inks[ink] = Math.min(1, Math.max(0, amount + pull / weight));
    }
  }
  return inks;
}

/** One of L, a and b of a tint. It mixes the overprints from `first` on, which differ in the inks up to `ink`. */
function printed(inks: number[], axis: 0 | 1 | 2, ink = 3, first = 0): number {
  const amount = inks[ink] as number;
  const share = amount + (GAINS[ink] as Lab)[axis] * amount * (1 - amount);
  if (ink === 0) return mix((OVERPRINTS[first] as Lab)[axis], (OVERPRINTS[first + 1] as Lab)[axis], share);
  return mix(printed(inks, axis, ink - 1, first), printed(inks, axis, ink - 1, first + (1 << ink)), share);
}

function labOf(red: number, green: number, blue: number): Lab {
  const linear = (part: number) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [r, g, b] = [linear(red), linear(green), linear(blue)];
  const root = (ratio: number) => (ratio > 0.008856 ? Math.cbrt(ratio) : 7.787 * ratio + 16 / 116);
  const x = root((0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505);
  const y = root(0.2126 * r + 0.7152 * g + 0.0722 * b);
  const z = root((0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}
