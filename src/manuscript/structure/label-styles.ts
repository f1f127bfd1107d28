// Writes the labels of chapters and parts as the design asks: `CHAPTER VII` as `Chapter Seven`, or as `7`.
import type { Section } from '../../book/book.js';
import type { Inline } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import { plainText } from '../../book/walk.js';
import { languageOf } from '../../book/words.js';
import type { Reading } from '../nodes/scope.js';
import type { LabelStyle, OpenerSettings } from '../project/opener-settings.js';
import { labelOf } from './labels.js';

/** The languages that count chapters in cardinals, which need no gender or case. */
const SPELLERS: Record<string, () => Promise<{ toCardinal(value: number): string }>> = {
  da: () => import('n2words/da-DK'),
  de: () => import('n2words/de-DE'),
  en: () => import('n2words/en-US'),
  es: () => import('n2words/es-ES'),
  fr: () => import('n2words/fr-FR'),
  it: () => import('n2words/it-IT'),
  nl: () => import('n2words/nl-NL'),
  no: () => import('n2words/nb-NO'),
  pt: () => import('n2words/pt-PT'),
  sv: () => import('n2words/sv-SE'),
};

/** More chapters than any one book or part has. A larger number is left as it is. */
const HIGHEST = 400;

/** A word and then a number, or a number alone. */
const LABEL = /^(?:(\p{L}+\.?)\s+)?(.+)$/u;

const keepsTyped = ({ number, label }: LabelStyle) => number === 'as-typed' && label;

/** `chapters` are those that may be counted, if none of them has a number of its own. */
export async function rewriteLabels(
  sections: readonly Section[],
  chapters: readonly Section[],
  settings: OpenerSettings,
  { draft: { lang }, numbers }: Reading,
): Promise<void> {
  if (keepsTyped(settings)) return;
  if (settings.counts && !chapters.some(({ opener }) => opener)) {
    chapters.forEach((section, index) => {
      const number = String(index + 1);
      Object.assign(section, {
        number,
        opener: { label: numbers.label('chapter', number), separator: '', title: section.title },
      });
    });
  }
  const spell = (await SPELLERS[languageOf(lang)]?.())?.toCardinal;
  const values = valuesByName(spell);
  const inWords = (value: number) => spell && titleCased(spell(value), lang);

  for (const section of sections) {
    const { opener, role } = section;
    const kind = opener && labelOf(opener.label)?.kind;
    if (!opener || (kind !== 'chapter' && kind !== 'part' && kind !== 'numeral')) continue;
    const [, word, typed = ''] = LABEL.exec(opener.label) ?? [];
    const value = values.get(plain(typed));
    const written = ({ number: style, label: hasWord }: LabelStyle) => {
      const figures = value && numeral(value, style === 'roman' ? 'upper-roman' : 'decimal');
      const number = style === 'as-typed' || !value ? typed : (style === 'word' && inWords(value)) || figures;
      // A label in capitals takes the case of a sentence, and leaves the choice of capitals to the theme.
      const whole = [word && titleCased(word, lang), value || !word ? number : unshouted(typed, lang)]
        .filter(Boolean)
        .join(' ');
      const isBare = !hasWord && value && role === 'chapter';
      return { figures, whole, label: (isBare && number) || whole };
    };
    const { figures, whole, label } = written(settings);
    const { unthemed } = settings;
    const unthemedLabel = keepsTyped(unthemed) ? opener.label : written(unthemed).whole;
    section.opener = {
      ...opener,
      label,
      ...(figures && { numeral: figures }),
      ...((unthemedLabel !== whole || unthemedLabel !== label) && { unthemedLabel }),
    };
    const isTitled = plainText(opener.title).trim() !== '';
    const lead: Inline = { kind: 'text', text: whole + (isTitled ? opener.separator : '') };
    if (!section.number) section.title = [lead, ...opener.title];
  }
}

const plain = (name: string) => name.toLowerCase().replace(/\band\b|[\s-]/g, '');

/** Each number by all the ways of writing it. */
function valuesByName(spell: ((value: number) => string) | undefined): Map<string, number> {
  const values = new Map<string, number>();
  for (let value = 1; value <= HIGHEST; value++) {
    const figures = String(value);
    for (const name of [figures, figures.padStart(2, '0'), numeral(value, 'lower-roman'), spell?.(value)])
      if (name) values.set(plain(name), value);
  }
  return values;
}

/** English gives each word of a heading a capital, and other languages only the first. */
function titleCased(text: string, lang: string): string {
  const initials = languageOf(lang) === 'en' ? /(?<!\p{L})\p{L}/gu : /^\p{L}/u;
  return text.toLocaleLowerCase(lang).replace(initials, (letter) => letter.toLocaleUpperCase(lang));
}

function unshouted(text: string, lang: string): string {
  return /^\P{Ll}{3,}$/u.test(text) && !/^[IVXLCDM]+$/.test(text) ? titleCased(text, lang) : text;
}
