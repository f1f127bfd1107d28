import { type Conventions, conventionsFor } from './conventions.js';
import { quoteCurler, type Speech } from './quotes.js';

/** A stretch of a paragraph. Fixed text is context for its neighbours, and is not changed. */
export interface Piece {
  node: { text: string };
  fixed: boolean;
  lang: string;
}

export interface PunctuationStyle {
  /** `--` between words is an em dash. */
  typescriptDashes: boolean;
}

const MARKS = /["']|-{2,}|\.{3,}|\. \. \.(?: \.)?/g;
/** French also puts a space that does not break inside guillemets and before double punctuation. */
const FRENCH_MARKS = / ?"(?: (?![:;!?]))?|'|-{2,}|\.{3,}|« | [»:;!?]/g;

/** Languages whose only dash in running text is the long one. */
const LONG_DASH_LANGUAGES = ['ru', 'uk', 'be', 'es', 'pt', 'pl', 'fr', 'zh', 'zh-hant', 'ja'];

/** Curls the quotation marks of one paragraph, and makes its dashes and ellipses. */
export function punctuate(pieces: readonly Piece[], style: PunctuationStyle, speech: Speech): void {
  let whole = '';
  for (const { node, fixed } of pieces) whole += fixed ? node.text.replace(/["'-]/g, 'x') : node.text;

  const curl = quoteCurler(whole, speech);
  let start = 0;
  for (const { node, fixed, lang } of pieces) {
    const offset = start;
    start += node.text.length;
    if (fixed) continue;
    const conventions = conventionsFor(lang);
    node.text = node.text.replace(
      conventions.language === 'fr' ? FRENCH_MARKS : MARKS,
      (typed, index: number) => {
        if (typed === '"' || typed === "'") return curl(offset + index, conventions);
        if (typed.startsWith('-')) return dash(whole, offset + index, typed, conventions, style);
        if (typed.startsWith('.')) return ellipsis(typed);
        if (typed.includes('"'))
          return spacedQuote(typed, curl(offset + index + typed.indexOf('"'), conventions));
        return typed.replace(' ', /[;!?]/.test(typed) ? '\u202F' : '\u00A0');
      },
    );
  }
}

/** A guillemet brings its own space, which takes the place of a typed one. */
function spacedQuote(typed: string, mark: string): string {
  return typed.replace('"', mark).replace(/\u00A0 | \u00A0/, '\u00A0');
}

function ellipsis(typed: string): string {
  if (typed.includes(' ')) return typed.replaceAll(' ', '\u00A0');
  return typed.length === 3 ? '…' : typed.length === 4 ? '….' : typed;
}

function dash(
  text: string,
  index: number,
  typed: string,
  { language }: Conventions,
  style: PunctuationStyle,
): string {
  const before = text.charAt(index - 1);
  const after = text.charAt(index + typed.length);
  if (after === '>' || before === '<') return typed;
  if (typed.length > 2) return '—'.repeat(Math.ceil(typed.length / 3));
  if (/\d/.test(before) && /\d/.test(after)) return '–';
  const spaceBefore = before.trim() === '';
  const spaceAfter = after.trim() === '';
  const isLong = LONG_DASH_LANGUAGES.includes(language);
  const looksLikeOption = (spaceBefore || /[([]/.test(before)) && /[a-z]/.test(after);
  if (looksLikeOption && !style.typescriptDashes && language !== 'es') return typed;
  if (isLong) return style.typescriptDashes || spaceBefore || spaceAfter ? '—' : '–';
  return style.typescriptDashes && !(before === ' ' && spaceAfter) ? '—' : '–';
}
