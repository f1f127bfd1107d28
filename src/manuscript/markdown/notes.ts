import {
  type BlockRule,
  type InlineRule,
  matchHere,
  matchLine,
  pushHanging,
  pushInlines,
  pushLeaf,
} from './state.js';

const DEFINITION = /^\[\^([^\s[\]]+)\]:[ \t]*/;
const REFERENCE = /\[\^([^\s[\]]+)\]/y;

/** `[^label]: text`, with later paragraphs indented. */
export const noteDefinition: BlockRule = (state, start, end, silent) => {
  const match = matchLine(state, start, DEFINITION);
  if (!match || silent) return match !== null;
  // Four spaces are usual, and two are common enough.
  pushHanging(state, '#note-definition', { label: match[1] }, { start, end, marker: match[0], indent: 2 });
  return true;
};

export const noteReference: InlineRule = (state, silent) => {
  const match = silent ? null : matchHere(state, REFERENCE);
  if (!match) return false;
  pushLeaf(state, '#note-reference', '', { label: match[1] });
  state.pos += match[0].length;
  return true;
};

/** `^[text]`. */
export const inlineNote: InlineRule = (state, silent) => {
  if (silent || !state.src.startsWith('^[', state.pos)) return false;
  const end = state.md.helpers.parseLinkLabel(state, state.pos + 1);
  // `^[1](url)^` is a raised link.
  if (end < 0 || /^\]\([^\s)]*\)\^/.test(state.src.slice(end, end + 500))) return false;
  pushInlines(state, '#note', {}, [state.pos + 2, end]);
  state.pos = end + 1;
  return true;
};
