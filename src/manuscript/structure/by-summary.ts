import type { Draft } from '../draft.js';
import { element, headingLevel, isElement, lineOfText, type TreeNode } from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import type { ParsedDocument } from '../tree/parse.js';
import { isBrief, type SectionPlan, sameTitle } from './plan.js';
import { roleHintOf } from './roles.js';
import { headingLeftovers, topLevel } from './top-level.js';

/** What may stand above a file's heading, such as badges or an epigraph, without the heading being a subheading. */
const MOST_BEFORE_HEADING = 300;

function chapterPlan(
  document: ParsedDocument,
  { title: bookTitle, dialect }: Draft,
): Omit<SectionPlan, 'depth'> {
  const { title = '', matter, role, unnumbered, depth: rank } = document.source;
  const nodes = topLevel(document.nodes);
  const itemsOf = (some: TreeNode[]) => some.map((node) => ({ document, node }));
  const levels = nodes.map(headingLevel).filter(Boolean);
  const index = nodes.findIndex((node) => headingLevel(node) > 0);
  const first = nodes[index];
  const [level = 2, ...later] = levels;
  // These tools head a page with its title unless it has a heading of the first level.
  const titleWins = title !== '' && (dialect === 'myst' || dialect === 'mkdocs');
  const isAboveAll =
    level === 1 ||
    (!titleWins && later.every((other) => other > level)) ||
    sameTitle(lineOfText(first ?? ''), title);
  const own =
    isElement(first) && isAboveAll && isBrief(itemsOf(nodes.slice(0, index)), MOST_BEFORE_HEADING)
      ? first
      : undefined;
  // The first page of a site is often headed by the name of the whole, which the title page has already.
  const repeatsBook = own && title && bookTitle && sameTitle(lineOfText(own), bookTitle);
  const heading = own && !repeatsBook ? own : element('h1', own?.line ?? 0, titleTree(title, own?.line ?? 0));
  if (own) nodes.splice(index, 1, ...(repeatsBook ? [headingLeftovers(own)] : []));
  if (unnumbered) heading.attributes.class = `${heading.attributes.class ?? ''} unnumbered`;
  const below = (own ? later : levels).reduce((least, other) => Math.min(least, other - 1), own ? level : 5);
  const hint = rank === 0 ? roleHintOf(heading, lineOfText(heading)) : { stated: false };
  return {
    ...hint,
    ...(role && { role, matter: role === 'part' ? 'body' : 'back', stated: true }),
    ...(matter && { matter, stated: true }),
    at: document.source.origin(heading.line),
    document,
    heading,
    level: below,
    rank,
    items: itemsOf(nodes),
  };
}

/** The sections of a book whose `SUMMARY.md` gives its structure: one for each entry. */
export function planBySummary(draft: Draft, documents: ParsedDocument[]): SectionPlan[] {
  const parsed = new Map(documents.map((document) => [document.source, document]));
  let inPart = false;
  return draft.entries.flatMap((entry): SectionPlan[] => {
    const document = entry.kind === 'document' ? parsed.get(entry) : documents[0];
    if (!document) return [];
    inPart &&= !entry.outsideParts;
    if (entry.kind === 'document' && entry.role === 'part') {
      inPart = true;
      return [{ ...chapterPlan(document, draft), depth: 0 }];
    }
    if (entry.kind === 'document') {
      inPart &&= entry.matter === undefined;
      return [{ ...chapterPlan(document, draft), depth: entry.depth + Number(inPart) }];
    }
    const heading = element('h1', 0, titleTree(entry.title, 0));
    const plan = {
      at: entry.at,
      document,
      heading,
      level: 1,
      rank: entry.depth,
      items: [],
      outside: true,
      stated: !entry.item,
    };
    if (entry.item) return [{ ...plan, depth: entry.depth + Number(inPart) }];
    inPart = true;
    return [{ ...plan, role: 'part', matter: 'body', depth: 0 }];
  });
}
