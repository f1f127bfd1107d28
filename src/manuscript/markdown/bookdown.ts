import { type BlockRule, type InlineRule, matchHere, matchLine, pushInlineBlock, pushLeaf } from './state.js';

const DIVISION = /^# +\((PART|APPENDIX)(\\?\*)?\) *([^{]*)/;

/** `# (PART) Title {-}`, and `# (APPENDIX) … {-}`, which only says that appendices follow. */
export const divisionHeading: BlockRule = (state, start) => {
  const [, kind, star, title = ''] = matchLine(state, start, DIVISION) ?? [];
  if (!kind) return false;
  if (kind === 'APPENDIX') pushLeaf(state, '#matter', '', { class: 'appendix' }).map = [start, start + 1];
  else pushInlineBlock(state, 'h1', start, title.trim(), { class: star ? 'part unnumbered' : 'part' });
  state.line = start + 1;
  return true;
};

const REFERENCE = /\\@ref\(([^\s()]+)\)/y;

/** `\@ref(name)`, which gives a number. */
export const numberReference: InlineRule = (state, silent) => {
  const [whole, name] = (!silent && matchHere(state, REFERENCE)) || [];
  if (!whole) return false;
  pushLeaf(state, '#reference', whole, { name, bare: '' });
  state.pos += whole.length;
  return true;
};
