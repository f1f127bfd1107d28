// A sample is cut from the finished Book. It keeps the start, so its numbers have no gaps, and a reference to a later
// chapter or figure still reads as it does in the whole book.
import type { Book, Section, SectionRole } from '../../book/book.js';
import type { Id, Inline } from '../../book/nodes.js';
import { ownRuns, sectionBlocks, sectionInlines } from '../../book/walk.js';
import type { Source } from '../../diagnostics/diagnostic.js';

/** The pages after the text that give nothing of it away. */
const CLOSING_ROLES: readonly string[] = [
  'about-the-author',
  'colophon',
  'copyright',
] satisfies SectionRole[];

/** The front matter, the first `chapters` chapters, the closing pages, and the sections whose headings are at `own`. */
export function sampleOf(book: Book, chapters: number, own: readonly Source[]): Book {
  const isChapter = ({ matter, role, minor, page }: Section) =>
    matter === 'body' && role === 'chapter' && !minor && !page;
  const last = book.sections.filter(isChapter)[chapters - 1];
  const start = last ? book.sections.indexOf(last) : book.sections.findLastIndex(isChapter);
  const end = book.sections.findIndex(({ minor }, index) => index > start && !minor);
  if (start < 0 || end < 0) return book;
  const isOwn = ({ at }: Section) => own.some(({ file, line }) => file === at.file && line === at.line);
  const closes = (section: Section) =>
    isOwn(section) ||
    (section.matter === 'back' &&
      section.depth === 0 &&
      (section.page || CLOSING_ROLES.includes(section.role)));
  const after = book.sections.slice(end).filter(closes);
  const sections = [...book.sections.slice(0, end), ...after.map((section) => ({ ...section, depth: 0 }))];

  const ids = new Set(sections.flatMap(idsIn));
  for (const section of sections) {
    // A list of figures names only those of the sample.
    for (const list of sectionBlocks(section)) {
      if (list.kind === 'division' && list.listsPages)
        list.blocks = list.blocks.filter(
          (line) =>
            !ownRuns(line)
              .flat()
              .some((inline) => leadsOut(inline, ids)),
        );
    }
    const runs = [section.title, section.opener?.title ?? [], ...sectionBlocks(section).flatMap(ownRuns)];
    for (const run of runs) unlink(run, ids);
  }
  const shown = sections
    .flatMap(sectionInlines)
    .flatMap((inline) => (inline.kind === 'image' ? inline.asset : []));
  const cut = book.sections
    .flatMap(sectionInlines)
    .flatMap((inline) => (inline.kind === 'image' ? inline.asset : []));
  const images = { ...book.images };
  for (const asset of cut) if (asset !== book.metadata.cover && !shown.includes(asset)) delete images[asset];
  return { ...book, sections, images };
}

function idsIn(section: Section): Id[] {
  return [section, ...section.notes, ...sectionBlocks(section), ...sectionInlines(section)].flatMap((node) =>
    'id' in node && node.id ? node.id : [],
  );
}

function leadsOut(inline: Inline, ids: ReadonlySet<Id>): boolean {
  return inline.kind === 'link' && 'id' in inline.target && !ids.has(inline.target.id);
}

/** What leads to a place that is not among `ids` becomes its own text. */
function unlink(run: Inline[], ids: ReadonlySet<Id>): void {
  const kept = run.flatMap((inline): Inline[] => {
    if (inline.kind === 'page-reference' && !ids.has(inline.target))
      return [{ kind: 'text', text: inline.fallback }];
    if ('children' in inline) unlink(inline.children, ids);
    return inline.kind === 'link' && leadsOut(inline, ids) ? inline.children : [inline];
  });
  run.length = 0;
  for (const inline of kept) run.push(inline);
}
