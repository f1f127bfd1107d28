import { type Dictionary, type Document, put, type Ref } from '../pdfkit.js';

/** What pdfkit's drawing calls wrote, and the resources that they named. */
export interface Recording {
  content: string;
  resources: Dictionary;
}

/** Runs pdfkit's drawing calls against a stand-in for a page. */
export function record(document: Document, draw: () => void, width: number, height: number): Recording {
  let content = '';
  const resources = { Font: {}, XObject: {}, ExtGState: {}, Pattern: {}, ColorSpace: {} };
  document._ctm = [1, 0, 0, 1, 0, 0];
  document.page = {
    width,
    height,
    margins: { top: 0, right: 0, bottom: 0, left: 0 },
    fonts: resources.Font,
    xobjects: resources.XObject,
    ext_gstates: resources.ExtGState,
    patterns: resources.Pattern,
    colorSpaces: resources.ColorSpace,
    write(operators: string) {
      content += `${operators}\n`;
    },
  };
  draw();
  document.page = null;
  return { content, resources };
}

/** A drawing that is stored once and shown wherever a page calls it. */
export function putForm(
  document: Document,
  box: number[],
  { content, resources }: Recording,
  entries: Dictionary,
): Ref {
  const data = { Type: 'XObject', Subtype: 'Form', BBox: box, ...entries, Resources: resources };
  return put(document, data, Buffer.from(content, 'latin1'));
}
