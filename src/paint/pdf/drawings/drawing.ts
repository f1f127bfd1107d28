// An SVG that stays a drawing in a PDF.
import type { ImageInfo } from '../../../book/book.js';
import { remembered } from '../../../book/remembered.js';
import type { Resources } from '../../../book/resources.js';
import { isPlainSvg, suitsPdfkit } from '../../../images/plain-svg.js';
import { cleanTree } from '../../../images/svg.js';
import { decodeSvg, writeSvg } from '../../../images/svg-tree.js';
import type { Rgb } from '../../color.js';
import { type ColorModel, colorOperator } from '../color-operators.js';
import { createDocument, type Dictionary, type Document, put, type Ref } from '../pdfkit.js';
import type { PdfPlan } from '../plan.js';
import { putForm, type Recording } from './forms.js';
import { type Outlines, outlinesOf } from './outlines.js';
import { GROUP_REACH } from './transform.js';

/** Any opacity but 1, as an attribute or a declaration. And a clipping path, of which svg-to-pdfkit makes a soft mask. */
const TRANSPARENCY = /\btransparent\b|opacity(="|\s*:)(?!\s*1(\.0*)?\s*[";}])|clip-path(="|\s*:)\s*url/i;
const GRADIENT = /<(linear|radial)Gradient/;

/** How pdfkit and `outlines.ts` set a plain colour. */
const SET_COLOR = /\/DeviceRGB (?:cs|CS)\n(\S+ \S+ \S+) (scn|SCN)\n/g;

const GROUP_BOX = [-GROUP_REACH, -GROUP_REACH, GROUP_REACH, GROUP_REACH];

/** Outlines, or the cleaned SVG for svg-to-pdfkit. Nothing if neither would be faithful. */
function readDrawing(
  image: ImageInfo,
  { memo, readAsset }: Resources,
): Promise<Outlines | string | undefined> {
  const { asset, width, height } = image;
  return remembered(memo, 'drawing', { asset, width, height }, async () => {
    const root = cleanTree(decodeSvg(await readAsset(asset)));
    if (!isPlainSvg(root)) return undefined;
    const attributes = { ...root.attributes, width: String(width), height: String(height) };
    return outlinesOf(root, image) ?? (suitsPdfkit(root) ? writeSvg({ ...root, attributes }) : undefined);
  });
}

/** The way to embed it, where that is faithful and the file allows it. With `tryFirst`, not for one that pdfkit refuses. */
export async function drawingOf(
  image: ImageInfo,
  plan: PdfPlan,
  colors: ColorModel,
  resources: Resources,
  tryFirst: boolean,
): Promise<((document: Document) => Ref) | undefined> {
  const drawing = await readDrawing(image, resources);
  if (!drawing) return undefined;
  const forPress = !plan.navigation;
  if (typeof drawing !== 'string') {
    if (forPress && drawing.opacities.length > 0) return undefined;
    return (document) => putDrawing(document, image, recordOutlines(document, drawing, colors), colors);
  }
  if ((forPress && TRANSPARENCY.test(drawing)) || (colors !== 'rgb' && GRADIENT.test(drawing)))
    return undefined;
  const { recordSvg } = await import('./labelled.js');
  const embed = (document: Document) =>
    putDrawing(document, image, recordSvg(document, drawing, image, plan), colors);
  try {
    if (tryFirst) embed(createDocument({ compress: false, objectStreams: false }));
    return embed;
  } catch {
    return undefined;
  }
}

function recordOutlines(
  document: Document,
  { content, opacities, groups }: Outlines,
  colors: ColorModel,
): Recording {
  const states = opacities.map((opacity) => put(document, { Type: 'ExtGState', ca: opacity, CA: opacity }));
  const forms: Ref[] = [];
  const withResources = (content: string): Recording => {
    const named = (pattern: RegExp, objects: Ref[]): Dictionary =>
      Object.fromEntries(
        Array.from(content.matchAll(pattern), ([, name, at]) => [name, objects[Number(at)]]),
      );
    const resources = { ExtGState: named(/\/(A(\d+)) gs/g, states), XObject: named(/\/(G(\d+)) Do/g, forms) };
    return { content, resources };
  };
  const Group = { S: 'Transparency', I: true };
  for (const group of groups)
    forms.push(putForm(document, GROUP_BOX, withResources(recolored(group, colors)), { Group }));
  return withResources(content);
}

/** A form that fills the unit square. */
function putDrawing(
  document: Document,
  { width, height }: ImageInfo,
  { content, resources }: Recording,
  colors: ColorModel,
): Ref {
  const Matrix = [1 / width, 0, 0, -1 / height, 0, 1];
  return putForm(
    document,
    [0, 0, width, height],
    { content: recolored(content, colors), resources },
    { Matrix },
  );
}

function recolored(content: string, colors: ColorModel): string {
  const operators = new Map<string, string>();
  return content.replace(SET_COLOR, (_, parts: string, operator: string) => {
    const fill = operators.get(parts) ?? colorOperator(parts.split(' ').map(Number) as Rgb, colors);
    operators.set(parts, fill);
    return operator === 'SCN' ? fill.toUpperCase() : fill;
  });
}
