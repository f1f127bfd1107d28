// The parts of pdfkit that lie below its public calls. It is pinned, and other programs judge what it writes.
import PDFDocument from 'pdfkit';

/** A JavaScript string becomes a PDF name; see `text` for a PDF string. */
export type Dictionary = Record<string, unknown>;

/** An object of the file. Each must be ended exactly once, and may be referred to before and after. */
export interface Ref {
  data: Dictionary;
  end(stream?: Uint8Array): void;
}

export interface EmbeddedFont {
  id: string;
  /** A glyph's place in `glyphs` is its code in the file. */
  subset: { glyphs: number[]; mapping: Record<number, number> };
  /** By code, in thousandths of an em. */
  widths: number[];
  /** By code. */
  unicode: number[][];
  ref(): Ref;
}

export interface OutlineItem {
  dictionary: Ref;
  addItem(title: string, options: { pageNumber: number }): OutlineItem;
}

interface Internals {
  _root: {
    data: Dictionary & {
      Pages: { data: { Kids: Ref[]; Count: number } };
      Names: { data: { Dests: { add(name: string, destination: unknown[]): void } } };
      ViewerPreferences?: Ref;
    };
  };
  /** How many objects have not been ended. */
  _waiting: number;
  _font: EmbeddedFont;
  /** Where drawing calls write. */
  page: unknown;
  /** The transformation that drawing calls believe to be in force. */
  _ctm: number[];
  _doOpacity(): void;
  outline: OutlineItem;
  ref(data?: Dictionary | unknown[]): Ref;
  openImage(bytes: Uint8Array): { obj: Ref; embed(document: Document): void };
  addPageLabel(index: number, label: { style?: string; prefix?: string; start?: number }): void;
  appendXML(xml: string): void;
}

export type Document = Internals & Omit<PDFKit.PDFDocument, keyof Internals>;

export function createDocument(options: PDFKit.PDFDocumentOptions & { objectStreams: boolean }): Document {
  // Without a first font, pdfkit would load Helvetica, which is never embedded.
  return new PDFDocument({ ...options, autoFirstPage: false, font: '' }) as unknown as Document;
}

/** pdfkit writes a String object as a PDF string. */
export function text(value: string): unknown {
  return Object(value);
}

/** Writes an object that will not change again. */
export function put(document: Document, data: Dictionary | unknown[], stream?: Uint8Array): Ref {
  const ref = document.ref(data);
  ref.end(stream);
  return ref;
}
