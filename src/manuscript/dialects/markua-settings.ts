const SETTING =
  /\s*(?:#([\w-]+)|([a-z][\w-]*) ?[=:] *(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^,]*?(?=\s+[\w-]+=|\s*(?:,|$)))))\s*,?/giy;

/** Leanpub writes `{lang=js, title="A"}`, and Markua `{format: js, caption: "A"}`. This reads what is between the braces. */
export function markuaSettings(inside: string): Partial<Record<string, string>> | undefined {
  const matches = [...inside.matchAll(SETTING)];
  if (matches.length === 0 || matches.map(([whole]) => whole).join('') !== inside) return undefined;
  return Object.fromEntries(
    matches.map(([, id, key = 'id', ...values]) => [
      key.toLowerCase(),
      (id ?? values.find((value) => value !== undefined))?.replaceAll('\\"', '"'),
    ]),
  );
}
