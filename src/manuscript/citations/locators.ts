// Finds the page, chapter or other place at the start of what follows a citation's key, by pandoc's rules.
import { type CslNode, cslDescendants } from './job.js';

const LABELS = new Set(
  `act appendix article-locator book canon chapter column elocation equation figure folio issue line note opus page
  paragraph part rule scene section sub-verbo supplement table timestamp title-locator verse version volume`.split(
    /\s+/,
  ),
);

const NUMBERED = String.raw`[\p{L}(\[§]*\d(?:[\p{L}\d)\]]|[.:(\[/](?=[\p{L}\d]))*`;
const ROMAN = String.raw`(?:[ivxlcdm]+|[IVXLCDM]+)(?![\p{L}\d])(?:[.:]\d+)*`;
const places = (one: string) =>
  new RegExp(String.raw`^(?:${one})(?:(?:\s*[-–]+\s*|,\s*|\s*&\s*)(?:${one}))*`, 'u');
const LABELLED = places(`${NUMBERED}|${ROMAN}`);
/** Without a label, only what has a digit is taken for a page. */
const UNLABELLED = places(NUMBERED);

export interface Located {
  label?: string;
  locator?: string;
  suffix: string;
}

/** Labels are read in all their forms in the given locales, of which the last wins. */
export function locatorReader(locales: CslNode[]): (suffix: string) => Located {
  const labels = new Map<string, string>();
  for (const term of locales.flatMap(cslDescendants)) {
    const name = term.a?.name?.replace(' ', '-') ?? '';
    if (term.n !== 'term' || !LABELS.has(name)) continue;
    for (const form of [term, ...cslDescendants(term)].flatMap(({ c = [] }) => c))
      if (typeof form === 'string' && form.trim()) labels.set(form.trim().toLowerCase(), name);
  }
  const forms = [...labels.keys()].sort((a, b) => b.length - a.length);

  function splitLabel(text: string): [string | undefined, string] {
    const lower = text.toLowerCase();
    const form = forms.find(
      (one) => lower.startsWith(one) && !/^\p{L}\p{L}/u.test(lower.slice(one.length - 1)),
    );
    return form ? [labels.get(form), text.slice(form.length).trimStart()] : [undefined, text];
  }

  return (suffix) => {
    const text = suffix.replace(/^\s*,?\s*/, '');
    const braced = /^\{([^{}]*)\}/.exec(text);
    const [label, rest] = splitLabel(braced?.[1]?.trim() ?? text);
    const locator = braced ? rest : (label ? LABELLED : UNLABELLED).exec(rest)?.[0];
    if (!locator && braced) return { suffix: suffix.replace(braced[0], '') };
    if (braced && !label && !/^\d/.test(rest)) return { suffix: `, ${rest}${text.slice(braced[0].length)}` };
    if (!locator) return { suffix };
    return {
      label: label ?? 'page',
      locator: locator.replace(/[-–]+/g, '-'),
      suffix: braced ? text.slice(braced[0].length) : rest.slice(locator.length),
    };
  };
}
