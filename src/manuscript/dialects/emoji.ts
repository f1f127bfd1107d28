import EMOJI from 'markdown-it-emoji/lib/data/full.mjs';
import { type InlineRule, matchHere } from '../markdown/state.js';

/** Where `emoji` may start. */
export const EMOJI_START = String.raw`:(?=[a-z+][\w+-]*:)`;

const SHORT_NAME = /(?<![a-z\d]):([a-z+][\w+-]*):(\{[^{}\n]*\})?/iy;
/** The icon fonts of Material for MkDocs and of Leanpub. They decorate a page, and say nothing that its words do not. */
const ICON = /^(material|fontawesome|octicons|simple|lucide|fa)-/;

/** `:smile:`. */
export const emoji: InlineRule = (state, silent) => {
  const [whole, name = ''] = matchHere(state, SHORT_NAME) ?? [];
  const character = Object.hasOwn(EMOJI, name) ? EMOJI[name] : iconOf(name);
  if (!whole || character === undefined) return false;
  if (!silent) state.pending += character;
  state.pos += whole.length;
  return true;
};

/** In a table of features, a tick or a cross is all that a cell says. */
function iconOf(name: string): string | undefined {
  if (!ICON.test(name)) return undefined;
  if (/-check(-all|-bold|-\d+)?$/.test(name)) return '✓';
  return /-(close|x|xmark)(-thick|-\d+)?$/.test(name) ? '×' : '';
}
