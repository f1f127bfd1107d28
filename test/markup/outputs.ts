// Builds EPUB and HTML in this process, and reads them back with parsers that we did not write.
import { readFileSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';
import { parse } from 'parse5';
import { epub } from '../../src/formats/epub/format.js';
import { html } from '../../src/formats/html/format.js';
import { unzip } from '../support/judges.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

/** One memo for all builds, so that a cover is drawn once. */
const kept = new Map();

const node = (name, attributes, children) => ({ name, attributes, children });

const fromXml = ({ type, name, attributes, children, text = '' }) =>
  type === 'element' ? node(name, { ...attributes }, children.map(fromXml)) : text;

const fromHtml = ({ tagName, attrs, childNodes, value = '' }) =>
  tagName
    ? node(
        tagName,
        Object.fromEntries(attrs.map(({ name, value }) => [name, value])),
        childNodes.map(fromHtml),
      )
    : value;

export const textOf = (tree) => (typeof tree === 'string' ? tree : tree.children.map(textOf).join(''));

/** The elements of a tree that have a name (or any, for `*`) and these attributes. */
export function all(tree, name, attributes = {}) {
  if (typeof tree === 'string') return [];
  const matches =
    (name === '*' || tree.name === name) &&
    Object.entries(attributes).every(([key, value]) => tree.attributes[key] === value);
  return [...(matches ? [tree] : []), ...tree.children.flatMap((child) => all(child, name, attributes))];
}

/** A manuscript as `read` takes it, or a prepared book. */
const asPrepared = (source) => (source.book ? source : preparedBook(source));

export function withSettings(prepared, { design, ebook }) {
  const { settings } = prepared;
  const changed = { design: { ...settings.design, ...design }, ebook: { ...settings.ebook, ...ebook } };
  return { ...prepared, settings: { ...settings, ...changed } };
}

export async function epubOf(source, { format = epub, inputs } = {}) {
  const { path, diagnostics } = await render(format, await asPrepared(source), { inputs, kept });
  const entries = unzip(path);
  const file = (name) => entries.get(`OEBPS/${name}`);
  const xml = (name) => fromXml(parseXml(file(name).toString()).root);
  const opf = xml('content.opf');
  const names = all(opf, 'itemref').map(
    ({ attributes }) => all(opf, 'item', { id: attributes.idref })[0].attributes.href,
  );
  const bodies = new Map(names.map((name) => [name, all(xml(name), 'body')[0]]));
  const sections = [...bodies].filter(([name]) => name.startsWith('section-')).map(([, body]) => body);
  return {
    path,
    diagnostics,
    entries,
    file,
    xml,
    opf,
    bodies,
    /** The whole book, and the author's part of it. */
    tree: node('book', {}, [...bodies.values()]),
    text: node('text', {}, sections),
    meta: (property) => all(opf, 'meta', { property }).map(textOf),
    /** The element that a link leads to. */
    follow(href, from) {
      const [name, id] = href.split('#');
      const body = bodies.get(name || from);
      return id ? all(body, '*', { id: decodeURIComponent(id) })[0] : body;
    },
  };
}

export async function htmlOf(source) {
  const { path, diagnostics } = await render(html, await asPrepared(source), { kept });
  const page = readFileSync(path, 'utf8');
  const errors = [];
  const document = parse(page, { onParseError: ({ code }) => errors.push(code) });
  const tree = fromHtml(document.childNodes.find(({ tagName }) => tagName === 'html'));
  return { path, diagnostics, page, errors, tree, text: all(tree, 'main')[0] };
}
