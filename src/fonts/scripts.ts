/** A script's name for a message, and one of its commonest letters, which any font for it has. */
export interface Script {
  name: string;
  letter: string;
}

/** By Unicode's names. The bundled fonts have Latin, Greek, Cyrillic, Arabic, Hebrew and Devanagari. */
const LETTERS = `Armenian ա Balinese ᬓ Bengali ক Cherokee Ꭰ Coptic ⲁ Cuneiform 𒀀 Egyptian_Hieroglyphs 𓀀 Ethiopic ሀ Georgian ა
  Glagolitic ⰰ Gothic 𐌰 Gujarati ક Gurmukhi ਕ Javanese ꦏ Kannada ಕ Khmer ក Lao ກ Malayalam ക Mongolian ᠠ Myanmar က Nko ߊ
  Ogham ᚁ Oriya କ Runic ᚠ Sinhala ක Syriac ܐ Tamil க Telugu క Thaana ހ Thai ก Tibetan ཀ Tifinagh ⴰ Yi ꀀ Canadian_Aboriginal ᐃ`;

const KOREAN: Script = { name: 'Korean', letter: '가' };
const KANA: Script = { name: 'Chinese or Japanese', letter: 'の' };
const HAN: Script = { ...KANA, letter: '一' };

let others: (Script & { pattern: RegExp })[] | undefined;

/** The script that a character is written in, if the bundled fonts lack it. Korean shares Han and its marks. */
export function scriptOf(character: string, lang: string): Script | undefined {
  if (/\p{sc=Hangul}/u.test(character)) return KOREAN;
  if (/\p{sc=Hiragana}|\p{sc=Katakana}|ー/u.test(character)) return KANA;
  if (/\p{sc=Han}|\p{sc=Bopomofo}|[\u3000-\u30ff\ufe30-\ufe4f\uff00-\uffef]/u.test(character))
    return /^ko\b/i.test(lang) ? KOREAN : HAN;
  others ??= Array.from(LETTERS.matchAll(/(\w+)\s+(\S)/gu), ([, name = '', letter = '']) => ({
    name: name.replace('_', ' '),
    letter,
    pattern: new RegExp(`\\p{scx=${name}}`, 'u'),
  }));
  return others.find(({ pattern }) => pattern.test(character));
}
