import type { Direction } from '../book/nodes.js';

const RIGHT_TO_LEFT_SCRIPTS = ['Adlm', 'Arab', 'Hebr', 'Mand', 'Nkoo', 'Rohg', 'Samr', 'Syrc', 'Thaa'];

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
  return RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(lang).maximize().script ?? '') ? 'rtl' : 'ltr';
}
