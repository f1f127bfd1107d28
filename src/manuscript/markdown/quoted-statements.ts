// Theorems and their kin that are written as quotations, which open with `> ### {.theorem}`.
import { type BlockRule, firstCharacter, indentOf, lineText, matchLine, textStart } from './state.js';

const OPENING = /^>\s*#{1,6}\s*\{\s*\..*\}\s*$/;

/** As in pandoc, it runs to the next blank line, whether or not its lines have a `>`. CommonMark would end it at once. */
export const quotedStatement: BlockRule = (state, start, end) => {
  if (!matchLine(state, start, OPENING)) return false;
  const lines: number[] = [];
  for (let line = start; line < end && !state.isEmpty(line) && indentOf(state, line) >= 0; line++) {
    if (lineText(state, line).startsWith(':::')) break;
    lines.push(line);
  }
  if (lines.every((line) => firstCharacter(state, line) === '>')) return false;

  const after = start + lines.length;
  const { bMarks, tShift, sCount, blkIndent, lineMax, parentType } = state;
  const saved = [bMarks, tShift, sCount].map((marks) => [marks, marks.slice(start, after)] as const);
  for (const line of lines) {
    const [, mark, indent = ''] = /^(> ?)([ \t]*)/.exec(lineText(state, line)) ?? [];
    if (mark) {
      bMarks[line] = textStart(state, line) + mark.length;
      tShift[line] = indent.length;
    }
    sCount[line] = mark ? indent.replaceAll('\t', '    ').length : indentOf(state, line);
  }
  Object.assign(state, { blkIndent: 0, lineMax: after, parentType: 'blockquote' });
  state.push('blockquote_open', 'blockquote', 1).map = [start, after];
  state.md.block.tokenize(state, start, after);
  state.push('blockquote_close', 'blockquote', -1);
  Object.assign(state, { blkIndent, lineMax, parentType, line: after });
  for (const [marks, own] of saved) for (const [index, mark] of own.entries()) marks[start + index] = mark;
  return true;
};
