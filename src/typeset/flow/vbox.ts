import type { Figure, Id, Inline, Token } from '../../book/nodes.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { Box, Color, ImageItem, Item } from '../items.js';

/** Lengths that differ by less than this are the same. */
export const EPSILON = 0.01;

/** What it costs to turn the page before a vbox. A page that runs one line short costs about 25. */
export const PENALTY = {
  hyphen: 60,
  /** Inside something that reads better whole. */
  awkward: 200,
  /** After a line that announces what follows. */
  leadIn: 700,
  /** Inside a row of a table, or a short listing. */
  unwise: 900,
  /** One line of a paragraph alone at the foot or the top of a page. */
  loneLine: 4000,
  /** Finite, so that a chain of keeps longer than a page still breaks somewhere. */
  keep: 1e6,
};

/** What it costs to change a space by a line. Chapters should open alike, so theirs is the last resort. */
export const ELASTIC = { heading: 110, opener: 290 };

/** A slice across the measure that no page break cuts: a line, a row of a table, a picture. */
export interface VBox {
  /** Placed from `x` and from the baseline. */
  items: Item[];
  x: number;
  /** From its top. 0 for what is not a line of text. */
  baseline: number;
  height: number;
  /** The space above it, which a page break swallows, and how much that may grow to fill a page. */
  space: number;
  stretch: number;
  /** On a grid, where nothing stretches: what it costs to change its space by a line, to level a spread. 0 forbids it. */
  elastic: number;
  /** It moves down until the point this far below its top is on the grid. Absent when it keeps to no grid. */
  gridAt: number | undefined;
  penalty: number;
  newPage: boolean;
  frames: readonly Frame[];
  ranges: TextRange[];
  at: Source;
  /** The notes that it refers to. */
  notes?: Id[];
  /** It may wait for the top of a later page, while the text runs on. */
  floats?: boolean;
  /** The least space below it, if it floats. */
  spaceBelow?: number;
  /** It must not pass a float that waits, as a picture that stays in its place or the next section's heading. */
  followsFloats?: boolean;
  /** The text above announces it, so no float may come between them. */
  announced?: boolean;
  /** It carries on a theorem or the like. If it starts a page, the floats that wait stand below the end of that. */
  amidStatement?: boolean;
  /** The width that the last line of a display leaves free at its end. */
  roomAtEnd?: number;
  /** A picture hangs from it beside the text, which has `spare` more depth than it takes to pass the picture. */
  hangs?: { figure: Figure; spare: number };
  plate?: Plate;
  /** Stands above it when it starts a page. */
  header?: VBox;
  /** Its ink shows only when it starts a page. */
  inkedAtEdge?: boolean;
}

/** A page that holds only a picture, and has no running head or folio. */
export interface Plate {
  /** Assembly sizes the picture, since only it knows the side of the page. With a caption, it ends `depth` down the text block. */
  bleed?: { picture: ImageItem; depth?: number };
  /** The side of a spread that it is. */
  half?: 'verso' | 'recto';
}

/** A tint and rules behind neighbouring vboxes, drawn anew on each page that they reach. */
export interface Frame {
  x: number;
  width: number;
  fill?: Color;
  bar?: { x: number; width: number; color?: Color };
  /** `inner` is the thickness of a second line inside the first. */
  border?: { thickness: number; inner?: number; color?: Color };
  radius?: number;
  /** The lower corner that stays square, as that of a speech bubble does. */
  tail?: 'left' | 'right';
  /** Its last vbox, and how far it reaches below any other that a page ends in. */
  foot?: { vbox: VBox; overhang: number };
}

/** A stretch of the Book's own text. */
export interface TextRange {
  run: Inline[] | Token[][];
  from: number;
  to: number;
}

export interface Placed {
  vbox: VBox;
  top: number;
}

export function snap(y: number, leading: number): number {
  return Math.ceil((y - EPSILON) / leading) * leading;
}

/** Vboxes one below the other, from 0. */
export function stack(vboxes: readonly VBox[]): Placed[] {
  let y = 0;
  return vboxes.map((vbox, index) => {
    const top = index === 0 ? 0 : y + vbox.space;
    y = top + vbox.height;
    return { vbox, top };
  });
}

export function depthOf(placed: readonly Placed[]): number {
  const last = placed.at(-1);
  return last ? last.top + last.vbox.height : 0;
}

/** The room that frames need below a vbox, if a page ends with it. */
export function overhangOf(vbox: VBox | undefined): number {
  let most = 0;
  for (const { foot } of vbox?.frames ?? [])
    if (foot && foot.vbox !== vbox) most = Math.max(most, foot.overhang);
  return most;
}

/** The items of placed vboxes, over their frames. */
export function draw(placed: readonly Placed[]): Item[] {
  const extents = new Map<Frame, { y: number; height: number }>();
  const content: Item[] = [];
  for (const { vbox, top } of placed) {
    for (const frame of vbox.frames) {
      const y = extents.get(frame)?.y ?? top;
      const overhang = frame.foot && frame.foot.vbox !== vbox ? frame.foot.overhang : 0;
      extents.set(frame, { y, height: top + vbox.height + overhang - y });
    }
    if (vbox.items.length > 0) {
      content.push({ kind: 'group', x: vbox.x, y: top + vbox.baseline, items: vbox.items });
    }
  }
  const behind: Item[] = [];
  for (const [frame, extent] of extents) {
    const { x, width, fill, bar, border, radius } = frame;
    if (radius) behind.push(...rounded({ x, width, ...extent }, frame));
    if (fill && !radius) behind.push({ kind: 'rectangle', x, width, ...extent, color: fill });
    if (border && !radius) behind.push(...edges({ x, width, ...extent }, border));
    if (bar) behind.push({ kind: 'rectangle', ...bar, ...extent });
  }
  return behind.concat(content);
}

/** A border with round corners is a shape in its colour, under a smaller one in that of the ground. */
function rounded(box: Box, { fill, border, radius = 0, tail }: Frame): Item[] {
  const shape = (edge: number, color: Color | undefined): Item => {
    const [width, height] = [box.width - 2 * edge, box.height - 2 * edge];
    const round = Math.max(0, Math.min(radius - edge, width / 2, height / 2));
    const corners = [round, round, tail === 'right' ? 0 : round, tail === 'left' ? 0 : round];
    return { kind: 'rectangle', x: box.x + edge, y: box.y + edge, width, height, corners, color };
  };
  if (border) return [shape(0, border.color), shape(border.thickness, fill ?? '#ffffff')];
  return fill ? [shape(0, fill)] : [];
}

/** Between the two lines of a double rule, in points. */
export const DOUBLE_RULE_GAP = 2.25;

function edges(box: Box, { thickness, inner, color }: NonNullable<Frame['border']>): Item[] {
  const { x, y, width, height } = box;
  if (inner) {
    const by = thickness + DOUBLE_RULE_GAP;
    const within = { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by };
    return [...edges(box, { thickness, color }), ...edges(within, { thickness: inner, color })];
  }
  return [
    { ...box, height: thickness },
    { ...box, y: y + height - thickness, height: thickness },
    { ...box, width: thickness },
    { ...box, x: x + width - thickness, width: thickness },
  ].map((edge) => ({ kind: 'rectangle', ...edge, color }));
}

/** The makings of one vbox that holds all of these. */
export function fuse(placed: readonly Placed[], height = depthOf(placed)): Content {
  const notes = placed.flatMap(({ vbox }) => vbox.notes ?? []);
  return {
    items: draw(placed),
    x: 0,
    height,
    ranges: placed.flatMap(({ vbox }) => vbox.ranges),
    followsFloats: placed.some(({ vbox }) => vbox.followsFloats),
    ...(notes.length > 0 && { notes }),
  };
}

/** A vbox, before the flow has spaced it. */
export type Content = Pick<VBox, 'items' | 'height'> &
  Partial<Pick<VBox, 'x' | 'baseline' | 'gridAt' | 'ranges' | 'notes' | 'floats' | 'followsFloats'>>;

/** Items as decoration, for setting a second time: no tags, links or destinations. */
export function asDecoration(items: readonly Item[]): Item[] {
  return items.flatMap((item): Item[] => {
    if (item.kind === 'link' || item.kind === 'destination') return [];
    if (item.kind === 'group') return [{ ...item, items: asDecoration(item.items) }];
    return [item.kind === 'rectangle' || item.kind === 'polygon' ? item : { ...item, tag: undefined }];
  });
}
