import type { Attributes } from '../../book/nodes.js';
import { alignOf, type Length } from '../../config/theme/style.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { HouseStyle } from '../house-style.js';
import type { InlineContext, ParagraphStyle, TextStyle } from '../inline/line.js';
import { typeOf } from '../inline/run-style.js';
import type { TagId } from '../items.js';
import { addTag, type Tag } from '../tags.js';
import type { Frame } from './vbox.js';

/** What a block inherits from the blocks around it. */
export interface FlowScope {
  house: HouseStyle;
  context: InlineContext;
  at: Source;
  /** The measure, from the left of the text block. */
  x: number;
  width: number;
  text: TextStyle;
  leading: number;
  align: ParagraphStyle['align'];
  /** `tight` paragraphs have neither an indent nor a space. */
  paragraphs: 'indented' | 'spaced' | 'tight';
  hyphenate: boolean;
  /** Of a paragraph's first line where paragraphs are indented, and of its other lines. */
  indent: Length | undefined;
  hang: Length | undefined;
  /** Whether the section keeps to a baseline grid. Otherwise its spaces stretch. */
  gridded: boolean;
  /** Inside a note, a cell, a frame or a heading, nothing keeps to the grid, floats or starts a page. */
  enclosed: boolean;
  listDepth: number;
  frames: readonly Frame[];
  tag: TagId;
  /** The levels of the section's open headings. Shared by all its scopes. */
  headingLevels: number[];
}

/** However deep blocks nest, they keep this many ems to stand in. */
const NARROWEST = 9;

export function pageScope(house: HouseStyle, context: InlineContext, at: Source): FlowScope {
  const { design, lang, direction, styles, width } = house;
  return {
    house,
    context,
    at,
    x: 0,
    width,
    text: { family: 'body', size: design.fontSize, lang, direction, ...typeOf(styles.text, house) },
    leading: design.leading,
    align: alignOf(styles.text) ?? (design.justify ? 'justify' : 'start'),
    paragraphs: design.paragraphs,
    hyphenate: styles.text.hyphenate ?? design.hyphenate,
    indent: styles.text.indent,
    hang: undefined,
    gridded: design.paragraphs === 'indented',
    enclosed: false,
    listDepth: 0,
    frames: [],
    tag: addTag(context.tags, { role: 'Sect' }),
    headingLevels: [],
  };
}

/** A narrower scope. `start` is the side where lines begin. */
export function inset(scope: FlowScope, start: number, end = 0): FlowScope {
  const spare = Math.max(0, scope.width - NARROWEST * scope.text.size);
  const scale = start + end > spare ? spare / (start + end) : 1;
  const width = scope.width - (start + end) * scale;
  return { ...scope, x: fromStart(scope, start * scale, width), width };
}

/** The left edge of something `width` wide that stands `offset` from the start of the measure. */
export function fromStart(scope: FlowScope, offset: number, width: number): number {
  return scope.x + (scope.text.direction === 'rtl' ? scope.width - offset - width : offset);
}

/** The left edge of something `width` wide, aligned in the measure. */
export function aligned(scope: FlowScope, align: FlowScope['align'], width: number): number {
  const share = { start: 0, justify: 0, center: 0.5, end: 1 }[align];
  return fromStart(scope, (scope.width - width) * share, width);
}

export function tagged(scope: FlowScope, role: Tag['role'], details?: Partial<Tag>): FlowScope {
  return { ...scope, tag: addTag(scope.context.tags, { role, parent: scope.tag, ...details }) };
}

/** Another type. Its leading keeps the body's proportion unless it is given. */
export function styled(scope: FlowScope, text: Partial<TextStyle>, leading?: number): FlowScope {
  const scaled = text.size === undefined ? scope.leading : (scope.leading * text.size) / scope.text.size;
  return { ...scope, text: { ...scope.text, ...text }, leading: leading ?? scaled };
}

export function withAttributes(scope: FlowScope, { lang, direction }: Attributes): FlowScope {
  if (!lang && !direction) return scope;
  const inner = styled(scope, {
    lang: lang ?? scope.text.lang,
    direction: direction ?? scope.text.direction,
  });
  return lang ? tagged(inner, 'Div', { lang }) : inner;
}

/** Whether lines start at the edge of the measure. */
export function isFlush(align: FlowScope['align']): boolean {
  return align === 'justify' || align === 'start';
}

/** Whether it is outside all lists, notes, cells and frames. */
export function isInMainText(scope: FlowScope): boolean {
  return !scope.enclosed && scope.listDepth === 0;
}

/** Whether lines of this scope sit on the page's grid. */
export function onGrid(scope: FlowScope): boolean {
  return scope.gridded && !scope.enclosed && scope.leading === scope.house.design.leading;
}

/** The space between spaced paragraphs, stanzas and the like. */
export function blockSpace(scope: FlowScope): number {
  return scope.leading * (onGrid(scope) ? 1 : 0.5);
}

/** In points. */
export function lengthIn(scope: FlowScope, length: Length | undefined): number {
  if (!length) return 0;
  const unit = { em: scope.text.size, lines: scope.leading, '%': scope.width / 100, pt: 1 }[length.unit];
  return length.value * unit;
}

export function paragraphIndent(scope: FlowScope): number {
  return Math.min(lengthIn(scope, scope.indent), scope.width / 2);
}
