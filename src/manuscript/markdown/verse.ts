import { type BlockRule, indentOf, lineText, matchLine, pushAround, pushInlineBlock } from './state.js';

const LINE = /^\|(?: ( *)(.*))?$/;

/** Lines that start with `| `. An indented line without the bar carries on the one before. */
export const lineBlock: BlockRule = (state, start, end) => {
  const first = matchLine(state, start, LINE)?.[2]?.trim();
  // A bar at both ends is a table's row that has lost its rule.
  if (!first || first.endsWith('|')) return false;
  pushAround(state, '#verse', {}, () => {
    for (state.line = start; state.line < end && indentOf(state, state.line) >= 0; ) {
      const line = state.line;
      const match = matchLine(state, line, LINE);
      if (!match) break;
      let text = match[2] ?? '';
      const carriesOn = (next: number) =>
        next < end && !state.isEmpty(next) && indentOf(state, next) > 0 && !matchLine(state, next, LINE);
      while (carriesOn(++state.line)) text += `\n${lineText(state, state.line)}`;
      pushInlineBlock(state, 'p', line, text.trim(), { indent: String(match[1]?.length ?? 0) });
    }
  }).map = [start, state.line];
  return true;
};
