import type { Id } from '../../book/nodes.js';
import type { LinkArea } from '../../typeset/items.js';
import type { OutlineEntry, Page } from '../../typeset/layout.js';
import { type Document, type OutlineItem, type Ref, text } from './pdfkit.js';
import type { PageLabel } from './plan.js';

const LABEL_STYLES: Record<Page['numbering'], string> = { roman: 'lowerRoman', arabic: 'decimal' };

/** In ASCII, names sort as readers expect, and are what follows `#` in a link to the file. */
const destinationName = (id: Id) => encodeURIComponent(id);

export function addDestination(document: Document, id: Id, page: Ref, y: number): void {
  document._root.data.Names.data.Dests.add(destinationName(id), [page, 'XYZ', null, y, null]);
}

/** Enough to tell a screen reader's user where a link leads. */
const LONGEST_DESCRIPTION = 500;

/** An address longer than this may fill many lines. */
const LONG_ADDRESS = 500;

const uriActions = new WeakMap<Document, Map<string, Ref>>();

/** A link has an annotation on each of its lines. Those of a long address share one action, to keep the time linear. */
function uriAction(document: Document, url: string): Ref | object {
  if (url.length <= LONG_ADDRESS) return { S: 'URI', URI: text(url) };
  const actions = uriActions.get(document) ?? new Map<string, Ref>();
  let action = actions.get(url);
  if (!action) {
    action = document.ref({ S: 'URI', URI: text(url) });
    action.end();
    uriActions.set(document, actions.set(url, action));
  }
  return action;
}

/** The annotation is left open, for the structure tree to claim. */
export function linkAnnotation(
  document: Document,
  { target, text: said }: LinkArea,
  rectangle: number[],
): Ref {
  const outside = 'url' in target;
  const description = said.trim() || (outside ? target.url : target.id);
  return document.ref({
    Type: 'Annot',
    Subtype: 'Link',
    Rect: rectangle,
    Border: [0, 0, 0],
    Contents: text(description.slice(0, LONGEST_DESCRIPTION).replace(/[\uD800-\uDBFF]$/, '')),
    ...(outside ? { A: uriAction(document, target.url) } : { Dest: text(destinationName(target.id)) }),
  });
}

export function addOutline(parent: OutlineItem, entries: OutlineEntry[]): void {
  for (const { title, id, children } of entries) {
    const item = parent.addItem(title, { pageNumber: 0 });
    item.dictionary.data.Dest = text(destinationName(id));
    // A negative count says that the entry has children and starts closed.
    if (children.length > 0) item.dictionary.data.Count = -children.length;
    addOutline(item, children);
  }
}

export function addPageLabels(document: Document, labels: PageLabel[]): void {
  labels.forEach((label, index) => {
    const before = labels[index - 1];
    if (typeof label === 'string') document.addPageLabel(index, { prefix: label });
    else if (
      typeof before !== 'object' ||
      before.numbering !== label.numbering ||
      before.number + 1 !== label.number
    )
      document.addPageLabel(index, { style: LABEL_STYLES[label.numbering], start: label.number });
  });
}
