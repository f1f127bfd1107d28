import { decoded, Flaw, numberAt, PdfFile, type PdfObject, references } from './read-back.js';
import { checkPdfx } from './verify-pdfx.js';

const SETS_FONT = /\/(\w+) [\d.]+ Tf\n/g;
const DRAWS_OBJECT = /cm\s?\/(\w+) Do\b/g;

/** What is wrong with the file, to follow "the file". With `pdfx`, it must keep to that standard too. */
export function flawInPdf(
  bytes: Buffer,
  expectedPages: number | undefined,
  pdfx?: { mostInk: number },
): string | undefined {
  try {
    const file = new PdfFile(bytes);
    const tree = file.child(file.child(file.trailer, 'Root'), 'Pages');
    const pages = references(/\/Kids \[([^\]]*)/.exec(tree.text)?.[1]);
    if (pages.length === 0 || pages.length !== expectedPages || pages.length !== numberAt(tree, 'Count'))
      return `has ${pages.length} pages and counts ${numberAt(tree, 'Count')}, where ${expectedPages} were set`;
    for (const [index, page] of pages.entries()) checkPage(file, file.object(page), index + 1);
    if (pdfx)
      checkPdfx(
        file,
        pages.map((page) => file.object(page)),
        pdfx.mostInk,
      );
    return undefined;
  } catch (error) {
    if (error instanceof Flaw) return error.message;
    throw error;
  }
}

function checkPage(file: PdfFile, page: PdfObject, number: number): void {
  const content = decoded(file.child(page, 'Contents')).toString('latin1');
  const named = (operator: RegExp) =>
    new Set(Array.from(content.matchAll(operator), ([, name = '']) => name));
  const resource = (name: string, kind: string) => {
    if (numberAt(page, name) === undefined) throw new Flaw(`lacks the ${kind} ${name} of page ${number}`);
    return file.child(page, name);
  };
  for (const name of named(SETS_FONT)) {
    const descriptor = file.child(file.child(resource(name, 'font'), 'DescendantFonts'), 'FontDescriptor');
    if (!file.child(descriptor, 'FontFile[23]').stream?.length)
      throw new Flaw(`has no outlines for the font ${name} of page ${number}`);
  }
  for (const name of named(DRAWS_OBJECT)) {
    const { text, stream } = resource(name, 'image');
    // A form may be empty, as a blank drawing is.
    if (!text.includes('/Subtype /Form') && !(text.includes('/Subtype /Image') && stream?.length))
      throw new Flaw(`has no picture for the image ${name} of page ${number}`);
  }
}
