import { type ContentsEntry, repeatable } from '../../book/contents.js';
import type { Id, Inline } from '../../book/nodes.js';
import type { Style } from '../../config/theme/style.js';
import { type Flow, hold, space } from '../flow/flow.js';
import { addText, attachLabel } from '../flow/lines.js';
import { type FlowScope, fromStart, inset, lengthIn, tagged } from '../flow/scope.js';
import { addStyled, styleFor, withType } from '../flow/style.js';
import { PENALTY } from '../flow/vbox.js';
import { setLabel } from '../inline/label.js';
import type { TextStyle } from '../inline/line.js';
import { typeOf } from '../inline/run-style.js';
import type { Item } from '../items.js';
import { withoutFullStop } from './opener.js';

/** An entry of the contents, without what its setting does not depend on. */
export interface ContentsLine {
  id: Id;
  number?: string;
  title: Inline[];
  text: string;
  rank: 'part' | 'section' | 'minor' | 'heading';
  /** Its title is only a label, such as `Chapter 3`. */
  bare?: boolean;
  /** How many steps it is indented. */
  depth: number;
}

/** In ems. */
const FOLIO_WIDTH = 2.4;
const NUMBER_GAP = 0.7;
const STEP = 1.3;
const LEADER_PITCH = 0.75;

const NUMBERED = /^(\p{L}+)\.?\s(\d+|[IVXLC]+)$/u;
const LONGEST_LABEL = 16;
const HAS_WORD = /\p{L}\.?\s\S/u;

export function contentsLines(
  entries: readonly ContentsEntry[],
  depth = 0,
  inChapter = false,
  numbersAlone = sharesOneWord(entries),
): ContentsLine[] {
  return entries.flatMap(({ id, number, title, text, section, level, children }) => {
    const rank = level > 1 ? 'heading' : section.role === 'part' ? 'part' : inChapter ? 'minor' : 'section';
    const line: ContentsLine = { id, number, title, text, rank, depth };
    const { opener } = section;
    if (rank === 'section' && opener && !number) {
      line.bare = opener.title.length === 0;
      // `Chapter 1:` stands in the column of numbers, so that the titles line up.
      const numeral =
        section.role === 'chapter' && (opener.numeral ?? (numbersAlone && NUMBERED.exec(opener.label)?.[2]));
      if (!line.bare && (numeral || opener.label.length <= LONGEST_LABEL)) {
        line.number = numeral || opener.label + opener.separator.trim().replace(/[^.:]/g, '');
        line.title = repeatable(opener.title);
      }
    }
    line.title = withoutFullStop(line.title);
    return [line, ...contentsLines(children, depth + 1, rank !== 'part', numbersAlone)];
  });
}

/** Whether every labelled chapter has a title and the same word before its numeral, which then tells nothing. */
function sharesOneWord(entries: readonly ContentsEntry[]): boolean {
  const words = entries
    .flatMap((entry) => (entry.section.role === 'part' ? entry.children : entry))
    .flatMap(({ section: { role, opener } }) => (role === 'chapter' && opener ? opener : []))
    .map(({ label, title }) => title.length > 0 && NUMBERED.exec(label)?.[1]?.toLowerCase());
  return words.every((word) => word && word === words[0]);
}

export function addContents(flow: Flow, page: FlowScope, lines: readonly ContentsLine[]): void {
  const whole = { ...tagged(page, 'TOC'), gridded: false };
  addStyled(flow, whole, styleFor(page, 'contents'), (table) => addEntries(flow, table, lines));
}

function addEntries(flow: Flow, page: FlowScope, lines: readonly ContentsLine[]): void {
  const nested = lines.some(({ rank }) => rank === 'heading' || rank === 'minor');
  const styleOf = ({ rank, bare }: ContentsLine): Style => ({
    ...styleFor(
      page,
      rank !== 'section' ? `contents-${rank}` : nested ? 'contents-chapter' : 'contents-entry',
    ),
    ...(bare && styleFor(page, 'contents-number')),
  });
  const lookOf = (line: ContentsLine) => withType(page, styleOf(line));
  const labelStyle = (line: ContentsLine) => withType(lookOf(line), styleFor(page, 'contents-label')).text;
  // Numbers of one depth share a column. Labels such as `Appendix A` have another, so that they do not widen it.
  const columnOf = ({ depth, number = '' }: ContentsLine) => `${depth} ${HAS_WORD.test(number)}`;
  const columns = new Map<string, number>();
  for (const line of lines) {
    const width = line.number
      ? setLabel(line.number, labelStyle(line), page.context).right + page.text.size * NUMBER_GAP
      : 0;
    columns.set(columnOf(line), Math.max(columns.get(columnOf(line)) ?? 0, Math.min(width, page.width / 2)));
  }
  const step = page.text.size * STEP;
  const indents = [0];
  lines.forEach((line, index) => {
    const { rank, depth, number } = line;
    const previous = lines[index - 1];
    const leavesPart = previous && rank === 'section' && depth < previous.depth && !nested;
    const { spaceAbove } = leavesPart ? styleFor(page, 'contents-part') : styleOf(line);
    space(flow, lengthIn(page, spaceAbove));
    if (previous && previous.depth < depth) hold(flow, PENALTY.loneLine);
    else if (previous?.depth === depth && (lines[index - 2]?.depth ?? depth) < depth)
      hold(flow, PENALTY.unwise);
    const indent = indents[depth] ?? 0;
    const column = number ? (columns.get(columnOf(line)) ?? 0) : 0;
    indents[depth + 1] = indent + (rank === 'part' ? step : Math.max(step, column));
    addEntry(flow, inset(lookOf(line), indent), line, { style: labelStyle(line), width: column });
    space(flow, lengthIn(page, styleOf(line).spaceBelow));
  });
}

function addEntry(
  flow: Flow,
  outer: FlowScope,
  { id, number, title, text }: ContentsLine,
  column: { style: TextStyle; width: number },
): void {
  const { context } = outer;
  const scope = tagged(tagged(outer, 'TOCI'), context.links ? 'Link' : 'Reference');
  const { tag, text: style } = scope;
  const rtl = style.direction === 'rtl';
  const slot = style.size * FOLIO_WIDTH;
  const room = inset(scope, column.width, slot + lengthIn(scope, scope.house.styles.contents.folioGap));
  const first = flow.vboxes.length;
  const last = addText(flow, room, title, { hyphenate: false, hang: style.size }).at(-1);
  const label = setLabel(number ?? '', column.style, context, tag);
  // Units stand under units. A label with a word starts level instead.
  const offset = /^(\d+|[IVXLC]+)$/.test(number ?? '')
    ? column.width - style.size * NUMBER_GAP - label.right
    : 0;
  if (number) attachLabel(flow, scope, first, label, fromStart(scope, Math.max(0, offset), label.right));

  const vboxes = flow.vboxes.slice(first);
  vboxes.forEach((vbox, index) => {
    const added: Item[] = [];
    if (index > 0) vbox.penalty = PENALTY.keep;
    if (index === vboxes.length - 1) {
      const { folioGap } = scope.house.styles.contents;
      const after = rtl
        ? (last?.left ?? 0) - slot - lengthIn(scope, folioGap)
        : (last?.right ?? 0) + lengthIn(scope, folioGap);
      const x = folioGap ? after : fromStart(scope, scope.width - slot, slot) - vbox.x;
      const { family = 'body', bold, italic, color } = typeOf(styleFor(scope, 'contents-folio'), scope.house);
      const gap = rtl ? [x + slot, last?.left ?? 0] : [last?.right ?? 0, x];
      added.push(...leaders(scope, vbox.x, gap[0] ?? 0, gap[1] ?? 0));
      const align = rtl === !folioGap ? 'left' : 'right';
      added.push({
        kind: 'folio-slot',
        x,
        y: 0,
        width: slot,
        align,
        target: id,
        size: style.size,
        family,
        bold,
        italic,
        color,
        tag,
      });
    }
    if (context.links) {
      const area = { x: scope.x - vbox.x, y: -vbox.baseline, width: scope.width, height: vbox.height };
      added.push({ kind: 'link', ...area, target: { id }, text, tag });
    }
    vbox.items = [...vbox.items, ...added];
  });
}

/** Dots from `from` to `to`, which are measured from `origin`. They line up down the page. */
function leaders({ house, context }: FlowScope, origin: number, from: number, to: number): Item[] {
  const { fontSize: size } = house.design;
  const { leader } = house.styles.contents;
  if (!leader) return [];
  const style = {
    family: 'body',
    size,
    lang: house.lang,
    direction: 'ltr',
    color: house.color('muted'),
  } as const;
  const dot = setLabel(leader, style, context);
  const item = dot.items.find(({ kind }) => kind === 'text');
  const pitch = Math.max(size * LEADER_PITCH, dot.right);
  const x = Math.ceil((origin + from) / pitch + 0.6) * pitch - origin;
  const count = Math.floor((to - x) / pitch + 0.5);
  if (item?.kind !== 'text' || count < 2) return [];
  const words = Array.from({ length: count }, () => item.words).flat();
  return [{ ...item, x, words, gaps: words.map(() => pitch - dot.right), spaced: true }];
}
