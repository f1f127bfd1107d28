// The text of a KF8 book: one flow that holds every document, and one more for each style sheet.
import { diagnostic, type Report } from '../../../diagnostics/diagnostic.js';
import type { EpubFile, KindleEpub } from '../read-epub.js';
import { type Position, positionAddress, resourceAddress, styleSheetAddress } from './addresses.js';
import { type DividedDocument, withAnchors } from './anchors.js';
import { rewriteDocument } from './document.js';
import { type Fragment, fragmentsOf } from './fragments.js';

/** A document as it is stored: its skeleton, and straight after that its fragments. */
export interface StoredDocument {
  /** In the flow. Its fragments' offsets count from here, as if they were back in their places. */
  start: number;
  skeletonLength: number;
  fragments: Fragment[];
}

export interface Flows {
  flows: Buffer[];
  documents: StoredDocument[];
  /** Where an address of the EPUB's leads. */
  positionOf(href: string): Position;
}

interface Placed extends DividedDocument, StoredDocument {
  /** The number in the book of its first fragment. */
  firstFragment: number;
}

/** As in KindleGen's files, each document's `aid`s start at a new million. */
const AIDS_FOR_A_DOCUMENT = 1_000_000;

/** `resources` are the images and fonts, in the order of their records. */
export function layOutFlows(
  { documents, styleSheets }: KindleEpub,
  resources: EpubFile[],
  report: Report,
): Flows {
  const addresses = new Map([
    ...resources.map(({ name, type }, index): [string, string] => [
      name,
      resourceAddress(index + 1) + (type.startsWith('image/') ? `?mime=${type}` : ''),
    ]),
    ...styleSheets.map(({ name }, index): [string, string] => [name, styleSheetAddress(index + 1)]),
  ]);
  const names = new Set(documents.map(({ name }) => name));
  const isInternal = (href: string) => href.startsWith('#') || names.has(href.split('#')[0] ?? '');

  const placed = new Map<string, Placed>();
  let start = 0;
  let firstFragment = 0;
  for (const [index, { name, bytes }] of documents.entries()) {
    const whole = rewriteDocument(bytes, { addresses, isInternal, firstAid: index * AIDS_FOR_A_DOCUMENT });
    const document = withAnchors(whole, fragmentsOf(whole));
    const { fragments } = document;
    const skeletonLength = fragments.reduce(
      (rest, part) => rest - (part.end - part.start),
      document.bytes.length,
    );
    placed.set(name, { ...document, start, skeletonLength, firstFragment });
    start += document.bytes.length;
    firstFragment += fragments.length;
  }

  function positionOf(href: string, from?: Placed): Position {
    const [name, id] = href.split('#');
    const document = name ? placed.get(name) : from;
    if (!document) throw new Error(`The Kindle EPUB has no ${name}.`);
    const offset = id ? document.ids.get(decodeURIComponent(id)) : 0;
    if (offset === undefined)
      report(
        diagnostic('dead-link', `In the AZW3 file, a link to #${id} leads to the start of its chapter.`),
      );
    return positionIn(document, offset ?? 0);
  }

  const stored = [...placed.values()];
  for (const document of stored) {
    for (const { href, at } of document.links)
      document.bytes.write(positionAddress(positionOf(href, document)), at, 'latin1');
  }
  const withAddresses = ({ bytes }: EpubFile) =>
    Buffer.from(
      bytes
        .toString()
        .replace(/url\("?([^")]*)"?\)/g, (url, name) =>
          addresses.has(name) ? `url(${addresses.get(name)})` : url,
        ),
    );
  return {
    flows: [Buffer.concat(stored.flatMap(skeletonThenFragments)), ...styleSheets.map(withAddresses)],
    documents: stored,
    positionOf,
  };
}

/** Only fragments have addresses, so the top of a document is the start of its first. */
function positionIn({ fragments, start, firstFragment }: Placed, wanted: number): Position {
  let low = 0;
  for (let high = fragments.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if ((fragments[middle]?.end ?? 0) > wanted) high = middle;
    else low = middle + 1;
  }
  const fragment = fragments[low];
  if (!fragment) throw new Error('A document of the Kindle EPUB is empty.');
  const at = Math.max(wanted, fragment.start);
  return { fragment: firstFragment + low, offset: at - fragment.start, absolute: start + at };
}

function skeletonThenFragments({ bytes, fragments }: Placed): Buffer[] {
  return [
    ...fragments.map(({ start }, index) => bytes.subarray(fragments[index - 1]?.end ?? 0, start)),
    bytes.subarray(fragments.at(-1)?.end),
    ...fragments.map(({ start, end }) => bytes.subarray(start, end)),
  ];
}
