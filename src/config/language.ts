import type { Direction } from '../book/nodes.js';

const RIGHT_TO_LEFT_SCRIPTS = ['Adlm', 'Arab', 'Hebr', 'Mand', 'Nkoo', 'Rohg', 'Samr', 'Syrc', 'Thaa'];

/** Usually written in one of those scripts. Asking `Intl` would cost every build the loading of its data. */
const RIGHT_TO_LEFT_LANGUAGES = 'ar arc arz bal ckb dv fa he ks lrc mzn nqo pnb prs ps sd syr ug ur yi'.split(
  ' ',
);

/** A well-formed BCP 47 tag, also from a locale such as `en_US.UTF-8`. A name such as `English` is none. */
export function parseLanguage(text: string): string | undefined {
  const tag = text.replace(/\.utf-?8$/i, '').replaceAll('_', '-');
  if (!/^[a-z]{2,3}(-|$)/i.test(tag)) return undefined;
  try {
    return Intl.getCanonicalLocales(tag)[0];
  } catch {
    return undefined;
  }
}

export function directionOf(lang: string): Direction {
  const [language = '', script = ''] = lang.split('-');
  const named = /^[A-Z][a-z]{3}$/.test(script);
  return (named ? RIGHT_TO_LEFT_SCRIPTS.includes(script) : RIGHT_TO_LEFT_LANGUAGES.includes(language))
    ? 'rtl'
    : 'ltr';
}
