// knitr finds its cells before any Markdown is read, so it accepts some that CommonMark takes for no fence.
import { type BlockRule, indentOf, lineText, matchLine } from '../../markdown/state.js';
import { closesFence, dedented } from '../fenced-lines.js';

const OPENING = /^(`{3,})(\s*\{[a-z].*\})\s*$/i;

/** A cell whose options have backticks, as in a caption, or one in a list whose code is not indented under its item. */
export const looseCell: BlockRule = (state, start, end, silent) => {
  const [, marks = '', info] = matchLine(state, start, OPENING) ?? [];
  if (!info) return false;
  let isLoose = info.includes('`');
  let last = start + 1;
  for (; last < end && !lineText(state, last).startsWith(marks); last++)
    isLoose ||= !state.isEmpty(last) && indentOf(state, last) < 0;
  const isClosed = last < end && indentOf(state, last) >= 0 && closesFence(lineText(state, last), marks);
  if (!isLoose || !isClosed) return false;
  if (silent) return true;
  const content = dedented(state.getLines(start + 1, last, 0, true).split('\n')).join('\n');
  state.line = last + 1;
  Object.assign(state.push('fence', 'code', 0), { info, content, markup: marks, map: [start, state.line] });
  return true;
};
