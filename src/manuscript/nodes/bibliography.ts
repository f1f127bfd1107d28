// Fills in a book's citations, and sets the list of the works that they cite.
import type { Section } from '../../book/book.js';
import type { Block, Id, Inline, Paragraph } from '../../book/nodes.js';
import { scholarlyWordsFor } from '../../book/scholarly-words.js';
import { allBlocks, plainText } from '../../book/walk.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { Bibliography } from '../citations/bibliography.js';
import { processorTree, withEntryLinks } from '../citations/html.js';
import type { FormattedCitations } from '../citations/job.js';
import { roleHintOf } from '../structure/roles.js';
import { element, type TreeNode } from '../tree/element.js';
import { citationJob } from './citation-job.js';
import type { PendingCitation } from './citations.js';
import { inlinesOf } from './inlines.js';
import type { NodeScope, Reading } from './scope.js';

/** It asks for the formatting before it first waits, so that other work can be done meanwhile. */
export async function addCitations(
  sections: Section[],
  book: Reading,
  bibliography: Bibliography,
): Promise<void> {
  const { citations, draft } = book;
  const job = citationJob(citations, bibliography);
  const [document] = book.documents;
  if (job.works.length === 0 || !document) return;
  const formatted = await bibliography.formatter.format(job);
  for (const { key, message } of formatted.problems) {
    const at = key === undefined ? bibliography.styleAt : bibliography.works.get(key)?.at;
    draft.report(diagnostic('bad-bibliography', message, at));
  }

  const entries = bibliography.printed ? formatted.entries : [];
  const listed = new Set(bibliography.linksCitations ? entries.map(({ key }) => key) : []);
  const hrefOf = (key: string) => (listed.has(key) ? `#${encodeURIComponent(`ref-${key}`)}` : undefined);
  for (const [index, result] of formatted.citations.entries()) {
    const pending = citations[index];
    if (pending) fill(pending, result, pending.inLink ? () => undefined : hrefOf, bibliography);
  }
  if (entries.length === 0) return;

  const { blocks, at } = placeOfList(sections, book, bibliography);
  const state = { level: 1, lastLevel: 1, notes: new Map(), innerNotes: new Map() };
  const scope: NodeScope = {
    book,
    document,
    section: state,
    lang: draft.lang,
    speech: { unfinished: false },
    nested: true,
  };
  const backLinks = backReferences(citations);
  for (const { key, html } of entries) {
    const id = book.places.newId(`ref-${key}`);
    book.places.name(document, `ref-${key}`, element('p', 0), { id });
    const inlines = [...inlinesOf(processorTree(html, 0), scope), ...backLinks(key)];
    const entry: Paragraph = {
      kind: 'paragraph',
      at: bibliography.works.get(key)?.at ?? at,
      id,
      role: 'entry',
      inlines,
    };
    blocks.push(entry);
  }
}

function fill(
  { scope, line, span, authorSpan, held, unknown, ownNote }: PendingCitation,
  { author, html }: FormattedCitations['citations'][number],
  hrefOf: (key: string) => string | undefined,
  { placement }: Bibliography,
): void {
  const inlines = (nodes: TreeNode[]) => inlinesOf(nodes, { ...scope, speech: { unfinished: false } });
  // A note is a sentence.
  const text = ownNote
    ? html.replace(/^((?:<[^>]*>)*)(\p{Ll})/u, (_, tags, letter) => tags + letter.toUpperCase())
    : html;
  const missing = unknown.map((key) => element('#literal', line, [` [@${key}]`]));
  const words = inlines([
    ...withEntryLinks(processorTree(text, line, held), hrefOf, placement === 'note'),
    ...missing,
  ]);
  if (words.length > 0) span.children = words;
  if (authorSpan && author) authorSpan.children = inlines(processorTree(author, line));
}

/** Links from an entry to where it is cited: pages where there are pages, and else 1, 2, 3. */
function backReferences(citations: PendingCitation[]): (key: string) => Inline[] {
  const anchors = new Map<string, Id[]>();
  for (const { cites, anchor } of citations) {
    for (const key of new Set(cites.map((cite) => cite.key))) {
      if (anchor && !anchors.get(key)?.push(anchor)) anchors.set(key, [anchor]);
    }
  }
  return (key) => {
    const links = (anchors.get(key) ?? []).flatMap((target, index, all): Inline[] => [
      { kind: 'text', text: index === 0 ? '↑\u00A0' : ' ' },
      { kind: 'page-reference', target, fallback: String(index + 1), next: all[index + 1] },
    ]);
    if (links.length === 0) return [];
    return [
      { kind: 'text', text: ' ' },
      { kind: 'span', classes: ['back-references'], children: links },
    ];
  };
}

/** A heading such as "References" may have this many blocks under it, and still be waiting for the list. */
const LONGEST_INTRODUCTION = 2;

/** Where the entries go: in `::: {#refs}`, under a heading that was left for them, or in a new section. */
function placeOfList(
  sections: Section[],
  book: Reading,
  { title }: Bibliography,
): Pick<Section, 'blocks' | 'at'> {
  const id = book.places.find('refs')?.id;
  for (const section of sections) {
    const holder = section.id === id ? section : allBlocks(section.blocks).find((block) => block.id === id);
    if (id && holder && 'blocks' in holder) return holder;
  }
  const isTitle = (inlines: Inline[]) => {
    const text = plainText(inlines);
    return (
      text === title || (roleHintOf(element('h1', 0), text).role === 'bibliography' && !/further/i.test(text))
    );
  };
  const isIntroduction = (blocks: Block[]) =>
    blocks.length <= LONGEST_INTRODUCTION &&
    blocks.every(({ kind }) => kind === 'paragraph' || kind === 'division');
  const waiting = sections.findLast((section) => {
    const last = section.blocks.at(-1);
    return last?.kind === 'heading'
      ? isTitle(last.inlines)
      : isTitle(section.title) && isIntroduction(section.blocks);
  });
  const last = sections.at(-1) as Section;
  if (waiting) return waiting;
  // As in pandoc, a heading that ends the book is the list's, whatever it says.
  if (sections.length > 1 && last.blocks.length === 0 && last.role === 'chapter') return last;
  const section: Section = {
    at: last.at,
    id: book.places.newId('bibliography'),
    matter: 'back',
    role: 'bibliography',
    depth: 0,
    title: [{ kind: 'text', text: title ?? scholarlyWordsFor(book.draft.lang).bibliography }],
    showTitle: true,
    listed: true,
    blocks: [],
    notes: [],
  };
  const later = ['index', 'about-the-author', 'colophon', 'copyright'];
  sections.splice(
    sections.findLastIndex(({ role, matter, page }) => matter !== 'back' || !(page || later.includes(role))) +
      1,
    0,
    section,
  );
  return section;
}
