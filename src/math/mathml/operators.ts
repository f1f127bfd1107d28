import type { AtomClass } from '../tex/nodes.js';

/** TeX's three spaces, in ems. */
export const THIN = 3 / 18;
export const MEDIUM = 4 / 18;
export const THICK = 5 / 18;

const CLASSES: [AtomClass, RegExp][] = [
  ['open', /^\p{Ps}/u],
  ['close', /^[\p{Pe}!?]/u],
  ['punct', /^[,;]/],
  ['op', /^[∏-∑∫-∳⋀-⋃⨀-⨜]/],
  ['bin', /^[-+*±·×÷†‡−-∔∖-∙∧-∪≀⊎⊓-⊡⊺-⊽⋄-⋇⋉-⋏⋒⋓⨢-⩣]/],
  ['rel', /^[<=>:←-⇿∈-∍∝∣-∦∴-⊋⊏-⊒⊢⊣⊦-⊸⋈⋍⋐⋑⋔-⋭⟂⟵-⟿⤀-⥿⩦-⫳]/],
];

const known = new Map<string, AtomClass>();

/** How a character is spaced where nothing says otherwise. */
export function classOf(text: string): AtomClass {
  const first = text.charAt(0);
  if (!known.has(first)) known.set(first, CLASSES.find(([, pattern]) => pattern.test(first))?.[0] ?? 'ord');
  return known.get(first) ?? 'ord';
}

/** Brackets and bars, which MathML stretches to the height of their row unless it is told not to. */
export const isFence = (text: string) => /^[\p{Ps}\p{Pe}|‖]$/u.test(text);
