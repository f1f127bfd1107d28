// Reads Markdown that a word processor or a notes app exported, or that was typed as in one, as its author meant it.
import type { Draft } from '../draft.js';
import type { ParsedDocument } from '../tree/parse.js';
import { dropExportedContents, findBoldChapters, tidyHeadings, unlistHeadings } from './headings.js';
import {
  acceptTrackedChanges,
  closeSpacedLinks,
  dropQuoteDirections,
  findTypedSceneBreaks,
  undoEscapes,
} from './leftovers.js';
import { settleLineBreaks } from './line-breaks.js';
import { findDialogue, keepTypedNumbers } from './lists.js';
import { dropNotionProperties, findNotionCallouts, isFromNotion, tidyNotionImages } from './notion.js';

/** Changes the documents' trees. Lists become paragraphs before lines do, and lines before chapters are sought. */
export function tidyDocuments(documents: ParsedDocument[], draft: Draft): void {
  // A book that is written for a publishing tool is in that tool's Markdown.
  const exported = draft.dialect === 'markdown' ? documents : [];
  for (const document of exported) {
    acceptTrackedChanges(document);
    dropQuoteDirections(document);
    if (isFromNotion(document.source)) {
      dropNotionProperties(document);
      tidyNotionImages(document);
    }
    findNotionCallouts(document);
    closeSpacedLinks(document);
    unlistHeadings(document);
    keepTypedNumbers(document, document.source.lang ?? draft.lang);
    dropExportedContents(document);
    tidyHeadings(document, documents.length === 1 && draft.title === undefined);
    findTypedSceneBreaks(document);
    undoEscapes(document);
  }
  findDialogue(exported, draft.lang);
  for (const document of documents) settleLineBreaks(document, draft);
  findBoldChapters(exported, draft);
}
