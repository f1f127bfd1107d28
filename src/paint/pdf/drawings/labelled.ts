// Draws plain SVG that has text or gradients, with svg-to-pdfkit.
import drawSvg from 'svg-to-pdfkit';
import type { ImageInfo } from '../../../book/book.js';
import type { Document } from '../pdfkit.js';
import type { PdfPlan } from '../plan.js';
import { type Recording, record } from './forms.js';

/** Plain SVG has no `image` element, so no file is read, and only text that the bundled fonts can set. */
export function recordSvg(
  document: Document,
  svg: string,
  { width, height }: ImageInfo,
  { fonts, navigation }: PdfPlan,
): Recording {
  // On a press even full opacity would leave a graphics state that preflight takes for transparency.
  if (!navigation) document._doOpacity = () => {};
  const options = {
    width,
    height,
    assumePt: true,
    fontCallback: (family: string, bold: boolean, italic: boolean) =>
      fonts.face(`${familyOf(family)}${bold ? '-bold' : ''}${italic ? '-italic' : ''}`).bytes,
    // It warns of faults in path data and the like, and draws as far as they go, as browsers do.
    warningCallback() {},
  };
  return record(document, () => drawSvg(document, svg, 0, 0, options), width, height);
}

/** Sans is the narrowest, so labels stay inside their boxes when the family is unknown. */
function familyOf(names: string): 'mono' | 'serif' | 'sans' {
  if (/mono|courier|consol|menlo|code/i.test(names)) return 'mono';
  return /(?<!sans[- ])serif|times|georgia|garamond/i.test(names) ? 'serif' : 'sans';
}
