export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** Rounds a length to a thousandth, which is finer than any press and never prints with an exponent. */
export function decimal(value: number): number {
  return Math.round(value * 1000) / 1000;
}

/** Outlines are drawn in thousandths of an em, so their scale needs more digits than a length does. */
export function matrixText([a, b, c, d, e, f]: Matrix): string {
  return `${[a, b, c, d].map((factor) => Math.round(factor * 1e6) / 1e6).join(' ')} ${decimal(e)} ${decimal(f)}`;
}
