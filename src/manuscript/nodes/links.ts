import { basename, dirname, join, sep } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { repeatable } from '../../book/contents.js';
import type { Inline, Link } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import type { Dialect } from '../dialects/rules.js';
import type { ParsedDocument } from '../tree/parse.js';
import { quoted } from '../warn.js';
import { endsInLabelWord, tieToNumber } from './label-words.js';
import { DOCUMENT_START, type Place, type Places } from './places.js';

/** A link within the book, which can be followed only when all of the book has been read. */
export interface LinkRequest {
  /** `reference` and `number` take their text from the place; `page` gives its folio. */
  kind: 'link' | 'wikilink' | 'reference' | 'number' | 'page';
  /** As `\eqref` prints a number. */
  parenthesized?: boolean;
  /** By its caption or title, in place of its label. */
  byName?: boolean;
  /** As the author wrote it, for messages. */
  written: string;
  path: string;
  fragment: string;
  document: ParsedDocument;
  line: number;
}

export interface Links {
  requests: Map<Inline, LinkRequest>;
  /** The lists of inlines that hold those links, at any depth. */
  runs: Inline[][];
}

/** Puts in the place of each waiting link a working one, or else its text. */
export function resolveLinks(
  { requests, runs }: Links,
  places: Places,
  documents: ParsedDocument[],
  dialect: Dialect,
): void {
  const isMyst = dialect === 'myst';
  const findDocument = documentFinder(documents);

  function follow(request: LinkRequest): Place | undefined {
    const { kind, written, path, document, line } = request;
    const fragment = percentDecoded(request.fragment);
    const file = path ? findDocument(request) : document;
    const start = file && places.find(DOCUMENT_START, file);
    const named = file && fragment ? places.find(fragment, file) : start;
    const place =
      named ?? (path ? undefined : (places.find(fragment) ?? (fragment === 'top' ? start : undefined)));
    if (place) return place;
    // In MyST a link may name a label as it would a file.
    const labelled = file || !isMyst ? undefined : places.find(percentDecoded(path).toLowerCase());
    if (labelled) return labelled;
    // A book that was part of a site has many links to the sites beside it.
    const outward = /^(?:\.\.\/)+[^/]+\/(?=.*\.html?$)/.exec(path)?.[0];
    if (kind === 'reference' || kind === 'number')
      document.warn(
        'unknown-reference',
        `Nothing has the id that ${quoted(written)} refers to.`,
        line,
        `Put {#${fragment}} after the figure, caption, formula or heading.`,
      );
    else if (file)
      document.warn(
        'dead-link',
        `The link to ${quoted(written)} leads nowhere.`,
        line,
        'No heading or id has that name.',
      );
    else if (outward)
      document.warn(
        'dead-link',
        `Links into ${quoted(outward)} lead out of the book.`,
        line,
        'For pages on the web, give their whole addresses.',
      );
    else
      document.warn(
        'dead-link',
        `The link to ${quoted(written)} leads to no file of this book.`,
        line,
        'For a page on the web, give its whole address.',
      );
    return path ? start : undefined;
  }

  function resolved(link: Link, asked: LinkRequest, before: Inline[]): Inline[] {
    const place = follow(asked);
    const isNamed = asked.kind === 'reference' && place && endsInLabelWord(before, place);
    if (isNamed) tieToNumber(before);
    const request: LinkRequest = isNamed ? { ...asked, kind: 'number' } : asked;
    if (!place)
      return link.children.length > 0 || (request.kind === 'link' && !isMyst)
        ? link.children
        : [{ kind: 'text', text: request.written }];
    const id = places.finalId(place.id);
    // In MyST only `numref` and `eq` give a heading's number.
    const isByTitle = isMyst && request.kind === 'link' && place.title;
    const children =
      link.children.length > 0
        ? link.children
        : wordsFor(isByTitle ? { id, title: place.title } : place, request);
    const { kind, written, document, line } = request;
    const isAsTyped = link.children.length === 0 && !place.number && plainText(children) === written;
    if (isAsTyped && (kind === 'reference' || kind === 'number')) {
      const message = `What ${quoted(written)} refers to has no number or title, so it is printed as typed.`;
      document.warn('unknown-reference', message, line, 'Give it a caption, or write a link with words.');
    }
    if (kind === 'page') return [{ kind: 'page-reference', target: id, fallback: plainText(children) }];
    return [{ ...link, target: { id }, children }];
  }

  function replaceIn(run: Inline[]): void {
    for (const inline of run.splice(0)) {
      const request = requests.get(inline);
      if (inline.kind === 'link' && request)
        for (const one of resolved(inline, request, run)) append(run, one);
      else {
        if ('children' in inline) replaceIn(inline.children);
        append(run, inline);
      }
    }
  }

  for (const run of runs) replaceIn(run);
}

/** Adds an inline, joining it to the text before it if both are text. */
export function append(run: Inline[], inline: Inline): void {
  const last = run.at(-1);
  if (inline.kind === 'text' && last?.kind === 'text')
    run[run.length - 1] = { kind: 'text', text: last.text + inline.text };
  else run.push(inline);
}

function wordsFor(
  { label, number, title, caption }: Place,
  { kind, written, parenthesized, byName }: LinkRequest,
): Inline[] {
  const name = byName ? repeatable(caption ?? title ?? []) : [];
  if (plainText(name)) return name;
  if (parenthesized && number) return [{ kind: 'text', text: `(${number})` }];
  const text = kind === 'number' ? number : label?.replace(' ', '\u00A0');
  const heading = text ? [] : repeatable(title ?? []);
  return plainText(heading) ? heading : [{ kind: 'text', text: text ?? written }];
}

/** A file's path without what differs between its source and its published page. */
function pageKey(path: string): string {
  return path
    .normalize('NFC')
    .toLowerCase()
    .replaceAll(sep, '/')
    .replace(/\.(md|markdown|mdown|mkd|qmd|rmd|ipynb|txt|x?html?)$/, '')
    .replace(/\/(readme|index)$|\/$/, '');
}

function documentFinder(documents: ParsedDocument[]): (request: LinkRequest) => ParsedDocument | undefined {
  const byPath = new Map(documents.map((document) => [document.source.path, document]));
  const byKey = new Map(documents.toReversed().map((document) => [pageKey(document.source.path), document]));
  const byName = new Map<string, ParsedDocument[]>();
  for (const document of documents) {
    const name = basename(pageKey(document.source.path));
    byName.set(name, [...(byName.get(name) ?? []), document]);
  }
  return ({ kind, path, document }) => {
    const decoded = percentDecoded(path);
    const target = join(dirname(document.source.path), decoded);
    // A site may publish `a.md` as `a/`, and a link that was written for the site starts from there.
    const fromPage = path.startsWith('../')
      ? byKey.get(pageKey(join(pageKey(document.source.path), decoded)))
      : undefined;
    const beside = byPath.get(target) ?? byKey.get(pageKey(target)) ?? fromPage;
    if (beside || (kind !== 'wikilink' && !path.startsWith('/'))) return beside;
    // Obsidian names a note by the end of its path, and a path from the site's root is the end of one too.
    const ending = pageKey(join('/', decoded));
    return byName.get(basename(ending))?.find(({ source }) => pageKey(source.path).endsWith(ending));
  };
}
