// The shapes of plain SVG, as PDF operators.
import svgpath from 'svgpath';
import type { Size } from '../../../config/settings.js';
import type { SvgElement } from '../../../images/svg-tree.js';
import type { Matrix } from '../../decimal.js';

/** The drawing has something that `outlines.ts` does not draw. */
export class Unsupported extends Error {}

const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/gi;
/** No PDF reader is sure to take a larger number. */
const LARGEST = 2 ** 31;

export function numbersIn(text: string): number[] {
  return text.match(NUMBER)?.map(Number) ?? [];
}

/** To a ten-thousandth, and so never with an exponent, which PDF lacks. */
export function operand(value: number): number {
  if (!(Math.abs(value) < LARGEST)) throw new Unsupported();
  return Math.round(value * 1e4) / 1e4;
}

/** In user units. `whole` is 100%. */
export function lengthOf(typed: string | undefined, whole?: number): number {
  if (typed === undefined) return 0;
  const [, amount, unit] = /^\s*([\d.e+-]+)(px|pt|%)?\s*$/i.exec(typed) ?? [];
  const length = Number(amount) * (unit === 'pt' ? 4 / 3 : unit === '%' ? Number(whole) / 100 : 1);
  if (!Number.isFinite(length)) throw new Unsupported();
  return length;
}

/** Any shape as path data, which is empty for one that has no size. Percentages are shares of `viewport`. */
function pathData({ name, attributes }: SvgElement, viewport: Size): string {
  const across = (key: string) => lengthOf(attributes[key], viewport.width);
  const down = (key: string) => lengthOf(attributes[key], viewport.height);
  switch (name) {
    case 'path':
      return attributes.d ?? '';
    case 'line':
      return `M${across('x1')} ${down('y1')}L${across('x2')} ${down('y2')}`;
    case 'polyline':
    case 'polygon':
      return attributes.points?.trim() ? `M${attributes.points}${name === 'polygon' ? 'Z' : ''}` : '';
    case 'circle':
    case 'ellipse': {
      const [rx, ry] =
        name === 'circle' ? [lengthOf(attributes.r), lengthOf(attributes.r)] : [across('rx'), down('ry')];
      const half = (way: number) => `a${rx} ${ry} 0 0 1 ${2 * way * rx} 0`;
      return rx > 0 && ry > 0 ? `M${across('cx') + rx} ${down('cy')}${half(-1)}${half(1)}Z` : '';
    }
    case 'rect': {
      const [x, y, width, height] = [across('x'), down('y'), across('width'), down('height')];
      if (width <= 0 || height <= 0) return '';
      // A radius that is absent is the same as the other.
      const rx = Math.min('rx' in attributes ? across('rx') : down('ry'), width / 2);
      const ry = Math.min('ry' in attributes ? down('ry') : across('rx'), height / 2);
      if (rx <= 0 || ry <= 0) return `M${x} ${y}h${width}v${height}H${x}Z`;
      const corner = (right: number, below: number) => `a${rx} ${ry} 0 0 1 ${right * rx} ${below * ry}`;
      const [top, side] = [width - 2 * rx, height - 2 * ry];
      return `M${x + rx} ${y}h${top}${corner(1, 1)}v${side}${corner(-1, 1)}h${-top}${corner(-1, -1)}v${-side}${corner(1, -1)}Z`;
    }
    default:
      throw new Unsupported();
  }
}

/** `transform` is applied to the points themselves. */
export function shapeOperators(shape: SvgElement, viewport: Size, transform?: Matrix): string {
  return pathOperators(pathData(shape, viewport), transform);
}

/** SVG path data as PDF operators. */
export function pathOperators(data: string, transform?: Matrix): string {
  const path = svgpath(data);
  if (path.err) throw new Unsupported();
  const point = (x: number, y: number) => `${operand(x)} ${operand(y)}`;
  let operators = '';
  path.abs().unshort().unarc();
  if (transform) path.matrix(transform);
  path.iterate((segment, _, x, y) => {
    const [command, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = segment as [string, ...number[]];
    if (command === 'M') operators += `${point(a, b)} m\n`;
    else if (command === 'L') operators += `${point(a, b)} l\n`;
    else if (command === 'H') operators += `${point(a, y)} l\n`;
    else if (command === 'V') operators += `${point(x, a)} l\n`;
    else if (command === 'C') operators += `${point(a, b)} ${point(c, d)} ${point(e, f)} c\n`;
    else if (command === 'Q') {
      // PDF has no quadratic curves. This cubic is the same curve.
      const control = (endX: number, endY: number) => point((endX + 2 * a) / 3, (endY + 2 * b) / 3);
      operators += `${control(x, y)} ${control(c, d)} ${point(c, d)} c\n`;
    } else operators += 'h\n';
  });
  return operators;
}
