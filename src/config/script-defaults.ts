/** How books in a language depart from the themes, which are drawn for the Latin alphabet. */
export interface ScriptDefaults {
  /** Whether the script has a lower case, and with it small capitals and italics. */
  cased: boolean;
  /** Over the theme's leading. */
  leading: number;
  /** Of a paragraph, in ems, where the script has a rule of its own. */
  indent?: number;
  /** Whether the paragraph after a heading is indented too. */
  indentsFirst: boolean;
}

const ALPHABETIC: ScriptDefaults = { cased: true, leading: 1, indentsFirst: false };
const CASELESS: ScriptDefaults = { ...ALPHABETIC, cased: false };

/** Characters that fill their square need more room between lines, and an indent of whole squares. */
const SQUARE: ScriptDefaults = { cased: false, leading: 1.22, indent: 1, indentsFirst: true };

const BY_LANGUAGE: [RegExp, ScriptDefaults][] = [
  [/^(zh|yue)\b/i, { ...SQUARE, indent: 2 }],
  [/^(ja|ko)\b/i, SQUARE],
  // These stack marks above and below their letters.
  [/^(th|lo|km|my|ar|fa|ur|ps|ckb|hi|mr|ne|sa|bn|ta|te|kn|ml|gu|pa)\b/i, { ...CASELESS, leading: 1.15 }],
  [/^(he|yi)\b/i, CASELESS],
];

export function scriptDefaults(lang: string): ScriptDefaults {
  return BY_LANGUAGE.find(([languages]) => languages.test(lang))?.[1] ?? ALPHABETIC;
}
