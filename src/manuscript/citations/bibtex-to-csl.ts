// Says a BibTeX or BibLaTeX entry in CSL's terms, as pandoc reads it.
import { splitOutsideBraces, texText, texTitle } from './bibtex-text.js';
import { type BibtexEntry, OTHERS } from './job.js';

const TYPES = new Map(
  Object.entries({
    'article-journal': 'article periodical suppperiodical',
    book: 'book mvbook collection mvcollection proceedings mvproceedings reference mvreference manual commentary',
    chapter: 'inbook bookinbook suppbook incollection suppcollection',
    'paper-conference': 'inproceedings conference',
    'entry-encyclopedia': 'inreference',
    pamphlet: 'booklet',
    thesis: 'thesis phdthesis mastersthesis',
    report: 'report techreport',
    webpage: 'online electronic www',
    manuscript: 'unpublished',
    dataset: 'dataset data',
    software: 'software',
    patent: 'patent',
    graphic: 'artwork image',
    song: 'audio music',
    motion_picture: 'movie video',
    legal_case: 'jurisdiction',
    legislation: 'legislation standard',
    treaty: 'legal',
    personal_communication: 'letter',
    speech: 'performance',
    review: 'review',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type] as const)),
);

const GENRES = new Map(
  Object.entries({
    phdthesis: 'PhD thesis',
    mathesis: 'Master’s thesis',
    mastersthesis: 'Master’s thesis',
    bathesis: 'Bachelor’s thesis',
    candthesis: 'Candidate thesis',
    techreport: 'technical report',
    resreport: 'research report',
  }),
);

/** Babel's names for the languages, as `langid` has them. */
const LANGUAGES = new Map(
  `english:en-US american:en-US british:en-GB ukenglish:en-GB usenglish:en-US canadian:en-CA australian:en-AU german:de-DE
  ngerman:de-DE french:fr-FR spanish:es-ES italian:it-IT portuguese:pt-PT brazilian:pt-BR dutch:nl-NL russian:ru-RU
  polish:pl-PL swedish:sv-SE danish:da-DK finnish:fi-FI czech:cs-CZ greek:el-GR latin:la japanese:ja-JP chinese:zh-CN`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

const EPRINTS: Partial<Record<string, string>> = {
  arxiv: 'https://arxiv.org/abs/',
  jstor: 'https://www.jstor.org/stable/',
  pubmed: 'https://www.ncbi.nlm.nih.gov/pubmed/',
};

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const AND = /\s+and\s+/iy;

type Name = Partial<
  Record<'family' | 'given' | 'suffix' | 'literal' | `${'' | 'non-'}dropping-particle`, string>
>;

/** `First von Last`, `von Last, First`, `von Last, Jr, First`, `{An Institution}`, or BibLaTeX's `family=…, given=…`. */
function nameOf(tex: string, usesPrefix: boolean, unknown: Set<string>): Name {
  const text = (words: string[]) => texText(words.join(' '), unknown) || undefined;
  const wordsOf = (part = '') => splitOutsideBraces(part, /[\s~]+/y).filter(Boolean);
  const parts = splitOutsideBraces(tex, /,/y);
  if (parts.every((part) => /^[a-z-]+\s*=/.test(part))) {
    const named = Object.fromEntries(
      parts.map((part) => part.split(/\s*=\s*/)).map(([k, v]) => [k, text([v ?? ''])]),
    );
    const particle = usesPrefix || named.useprefix === 'true' ? 'non-dropping-particle' : 'dropping-particle';
    return { family: named.family, given: named.given, suffix: named.suffix, [particle]: named.prefix };
  }
  const words = wordsOf(parts[0]);
  if (parts.length === 1 && words.length === 1) {
    return /^\{[^\\].*\}$/.test(tex) ? { literal: text(words) } : { family: text(words) };
  }
  const isLower = (word: string, index: number) =>
    index < words.length - 1 && !/^\{[^\\]/.test(word) && /^\P{L}*\p{Ll}/u.test(text([word]) ?? '');
  const firstLower = words.findIndex(isLower);
  const start = parts.length > 1 ? 0 : firstLower < 0 ? words.length - 1 : firstLower;
  const end = firstLower < 0 ? start : words.findLastIndex(isLower) + 1;
  const given = text(parts.length > 1 ? wordsOf(parts.at(-1)) : words.slice(0, start));
  const family = text(words.slice(end));
  return {
    given: given?.replace(/(?<=\p{Lu}\.)(?=\p{Lu})/gu, ' '),
    [usesPrefix ? 'non-dropping-particle' : 'dropping-particle']: text(words.slice(start, end)),
    // In quotation marks, citeproc looks for no particle in it, as the braces of `{von Wehrden}` ask.
    family: words[end]?.startsWith('{') && /^\p{Ll}+ /u.test(family ?? '') ? `"${family}"` : family,
    suffix: parts.length > 2 ? text(wordsOf(parts[1])) : undefined,
  };
}

/** ISO dates and ranges of them. Any other text is printed as it is. */
export function cslDate(text: string): object {
  const ends = text.replace(/[~?%]/g, '').split('/');
  const parts = ends.map((end) => /^(-?\d{1,4})(?:-(\d\d?)(?:-(\d\d?))?)?(?:T.*)?$/.exec(end.trim()));
  if (!parts[0] || parts.some((part, index) => !part && /\w/.test(ends[index] ?? '')))
    return { literal: text };
  const numbers = parts.map((part) => part?.slice(1).filter(Boolean).map(Number) ?? [0]);
  const shortest = Math.min(...numbers.map(({ length }) => length));
  return {
    'date-parts': numbers.map((one) => one.slice(0, shortest)),
    ...(/[~%]/.test(text) && { circa: true }),
  };
}

function issued(year: string, month = '', day = ''): object {
  const number = Number(month) || MONTHS.findIndex((name) => month.toLowerCase().includes(name)) + 1;
  if (!/^\d+$/.test(year) || number < 1 || number > 12)
    return cslDate(year.replace(/(?<=\d{4})[-–]+(?=\d{4}$)/, '/'));
  return cslDate([year, number, ...(/^\d\d?$/.test(day) ? [day] : [])].join('-'));
}

/** `lang` is the book's, and so that of an entry that names none. */
export function bibtexToCsl({ type: kind, fields }: BibtexEntry, lang: string, unknown: Set<string>): object {
  const raw = (...names: string[]) => names.map((name) => fields[name]?.trim()).find(Boolean);
  const mapped = <Value>(tex: string | undefined, read: (tex: string) => Value) =>
    tex ? read(tex) : undefined;
  const text = (...names: string[]) => mapped(raw(...names), (tex) => texText(tex, unknown));
  const verbatim = (name: string) => raw(name)?.replace(/^\\url\b|\\(?=\W)|[{}]/g, '');
  const joined = (parts: (string | undefined)[], between: string) => parts.filter(Boolean).join(between);
  const list = (...names: string[]) =>
    mapped(raw(...names), (tex) => texText(splitOutsideBraces(tex, AND).join('; '), unknown));
  const date = (name: string) => mapped(text(name), cslDate);
  const usesPrefix = /useprefix(?!\s*=\s*false)/.test(raw('options') ?? '');
  const names = (name: string) =>
    mapped(raw(name), (tex) =>
      splitOutsideBraces(tex, AND)
        .filter(Boolean)
        .map((one) => (one === 'others' ? { literal: OTHERS } : nameOf(one, usesPrefix, unknown))),
    );

  const language = mapped(text('langid', 'hyphenation'), (name) => LANGUAGES.get(name.toLowerCase()) ?? name);
  const isEnglish = /^en\b/i.test(language ?? lang);
  const cased = (name: string) => mapped(raw(name), (tex) => texTitle(tex, isEnglish, unknown));
  const title = (prefix: string) => {
    const main = joined([cased(`${prefix}title`), cased(`${prefix}subtitle`)], ': ');
    return joined([main.replace(/(?<=[?!:]): /, ' '), cased(`${prefix}titleaddon`)], '. ');
  };

  const subtype = raw('entrysubtype');
  const type =
    kind === 'article' && (subtype === 'magazine' || subtype === 'newspaper')
      ? `article-${subtype}`
      : kind === 'unpublished' && raw('eventtitle', 'eventdate', 'venue')
        ? 'speech'
        : (TYPES.get(kind) ?? 'document');
  const isArticle = type.startsWith('article') || type === 'review';
  const isPart = ['chapter', 'paper-conference', 'entry-encyclopedia'].includes(type);
  const journal = joined([text('journaltitle', 'journal'), text('journalsubtitle')], ': ');
  const numberIs = isArticle
    ? 'issue'
    : isPart || (type === 'book' && kind !== 'manual')
      ? 'series'
      : 'number';
  const genre = text('type') ?? (type === 'thesis' && kind !== 'thesis' ? kind : undefined);
  const eprint = EPRINTS[raw('eprinttype', 'archiveprefix')?.toLowerCase() ?? ''];
  const hasMain = raw('maintitle') !== undefined;
  return {
    type,
    language,
    author: names('author'),
    editor: names('editor'),
    translator: names('translator'),
    director: names('director'),
    'container-author': names('bookauthor'),
    issued: date('date') ?? mapped(text('year'), (year) => issued(year, text('month'), text('day'))),
    accessed: date('urldate'),
    'event-date': date('eventdate'),
    'original-date': date('origdate'),
    title: hasMain && !isPart ? title('main') : title(''),
    'title-short':
      cased('shorttitle') ??
      (raw('subtitle') && !hasMain ? cased('title') : /^([^:<]+):/.exec(cased('title') ?? '')?.[1]),
    'volume-title': hasMain ? title(isPart ? 'book' : '') : undefined,
    'container-title': (isPart && title('main')) || (type !== 'book' && title('book')) || journal,
    'container-title-short': text('shortjournal'),
    'collection-title': isArticle ? text('series') : cased('series'),
    'collection-number': numberIs === 'series' ? text('number') : undefined,
    'original-title': cased('origtitle'),
    'event-title': cased('eventtitle'),
    'event-place': text('venue'),
    publisher: joined(
      ['school', 'institution', 'organization', 'howpublished', 'publisher'].map((name) => list(name)),
      '; ',
    ),
    'publisher-place': type === 'patent' ? undefined : raw('address') ? text('address') : list('location'),
    'original-publisher': list('origpublisher'),
    'original-publisher-place': list('origlocation'),
    genre: genre && (GENRES.get(genre) ?? genre),
    volume: joined([text('volume'), text('part')], '.'),
    issue: joined([numberIs === 'issue' ? text('number') : undefined, text('issue')], ', '),
    number: numberIs === 'number' ? text('number') : undefined,
    page: text('pages')?.replace(/[^,;]+/g, pageRange),
    edition: text('edition'),
    version: text('version'),
    'chapter-number': text('chapter'),
    'number-of-pages': text('pagetotal'),
    'number-of-volumes': text('volumes'),
    status: text('pubstate')?.replace(/^in(?=pre)/, 'in '),
    note: joined([text('note'), text('addendum')], ' '),
    URL: verbatim('url') ?? (eprint && mapped(verbatim('eprint'), (id) => eprint + id)),
    DOI: verbatim('doi'),
    ISBN: text('isbn'),
    ISSN: text('issn'),
    PMID: text('pmid'),
  };
}

/** A hyphen, for the style to change. Between pages such as `12:1` or `3-1`, which no style knows, a dash. */
function pageRange(pages: string): string {
  const ends = pages.split(/[–—]/.test(pages) ? /\s*[–—]+\s*/ : /\s*-+\s*/);
  return ends.join(ends.length === 2 && ends.some((end) => /\w[:./-]\w/.test(end)) ? '–' : '-');
}
