import { languageOf } from '../../book/words.js';

/** How a language, and one book in it, punctuates. */
export interface Conventions {
  language: string;
  /** What `"` opens and closes. */
  outer: readonly [string, string];
  /** What `'` opens and closes, and `"` inside other quotation marks where `nests` is set. */
  inner: readonly [string, string];
  nests: boolean;
  /** Words that begin with an apostrophe. */
  elision?: RegExp;
  /** Words that may, and are taken to unless a closing quotation mark follows. */
  doubtfulElision: RegExp;
}

/** The outer pair, then the inner. */
const QUOTATION_MARKS = new Map(
  Object.entries({
    '„“‚‘': 'de cs sk sl lt et is',
    '«»“”': 'fr es it el ca gl pt-pt ar fa',
    '«»„“': 'ru uk be',
    '«»‘’': 'no',
    '«»‹›': 'de-ch',
    '„”«»': 'pl ro',
    '„”»«': 'hu',
    '»«›‹': 'da',
    '””’’': 'sv fi he',
    '「」『』': 'ja zh-hant',
  }).flatMap(([marks, languages]) => languages.split(' ').map((language) => [language, marks] as const)),
);

const ELISIONS = new Map([
  [
    'en',
    /(?:t(?:is|was|were|will|would|wasn|isn|ain|wixt|ween|other)?|em|n|gainst|neath|mongst|mong|til|sblood|swounds|s|ere|cept|pon|tho|nuff)(?!\p{L})/iuy,
  ],
  ['nl', /(?:s|t|n|k|m|r|ns)(?!\p{L})/iuy],
  ['de', /(?:s|n|ne|nen|nem|ner)(?!\p{L})/iuy],
  ['it', /(?:ndrangheta|sto|sta|na|n)(?!\p{L})/iuy],
]);

const YEAR = /\d\d(?![\d:.,]?\d)/y;
const ENGLISH_DOUBTS =
  /\d\d(?![\d:.,]?\d)|(?:cause|cos|bout|round|till|fore|faith|scapes?|stead|specially|ello|im|er|e)(?!\p{L})/iuy;

const known = new Map<string, Conventions>();

export function conventionsFor(lang: string): Conventions {
  const found = known.get(lang) ?? lookUp(lang);
  known.set(lang, found);
  return found;
}

function lookUp(lang: string): Conventions {
  const language = languageOf(lang);
  const marks = QUOTATION_MARKS.get(lang.toLowerCase()) ?? QUOTATION_MARKS.get(language) ?? '“”‘’';
  const pair = (first: number, space = '') =>
    [marks.charAt(first) + space, space + marks.charAt(first + 1)] as const;
  return {
    language,
    outer: pair(0, language === 'fr' ? '\u00A0' : ''),
    inner: pair(2),
    nests: marks.startsWith('«'),
    elision: ELISIONS.get(language),
    doubtfulElision: language === 'en' ? ENGLISH_DOUBTS : YEAR,
  };
}

const JOINING_HYPHENS = /--(?<=[^\s\d(`[|<-]--)[a-zà-ÿа-яα-ωI"'”’]/g;
const EM_DASH = /(?:---(?<=[^\n|:-]---)|—)(?! *[\n|:-])/g;

/**
 * Whether a book has `--` for an em dash, as a typescript does, or for an en dash, as TeX does. It is the first where
 * `--` joins running text more often than the book shows an em dash in any other way.
 */
export function typesEmDashAsTwoHyphens(texts: readonly string[]): boolean {
  const count = (pattern: RegExp) => texts.reduce((sum, text) => sum + (text.match(pattern)?.length ?? 0), 0);
  const joining = count(JOINING_HYPHENS);
  return joining > 0 && joining > count(EM_DASH);
}
