import symbols from 'temml/src/symbols.js';
import type { AtomClass, Character } from '../tex/nodes.js';
import { inAlphabet } from './alphabets.js';
import { token } from './element.js';
import { classOf } from './operators.js';
import type { Atom } from './spacing.js';
import type { Style, TextFont } from './style.js';

/** Where Temml's table differs from TeX, or names a character that only looks like the right one. */
const CORRECTIONS: Record<string, [string, AtomClass]> = {
  '\\mid': ['∣', 'rel'],
  '\\nabla': ['∇', 'ord'],
  '∇': ['∇', 'ord'],
  '\\neg': ['¬', 'ord'],
  '\\lnot': ['¬', 'ord'],
  '¬': ['¬', 'ord'],
  '\\bowtie': ['⋈', 'rel'],
  '\\Join': ['⋈', 'rel'],
  '\\ncong': ['≇', 'rel'],
  '\\varnothing': ['∅', 'ord'],
  '\\lhd': ['⊲', 'bin'],
  '\\l': ['ł', 'ord'],
  '\\cdotp': ['⋅', 'punct'],
  '\\smallint': ['∫', 'op'],
};

const CLASSES: Record<string, AtomClass> = {
  bin: 'bin',
  rel: 'rel',
  open: 'open',
  close: 'close',
  punct: 'punct',
  inner: 'inner',
  'op-token': 'op',
};

/** MathML's variant for each of TeX's alphabets, and for the same in bold. */
const VARIANTS: Record<string, [string, string]> = {
  mathrm: ['normal', 'bold'],
  operator: ['normal', 'bold'],
  'up@greek': ['normal', 'bold'],
  mathit: ['italic', 'bold-italic'],
  mathbf: ['bold', 'bold'],
  mathbb: ['double-struck', 'double-struck'],
  mathcal: ['script', 'bold-script'],
  mathscr: ['script', 'bold-script'],
  mathfrak: ['fraktur', 'bold-fraktur'],
  mathsf: ['sans-serif', 'bold-sans-serif'],
  mathsfit: ['sans-serif-italic', 'sans-serif-bold-italic'],
  mathtt: ['monospace', 'monospace'],
};

/** The letters that a browser sets in italics when one stands alone in an `mi`. */
const LEANS = /^[A-Za-zıȷΑ-Ωα-ωϑϕϖϰϱϴϵ∇∂]$/;
/** Those of them that TeX leaves upright. */
const UPRIGHT = /^[Α-Ω∇]$/;
/** Symbols that TeX spaces like letters, though they are operators to a reader. */
const OPERATOR_LIKE = /^[|‖/\\′″‴⁗‵¬]$/;

/** The character that a node or a command stands for. */
export function characterOf(text: string, mode: Character['mode'] = 'math'): string {
  const character = CORRECTIONS[text]?.[0] ?? symbols[mode][text]?.replace ?? text;
  // These ask for one drawing of a symbol, and a font that lacks it shows them as boxes.
  // `\char` can name what XML cannot hold.
  return character.replace(/[\ufe00-\ufe0f\p{Cc}\p{Cs}\ufffe\uffff]/gu, '');
}

export function characterAtom({ text, mode, type }: Character, style: Style): Atom {
  if (type === 'spacing' && /^\\(no|allow)break$/.test(text)) return { kind: 'space', width: 0 };
  if (type === 'spacing') return textAtom(text === ' ' ? text : '\u00a0', style.text);
  const character = characterOf(text, mode);
  const group = symbols.math[text]?.group;
  // Temml takes any character that it does not know for text.
  const isUnknownSymbol = !group && /^[\p{Sm}\p{Ps}\p{Pe}]/u.test(character) && character > '~';
  if (mode === 'text' && !isUnknownSymbol) return textAtom(character, style.text);
  const kind = CORRECTIONS[text]?.[1] ?? (group ? (CLASSES[group] ?? 'ord') : classOf(character));
  if (style.font === 'operator' && /^[−∗/:]$/.test(character))
    return { kind: 'ord', element: token('mi', text), joins: 'normal' };
  if (character === '′')
    return { kind, element: token('mo', character, { class: 'math-prime' }), joins: 'primes' };
  if (kind !== 'ord' || OPERATOR_LIKE.test(character)) {
    return { kind, element: token('mo', character, { class: style.bold ? 'math-bold' : undefined }) };
  }
  return letterAtom(character, style);
}

function letterAtom(character: string, { font, bold }: Style): Atom {
  const leans = LEANS.test(character) && !UPRIGHT.test(character);
  // TeX's alphabets have no small Greek letters, which stay as they are.
  const keepsItalic = leans && character > 'ȷ' && font !== 'up@greek' && font !== 'mathbf';
  const chosen = font && font !== 'mathnormal' && !(keepsItalic && font !== 'mathrm') ? font : undefined;
  const usual = leans ? ['italic', 'bold-italic'] : ['normal', 'bold'];
  const variant = (chosen ? (VARIANTS[chosen] ?? [chosen, chosen]) : usual)[bold ? 1 : 0] as string;
  if (/^\d$/.test(character))
    return { kind: 'ord', element: token('mn', inAlphabet(character, variant)), joins: 'number' };
  if (!chosen && variant === 'italic') return { kind: 'ord', element: token('mi', character) };
  const styled = inAlphabet(character, variant);
  const attributes = {
    mathvariant: LEANS.test(styled) ? 'normal' : undefined,
    class: font === 'mathscr' ? 'math-roundhand' : undefined,
  };
  const joins = chosen && variant !== 'script' && /\p{L}/u.test(character) ? variant : undefined;
  return { kind: 'ord', element: token('mi', styled, attributes), joins };
}

export function textAtom(text: string, { family, bold, italic }: TextFont): Atom {
  const sans = family === 'sans';
  const slanted = sans ? `sans-serif-${bold ? 'bold-' : ''}italic` : `${bold ? 'bold-' : ''}italic`;
  const upright = sans ? `${bold ? 'bold-' : ''}sans-serif` : bold ? 'bold' : 'normal';
  const variant = family === 'mono' ? 'monospace' : italic ? slanted : upright;
  // The alphabets have no accented letters, but take the accents.
  const styled =
    variant === 'normal' ? text.normalize() : inAlphabet(text.normalize('NFD'), variant).normalize();
  if (family === 'caps' && text !== text.toUpperCase()) {
    const capital = inAlphabet(text.toUpperCase(), variant);
    return { kind: 'ord', element: token('mtext', capital, { mathsize: '80%' }), joins: 'small capitals' };
  }
  return { kind: 'ord', element: token('mtext', styled), joins: 'text' };
}
