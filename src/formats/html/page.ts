import type { Book, Metadata } from '../../book/book.js';
import { withNotesPlaced } from '../../book/endnotes.js';
import type { AssetId } from '../../book/nodes.js';
import { readingOrder } from '../../book/reading-order.js';
import { ensureRoles } from '../../manuscript/meaning/roles.js';
import {
  fragment,
  type MarkupContext,
  type Media,
  markupContext,
  type ReflowDesign,
  unusedId,
} from '../../markup/context.js';
import { generatedPageMarkup } from '../../markup/front-matter.js';
import { imageMarkup } from '../../markup/image.js';
import { sectionMarkup } from '../../markup/section.js';
import { container, element, emptyElement, lines, names, textElement } from '../../markup/xml.js';
import { htmlStyleSheet } from './style-sheet.js';
import { webFontRules } from './web-fonts.js';

export interface PageRequest {
  design: ReflowDesign;
  /** The author's extra CSS, already cleaned. */
  css: string;
  /** Images that are shown more than once. Each is stored once, as a symbol. */
  repeated: ReadonlySet<AssetId>;
  image(asset: AssetId): string;
  font(asset: AssetId): string;
  /** The address of the math font, in a book with formulas. */
  mathFont?: string;
  formulaWidths?: Media['formulaWidths'];
}

/** The browser itself holds the page to running nothing and fetching nothing. */
const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

export function htmlPage(source: Book, request: PageRequest): string {
  const book = withNotesPlaced(ensureRoles(source), request.design.notes);
  const { lang, direction } = book.metadata;
  const { design, repeated } = request;
  const context = markupContext(book, 'html', design, {
    image: (asset) => (repeated.has(asset) ? { symbol: symbolId(asset) } : request.image(asset)),
    formulaWidths: request.formulaWidths,
  });
  const contentsId = unusedId('contents', context.places);
  const order = readingOrder(book);
  const parts = order.map((part) =>
    part.kind === 'section'
      ? sectionMarkup(part.section, context)
      : generatedPageMarkup(part.kind, context, contentsId),
  );
  const contents = parts[order.findIndex(({ kind }) => kind === 'contents')];
  const body = lines([
    container('main', {}, [coverMarkup(context), ...parts]),
    contents &&
      textElement('a', { class: 'to-contents', href: fragment(contentsId) }, context.words.contents),
    symbolsMarkup(book, request),
  ]);
  const fonts =
    design.fonts.body || design.embedFonts || design.faces.body !== 'literata' ? '' : webFontRules(body);
  return `${lines([
    '<!DOCTYPE html>',
    container('html', { lang, dir: direction }, [
      headMarkup(book.metadata, fonts + htmlStyleSheet(book.metadata, request)),
      container('body', { class: names(contents && 'with-contents') }, [body]),
    ]),
  ])}\n`;
}

function headMarkup({ title, authors, description, subjects }: Metadata, css: string): string {
  const meta = (name: string, content: string | undefined) =>
    content && emptyElement('meta', { name, content });
  return container('head', {}, [
    emptyElement('meta', { charset: 'utf-8' }),
    emptyElement('meta', { 'http-equiv': 'Content-Security-Policy', content: POLICY }),
    meta('viewport', 'width=device-width, initial-scale=1'),
    textElement('title', {}, title),
    ...authors.map((author) => meta('author', author)),
    meta('description', description),
    meta('keywords', subjects.join(', ')),
    element('style', {}, css),
  ]);
}

/** Only the author's art: a typographic cover would repeat the title page just below it. */
function coverMarkup(context: MarkupContext): string | undefined {
  const { cover, title } = context.book.metadata;
  if (!cover) return undefined;
  const art = imageMarkup({ asset: cover, alt: `${context.words.cover}: ${title}` }, context);
  return element('div', { class: 'cover-page' }, art);
}

function symbolId(asset: AssetId): string {
  return `image-${asset}`;
}

function symbolsMarkup({ images }: Book, { repeated, image }: PageRequest): string | undefined {
  if (repeated.size === 0) return undefined;
  const symbols = Object.values(images)
    .filter(({ asset }) => repeated.has(asset))
    .map(({ asset }) =>
      element(
        'symbol',
        { id: symbolId(asset) },
        emptyElement('image', { href: image(asset), width: '100%', height: '100%' }),
      ),
    );
  return container('svg', { style: 'display:none' }, symbols);
}
