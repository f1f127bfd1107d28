import type { AttributeMap } from '../tree/element.js';
import { parseAttributes } from './attributes.js';
import {
  type BlockRule,
  lineText,
  matchLine,
  pushAround,
  pushInlineBlock,
  pushLeaf,
  textStart,
} from './state.js';

const ASIDE = /^([ACDEIQTWX])> ?/;
const CLASSES: Partial<Record<string, string>> = { C: 'center', E: 'error', T: 'tip', W: 'warning' };

/** Lines that start with `A>`, `W>` and so on. */
export const aside: BlockRule = (state, start, end, silent) => {
  const kind = matchLine(state, start, ASIDE)?.[1];
  if (!kind || silent) return kind !== undefined;
  const { bMarks, tShift, sCount, blkIndent, lineMax } = state;
  const saved: [line: number, begin: number, shift: number, count: number][] = [];
  for (let line = start; line < end; line++) {
    const [marker, own] = matchLine(state, line, ASIDE) ?? [];
    if (!marker || own !== kind) break;
    saved.push([line, bMarks[line] ?? 0, tShift[line] ?? 0, sCount[line] ?? 0]);
    const indent = lineText(state, line)
      .slice(marker.length)
      .search(/[^ ]|$/);
    [bMarks[line], tShift[line], sCount[line]] = [textStart(state, line) + marker.length, indent, indent];
  }
  const last = start + saved.length;
  Object.assign(state, { blkIndent: 0, lineMax: last });
  const attributes = { class: CLASSES[kind] ?? 'note', fence: 'aside' };
  pushAround(state, 'div', attributes, () => state.md.block.tokenize(state, start, last)).map = [start, last];
  for (const [line, ...marks] of saved) [bMarks[line], tShift[line], sCount[line]] = marks;
  Object.assign(state, { blkIndent, lineMax, line: last });
  return true;
};

/** Leanpub writes `{lang=js, title="A"}`, and its successor Markua `{format: js, caption: "A"}`. */
const SETTING = /([a-z][\w-]*) ?[=:] ?(?:"([^"]*)"|([^,\s]*))/g;

function attributesOf(inside: string): AttributeMap | undefined {
  const settings = Array.from(inside.matchAll(SETTING), ([, key, quoted, bare]) => [key, quoted ?? bare]);
  if (settings.length === 0) return parseAttributes(inside);
  const { id, title, caption = title, lang, format = lang, width } = Object.fromEntries(settings);
  return { id, caption, language: format, width };
}

/** A line in braces: a division of the book, a page break, or the attributes of the block below. */
export const directive: BlockRule = (state, start, _end, silent) => {
  const [, inside, part] = matchLine(state, start, /^(?:\{(.*)\}\s*$|-# +(.+))/) ?? [];
  const isCommand = /^((front|main|back)matter|pagebreak)$/.test(inside ?? '');
  const attributes = inside && !isCommand ? attributesOf(inside) : undefined;
  if (!part && !isCommand && !attributes) return false;
  if (silent) return true;
  const map: [number, number] = [start, start + 1];
  if (part) pushInlineBlock(state, 'h1', start, part, { class: 'part' });
  else if (attributes) pushLeaf(state, '#block-attributes', '', attributes).map = map;
  else if (inside === 'pagebreak') pushLeaf(state, '#page-break', '').map = map;
  else pushLeaf(state, '#matter', '', { class: inside }).map = map;
  state.line = start + 1;
  return true;
};
