import type { Book, PageStart } from '../../book/book.js';
import type { ContentsEntry } from '../../book/contents.js';
import type { Id } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import type { HouseStyle } from '../house-style.js';
import type { Box } from '../items.js';
import type { Layout, OutlineEntry, Page } from '../layout.js';
import { withIndex } from '../matter/index-pages.js';
import { CONTENTS_ID } from '../matter/plan.js';
import { inlineContext, type Loaded } from '../set-unit.js';
import { backgroundOf } from './background.js';
import { bleedingPicture } from './bleed.js';
import { complete, type Folio } from './folios.js';
import { furnisher } from './furniture.js';
import { foliosOf, paginate, type SetUnit, type Sheet, sideOf } from './paginate.js';

interface Assembly {
  book: Book;
  house: HouseStyle;
  loaded: Loaded;
  entries: ContentsEntry[];
  gutter?: (pages: number) => number;
  report: Report;
}

/** A single piece of fewer pages than this needs no contents, whatever headings it has. */
const FEWEST_PAGES_FOR_CONTENTS = 8;

/** No printer trims nearer to the text than this. */
const LEAST_OUTER_MARGIN = 18;

/** Makes a book of units that were set apart: numbers, margins, running heads, the index and page references. */
export function assemble(set: readonly SetUnit[], assembly: Assembly): Layout {
  const { book, house, loaded, report } = assembly;
  const { units, sheets, folios } = paginateWithIndex(withoutNeedlessContents(set), assembly);
  const found = units.flatMap(({ layout }) => layout.diagnostics);
  for (const each of new Map(found.map((one) => [JSON.stringify(one), one])).values()) report(each);

  // What is wrong with a title was reported where the title stands.
  const context = inlineContext(house, loaded, []);
  const furnish = furnisher(house, book.metadata, context);
  const blocks = textBlocks(sheets.length, assembly);
  const sections = new Map(book.sections.map(({ id }, index) => [id, index]));
  const pages = sheets.map((sheet): Page => {
    const { kind, folio, content } = sheet;
    const block = blocks[sideOf(folio.index)];
    const items = content ? complete(content.leaf.items, content.unit.sources, folios, house, context) : [];
    const id = content?.unit.section.id;
    return {
      kind,
      number: folio.number,
      numbering: folio.numbering,
      block,
      body: { kind: 'group', x: block.x, y: block.y, items },
      furniture: furnish(sheet, block),
      ...(content?.leaf.plate && { plate: bleedingPicture(sheet, house, loaded.images, report) }),
      ...(content?.index === 0 && backgroundOf(content.unit.section, book, house)),
      tags: content?.unit.layout.tags ?? [],
      ...(id !== undefined && sections.has(id) && { section: id }),
    };
  });
  const outline = outlineOf(assembly.entries, folios);
  const contents = units.find(({ section }) => section.id === CONTENTS_ID);
  if (contents) {
    const page = folios.get(CONTENTS_ID)?.index ?? 0;
    const before = outline.filter(({ id }) => (folios.get(id)?.index ?? 0) < page).length;
    outline.splice(before, 0, { title: plainText(contents.section.title), id: CONTENTS_ID, children: [] });
  }
  return { trim: house.design.trim, pages, outline, pageStarts: pageStarts(sheets, sections) };
}

function withoutNeedlessContents(units: readonly SetUnit[]): readonly SetUnit[] {
  const own = units.filter(({ generated }) => !generated);
  const pages = own.reduce((count, { layout }) => count + layout.leaves.recto.length, 0);
  const lone = own.filter(({ section }) => section.matter === 'body').length === 1;
  return lone && pages < FEWEST_PAGES_FOR_CONTENTS
    ? units.filter(({ section }) => section.id !== CONTENTS_ID)
    : units;
}

/**
 * The index needs the folios, and moves those of any section after it. So it is set until it keeps its length.
 * That ends, because it is never let shrink: blank pages make up what it loses.
 */
function paginateWithIndex(set: readonly SetUnit[], { house, loaded }: Assembly) {
  let units = set;
  for (;;) {
    const sheets = paginate(units, house.medium);
    const folios = foliosOf(sheets);
    let grown = false;
    units = set.map((unit, at) => {
      const index = unit.section.blocks.at(-1);
      if (index?.kind !== 'index') return unit;
      const side = sideOf(folios.get(unit.section.id)?.index ?? 0);
      const layout = withIndex(unit.layout, index, folios, { house, loaded, side });
      const leaves = layout.leaves[side];
      const before = units[at]?.layout.leaves[side].length ?? 0;
      grown ||= leaves.length > before;
      while (leaves.length < before) leaves.push({ items: [], depth: 0 });
      return { ...unit, layout };
    });
    if (!grown) return { units, sheets: paginate(units, house.medium), folios };
  }
}

/** A thick book needs a wider gutter. The text block moves outwards for it, so no line changes. */
function textBlocks(pages: number, { house, gutter, report }: Assembly): Record<'recto' | 'verso', Box> {
  const { design, width, height, top } = house;
  const inner = Math.max(design.margins.inner, gutter?.(pages) ?? 0);
  const outer = design.trim.width - width - inner;
  if (inner > design.margins.inner && outer < LEAST_OUTER_MARGIN) {
    const message = `The gutter that ${pages} pages need leaves too little margin at the outer edge.`;
    report(diagnostic('overflow', message, undefined, `Make the inner margin at least ${inner} pt.`));
  }
  const [recto, verso] = house.direction === 'rtl' ? [outer, inner] : [inner, outer];
  return { recto: { x: recto, y: top, width, height }, verso: { x: verso, y: top, width, height } };
}

function outlineOf(entries: readonly ContentsEntry[], folios: Map<Id, Folio>): OutlineEntry[] {
  return entries
    .filter(({ id }) => folios.has(id))
    .map(({ text, id, children }) => ({ title: text, id, children: outlineOf(children, folios) }));
}

function pageStarts(sheets: readonly Sheet[], sections: Map<Id, number>): PageStart[] {
  return sheets.flatMap(({ folio, content }) => {
    const section = content && sections.get(content.unit.section.id);
    if (!content || section === undefined) return [];
    if (content.index === 0) return [{ folio: folio.text, section }];
    return content.leaf.place ? [{ folio: folio.text, section, place: content.leaf.place }] : [];
  });
}
