// Filled outlines, from which ornaments and the figures of covers are put together. Angles are in degrees, and y is downwards.

export type Point = readonly [x: number, y: number];

/** A closed polygon, with enough corners to pass for a curve. */
export type Outline = Point[];

const STEPS = 14;

const steps = (count: number) => Array.from({ length: count + 1 }, (_, step) => step / count);

/** The points along cubic curves that follow one another: a start, then two controls and an end for each. */
export function curve(...numbers: number[]): Point[] {
  const points: Point[] = [];
  for (let from = 0; from + 8 <= numbers.length; from += 6) {
    for (const t of steps(STEPS).slice(from === 0 ? 0 : 1)) {
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
      const along = (axis: number) =>
        weights.reduce((sum, weight, index) => sum + weight * (numbers[from + 2 * index + axis] ?? 0), 0);
      points.push([along(0), along(1)]);
    }
  }
  return points;
}

/** A larger circle needs more corners to look round. */
export function arc(x: number, y: number, radius: number, from: number, to: number): Point[] {
  return steps(Math.ceil((Math.abs(to - from) / 360) * (14 + 10 * Math.sqrt(radius)))).map((t) => {
    const angle = ((from + (to - from) * t) * Math.PI) / 180;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** A pen's stroke along a line. It is `thin` at the ends, and swells to `thick` so many times between them. */
export function stroke(line: Point[], thick: number, thin = 0.5, swells = 1): Outline {
  const side = (sign: number) =>
    line.map(([x, y], index): Point => {
      const [before, after] = [line[index - 1] ?? [x, y], line[index + 1] ?? [x, y]];
      const angle = Math.atan2(after[1] - before[1], after[0] - before[0]);
      const swell = Math.sin((Math.PI * swells * index) / (line.length - 1)) ** 2;
      const half = (sign * (thin + (thick - thin) * swell)) / 2;
      return [x - half * Math.sin(angle), y + half * Math.cos(angle)];
    });
  return [...side(1), ...side(-1).reverse()];
}

export const dot = (x: number, y: number, radius: number): Outline => arc(x, y, radius, 0, 360);

/** A star of so many rays, the first of which points to the right. */
export function star(rays: number, outer: number, inner: number): Outline {
  return Array.from({ length: 2 * rays }, (_, corner): Point => {
    const [radius, angle] = [corner % 2 ? inner : outer, (Math.PI * corner) / rays];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** A rhombus that lies along the x axis, and is widest at `widest`. */
export function spindle(from: number, widest: number, to: number, half: number): Outline {
  return [
    [from, 0],
    [widest, -half],
    [to, 0],
    [widest, half],
  ];
}

/** A pointed leaf, with its stalk at `x` and `y`. */
export function leaf(x: number, y: number, angle: number, length: number, plump = 0.3): Outline {
  const edge = (side: number) => curve(0, 0, 0.15, side * plump, 0.6, side * plump, 1, 0);
  return placed([...edge(1), ...edge(-1).reverse()], x, y, angle, length);
}

/** An outline enlarged, turned and then moved. */
export function placed(outline: Outline, x: number, y: number, angle = 0, scale = 1): Outline {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180) * scale, Math.sin((angle * Math.PI) / 180) * scale];
  return outline.map(([across, down]) => [x + across * cos - down * sin, y + across * sin + down * cos]);
}

/** The outlines, and their reflections in the upright line at `axis`. */
export function mirrored(outlines: Outline[], axis = 0): Outline[] {
  return [...outlines, ...outlines.map((outline) => outline.map(([x, y]): Point => [2 * axis - x, y]))];
}

/** SVG path data. Every outline is wound in the same direction, so that where two overlap neither cuts a hole. */
export function pathOf(outlines: Outline[]): string {
  const written = ([x, y]: Point) => `${Number(x.toFixed(2))} ${Number(y.toFixed(2))}`;
  return outlines
    .map(
      (outline) => `M${(signedArea(outline) < 0 ? outline.toReversed() : outline).map(written).join('L')}Z`,
    )
    .join('');
}

function signedArea(outline: Outline): number {
  return outline.reduce((sum, [x, y], index) => {
    const [lastX, lastY] = outline.at(index - 1) ?? [x, y];
    return sum + lastX * y - x * lastY;
  }, 0);
}
