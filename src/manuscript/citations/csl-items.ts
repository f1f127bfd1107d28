// Makes the processor's items from works in any of the formats.
import { bibtexToCsl, cslDate } from './bibtex-to-csl.js';
import type { CslItem, Work } from './job.js';

const NAME_FIELDS =
  /^(author|editor|translator|director|composer|illustrator|interviewer|recipient|compiler|[a-z]+-(author|editor))$/;
const DATE_FIELDS = /^(issued|accessed|submitted|[a-z]+-date)$/;

/** Settings have their keys in lower case, and `language` as `lang`. */
const SPELLINGS = new Map([
  ...'DOI URL ISBN ISSN PMID PMCID'.split(' ').map((name) => [name.toLowerCase(), name] as const),
  ['lang', 'language'],
]);

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** CSL's own form, an ISO date, or pandoc's `{ year, month, day }`. */
function dateOf(value: unknown): unknown {
  if (!isGroup(value)) return cslDate(String(value));
  const ends = [value].flat().filter(isGroup);
  if (ends[0]?.year === undefined) return value;
  return cslDate(ends.map(({ year, month, day }) => [year, month, day].filter(Boolean).join('-')).join('/'));
}

/** Words that all start with a capital, so that none is a particle, and no comma before a suffix. */
const PLAIN_NAME = /^\p{Lu}[\p{L}.]*(?:[ -]\p{Lu}[\p{L}.]*)*$/u;

/** citeproc looks for particles each time that it handles a name, unless it is told that there are none. */
function nameOf(value: unknown): unknown {
  if (!isGroup(value)) return { literal: String(value) };
  const isPlain = [value.family, value.given].every(
    (part) => typeof part === 'string' && PLAIN_NAME.test(part),
  );
  return isPlain ? { ...value, 'parse-names': false } : value;
}

function fieldOf(name: string, value: unknown): unknown {
  if (NAME_FIELDS.test(name)) return [value].flat().map(nameOf);
  if (DATE_FIELDS.test(name)) return dateOf(value);
  return isGroup(value) ? undefined : withOwnHyphens(name, String(value));
}

/** citeproc makes a range of any two numbers, unless their hyphen is escaped. Report 2012-31 is none, nor issue 72-23. */
function withOwnHyphens(name: string, text: string): string {
  if (!['number', 'issue', 'volume', 'collection-number'].includes(name)) return text;
  const [, from, to] = /^(\d+)-(\d+)$/.exec(text) ?? [];
  const isRange = name !== 'number' && Number(from) < Number(to);
  return isRange ? text : text.replace(/(?<=\d)-(?=\w*\d)/g, '\\-');
}

/** What is wrong with the work, though it can still be cited, goes to `warn`. */
export function cslItem(work: Work, lang: string, warn: (message: string) => void): CslItem {
  const unknown = new Set<string>();
  const fields = Object.entries('csl' in work ? work.csl : bibtexToCsl(work.bibtex, lang, unknown))
    .filter(([, value]) => value !== undefined && value !== null && value !== '')
    .map(([name, value]) => [SPELLINGS.get(name) ?? name, fieldOf(name, value)]);
  // The copy has no undefined values, which the processor would take for present ones.
  const item = JSON.parse(JSON.stringify({ type: 'document', ...Object.fromEntries(fields), id: work.key }));
  for (const name of unknown) warn(`The entry ${work.key} uses the command \\${name}, which is not known.`);
  if (!item.title && !item.author && !item.editor && !item['container-title'])
    warn(`The entry ${work.key} has neither an author nor a title.`);
  return item;
}
