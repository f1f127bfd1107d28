import drawSvg from 'svg-to-pdfkit';
import type { ImageInfo } from '../../book/book.js';
import { isPlainSvg } from '../../images/plain-svg.js';
import { cleanTree } from '../../images/svg.js';
import { decodeSvg, writeSvg } from '../../images/svg-tree.js';
import type { Rgb } from '../color.js';
import { type ColorModel, colorOperator } from './color-operators.js';
import { putForm, record } from './forms.js';
import { createDocument, type Document, type Ref } from './pdfkit.js';
import type { PdfPlan } from './plan.js';

/** Any opacity but 1, as an attribute or a declaration. */
const TRANSPARENCY = /\btransparent\b|opacity(="|\s*:)(?!\s*1(\.0*)?\s*[";}])/i;
const GRADIENT = /<(linear|radial)Gradient/;

/** How pdfkit sets a plain colour. */
const SET_COLOR = /\/DeviceRGB (?:cs|CS)\n(\S+ \S+ \S+) (scn|SCN)\n/g;

/**
 * The way to embed an SVG as a drawing, where that is faithful and the file allows it. Plain SVG has no
 * `image` element, so no file is read, and only text that the bundled fonts can set. With `tryFirst`, there is no way
 * for one that pdfkit refuses.
 */
export function vectorOf(
  bytes: Uint8Array,
  { width, height }: ImageInfo,
  { fonts, navigation }: PdfPlan,
  colors: ColorModel,
  tryFirst: boolean,
): ((document: Document) => Ref) | undefined {
  const root = cleanTree(decodeSvg(bytes));
  const size = { width: String(width), height: String(height) };
  const svg = writeSvg({ ...root, attributes: { ...root.attributes, ...size } });
  const forPress = !navigation;
  if (!isPlainSvg(svg) || (forPress && TRANSPARENCY.test(svg)) || (colors !== 'rgb' && GRADIENT.test(svg)))
    return undefined;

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
