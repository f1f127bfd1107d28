// The Jinja filters that books use on their variables, as in `{{ exercise | replace("NAME", "Tides") }}`.

const STRING = String.raw`(?:"[^"\\]*"|'[^'\\]*')`;

/** It has no groups, so that it can stand inside another pattern. */
export const FILTER = new RegExp(
  String.raw` *\| *(?:upper|lower|trim|replace\( *${STRING} *, *${STRING} *\))`,
  'g',
);

/** In characters: the most that one `replace` may add. */
const MOST_ADDED = 100_000;

/** Nothing, if the value would grow past all reason. */
export function filtered(value: string, filters: string): string | undefined {
  let text = value;
  for (const [filter] of filters.matchAll(FILTER)) {
    const [from, to = ''] = Array.from(filter.matchAll(new RegExp(STRING, 'g')), ([quoted]) =>
      quoted.slice(1, -1),
    );
    if (from !== undefined) {
      const parts = text.split(from);
      if (parts.length * to.length > MOST_ADDED) return undefined;
      text = parts.join(to);
    } else if (filter.endsWith('trim')) text = text.trim();
    else text = filter.endsWith('upper') ? text.toUpperCase() : text.toLowerCase();
  }
  return text;
}
