// Links that pandoc reads and CommonMark does not. Their rules come after CommonMark's own.
import { envOf, type InlineRule, matchHere, pushInlines, pushLeaf } from './state.js';

const SPACED_PATH =
  /(!?)\[([^[\]]{0,500})\]\( *([^\n"<>]{1,300}?\.(?:md|png|jpe?g|gif|webp|avif|tiff?|svg)(?:#[^\s)]*)?)(?: +=(\d*)x(\d*))?(?: +"([^"]*)")? *\)/iy;

/** `![a](my map.png)` and `[a](chapter 2.md)`, and an image's size as in `![a](map.png =300x200)`. */
export const spacedPath: InlineRule = (state, silent) => {
  const match = silent ? null : matchHere(state, SPACED_PATH);
  if (!match) return false;
  const [whole, isImage, text = '', path, width, height, title] = match;
  const start = state.pos;
  if (isImage) pushLeaf(state, 'img', text, { src: path, alt: text, width, height, title, markdown: '' });
  else pushInlines(state, 'a', { href: path, title, markdown: '' }, [start + 1, start + 1 + text.length]);
  state.pos = start + whole.length;
  return true;
};

const BRACKETS = /(?<![\w\]])\[([^[\]]{1,200})\](?:\[([^[\]]{0,200})\])?(?!\()/y;

/** `[A heading]` and `[text][A heading]`. */
export const headingLink: InlineRule = (state, silent) => {
  const [whole, text = '', label] = (!silent && state.linkLevel === 0 && matchHere(state, BRACKETS)) || [];
  const name = label || text;
  if (!whole || !envOf(state).headings?.has(state.md.utils.normalizeReference(name))) return false;
  const start = state.pos;
  pushInlines(state, 'a', { href: `#${encodeURIComponent(name)}` }, [start + 1, start + 1 + text.length]);
  state.pos = start + whole.length;
  return true;
};
