import type { MatterPage, Section, SectionRole } from '../../book/book.js';
import type { Block } from '../../book/nodes.js';
import { labelOf } from '../structure/labels.js';
import { pageByTitle } from '../structure/matter-pages.js';
import type { NumberedKind } from '../structure/numbers.js';
import type { SettledPlan } from '../structure/outline.js';
import { isBrief, type TopNode } from '../structure/plan.js';
import { isStructural } from '../structure/roles.js';
import { classesOf, element, hasClass, lineOfText, type TreeNode, tagOf, textOf } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { attributesOf } from './attributes.js';
import { blocksOf } from './blocks.js';
import { headingId } from './headings.js';
import { indexGroups } from './index-entries.js';
import { inlinesOf } from './inlines.js';
import { pageBlocks, pageNodes, withPortrait } from './matter-pages.js';
import { DOCUMENT_START } from './places.js';
import type { NodeScope, Reading } from './scope.js';

/** These are set without their headings, and are not in the contents. */
const UNHEADED: SectionRole[] = ['dedication', 'epigraph', 'copyright'];

function numberedAs({ role, matter, heading, rank }: SettledPlan): NumberedKind | undefined {
  if (hasClass(heading, 'unnumbered') || heading.children.length === 0) return undefined;
  if (rank > 0) return 'section';
  if (role === 'part' || role === 'appendix') return role;
  return matter === 'body' && (role === 'chapter' || role === 'introduction') ? 'chapter' : undefined;
}

export function sectionOf(plan: SettledPlan, book: Reading): Section {
  const { at, document, heading, matter, role, depth, level } = plan;
  const page = pageOf(plan);
  const items = pageNodes(page, plan.items);
  const resetsCitations = hasClass(heading, 'reset-citation-positions');
  const state = {
    level,
    lastLevel: Math.max(1, level),
    notes: new Map(),
    innerNotes: new Map(),
    resetsCitations,
  };
  const outer: NodeScope = {
    book,
    document,
    section: state,
    lang: book.draft.lang,
    speech: { unfinished: false },
    nested: false,
  };
  const classes = classesOf(heading).filter((name) => !isStructural(name));
  const lang = plan.outside ? undefined : document.source.lang;
  const attributes = attributesOf(
    { ...heading, attributes: { lang, ...heading.attributes, class: classes.join(' ') } },
    outer,
  );
  const scope = { ...outer, lang: attributes.lang ?? outer.lang };

  const kind = numberedAs(plan);
  const counted = book.numbers.section(kind, plan.rank);
  // A heading that numbers itself is counted, but gets no second number.
  const own = labelOf(lineOfText(heading));
  const number = own ? undefined : counted;
  const label = kind && number ? book.numbers.label(kind, number) : undefined;
  const title = inlinesOf(heading.children, scope);
  const ownLabel = own?.kind === 'numeral' ? undefined : own?.label;
  const id = headingId(heading, scope, {
    title,
    label: label ?? ownLabel,
    number: number ?? own?.label.split(' ').at(-1),
  });

  const blocks = passagesOf(items, plan.outside ? undefined : document).flatMap(([from, nodes], index) => {
    const isNew = !book.places.find(DOCUMENT_START, from);
    const start = element('span', 0, [], { id: DOCUMENT_START });
    if (isNew && (index === 0 || from === document))
      book.places.name(from, DOCUMENT_START, start, { id, title, label });
    else if (isNew) nodes.unshift(start);
    const own = from.source.lang;
    const content = own && own !== lang ? [element('div', 0, nodes, { lang: own })] : nodes;
    return blocksOf(content, from === document ? heading.line : 0, { ...scope, document: from });
  });
  // A heading that holds a note reference, an anchor or an image has to be printed.
  const isPlain = title.every((inline) => inline.kind === 'text');
  const isUnheaded = page
    ? page === 'frontispiece' || (page.includes('title') && pageByTitle(lineOfText(heading)) === page)
    : UNHEADED.includes(role) && (plan.stated || isBrief(items));
  const showTitle = title.length > 0 && !(isUnheaded && isPlain);
  const text = withEpigraphs(withoutIdleBreaks(blocks), role);
  return {
    at,
    id,
    ...attributes,
    matter,
    role,
    ...(page && { page }),
    depth,
    title,
    ...(number && { number }),
    ...(label && { opener: { label, separator: '', title } }),
    showTitle,
    listed: showTitle && !hasClass(heading, 'unlisted') && !(page && matter === 'front'),
    blocks: page ? pageBlocks(page, text) : role === 'about-the-author' ? withPortrait(text) : text,
    notes: [...state.notes.values()],
  };
}

/** By its title alone, praise must quote somebody and a list of books be brief, or it may be a poem or an essay. */
function pageOf({ page, stated, items }: SettledPlan): MatterPage | undefined {
  if (page === 'contents') return undefined;
  if (stated) return page;
  const quotes = ({ node }: TopNode) =>
    tagOf(node) === 'blockquote' || /^\s*(?:[\p{Quotation_Mark}—―–]|--)/mu.test(textOf(node));
  return (page === 'praise' ? items.some(quotes) : isBrief(items)) ? page : undefined;
}

/** A section's nodes, file by file. */
function passagesOf(items: TopNode[], opening: ParsedDocument | undefined): [ParsedDocument, TreeNode[]][] {
  const passages: [ParsedDocument, TreeNode[]][] = opening ? [[opening, []]] : [];
  for (const { document, node } of items) {
    const last = passages.at(-1);
    if (last?.[0] === document) last[1].push(node);
    else passages.push([document, [node]]);
  }
  return passages;
}

/** A section starts and ends a page anyway. */
function withoutIdleBreaks(blocks: Block[]): Block[] {
  const counts = (block: Block) => block.kind !== 'page-break' || block.id !== undefined;
  return blocks.slice(Math.max(0, blocks.findIndex(counts)), blocks.findLastIndex(counts) + 1);
}

/** Quotations are epigraphs on an epigraph's page, and at the head of a section if they say who said them. */
function withEpigraphs(blocks: Block[], role: SectionRole): Block[] {
  for (const block of blocks) {
    if (block.kind === 'quotation' && (role === 'epigraph' || block.attribution)) block.epigraph = true;
    else if (role !== 'epigraph') break;
  }
  return blocks;
}

/** Puts the index at the end of the section that is called so, or else in a new one before the closing pages. */
export function addIndex(sections: Section[], { indexMarks, draft, words, places }: Reading): void {
  const last = sections.at(-1);
  if (indexMarks.length === 0 || !last) return;
  const marks = indexMarks.map((mark) => ({ ...mark, id: mark.id && places.finalId(mark.id) }));
  const index: Block = { kind: 'index', at: last.at, groups: indexGroups(marks, draft.lang, draft.report) };
  const own = sections.findLast(({ role }) => role === 'index');
  if (own) {
    own.blocks.push({ ...index, at: own.at });
    return;
  }
  const closing: SectionRole[] = ['about-the-author', 'colophon', 'copyright'];
  const place =
    sections.findLastIndex(
      ({ role, matter, page }) => matter !== 'back' || !(page || closing.includes(role)),
    ) + 1;
  sections.splice(place, 0, {
    at: last.at,
    id: places.newId('index'),
    matter: 'back',
    role: 'index',
    depth: 0,
    title: [{ kind: 'text', text: words.index }],
    showTitle: true,
    listed: true,
    blocks: [index],
    notes: [],
  });
}
