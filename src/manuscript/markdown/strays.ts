// Lines that CommonMark would read as something that their author did not mean.
import { type BlockRule, envOf, lineText, matchLine, pushInlineBlock, pushLeaf } from './state.js';

const YAML_KEY = /^[a-z_][\w-]*:(?: |$)/;
/** Without one of these, it may be a list of facts in a story. */
const USUAL_KEY = /^(title|author|date|lang|tags|header-includes|references):/m;
const LONGEST_METADATA = 100;

/** Front matter in the middle of a file, where files were joined. It would be a rule and a heading. */
export const lateMetadata: BlockRule = (state, start, end) => {
  if (state.level > 0 || !matchLine(state, start, /^---\s*$/) || !YAML_KEY.test(lineText(state, start + 1)))
    return false;
  for (let line = start + 2; line < Math.min(end, start + LONGEST_METADATA); line++) {
    const text = lineText(state, line);
    if (/^(---|\.\.\.)\s*$/.test(text)) {
      if (!USUAL_KEY.test(state.getLines(start, line, 0, false))) break;
      pushLeaf(state, '#late-metadata', '').map = [start, line];
      state.line = line + 1;
      return true;
    }
    if (!YAML_KEY.test(text) && !text.startsWith('- ') && !state.tShift[line]) break;
  }
  return false;
};

/** `##Title`, which is a heading to GitBook and MkDocs. Elsewhere it stays text, and one `#` is a tag or a number's sign. */
export const crampedHeading: BlockRule = (state, start) => {
  const [, marks, title = ''] = matchLine(state, start, /^(#{1,6})(\p{L}.*)/u) ?? [];
  if (!marks) return false;
  if (!['gitbook', 'mkdocs'].includes(envOf(state).dialect)) {
    if (marks.length > 1) pushLeaf(state, '#cramped-heading', '').map = [start, start + 1];
    return false;
  }
  pushInlineBlock(state, `h${marks.length}`, start, title.replace(/(?<!#)#+\s*$/, '').trim());
  state.line = start + 1;
  return true;
};
