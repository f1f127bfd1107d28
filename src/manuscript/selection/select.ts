// Leaves out what is not for this format, edition and store, before anything is numbered or any image is looked for.

import { OUTLETS, type Outlet } from '../../config/outlets.js';
import { type Diagnostic, diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { Document, Draft } from '../draft.js';
import { isInvisible } from '../structure/plan.js';
import { type Element, element, headingLevel, isElement, type TreeNode } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { concerningOthers } from './absent-lines.js';
import { hasCondition } from './conditions.js';
import { dropLeftOutNotes } from './left-out-notes.js';
import type { Target } from './names.js';
import { holdsMarkdown, lineSpan, Pruner } from './prune.js';
import { slipIn } from './slips.js';
import { otherAttributes } from './store-links.js';
import { mayHoldSpan } from './unparsed-text.js';

export interface Selection {
  /** The outlets that get the very same text, the target's among them. */
  outlets: readonly Outlet[];
  /** Where the headings are that were written for this edition by name. */
  ownHeadings: Source[];
  /** The lines that hold text which is left out. */
  leftOutLines: Source[];
  /** Those of them that hold no other. */
  absentLines: Source[];
}

const EVERYONE: Target = { outlet: 'pdf', editions: [] };

/** A level that no heading reaches. */
const WHOLE_FILE = 0;

/** Edits and parses a draft, and gives it and its documents as the target sees them. */
export async function parseSelected(
  typed: Draft,
  edit: (draft: Draft) => Draft,
  parse: (draft: Draft) => Promise<ParsedDocument[]>,
): Promise<{ draft: Draft; documents: ParsedDocument[]; selection: Selection }> {
  // What the parser says of text that is then left out does not concern this book.
  let held: Diagnostic[] | undefined = [];
  const whole = edit({ ...typed, report: (found) => (held ? void held.push(found) : typed.report(found)) });
  const documents = await parse(whole);
  const early = held;
  held = undefined;

  const { pruners, dropped } = pruneAll(whole, documents);
  const isCut = [...pruners.values()].some(({ removed }) => removed.length > 0);
  const notes = isCut ? dropLeftOutNotes(documents, (document) => pruners.get(document)?.removed ?? []) : [];
  const noteLines = notes.flatMap(([document, note]) => placesOf(document, [lineSpan(note)]));
  const wholeLines = [...pruners].flatMap(([document, { removedLines }]) => placesOf(document, removedLines));
  const absentLines = [...wholeLines, ...noteLines];
  for (const found of concerningOthers(early, absentLines)) whole.report(found);
  if (isCut && documents.every(({ nodes }) => nodes.every(isInvisible))) refuseEmpty(whole);
  const selection = {
    outlets: OUTLETS.filter((outlet) => [...pruners.values()].every(({ alike }) => alike.includes(outlet))),
    ownHeadings: [...pruners].flatMap(([{ source }, { ownHeadings }]) => ownHeadings.map(source.origin)),
    absentLines,
    leftOutLines: [
      ...[...pruners].flatMap(([document, { touchedLines }]) => placesOf(document, touchedLines)),
      ...noteLines,
    ],
  };
  if (dropped.size === 0) return { draft: whole, documents, selection };
  // A file that is left out may still hold notes for the others, but the first document stands for the book.
  const isLeftOut = ({ source }: ParsedDocument) => Number(dropped.has(source));
  return {
    draft: { ...whole, entries: withoutDropped(whole.entries, dropped) },
    documents: documents.toSorted((a, b) => isLeftOut(a) - isLeftOut(b)),
    selection,
  };
}

/** The tools whose style sheets hide the class `hidden`. */
const HIDING_BY_CLASS: Draft['dialect'][] = ['quarto', 'mdbook'];

function pruneAll(
  { entries, layout, dialect, fileTargets, target: usual = EVERYONE }: Draft,
  documents: ParsedDocument[],
) {
  const parsed = new Map(documents.map((document) => [document.source, document]));
  const pruners = new Map<ParsedDocument, Pruner>();
  const dropped = new Set<Document>();
  let skipping: number | undefined;
  // In a summary, the files nested under one that is left out go with it.
  let droppedDepth = Number.POSITIVE_INFINITY;
  for (const [index, entry] of entries.entries()) {
    const document = entry.kind === 'document' ? parsed.get(entry) : undefined;
    const isNested = entry.depth > droppedDepth;
    if (!isNested) droppedDepth = Number.POSITIVE_INFINITY;
    // Files are joined into one text, unless one has a title of its own or no heading at all.
    const continues =
      layout === 'files' &&
      entry.volume === entries[index - 1]?.volume &&
      !entry.title &&
      document?.nodes.some(headingLevel);
    const carried = isNested ? WHOLE_FILE : continues ? skipping : undefined;
    skipping = undefined;
    if (!document) continue;
    const { only, path, title, text } = document.source;
    const target = { ...(fileTargets?.get(path) ?? usual), hidesByClass: HIDING_BY_CLASS.includes(dialect) };
    if (only) document.nodes = [element('div', 0, document.nodes, { only, fence: ':::' })];
    const notes = [...document.notes.values()];
    if (carried === undefined && !mayHoldSpan(title) && !isSelective([...document.nodes, ...notes], target))
      continue;
    const pruner = new Pruner(document, target);
    // Its front matter has been blanked out.
    const top = text.slice(0, Math.max(0, text.search(/\S/))).split('\n').length - 1;
    if (title) document.source.title = pruner.selectIn(title, 0, [0, top]);
    pruner.prune(carried);
    pruners.set(document, pruner);
    skipping = pruner.skipping;
    if (!pruner.emptied) continue;
    dropped.add(document.source);
    if (layout === 'summary') droppedDepth = Math.min(droppedDepth, entry.depth);
  }
  return { pruners, dropped };
}

/** Whether there may be a condition, or a link that may have an address for each store. */
function isSelective(nodes: readonly TreeNode[], target: Target): boolean {
  return nodes.some(
    (node) =>
      isElement(node) &&
      (hasCondition(node, target) ||
        slipIn(node) !== undefined ||
        hasUnparsedSpan(node) ||
        (node.tag === 'a' && otherAttributes(node).length > 0) ||
        isSelective(node.children, target)),
  );
}

function hasUnparsedSpan({ attributes }: Element): boolean {
  for (const name in attributes) if (holdsMarkdown(name, attributes[name])) return true;
  return false;
}

function placesOf({ source }: ParsedDocument, runs: [from: number, until: number][]): Source[] {
  const lines = runs.flatMap(([from, until]) =>
    Array.from({ length: Math.max(0, until - from) }, (_, index) => from + index),
  );
  return [...new Set(lines)].map((line) => source.origin(line));
}

/** A part goes too when it had files and all of them are left out. */
function withoutDropped(entries: Draft['entries'], dropped: Set<Document>): Draft['entries'] {
  return entries.filter((entry, index) => {
    if (entry.kind === 'document') return !dropped.has(entry);
    if (entry.opens)
      return entries.some(
        (other) => other.kind === 'document' && other.volume === entry.opens && !dropped.has(other),
      );
    const next = entries.findIndex((other, at) => at > index && other.kind === 'part');
    const files = entries.slice(index + 1, next < 0 ? undefined : next);
    return files.length === 0 || files.some((file) => file.kind === 'document' && !dropped.has(file));
  });
}

function refuseEmpty({ target = EVERYONE, report }: Draft): void {
  const subject = `${target.outlet}${target.edition ? ` in the edition "${target.edition}"` : ''}`;
  const hint = 'Look at the "only" and "except" of the first heading.';
  report(diagnostic('empty-manuscript', `All the text is left out of ${subject}.`, {}, hint));
}
