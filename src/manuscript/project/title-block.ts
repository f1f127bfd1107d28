/** Metadata that opens a file without being YAML, and the length of its text. */
interface TitleBlock {
  values: Record<string, unknown>;
  length: number;
}

const PANDOC_BLOCK = /^(?:%(?:[ \t].*)?(?:\n|$)(?:[ \t]+\S.*\n){0,50}){1,3}/;

/** Up to three lines that start with `%` give the title, the authors and the date. Indented lines go on with them. */
export function pandocTitleBlock(text: string): TitleBlock | undefined {
  const block = PANDOC_BLOCK.exec(text)?.[0];
  if (!block) return undefined;
  const [title, authors, date] = block
    .split(/^%/m)
    .slice(1)
    .map((field) => field.trim());
  const author = authors
    ?.split(/[;\n]/)
    .map((name) => name.trim())
    .filter(Boolean);
  const values = { ...(title && { title }), ...(author?.length && { author }), ...(date && { date }) };
  return { values, length: block.length };
}

const FIELD = /\s*(?:#+ +)?(title|subtitle|author|year|date|publisher|copyright): +(\S.*)/giy;
const KEYS: Partial<Record<string, string>> = { year: 'date', copyright: 'rights' };
const CLOSING_RULE = /^\s*\n-{3,}[ \t]*(?=\n|$)/;

/** `Title: …` and `Author: …`, as MultiMarkdown and Scrivener write them, or as headings. */
export function labelledTitleBlock(text: string): TitleBlock | undefined {
  const values: TitleBlock['values'] = {};
  let length = 0;
  for (const [field, label = '', value = ''] of text.matchAll(FIELD)) {
    const key = KEYS[label.toLowerCase()] ?? label.toLowerCase();
    if (key in values) break;
    values[key] = value.trim();
    length += field.length;
  }
  if (!values.title || !values.author) return undefined;
  return { values, length: length + (CLOSING_RULE.exec(text.slice(length))?.[0].length ?? 0) };
}
