import { setTimeout as sleep } from 'node:timers/promises';
import type { Book, GeneratedPage, Section } from '../book/book.js';
import type { Code } from '../book/nodes.js';
import { remembered } from '../book/remembered.js';
import { wordsFor } from '../book/words.js';
import type { Draft } from './draft.js';
import { withSourceEdits } from './exported/source-edits.js';
import { tidyDocuments } from './exported/tidy.js';
import { findImage } from './find-images.js';
import { addCitations } from './nodes/bibliography.js';
import { addCaptionLists, listsCaptions } from './nodes/caption-lists.js';
import { citeAhead } from './nodes/citation-job.js';
import { resolveFormulaReferences, startFormulas } from './nodes/formulas.js';
import { linkTerms } from './nodes/glossary.js';
import { plainProse } from './nodes/inlines.js';
import { reportUnusedNotes } from './nodes/notes.js';
import { completeOpeners } from './nodes/openers.js';
import { createPlaces } from './nodes/places.js';
import type { Reading } from './nodes/scope.js';
import { addIndex, sectionOf } from './nodes/sections.js';
import type { OpenerSettings } from './project/opener-settings.js';
import type { Origins } from './selection/outside-sample.js';
import { parseSelected, type Selection } from './selection/select.js';
import { reportStrayMarkup } from './stray-markup.js';
import { outlineWithVolumes, parseByVolume, volumeOf } from './structure/box-set.js';
import type { Credits } from './structure/byline.js';
import { openerOf } from './structure/labels.js';
import { createNumbers } from './structure/numbers.js';
import { reportOddOrder } from './structure/order.js';
import { placesByVolume, resolveLinksByVolume } from './structure/volume-places.js';
import { typesEmDashAsTwoHyphens } from './text/conventions.js';
import { descendants, type Element, lineOfText } from './tree/element.js';
import type { ParsedDocument } from './tree/parse.js';

interface Composition {
  sections: Section[];
  images: Book['images'];
  /** The generated pages whose places the author marked. */
  placed: GeneratedPage[];
  /** Present when the text itself gave one. */
  title?: string;
  credits?: Credits;
  selection: Selection;
  origins: Origins;
}

/** Turns a book's files into its sections: parses them, divides them, makes their nodes and follows their links. */
export async function composeBook(typed: Draft, openers?: OpenerSettings): Promise<Composition> {
  const { draft, documents, selection } = await parseSelected(typed, withSourceEdits, parseByVolume);
  const tellCitations = draft.bibliography && citeAhead(documents, draft.bibliography);
  tidyDocuments(
    documents.filter(({ source }) => !source.word),
    draft,
  );
  const book = await startReading(draft, documents);
  const places = placesByVolume(book.places);
  book.places = places;
  const sampleHeadings = selection.ownHeadings;
  const { plans, marks, title, credits } = outlineWithVolumes({ ...draft, sampleHeadings }, documents);
  if (draft.unlisted) reportOddOrder(plans, draft.report);
  const sections = plans.map((plan) => {
    const { volume } = plan;
    // Each volume counts its own chapters and figures.
    if (volume) book.numbers = createNumbers(draft.numberSections, draft.lang);
    if (book.formulas) Object.assign(book.formulas, book.formulas.readersOf(volumeOf(plan)));
    const section = sectionOf(plan, book);
    tellCitations?.(book.citations);
    return volume ? { ...section, volume } : section;
  });
  const headings = new Map(sections.map((section, index) => [section, plans[index]]));
  const placed = marks.map(({ index, ...page }) => ({ ...page, before: sections[index]?.id }));
  const citing = draft.bibliography && addCitations(sections, book, draft.bibliography);
  await Promise.all([citing, highlightListings(book).then(() => citing && useWait(citing, sections, book))]);
  addIndex(sections, book);
  resolveLinksByVolume(book, places);
  resolveFormulaReferences(sections, book, places);
  addCaptionLists(sections, placed, book);
  linkTerms(sections, book);
  reportUnusedNotes(book);
  for (const document of documents)
    if (document.source.word?.guesses !== false) reportStrayMarkup(document, draft.bibliography?.works);
  for (const section of sections) {
    const opener = section.opener ?? (section.showTitle ? openerOf(section.title) : undefined);
    if (opener) section.opener = opener;
  }
  await completeOpeners(sections, headings, book, openers);
  await book.formulas?.known?.keep();
  const named = title && plainProse(lineOfText(title), { book, lang: draft.lang });
  return {
    sections,
    placed,
    selection,
    origins: { documents, plans: headings },
    images: book.usedImages,
    ...(named && { title: named }),
    ...(credits && { credits }),
  };
}

/** A shorter wait is not worth loading the code for other work. */
const SHORT_WAIT_MS = 250;

async function useWait(
  awaited: Promise<void>,
  sections: Section[],
  { draft, usedImages }: Reading,
): Promise<void> {
  const over = new AbortController();
  const work = sleep(SHORT_WAIT_MS, undefined, { signal: over.signal })
    .then(() => draft.meanwhile?.({ sections, images: usedImages }, over.signal))
    .catch(() => {});
  await awaited.finally(() => {
    over.abort();
    return work;
  });
}

/** They are kept for each file, so Prism is loaded only when some file's code has changed. */
async function highlightListings({ listings, draft }: Reading): Promise<void> {
  const byFile = new Map<string, Code[]>();
  for (const code of listings) {
    const others = byFile.get(code.at.file);
    if (others) others.push(code);
    else byFile.set(code.at.file, [code]);
  }
  for (const codes of byFile.values()) {
    const typed = codes.map(({ language, lines }) => ({ language, lines }));
    const lines = await remembered(draft.memo, 'highlighting', typed, async (all) =>
      all.map((await import('./highlight.js')).highlighted),
    );
    for (const [index, code] of codes.entries()) code.lines = lines[index] ?? code.lines;
  }
}

/** A theorem's name, a listing's caption and a term of the index are attributes, which are read later. */
function mayHoldFormula({ tag, attributes }: Element): boolean {
  if (tag === '#math' || tag === '#equation') return true;
  const { name, caption = attributes['lst-cap'], title, makeindex } = attributes;
  return /\$.+\$/.test(name ?? caption ?? title ?? makeindex ?? '');
}

/** Fetches what takes time, so that the nodes can be made without waiting. */
async function startReading(draft: Draft, documents: ParsedDocument[]): Promise<Reading> {
  const elements = documents.flatMap((document) =>
    descendants([...document.nodes, ...document.notes.values()])
      .filter((node) => node.tag === 'img' || mayHoldFormula(node))
      .map((node) => ({ node, document })),
  );
  const images = elements.filter(({ node }) => node.tag === 'img');
  const [formulas, found] = await Promise.all([
    elements.length > images.length ? startFormulas(draft) : undefined,
    Promise.all(
      images.map(async ({ node, document }) => [node, await findImage(node, document, draft)] as const),
    ),
  ]);
  const typescriptDashes =
    draft.smartPunctuation && typesEmDashAsTwoHyphens(documents.map(({ source }) => source.text));
  return {
    draft,
    documents,
    words: wordsFor(draft.lang),
    punctuation: draft.smartPunctuation ? { typescriptDashes } : undefined,
    formulas,
    foundImages: new Map(found),
    usedImages: {},
    usedNotes: new Set(),
    places: createPlaces(),
    links: { requests: new Map(), runs: [] },
    numbers: createNumbers(draft.numberSections, draft.lang),
    indexMarks: [],
    citations: [],
    captions: listsCaptions(draft, documents) ? [] : undefined,
    terms: [],
    listings: [],
  };
}
