import { decimal } from '../decimal.js';
import { type Dictionary, type Document, put, type Ref } from './pdfkit.js';

/** What pdfkit's drawing calls wrote, and the resources that they named. */
export interface Recording {
  content: string;
  resources: Dictionary;
}

/** Runs pdfkit's drawing calls against a stand-in for a page. */
export function record(document: Document, draw: () => void, width = 0, height = 0): Recording {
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

/** SVG path data as PDF operators. */
export function pathOperators(document: Document, path: string): string {
  let pen: number[] = [];
  let start = pen;
  const operators = record(document, () => document.path(path)).content;
  // pdfkit writes a quadratic curve as `v`, which is another curve. These are the cubics that are the same.
  return operators.replace(/^(.*?) ?([a-z])$/gm, (line, operands: string, operator: string) => {
    const numbers = operands.split(' ').map(Number);
    const from = pen;
    pen = operator === 'h' ? start : numbers.slice(-2);
    if (operator === 'm') start = pen;
    if (operator !== 'v') return line;
    const control = (end: number[]) => end.map((value, axis) => (value + 2 * (numbers[axis] ?? 0)) / 3);
    return `${[...control(from), ...control(pen), ...pen].map(decimal).join(' ')} c`;
  });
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
