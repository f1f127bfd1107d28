// What citeproc is asked to format. It is told each part as soon as that is known, and works beside the reader.
import type { Bibliography } from '../citations/bibliography.js';
import type { Citation, CitationJob, Work } from '../citations/job.js';
import { descendants, type Element, isElement, type TreeNode } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import type { PendingCitation } from './citations.js';

export function citationJob(
  pending: PendingCitation[],
  bibliography: Bibliography,
): Pick<CitationJob, 'works' | 'citations'> {
  const keys = pending.flatMap(({ cites }) => cites.map(({ key }) => key));
  return { works: worksOf(keys, bibliography), citations: pending.map(citationCounter()) };
}

/** Tells citeproc the works, and gives the function that tells it of the citations that are new since the last call. */
export function citeAhead(
  documents: ParsedDocument[],
  bibliography: Bibliography,
): (pending: PendingCitation[]) => void {
  const { formatter } = bibliography;
  formatter.expect({ works: worksOf(citedKeys(documents), bibliography) });
  const citationOf = citationCounter();
  let told = 0;
  return (pending) => {
    if (pending.length > told) formatter.expect({ citations: pending.slice(told).map(citationOf) });
    told = pending.length;
  };
}

function worksOf(cited: string[], { works, uncited }: Bibliography): Work[] {
  return [...new Set([...cited, ...uncited])]
    .flatMap((key) => works.get(key) ?? [])
    .map(({ at, ...work }) => work);
}

/** The keys in the order in which the nodes will cite them, with a note's at its mark. */
function citedKeys(documents: ParsedDocument[]): string[] {
  const keys: string[] = [];
  const seen = new Set<Element>();
  const search = (nodes: TreeNode[], document: ParsedDocument) => {
    for (const { tag, attributes, children } of descendants(nodes)) {
      if (tag === '#citation')
        keys.push(...children.filter(isElement).map((cite) => cite.attributes.key ?? ''));
      if (tag !== '#note-reference') continue;
      const label = attributes.label?.toLowerCase() ?? '';
      const holder = [document, ...documents].find(({ notes }) => notes.has(label));
      const note = holder?.notes.get(label);
      // A note's own notes are not followed, so this ends.
      if (note && !seen.has(note) && nodes === document.nodes) {
        seen.add(note);
        search(note.children, document);
      }
    }
  };
  for (const document of documents) search(document.nodes, document);
  return keys;
}

/** Sections are counted by the citations in them, so that a new chapter without any leaves the job the same. */
function citationCounter(): (pending: PendingCitation) => Citation {
  let section = 0;
  let last: PendingCitation['scope']['section'] | undefined;
  return ({ cites, form, note, ownNote, opensNote, scope }) => {
    const isFirst = scope.section !== last;
    if (isFirst) section++;
    last = scope.section;
    return {
      cites,
      form,
      section,
      note,
      ownNote,
      opensNote,
      resets: isFirst && scope.section.resetsCitations,
    };
  };
}
