import type { PageStart } from '../book/book.js';
import type { Block, Figure, Id } from '../book/nodes.js';
import { inlineRuns } from '../book/walk.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { vboxesOf } from './flow/flow.js';
import { addNote, noteScope } from './flow/notes.js';
import { type FlowScope, fromStart, pageScope, withAttributes } from './flow/scope.js';
import { styleFor, withType } from './flow/style.js';
import { depthOf, draw, type Plate, type TextRange, type VBox } from './flow/vbox.js';
import type { HouseStyle } from './house-style.js';
import type { InlineContext } from './inline/line.js';
import type { Item } from './items.js';
import { printedHeading } from './matter/opener.js';
import type { Unit } from './matter/plan.js';
import { flowUnit } from './matter/unit-flow.js';
import { auditPages } from './pages/audit.js';
import { breakPages, type KnownCuts, type Side } from './pages/breaks.js';
import { type Composed, composePages } from './pages/compose.js';
import type { Cut } from './pages/cuts.js';
import { makeGalley } from './pages/galley.js';
import { firstHole } from './pages/holes.js';
import type { Tag } from './tags.js';

/** A page before it has a number or a place in the book, from the corner of the text block. */
export interface Leaf {
  items: Item[];
  /** How far down it is filled. */
  depth: number;
  place?: PageStart['place'];
  plate?: Plate;
}

export interface UnitLayout {
  tags: Tag[];
  /** Which pages face each other depends on the side of the first, so there are pages for each that it may have. */
  leaves: Record<Side, Leaf[]>;
  diagnostics: Diagnostic[];
}

/** What `loadInlineContext` loaded for the book. */
export type Loaded = Pick<InlineContext, 'fonts' | 'hyphenation' | 'images' | 'math'>;

/** The share of the measure that the rule above the notes takes, unless the first of them is continued. */
const NOTE_RULE = 0.2;

/** How often pictures are moved to close holes. Each move sets the unit again. */
const MOST_MOVES = { picture: 2, unit: 24 };

export function inlineContext(house: HouseStyle, loaded: Loaded, diagnostics: Diagnostic[]): InlineContext {
  return {
    ...loaded,
    theme: house,
    // A picture in a line needs room for the line's own depth too.
    maxHeight: house.height - house.design.leading,
    links: house.medium === 'screen',
    tags: [],
    report: (found) => diagnostics.push(found),
  };
}

/** Sets a unit, and breaks it into pages from a recto. */
function draft(unit: Unit, house: HouseStyle, loaded: Loaded, delays: ReadonlyMap<Figure, number>) {
  const { section } = unit;
  const diagnostics: Diagnostic[] = [];
  const context = inlineContext(house, loaded, diagnostics);
  const page = withType(
    withAttributes(pageScope(house, context, section.at), section),
    styleFor({ house }, undefined, section),
  );
  const body = flowUnit(page, unit, delays);
  const galley = makeGalley(body, setFootnotes(page, unit, body), house.height, house.design.leading);
  const known: KnownCuts = new Map();
  return { diagnostics, context, page, galley, known, fromRecto: breakPages(galley, 'recto', known) };
}

/** Where a picture with text around it leaves a hole, the unit is set again with the picture lower in that text. */
function draftWithoutHoles(unit: Unit, house: HouseStyle, loaded: Loaded) {
  const delays = new Map<Figure, number>();
  const moves: Figure[] = [];
  const mayMove = (figure: Figure) => moves.filter((moved) => moved === figure).length < MOST_MOVES.picture;
  for (;;) {
    const set = draft(unit, house, loaded, delays);
    const hole = moves.length < MOST_MOVES.unit && firstHole(set.galley, set.fromRecto, mayMove);
    if (!hole) return set;
    moves.push(hole.figure);
    delays.set(hole.figure, (delays.get(hole.figure) ?? 0) + hole.depth);
  }
}

/** Sets a unit and breaks it into pages. It depends on nothing but its arguments, so the result may be kept. */
export function setUnit(unit: Unit, house: HouseStyle, loaded: Loaded): UnitLayout {
  const { section, generated } = unit;
  const { diagnostics, context, page, galley, known, fromRecto } = draftWithoutHoles(unit, house, loaded);

  const notes =
    generated?.kind === 'endnotes' ? generated.groups.flatMap((group) => group.notes) : section.notes;
  const heading: Block = { kind: 'paragraph', at: section.at, inlines: printedHeading(section).title };
  const blocks = [heading, ...section.blocks, ...notes.flatMap((note) => note.blocks)];
  const leavesOf = (cuts: Cut[]) => {
    const pages = composePages(galley, cuts);
    auditPages(pages, blocks, house.height, context.report);
    return toLeaves(page, pages, section.blocks);
  };
  const fromVerso = unit.recto || fromRecto.length === 1 ? fromRecto : breakPages(galley, 'verso', known);
  const recto = leavesOf(fromRecto);
  const verso = fromVerso.every((cut, index) => cut === fromRecto[index]) ? recto : leavesOf(fromVerso);
  return { tags: context.tags, leaves: { recto, verso }, diagnostics };
}

function setFootnotes(page: FlowScope, { section }: Unit, body: VBox[]): Map<Id, VBox[]> {
  if (section.notes.length === 0) return new Map();
  // A note whose mark is not printed, as in a hidden heading, stands on the first page.
  const marked = new Set(body.flatMap(({ notes }) => notes ?? []));
  const unmarked = section.notes.map(({ id }) => id).filter((id) => !marked.has(id));
  if (body[0]) body[0].notes = [...unmarked, ...(body[0].notes ?? [])];

  const context = { ...page.context, maxHeight: page.house.height / 2 };
  const { scope, indent } = noteScope({ ...page, context, gridded: true }, section.notes, 'footnote');
  return new Map(
    section.notes.map((note) => [note.id, vboxesOf(scope, (flow) => addNote(flow, scope, note, indent))]),
  );
}

function toLeaves(page: FlowScope, pages: Composed[], blocks: Block[]): Leaf[] {
  const runs = new Map<TextRange['run'], number>(inlineRuns(blocks).map((run, index) => [run, index]));
  let reached: Leaf['place'];
  return pages.map(({ body, foot, continued }) => {
    const items = draw(body);
    if (foot[0]) {
      const width = page.width * (continued ? 1 : NOTE_RULE);
      const y = foot[0].top - page.leading * 0.3;
      items.push({ kind: 'rectangle', x: fromStart(page, 0, width), y, width, height: page.house.hairline });
    }
    // A float is out of the text's order. A page without text of its own starts where the text had got to.
    const own = ({ run }: TextRange) => runs.has(run);
    const text = body.filter(({ vbox }) => !vbox.floats && !vbox.hangs && vbox.ranges.some(own));
    const first = text[0]?.vbox.ranges.find(own);
    const last = text.at(-1)?.vbox.ranges.findLast(own);
    const place = first ? { run: runs.get(first.run) ?? 0, offset: first.from } : reached;
    if (last) reached = { run: runs.get(last.run) ?? 0, offset: last.to };
    return {
      items: items.concat(draw(foot)),
      depth: foot[0] ? page.house.height : depthOf(body),
      place,
      plate: body[0]?.vbox.plate,
    };
  });
}
