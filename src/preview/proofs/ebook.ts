import { type ContentsEntry, contents } from '../../book/contents.js';
import type { Memo } from '../../book/resources.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { PreparedBook } from '../../manuscript/manuscript.js';
import { type EpubDocuments, epubDocuments } from '../../markup/epub/documents.js';
import { extraCss, markupOptions } from '../../markup/options.js';
import { webMathOf } from '../../markup/web-math.js';
import type { Place } from '../place.js';
import type { ContentsLine, Ebook } from '../protocol.js';

/** The EPUB's own text. The pictures and fonts that it names are made only when they are asked for. */
export interface EbookText extends Pick<EpubDocuments, 'spine' | 'css'> {
  outline: Ebook;
  /** `fonts/math` */
  mathFont?: Buffer;
}

/** As in the outline of the pages. */
const DEEPEST_HEADING = 3;

export async function writeEbook({ book, settings }: PreparedBook, memo: Memo): Promise<EbookText> {
  const diagnostics: Diagnostic[] = [];
  const options = markupOptions(settings);
  const math = await webMathOf(book, memo);
  const { spine, css } = epubDocuments(book, {
    profile: 'epub',
    design: options.design,
    css: await extraCss(options, 'epub', (found) => diagnostics.push(found)),
    cover: 'cover.jpg',
    font: (asset) => `fonts/${asset}`,
    mathFont: math && 'fonts/math',
    formulaWidths: math?.widths,
    // The style sheet tells a drawing by its extension.
    image: (asset) => `images/${asset}.${book.images[asset]?.format}`,
  });

  let order = -1;
  const documents = spine.map(({ name }) => {
    // A file's number is its section's place in the Book, which is not always its place in the spine.
    const number = /^section-(\d+)/.exec(name)?.[1];
    if (number) order = Number(number) - 1;
    const section = number ? book.sections[order] : undefined;
    return { name, section: section?.id ?? name, order };
  });
  const positions = new Map(documents.map(({ section }, position) => [section, position]));
  const lines = (entries: ContentsEntry[], depth: number): ContentsLine[] =>
    entries.flatMap(({ id, text, section, children }) => [
      { id, title: text, depth, position: positions.get(section.id) ?? 0 },
      ...lines(children, depth + 1),
    ]);
  return {
    spine,
    css,
    mathFont: math?.font,
    outline: { documents, contents: lines(contents(book, DEEPEST_HEADING), 0), diagnostics },
  };
}

/** An endnote belongs to its chapter, but lies in another document. */
export function inItsDocument({ spine, outline }: EbookText, place: Place): Place {
  const holder =
    place.id && outline.documents[spine.findIndex(({ xhtml }) => xhtml.includes(` id="${place.id}"`))];
  return holder ? { ...place, section: holder.section, order: holder.order } : place;
}
