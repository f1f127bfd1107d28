const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export function romanNumeral(value: number): string {
  let numeral = '';
  let rest = value;
  for (const [letters, worth] of ROMAN) {
    numeral += letters.repeat(Math.floor(rest / worth));
    rest %= worth;
  }
  return numeral;
}

/** 1 is `A`, and 27 is `AA`. */
export function letterNumeral(value: number): string {
  if (value < 1) return '';
  return (
    letterNumeral(Math.floor((value - 1) / ALPHABET.length)) + ALPHABET.charAt((value - 1) % ALPHABET.length)
  );
}
