import type { RouteChoices, RouteOption } from './choices.js';
import type { Format } from './format.js';

/** The options that these formats declare, once each. */
export function routeOptionsOf(formats: readonly Format[]): RouteOption[] {
  return [...new Set(formats.flatMap(({ routeOptions = [] }) => routeOptions))];
}

/** Only the choices that bear on these formats, with no field for one that was not made. */
export function choicesFor(formats: readonly Format[], given: RouteChoices): RouteChoices {
  const entries = routeOptionsOf(formats).map(({ name }) => [name, given[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Throws a RangeError for a value that its option does not have. */
export function checkChoices(formats: readonly Format[], given: RouteChoices): void {
  for (const { name, values } of routeOptionsOf(formats)) {
    const value = given[name];
    if (value !== undefined && !values.includes(value)) {
      throw new RangeError(`The option ${name} must be ${values.join(' or ')}.`);
    }
  }
}

/** Every way to give or leave out a format's options. */
export function everyChoice({ routeOptions = [] }: Format): RouteChoices[] {
  let all: RouteChoices[] = [{}];
  for (const { name, values } of routeOptions) {
    all = all.flatMap((choices) => [
      choices,
      ...values.map((value) => Object.assign({}, choices, { [name]: value })),
    ]);
  }
  return all;
}

export function builtinChoices({ routeOptions = [] }: Format): RouteChoices {
  return Object.fromEntries(routeOptions.map(({ name, builtin }) => [name, builtin]));
}
