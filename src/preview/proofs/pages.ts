import type { Book } from '../../book/book.js';
import type { Id, Target } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import type { Resources } from '../../book/resources.js';
import { formatNamed } from '../../build/format-set.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { foldRepeats } from '../../diagnostics/fold.js';
import type { Fonts } from '../../fonts/fonts.js';
import type { PagedBook } from '../../formats/recipes.js';
import { FORMATS } from '../../formats/registry.js';
import type { PreparedBook } from '../../manuscript/manuscript.js';
import { fragment } from '../../markup/context.js';
import { type Drawn, placedImages, type Sheet } from '../../paint/sheet.js';
import { sheetToSvg } from '../../paint/svg/page.js';
import { survey } from '../../typeset/assembly/folios.js';
import type { OutlineEntry } from '../../typeset/layout.js';
import type { TypesetServices } from '../../typeset/typeset.js';
import { findMark, findSection, lettersOf, markOf, type Place } from '../place.js';
import type { ContentsLine, DrawnPage, Goal, PagedFormat, Spread } from '../protocol.js';
import { areasOf, textOf } from './page-text.js';

/** A book set as one of its formats would have it. Pages are drawn only when they are looked at. */
export interface Pages extends Pick<Spread, 'trim' | 'grey' | 'contents' | 'diagnostics'> {
  pages: ProofPage[];
  /** The page that each id is on. */
  targets: Map<Id, number>;
  fonts: Fonts;
}

/** A blank or generated page counts as part of the section before it. */
interface ProofPage extends Pick<Place, 'section' | 'order'> {
  sheet: Sheet;
  /** Without the running head, the folio and any background. */
  body: Drawn[];
  folio: string;
  ids: Id[];
  /** Of its body, once they have been asked for. */
  letters?: string;
}

const BEFORE_SECTIONS = { section: '', order: -1 };

export async function setPages(
  { book, settings }: PreparedBook,
  format: PagedFormat,
  services: Omit<TypesetServices, 'report'> & Resources,
): Promise<Pages> {
  const found: Diagnostic[] = [];
  const report = (one: Diagnostic) => void found.push(one);
  const { route, loadPages } = formatNamed(FORMATS, format);
  if (!loadPages) throw new Error(`The format ${format} has no pages.`);
  const [{ options }, recipe] = await Promise.all([route({ settings }), loadPages()]);
  const paged = await recipe(book, options, { ...services, report });
  const { layout } = paged;
  const pages = proofPages(book, paged);

  const targets = new Map(pages.flatMap(({ ids }, index) => ids.map((id) => [id, index] as const)).reverse());
  const lines = (entries: OutlineEntry[], depth: number): ContentsLine[] =>
    entries.flatMap(({ id, title, children }) => {
      const position = targets.get(id) ?? 0;
      return [{ id, title, depth, position, folio: pages[position]?.folio }, ...lines(children, depth + 1)];
    });
  return {
    pages,
    targets,
    fonts: services.fonts,
    trim: layout.trim,
    grey: paged.profile.grey,
    contents: lines(layout.outline, 0),
    diagnostics: foldRepeats(found),
  };
}

function proofPages({ sections }: Book, { layout, coverLabels, sheets }: PagedBook): ProofPage[] {
  const orders = new Map(sections.map(({ id }, order) => [id, order]));
  let within = BEFORE_SECTIONS;
  return sheets.map((sheet, index) => {
    const page = layout.pages[index - coverLabels.length];
    if (!page)
      return { ...within, sheet, body: [], folio: index === 0 ? (coverLabels[0] ?? '') : '', ids: [] };
    const { section, number, numbering, body } = page;
    if (section !== undefined) within = { section, order: orders.get(section) ?? 0 };
    const folio = numeral(number, numbering === 'roman' ? 'lower-roman' : 'decimal');
    return { ...within, sheet, body: [body], folio, ids: survey(body.items).ids };
  });
}

/** The two facing pages that a goal leads to. */
export function spreadAt(set: Pages, goal: Goal, query = ''): Spread {
  const { pages, fonts, trim, grey, contents, diagnostics } = set;
  const { focus, place } = locate(set, goal);
  // The first page is a recto, and faces nothing.
  const verso = focus % 2 === 0 ? focus - 1 : focus;
  const drawn = [verso, verso + 1].flatMap((index) => {
    const page = pages[index];
    if (!page) return [];
    const found = query ? areasOf(query, page.body) : [];
    return { index, folio: page.folio, ...drawingOf(page.sheet, fonts), text: textOf(page.body), found };
  });
  return { pages: drawn, focus, place, pageCount: pages.length, trim, grey, contents, diagnostics };
}

function drawingOf(sheet: Sheet, fonts: Fonts): Pick<DrawnPage, 'svg' | 'outlines'> {
  const numbers = new Map<string, number>();
  const numberOutline = (outline: string) => {
    const number = numbers.get(outline) ?? numbers.size;
    numbers.set(outline, number);
    return number;
  };
  const svg = sheetToSvg(sheet, { fonts, imageUrl, linkUrl, numberOutline });
  return { svg, outlines: [...numbers.keys()] };
}

export function imageUrl(asset: string): string {
  return `pages/images/${asset}`;
}

function linkUrl(target: Target): string {
  return 'id' in target ? fragment(target.id) : target.url;
}

function locate({ pages, targets }: Pages, goal: Goal): Pick<Spread, 'focus' | 'place'> {
  const at = (focus: number, id?: Id) => {
    const { section, order } = pages[focus] ?? BEFORE_SECTIONS;
    const { first, letters } = sectionAround(pages, focus);
    return { focus, place: { id, section, order, ...markOf(letters, focus - first) } };
  };
  if ('page' in goal) return at(Math.max(0, Math.min(goal.page, pages.length - 1)));
  if ('id' in goal) return at(targets.get(goal.id) ?? 0, goal.id);

  const { place } = goal;
  const target = place.id === undefined ? undefined : targets.get(place.id);
  if (target !== undefined) return at(target, place.id);
  const showsPicture = ({ section, sheet }: ProofPage) =>
    section === place.section && placedImages([sheet]).some(({ asset }) => asset === place.asset);
  const pictured = place.asset ? pages.findIndex(showsPicture) : -1;
  if (pictured >= 0) return at(pictured);
  const { first, letters } = sectionAround(pages, findSection(pages, place));
  const { page, exact } = findMark(letters, place);
  // A section that has gone may be half saved, and come back.
  return exact || pages[first]?.section !== place.section ? { focus: first + page, place } : at(first + page);
}

function sectionAround(pages: readonly ProofPage[], index: number): { first: number; letters: string[] } {
  const belongs = ({ section }: ProofPage) => section === pages[index]?.section;
  return {
    first: pages.findIndex(belongs),
    letters: pages.filter(belongs).map((page) => (page.letters ??= lettersOf(textOf(page.body)))),
  };
}
