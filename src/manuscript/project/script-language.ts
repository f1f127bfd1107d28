import { languageByWords } from './word-language.js';

/** Enough of a book's opening to tell its script, past any preface in another. */
const SAMPLE = 20_000;

/** The likeliest language of a word in each script. A language with letters of its own comes before its script's. */
const SCRIPTS: [word: RegExp, lang: string, variants?: Record<string, RegExp>][] = [
  [/[\u3041-\u30FF\u3400-\u9FFF]{1,2}/g, 'zh', { ja: /[\u3041-\u3096]/g, 'zh-Hant': /[這們個為說來]/g }],
  [/[\uAC00-\uD7A3]+/g, 'ko'],
  [/[\u0620-\u06D3]+/g, 'ar', { ur: /[ٹڈڑںے]/g, fa: /[پچژگی]/g }],
  [/[\u0591-\u05EA]+/g, 'he'],
  [/[\u0400-\u0491]+/g, 'ru', { be: /ў/g, uk: /[їєі]/g, sr: /[ђћј]/g, bg: /ъ/g }],
  [/[\u0386-\u03CE\u1F00-\u1FFC]+/g, 'el'],
  [/[\u0900-\u0963]+/g, 'hi'],
  [/[\u0E01-\u0E4E]{1,5}/g, 'th'],
];

/** How many of a script's words must have a language's own letters. Fewer are names and quotations. */
const LEAST_SHARE = 0.02;

const NOT_PROSE = /^```[\s\S]*?^```|`[^`\n]*`|<[^<>\n]*>|https?:\S*/gm;

/** The language of a book that states none, by its script or else by its commonest words. Nothing for English. */
export function likelyLanguage(texts: readonly string[]): string | undefined {
  let sample = '';
  for (const text of texts) sample += text.slice(0, SAMPLE - sample.length);
  const prose = sample.replace(NOT_PROSE, '');
  const count = (pattern: RegExp) => prose.match(pattern)?.length ?? 0;
  const latin = count(/[a-z\xC0-\u024F]+/gi);
  const [word, lang, variants = {}] = SCRIPTS.find(([pattern]) => count(pattern) > latin) ?? [];
  if (!word) return languageByWords(prose);
  return (
    Object.entries(variants).find(([, letters]) => count(letters) > count(word) * LEAST_SHARE)?.[0] ?? lang
  );
}
