import { usesKnitr } from '../draft.js';
import {
  type BlockRule,
  type DocumentEnv,
  envOf,
  type InlineRule,
  indexAhead,
  matchHere,
  matchLine,
  pushLeaf,
} from './state.js';

const WIKILINK = /(!?)\[\[(?![\s'"]|:[a-z]+:\])([^[\]|\n]+?)(?:\\?\|([^[\]\n]*))?\]\](?![([])/y;
const IMAGE_FILE = /\.(png|jpe?g|gif|webp|avif|tiff?|svg)(?=#|$)/i;
const SIZE = /(?:^|\|)\s*(\d+)(?:x(\d+))?$/;

/** Obsidian puts an image's size after its description: `A map|300` or `A map|300x200`. */
export function splitImageSize(text: string): { alt: string; width?: string; height?: string } {
  const size = SIZE.exec(text);
  return size ? { alt: text.slice(0, size.index), width: size[1], height: size[2] } : { alt: text };
}

/** `[[Note#Heading|text]]` and `![[image.png|300]]`. */
export const wikilink: InlineRule = (state, silent) => {
  const match = silent || state.linkLevel > 0 ? null : matchHere(state, WIKILINK);
  if (!match || envOf(state).dialect !== 'markdown') return false;
  const [whole, embeds, target = '', text] = match;
  const isIndexing =
    !embeds && (/[\w[]/.test(state.src.charAt(state.pos - 1)) || /^[\d\s.]+,[\d\s.,]+$/.test(target));
  if (isIndexing || state.env.references?.[state.md.utils.normalizeReference(target)]) return false;
  if (embeds && IMAGE_FILE.test(target.trim()))
    pushLeaf(state, 'img', '', { src: target.trim(), ...splitImageSize(text ?? ''), markdown: 'embed' });
  else {
    const shown = text || target.replace(/^#\^?/, '').replace(/#\^?/g, ' > ');
    pushLeaf(state, '#wikilink', shown, { target: target.trim(), embeds: embeds || undefined });
  }
  state.pos += whole.length;
  return true;
};

/** In books of R and of notebooks, `%%` is an operator or a cell's magic, and their tools know no such comment. */
const hasComments = ({ dialect }: DocumentEnv) => !usesKnitr(dialect) && dialect !== 'myst';

/** `%%…%%` within a paragraph. */
export const inlineComment: InlineRule = (state) => {
  if (!state.src.startsWith('%%', state.pos) || /[\d%]/.test(state.src.charAt(state.pos - 1))) return false;
  const closing = hasComments(envOf(state)) ? indexAhead(state, '%%', state.pos + 2) : -1;
  if (closing < 0 || closing + 2 > state.posMax) return false;
  // Two doubled signs in a format string or a batch file, as in `%%i and %%j`, hide nothing.
  if (/^\s%%\w/.test(state.src.slice(closing - 1, closing + 3))) return false;
  state.pos = closing + 2;
  return true;
};

/** `%%` that opens a line, down to the next `%%` if that ends one. */
export const blockComment: BlockRule = (state, start, end) => {
  if (!matchLine(state, start, /^%%/) || !hasComments(envOf(state))) return false;
  const closing = indexAhead(state, '%%', state.src.indexOf('%%', state.bMarks[start]) + 2);
  if (closing < 0) return false;
  let line = start;
  while ((state.eMarks[line] ?? closing) < closing) line++;
  if (line >= end || state.src.slice(closing + 2, state.eMarks[line]).trim()) return false;
  state.line = line + 1;
  return true;
};
