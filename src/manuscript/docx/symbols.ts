// Word's symbol fonts draw their own pictures for ordinary character codes.
import { type Reading, warn } from './reading.js';

const FIRST_CODE = 0x20;
const FIRST_HIGH_CODE = 0xa1;
const PRIVATE_BLOCK = 0xf000;

/** The Symbol font from code 20, and from code A1, in hexadecimal. */
const SYMBOL =
  ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼';
const SYMBOL_HIGH = 'ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑';

/** What Word's AutoCorrect inserts, and the usual ornaments. */
const WINGDINGS = new Map(
  '20  |4A☺|4C☹|6C●|6E■|6F□|75◆|76❖|96❧|97❧|98❧|99❧|9A❧|9B❧|9F•|A7▪|A8☐|AB★|DF←|E0→|E7←|E8→|F3⇔|FB✗|FC✓|FE☑'
    .split('|')
    .map((entry) => [Number.parseInt(entry.slice(0, 2), 16), entry.charAt(2)]),
);

export function isSymbolFont(font: string | undefined): boolean {
  return font === 'Symbol' || font === 'Wingdings';
}

/** The character that a code stands for in a font. It warns of one that is not known. */
export function symbolOf(code: number, font: string | undefined, reading: Reading): string {
  const isPrivate = code >= PRIVATE_BLOCK && code <= PRIVATE_BLOCK + 0xff;
  const own = isPrivate ? code - PRIVATE_BLOCK : code;
  const isText = !/dings/i.test(font ?? '') && Number.isInteger(own) && own >= FIRST_CODE && own < 0xd800;
  const character =
    font === 'Symbol'
      ? (SYMBOL[own - FIRST_CODE] ?? SYMBOL_HIGH[own - FIRST_HIGH_CODE])
      : font === 'Wingdings'
        ? WINGDINGS.get(own)
        : isText && String.fromCharCode(own);
  if (!character)
    warn(
      reading,
      'left-out',
      `A symbol in the font ${font ?? 'of the text'} was left out.`,
      'Type the Unicode character instead.',
    );
  return character || '';
}

/** Text that was typed in a symbol font. */
export function symbolText(text: string, font: string | undefined, reading: Reading): string {
  return text.replace(/[!-~\xA1-\xFF\uF020-\uF0FF]/g, (character) =>
    symbolOf(character.charCodeAt(0), font, reading),
  );
}
