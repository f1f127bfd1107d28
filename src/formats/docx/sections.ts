import type { Book, Section } from '../../book/book.js';
import type { Id, IndexEntry, Inline } from '../../book/nodes.js';
import { type TitleFacts, volumeFacts } from '../../book/title-page.js';
import { sectionBlocks, sectionInlines } from '../../book/walk.js';
import { blocksXml, inside, line } from './blocks.js';
import { languageOf, textXml } from './inlines.js';
import { DEEPEST_HEADING, styleId } from './style-names.js';
import { bookmark, type DocxScope, paragraph, type Writer } from './writer.js';

/** The scope of the main text. */
export function bodyScope(writer: Writer): DocxScope {
  return {
    writer,
    part: 'document',
    pending: { content: '', format: {} },
    left: 0,
    width: writer.measure,
    listLevel: 0,
    headingShift: 0,
    format: {},
  };
}

/** How many chapters a section lies in. A part is none, so chapters are first-level headings with or without parts. */
export function rankOf(section: Section, { sections }: Book): number {
  let { depth } = section;
  let rank = 0;
  for (let index = sections.indexOf(section) - 1; depth > 0 && index >= 0; index--) {
    const above = sections[index] as Section;
    if (above.depth >= depth) continue;
    depth = above.depth;
    if (above.role !== 'part') rank++;
  }
  return rank;
}

/** A section's heading on one line, with the label or the number that the book gave it. */
export function headingOf({ title, number, opener }: Section): Inline[] {
  if (!number) return title;
  return [
    { kind: 'text', text: opener && title.length > 0 ? `${opener.label}: ` : `${opener?.label ?? number} ` },
    ...title,
  ];
}

/** What a title page has under its title. */
export function creditLines({ subtitle, series, authors, publisher }: TitleFacts, scope: DocxScope): string {
  const lines = (style: string, ...texts: (string | undefined)[]) =>
    texts.map((text, index) =>
      text ? paragraph(style, textXml(text), scope, index > 0 ? { before: 0 } : {}) : '',
    );
  return [
    ...lines('Subtitle', subtitle),
    ...lines('Series', series),
    ...lines('Author', ...authors),
    ...lines('Publisher', publisher),
  ].join('');
}

/** `continues` keeps a section on the page that has been started. */
export function sectionXml(section: Section, body: DocxScope, continues = false): string {
  const { writer, pending } = body;
  const { id, role, showTitle, blocks, notes } = section;
  const rank = rankOf(section, writer.book);
  const scope = { ...body, headingShift: rank, format: languageOf(section) };
  writer.notes = new Map(notes.map((note) => [note.id, note]));
  pending.format = {};
  const facts = section.volume && !section.page && volumeFacts(section.volume, writer.book);
  if (facts) {
    // Its title stays a heading, so that Word's contents and outline have it.
    return (
      line('PartTitlePage', headingOf(section), scope, {}, id) +
      creditLines(facts, scope) +
      blocksXml(blocks, scope)
    );
  }
  if (showTitle) {
    const style = role === 'part' ? 'PartTitle' : `Heading${Math.min(DEEPEST_HEADING, rank + 1)}`;
    const text = section.page === 'also-by' ? inside('AlsoBy', scope) : scope;
    // A heading starts its page, so the opener's picture follows it.
    const { at, openerImage: image } = section;
    return (
      line(style, headingOf(section), scope, {}, id) +
      blocksXml(image && writer.layout.decorated ? [{ kind: 'figure', at, image }, ...blocks] : blocks, text)
    );
  }
  pending.content += bookmark(id, '', writer);
  if (!continues) pending.format.newPage = true;
  const style = styleId(role);
  // A page that the author wrote as `::: dedication` has its class twice.
  const own = blocks.flatMap((block) =>
    block.kind === 'division' && block.classes?.[0] === role && !block.id ? block.blocks : [block],
  );
  const isStyled = writer.layout.styles.has(style) && own.every(({ kind }) => kind !== 'quotation');
  if (!continues && section.form === 'inscription') pending.format.before = writer.layout.page.height / 6;
  return blocksXml(isStyled ? own : blocks, isStyled ? inside(style, scope) : scope);
}

const LONGEST_BOOKMARK = 40;

/** Word's names for the places that are linked to or listed. It allows letters, digits and underscores, in any case. */
export function nameBookmarks(sections: readonly Section[], listed: readonly Id[]): Map<Id, string> {
  const linked = sections.flatMap(sectionInlines).flatMap((inline) => {
    if (inline.kind === 'page-reference') return inline.target;
    return inline.kind === 'link' && 'id' in inline.target ? inline.target.id : [];
  });
  const names = new Map<Id, string>();
  const taken = new Set<string>();
  for (const id of new Set([...listed, ...linked])) {
    const plain = id.replace(/\W/g, '_').toLowerCase().slice(0, LONGEST_BOOKMARK);
    const name = taken.has(plain) ? `_Ref${names.size}` : plain;
    taken.add(name);
    names.set(id, name);
  }
  return names;
}

/** The field instruction for each mark of the book's index. */
export function indexInstructions(sections: readonly Section[]): Map<Id, string> {
  const instructions = new Map<Id, string>();
  const add = ({ term, marks, main, subentries }: IndexEntry, above: string[]) => {
    const path = [...above, term.replace(/["\\:]/g, '\\$&')];
    for (const mark of marks)
      instructions.set(mark, `XE "${path.join(':')}"${main?.includes(mark) ? ' \\b' : ''}`);
    for (const subentry of subentries) add(subentry, path);
  };
  for (const block of sections.filter(({ role }) => role === 'index').flatMap(sectionBlocks))
    if (block.kind === 'index')
      for (const entry of block.groups.flatMap(({ entries }) => entries)) add(entry, []);
  return instructions;
}
