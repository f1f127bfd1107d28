import type { Size } from './settings.js';

export const INCH = 72;

export const POINTS_IN = { pt: 1, in: INCH, cm: INCH / 2.54, mm: INCH / 25.4 };
type Unit = keyof typeof POINTS_IN;

export const NAMED_TRIMS: ReadonlyMap<string, string> = new Map([
  ['a4', '210x297mm'],
  ['a5', '148x210mm'],
  ['a6', '105x148mm'],
  ['b5', '176x250mm'],
  ['letter', '8.5x11in'],
  ['half-letter', '5.5x8.5in'],
  ['digest', '5.5x8.5in'],
  ['trade', '6x9in'],
  ['pocket', '4.25x6.87in'],
  ['royal', '156x234mm'],
  ['demy', '138x216mm'],
  ['b-format', '129x198mm'],
]);

const SHORTEST_SIDE = 3 * INCH;
const LONGEST_SIDE = 20 * INCH;

export const TRIM_FORMS = 'a size such as 6x9, 148x210mm, a5 or letter, with sides from 3 to 20 inches';

const LENGTH = /^(\d+(?:[.,]\d+)?|\.\d+) ?(pt|in|cm|mm|")?$/;

function splitLength(text: string): { amount: number; unit?: Unit } | undefined {
  const [, amount, unit] = LENGTH.exec(text.trim().toLowerCase()) ?? [];
  if (amount === undefined) return undefined;
  return { amount: Number(amount.replace(',', '.')), unit: unit === '"' ? 'in' : (unit as Unit | undefined) };
}

/** A length such as `0.75in` or `18 mm`, in points. A bare number needs `bareUnit`. */
export function parseLength(text: string, bareUnit?: Unit): number | undefined {
  const length = splitLength(text);
  const unit = length?.unit ?? bareUnit;
  return length && unit && Math.round(length.amount * POINTS_IN[unit] * 1000) / 1000;
}

/** A page size such as `6x9`, `148x210mm` or `a5`, in points. Bare numbers are inches. */
export function parseTrim(text: string): Size | undefined {
  const name = text.trim().toLowerCase();
  const [across = '', down = '', extra] = (NAMED_TRIMS.get(name) ?? name).split(/[x×]/);
  const unit = splitLength(down)?.unit ?? splitLength(across)?.unit ?? 'in';
  const width = parseLength(across, unit);
  const height = parseLength(down, unit);
  if (!width || !height || extra !== undefined) return undefined;
  const usable = Math.min(width, height) >= SHORTEST_SIDE && Math.max(width, height) <= LONGEST_SIDE;
  return usable ? { width, height } : undefined;
}

/** Points as inches, for messages. */
export function inches(points: number): number {
  return Math.round((points / INCH) * 1000) / 1000;
}
