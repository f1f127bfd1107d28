// The kinds of value that settings take. Every scalar arrives as the text that the author typed, so that
// `title: 1.10` and `lang: no` mean what they say. Each error is a phrase that completes "It must be …".
import * as z from 'zod/mini';
import { canonical } from './keys.js';
import { anyOf, didYouMean } from './suggest.js';
import { parseLength } from './trim.js';

/** What the published JSON Schema says of a value, for editors that read YAML's numbers and booleans. */
export const published = z.registry<z.core.JSONSchema.BaseSchema>();

export function scalar<Value>(
  expected: string,
  shown: z.core.JSONSchema.BaseSchema,
  read: (text: string) => Value | undefined,
  hint?: (text: string) => string | undefined,
) {
  const typed = z.string({ error: expected });
  published.add(typed, shown);
  return z.pipe(
    typed,
    z.transform((text: string, { issues }) => {
      const value = read(text.trim());
      if (value !== undefined) return value;
      issues.push({ code: 'custom', message: expected, input: text, params: { hint: hint?.(text) } });
      return z.NEVER;
    }),
  );
}

const TEXT_OR_NUMBER: z.core.JSONSchema.BaseSchema = { type: ['string', 'number'] };

export const text = scalar('text', TEXT_OR_NUMBER, (typed) => typed);

export const path = scalar('a file name', { type: 'string' }, (typed) => typed || undefined);

export const flag = scalar('true or false', { type: 'boolean' }, (typed) => {
  if (/^(true|yes|on)$/i.test(typed)) return true;
  return /^(false|no|off)$/i.test(typed) ? false : undefined;
});

export function choice<const Word extends string>(...words: Word[]) {
  return scalar(
    anyOf(words),
    { enum: words },
    (typed) => words.find((word) => word === canonical(typed)),
    (typed) => didYouMean(typed, words),
  );
}

function within(value: number | undefined, least: number, most: number): number | undefined {
  return value !== undefined && value >= least && value <= most ? value : undefined;
}

/** In points. A bare number is refused, since 1 could be inches and 18 millimetres. */
export const length = scalar(
  'a length with its unit, such as 0.75in, 18mm or 54pt',
  { type: 'string' },
  (typed) => (typed === '0' ? 0 : parseLength(typed)),
);

export function points(least: number, most: number) {
  return scalar(`a size from ${least}pt to ${most}pt`, TEXT_OR_NUMBER, (typed) =>
    within(parseLength(typed, 'pt'), least, most),
  );
}

/** No type is set this small, so a bare number up to it is a multiple of the font size. */
const LARGEST_MULTIPLE = 3;

export const leading = scalar(
  `a multiple of the font size from 1 to ${LARGEST_MULTIPLE}, or a length such as 14pt`,
  TEXT_OR_NUMBER,
  (typed): { multiple: number } | { points: number } | undefined => {
    const amount = parseLength(typed, 'pt') ?? 0;
    if (amount > LARGEST_MULTIPLE) return { points: amount };
    return amount >= 1 && /\d$/.test(typed) ? { multiple: amount } : undefined;
  },
);

/** As a fraction. */
export function percentage(most: number) {
  return scalar(`a percentage from 0% to ${most}%`, { type: 'string' }, (typed) => {
    const amount = within(Number(/^(\d+(?:\.\d+)?) ?%$|^0$/.exec(typed)?.[0].replace('%', '')), 0, most);
    return amount && amount / 100;
  });
}

export function wholeNumber(minimum: number, maximum: number) {
  return scalar(
    `a whole number from ${minimum} to ${maximum}`,
    { type: 'integer', minimum, maximum },
    (typed) => (/^\d+$/.test(typed) ? within(Number(typed), minimum, maximum) : undefined),
  );
}

export function list<Item extends z.ZodMiniType>(item: Item) {
  return z.array(item, { error: 'a list' });
}

/** Always read as a list. */
export function oneOrMore<Item extends z.ZodMiniType>(item: Item) {
  return z.union([convert(item, (one): z.output<Item>[] => [one]), list(item)]);
}

export function convert<From extends z.ZodMiniType, To>(from: From, to: (value: z.output<From>) => To) {
  return z.pipe(from, z.transform(to));
}

/** Settings under one key. For an unknown one, the error is the list of known keys. */
export function group<Shape extends z.core.$ZodShape>(shape: Shape) {
  const keys = Object.keys(shape);
  const error = ({ code }: { code: string }) =>
    code === 'unrecognized_keys' ? keys.join(' ') : `a group of settings (${keys.join(', ')})`;
  return z.strictObject(shape, { error });
}

/** A setting that may be left out, with what an editor says of it. */
export function setting<Value extends z.ZodMiniType>(description: string, value: Value) {
  const optional = z.optional(value);
  published.add(optional as z.ZodMiniType, { description });
  return optional;
}

/** An optional `value` under each of `keys`. */
export function each<Key extends string, Value extends z.ZodMiniType>(keys: readonly Key[], value: Value) {
  const optional = z.optional(value);
  return group(Object.fromEntries(keys.map((key) => [key, optional])) as Record<Key, typeof optional>);
}
