import drawSvg from 'svg-to-pdfkit';
import type { ImageInfo } from '../../book/book.js';
import type { Rgb } from '../color.js';
import { type ColorModel, colorOperator } from './color-operators.js';
import { putForm, record } from './forms.js';
import { createDocument, type Document, type Ref } from './pdfkit.js';
import type { PdfPlan } from './plan.js';

/** How pdfkit sets a plain colour. */
const SET_COLOR = /\/DeviceRGB (?:cs|CS)\n(\S+ \S+ \S+) (scn|SCN)\n/g;

/**
 * The way to embed what `drawableSvg` gave. That has no `image` element, so no file is read, and only text that the
 * bundled fonts can set. With `tryFirst`, there is no way for one that pdfkit refuses.
 */
export function vectorOf(
  svg: string,
  { width, height }: ImageInfo,
  { fonts, navigation }: PdfPlan,
  colors: ColorModel,
  tryFirst: boolean,
): ((document: Document) => Ref) | undefined {
  const forPress = !navigation;
  const embed = (document: Document) => {
    // Even full opacity would leave a graphics state that preflight takes for transparency.
    if (forPress) document._doOpacity = () => {};
    const options = {
      width,
      height,
      assumePt: true,
      fontCallback: (family: string, bold: boolean, italic: boolean) =>
        fonts.face(`${familyOf(family)}${bold ? '-bold' : ''}${italic ? '-italic' : ''}`).bytes,
      // It warns of faults in path data and the like, and draws as far as they go, as browsers do.
      warningCallback() {},
    };
    const { content, resources } = record(
      document,
      () => drawSvg(document, svg, 0, 0, options),
      width,
      height,
    );
    const recolored = content.replace(SET_COLOR, (_, parts: string, operator: string) => {
      const fill = colorOperator(parts.split(' ').map(Number) as Rgb, colors);
      return operator === 'SCN' ? fill.toUpperCase() : fill;
    });
    const toUnitSquare = [1 / width, 0, 0, -1 / height, 0, 1];
    return putForm(document, [0, 0, width, height], { content: recolored, resources }, toUnitSquare);
  };
  if (!tryFirst) return embed;
  try {
    embed(createDocument({ compress: false, objectStreams: false }));
    return embed;
  } catch {
    return undefined;
  }
}

/** Sans is the narrowest, so labels stay inside their boxes when the family is unknown. */
function familyOf(names: string): 'mono' | 'serif' | 'sans' {
  if (/mono|courier|consol|menlo|code/i.test(names)) return 'mono';
  return /(?<!sans[- ])serif|times|georgia|garamond/i.test(names) ? 'serif' : 'sans';
}
