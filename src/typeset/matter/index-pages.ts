import { indexLine, termOf } from '../../book/index-lines.js';
import type { Id, Index, IndexEntry } from '../../book/nodes.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Folio } from '../assembly/folios.js';
import { asHeader, type Flow, hold, vboxesOf } from '../flow/flow.js';
import { addText, asInlines } from '../flow/lines.js';
import { type FlowScope, fromStart, inset, pageScope, tagged } from '../flow/scope.js';
import { addStyled, withType } from '../flow/style.js';
import { depthOf, draw, PENALTY, type Placed, stack, type VBox } from '../flow/vbox.js';
import type { HouseStyle } from '../house-style.js';
import type { Item } from '../items.js';
import type { Side } from '../pages/breaks.js';
import { splitColumns } from '../pages/columns.js';
import { inlineContext, type Leaf, type Loaded, type UnitLayout } from '../set-unit.js';

/** In ems. A measure too narrow for two such columns gets one. */
const NARROWEST_COLUMN = 10;
const COLUMN_GAP = 1.6;

/** The index starts on a new page when fewer lines than this are left below the section's own text. */
const FEWEST_LINES = 6;

/** A section's layout with its index added below, in columns that are level on the last page. */
export function withIndex(
  layout: UnitLayout,
  index: Index,
  folios: Map<Id, Folio>,
  { house, loaded, side }: { house: HouseStyle; loaded: Loaded; side: Side },
): UnitLayout {
  const diagnostics: Diagnostic[] = [...layout.diagnostics];
  const context = { ...inlineContext(house, loaded, diagnostics), tags: [...layout.tags] };
  const page = withType(tagged(pageScope(house, context, index.at), 'Index'), house.styles.index);
  const { size } = page.text;
  const gap = size * COLUMN_GAP;
  const count = page.width >= 2 * NARROWEST_COLUMN * size + gap ? 2 : 1;
  const width = (page.width - gap * (count - 1)) / count;
  const column: FlowScope = { ...page, width, enclosed: true };
  const vboxes = vboxesOf(column, (flow) => addGroups(flow, column, index, folios));

  const leaves = [...layout.leaves[side]];
  const used = (leaves.at(-1)?.depth ?? 0) + 2 * house.design.leading;
  const shared = house.height - used >= FEWEST_LINES * page.leading ? leaves.pop() : undefined;
  const topOf = (sheet: number) => (sheet === 0 && shared ? used : 0);
  const columns = splitColumns(vboxes, (at) => house.height - topOf(Math.floor(at / count)));
  const lastSheet = Math.max(0, Math.ceil(columns.length / count) - 1);
  const rest = columns.splice(lastSheet * count);
  columns.push(...balance(rest, count, page.leading));

  for (let sheet = 0; sheet <= lastSheet; sheet++) {
    const own = columns.slice(sheet * count, (sheet + 1) * count);
    const items = own.map((placed, at): Item => {
      return {
        kind: 'group',
        x: fromStart(page, at * (width + gap), width),
        y: topOf(sheet),
        items: draw(placed),
      };
    });
    const leaf: Leaf = sheet === 0 && shared ? shared : { items: [], depth: 0 };
    leaves.push({ ...leaf, items: [...leaf.items, ...items], depth: house.height });
  }
  return { tags: context.tags, leaves: { recto: leaves, verso: leaves }, diagnostics };
}

/** The same vboxes in columns as short as they can be. */
function balance(columns: Placed[][], count: number, step: number): Placed[][] {
  const vboxes: VBox[] = columns.flatMap((placed) =>
    placed.map(({ vbox }) => vbox).filter((vbox, at, all) => vbox !== all[at + 1]?.header),
  );
  const deepest = Math.max(0, ...columns.map(depthOf));
  for (let height = depthOf(stack(vboxes)) / count; height < deepest; height += step / 2) {
    const level = splitColumns(vboxes, () => height);
    const decent = level.slice(1).every(([first]) => (first?.vbox.penalty ?? 0) < PENALTY.unwise);
    if (decent && level.length <= count) return level;
  }
  return columns;
}

function addGroups(flow: Flow, scope: FlowScope, { groups }: Index, folios: Map<Id, Folio>): void {
  for (const { letter, entries } of groups) {
    addStyled(flow, tagged(scope, 'P'), scope.house.styles['index-letter'], (line) =>
      addText(flow, line, asInlines(letter)),
    );
    hold(flow);
    for (const entry of entries) addEntry(flow, scope, entry, folios);
  }
}

function addEntry(flow: Flow, scope: FlowScope, entry: IndexEntry, folios: Map<Id, Folio>): void {
  const { size } = scope.text;
  const { subentries } = entry;
  const inlines = indexLine(entry, locators(entry, folios));
  const shape = { hang: size * 2, hyphenate: false };
  addText(flow, tagged(scope, 'P'), inlines, shape);
  if (subentries.length === 0) return;
  hold(flow, PENALTY.loneLine);
  const first = flow.vboxes.length;
  for (const subentry of subentries) addEntry(flow, inset(scope, size), subentry, folios);
  // A column that starts among the subentries says whose they are.
  const reminder = asHeader(
    scope,
    vboxesOf(scope, (own) => addText(own, scope, [...termOf(entry), ...asInlines(' …')], shape)),
  );
  for (const vbox of flow.vboxes.slice(first)) vbox.header = reminder;
}

/** Each page that has a mark, with neighbouring pages and stated ranges merged. A chief place stands alone. */
function locators(
  { marks, ends, main = [] }: IndexEntry,
  folios: Map<Id, Folio>,
): { id: Id; text: string }[] {
  const found = marks.flatMap((id) => {
    const first = folios.get(id);
    return first ? [{ id, first, last: folios.get(ends?.[id] ?? id) ?? first }] : [];
  });
  const ranges: typeof found = [];
  for (const next of found.sort((a, b) => a.first.index - b.first.index)) {
    const open = ranges.at(-1);
    const reach = open && main.includes(open.id) === main.includes(next.id) ? 1 : 0;
    if (open && open.last.numbering === next.first.numbering && next.first.index - open.last.index <= reach) {
      if (next.last.index > open.last.index) open.last = next.last;
      if (main.includes(next.id) && !main.includes(open.id)) open.id = next.id;
    } else ranges.push(next);
  }
  return ranges.map(({ id, first, last }) => ({
    id,
    text: first.index === last.index ? first.text : `${first.text}–${last.text}`,
  }));
}
