/**
 * Where each of MathML's variants starts among the Mathematical Alphanumeric Symbols: its Latin letters, its Greek
 * ones and its digits. Browsers ignore `mathvariant`, so a styled letter has to be a character of its own.
 */
const ALPHABETS: Record<string, [latin: number, greek?: number, digits?: number]> = {
  bold: [0x1d400, 0x1d6a8, 0x1d7ce],
  italic: [0x1d434, 0x1d6e2],
  'bold-italic': [0x1d468, 0x1d71c, 0x1d7ce],
  script: [0x1d49c],
  'bold-script': [0x1d4d0, 0x1d6a8, 0x1d7ce],
  fraktur: [0x1d504],
  'double-struck': [0x1d538, undefined, 0x1d7d8],
  'bold-fraktur': [0x1d56c, 0x1d6a8, 0x1d7ce],
  'sans-serif': [0x1d5a0, undefined, 0x1d7e2],
  'bold-sans-serif': [0x1d5d4, 0x1d756, 0x1d7ec],
  'sans-serif-italic': [0x1d608, undefined, 0x1d7e2],
  'sans-serif-bold-italic': [0x1d63c, 0x1d790, 0x1d7ec],
  monospace: [0x1d670, undefined, 0x1d7f6],
};

const LATIN = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const GREEK = 'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ';

/** Letters that Unicode had before that block, which has holes in their places. Each follows its plain letter. */
const OLDER_LETTERS: Record<string, string> = {
  italic: 'hℎı𝚤ȷ𝚥',
  script: 'BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ',
  fraktur: 'CℭHℌIℑRℜZℨ',
  'double-struck': 'CℂHℍNℕPℙQℚRℝZℤ',
};

/** Single letters, which are most of any formula, in each variant. */
const letters = new Map<string, string>();

/** Text in a variant. What the variant has no letter for stays as it is. */
export function inAlphabet(text: string, variant: string): string {
  if (!Object.hasOwn(ALPHABETS, variant)) return text;
  if (text.length > 1) return respelt(text, variant);
  const key = text + variant;
  if (!letters.has(key)) letters.set(key, respelt(text, variant));
  return letters.get(key) ?? text;
}

function respelt(text: string, variant: string): string {
  const [latin = 0, greek, digits] = ALPHABETS[variant] ?? [];
  const older = [...(OLDER_LETTERS[variant] ?? '')];
  return text.replace(/[\dA-Za-zıȷΑ-ϵ∇∂]/g, (plain) => {
    if (older.includes(plain)) return older[older.indexOf(plain) + 1] ?? plain;
    if (LATIN.includes(plain)) return String.fromCodePoint(latin + LATIN.indexOf(plain));
    if (greek && GREEK.includes(plain)) return String.fromCodePoint(greek + GREEK.indexOf(plain));
    return digits && /\d/.test(plain) ? String.fromCodePoint(digits + Number(plain)) : plain;
  });
}
