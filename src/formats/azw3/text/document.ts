// Rewrites one XHTML document for KF8. Codexis wrote it, so every `<` starts a tag and every attribute is in double
// quotes, and a scan is enough. It is read as Latin-1, so that an index in a string is an offset in bytes.
import { base32, positionAddress } from './addresses.js';

/** Where an element lies in the rewritten document. */
export interface Element {
  /** The name by which a fragment says where it belongs. */
  aid: string;
  start: number;
  contentStart: number;
  contentEnd: number;
  end: number;
  children: Element[];
}

export interface Document {
  bytes: Buffer;
  body: Element;
  /** Where the element with each id starts, in order. */
  ids: Map<string, number>;
  /** Links into the book. Each has a blank address of the final length at `at`. */
  links: { href: string; at: number }[];
}

export interface Rewriting {
  /** The KF8 address of each image and style sheet, by its name. */
  addresses: ReadonlyMap<string, string>;
  isInternal(href: string): boolean;
  /** The number of its body's `aid`. Those of its other elements follow. */
  firstAid: number;
}

const TAG = /<(\/?)([A-Za-z][^\s/>]*)([^>]*)>/g;
const ADDRESS = / (href|src)="([^"]*)"/;
const ID = / id="([^"]*)"/;
const BLANK_LINK = positionAddress({ fragment: 0, offset: 0 });

const ESCAPED: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

const attributeValue = (written: string) =>
  Buffer.from(written, 'latin1')
    .toString()
    .replace(/&\w+;/g, (entity) => ESCAPED[entity] ?? entity);

export function rewriteDocument(xhtml: Buffer, { addresses, isInternal, firstAid }: Rewriting): Document {
  // Amazon's own files have no doctype.
  const source = xhtml.toString('latin1').replace(/<!DOCTYPE[^>]*>\n?/, '');
  const ids: Document['ids'] = new Map();
  const links: Document['links'] = [];
  const open: Element[] = [];
  let body: Element | undefined;
  let nextAid = firstAid;
  let written = '';
  let copied = 0;

  /** `at` is where the attributes will be written. */
  function withAddress(attributes: string, at: number): string {
    const found = ADDRESS.exec(attributes);
    if (!found) return attributes;
    const [whole, name, value = ''] = found;
    const href = attributeValue(value);
    const address = isInternal(href) ? BLANK_LINK : addresses.get(href);
    if (!address && name === 'src') throw new Error(`The Kindle EPUB has no ${href}.`);
    if (!address) return attributes;
    const before = `${attributes.slice(0, found.index)} ${name}="`;
    if (address === BLANK_LINK) links.push({ href, at: at + before.length });
    return `${before}${address}"${attributes.slice(found.index + whole.length)}`;
  }

  for (const { 0: tag, 1: closing, 2: name = '', 3: rest = '', index } of source.matchAll(TAG)) {
    written += source.slice(copied, index);
    copied = index + tag.length;
    const start = written.length;
    if (closing) {
      written += tag;
      const element = open.pop();
      if (element) {
        element.contentEnd = start;
        element.end = written.length;
      }
      continue;
    }
    const empty = rest.endsWith('/');
    const attributes = withAddress(empty ? rest.slice(0, -1) : rest, start + 1 + name.length);
    const aid = open.length > 0 || name === 'body' ? base32(nextAid++) : undefined;
    written += `<${name}${attributes}${aid ? ` aid="${aid}"` : ''}${empty ? '/>' : '>'}`;
    if (!aid) continue;

    const id = ID.exec(attributes)?.[1];
    if (id) ids.set(attributeValue(id), start);
    const end = written.length;
    const element = { aid, start, contentStart: end, contentEnd: end, end, children: [] };
    body ??= element;
    open.at(-1)?.children.push(element);
    if (!empty) open.push(element);
  }
  if (!body) throw new Error('A document of the Kindle EPUB has no body.');
  return { bytes: Buffer.from(written + source.slice(copied), 'latin1'), body, ids, links };
}
