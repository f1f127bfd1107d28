// Word marks text with the language of the keyboard or the template, whatever was typed, so a mark counts only
// where it fits the script.
import { parseLanguage } from '../../config/language.js';
import type { RunFormat } from './formatting.js';
import { commonest } from './look.js';
import type { Paragraph } from './model.js';

/** Each script that is not Latin, the languages that are written in it, and where Word keeps its language. */
const SCRIPTS: [letters: RegExp, languages: RegExp, key: 'lang' | 'eastAsianLang' | 'complexLang'][] = [
  [/[\u3041-\u30FF]/, /^ja\b/, 'eastAsianLang'],
  [/[\uAC00-\uD7A3]/, /^ko\b/, 'eastAsianLang'],
  [/[\u3400-\u9FFF]/, /^(zh|ja|ko)\b/, 'eastAsianLang'],
  [/[\u0591-\u05EA]/, /^(he|yi)\b/, 'complexLang'],
  [/[\u0620-\u06D3]/, /^(ar|fa|ur|ps|sd|ug|ckb)\b/, 'complexLang'],
  [/[\u0900-\u0E7F]/, /^(hi|mr|ne|sa|bn|pa|gu|or|ta|te|kn|ml|si|th)\b/, 'complexLang'],
  [/[\u0400-\u0491]/, /^(ru|uk|be|bg|mk|sr|kk|ky|mn|tt)\b(?!-Latn)|-Cyrl/, 'lang'],
  [/[\u0386-\u03CE\u1F00-\u1FFC]{2}/, /^(el|grc)\b/, 'lang'],
];

const OTHER_SCRIPT = /[\u0386-\u1DFF\u1F00-\u1FFC\u3041-\uD7A3]/;

/** `none` for text without letters, and `unknown` where no mark fits. */
export function languageOfRun(text: string, format: RunFormat): string {
  const script = OTHER_SCRIPT.test(text) && SCRIPTS.find(([letters]) => letters.test(text));
  if (script) return [format[script[2]], format.lang].find((tag) => tag && script[1].test(tag)) ?? 'unknown';
  if (!/\p{L}/u.test(text)) return 'none';
  return format.lang && isWrittenInLatin(format.lang) ? format.lang : 'unknown';
}

const NOT_LATIN = new RegExp(`${SCRIPTS.map(([, languages]) => languages.source).join('|')}|^(x-|zxx|und)`);
const isWrittenInLatin = (tag: string) => !NOT_LATIN.test(tag);

export const primaryLanguage = (tag: string | undefined) => tag?.split('-')[0]?.toLowerCase();

/** The language of most of the text, if Word knew it. */
export function mainLanguage(paragraphs: readonly Paragraph[]): string | undefined {
  const weighted: [string, number][] = [];
  for (const { pieces } of paragraphs)
    for (const { content, format } of pieces)
      if (typeof content === 'string') weighted.push([languageOfRun(content, format), content.length]);
  return parseLanguage(commonest(weighted.filter(([tag]) => tag !== 'none')) ?? '');
}
