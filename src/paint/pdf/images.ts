import type { ImageInfo } from '../../book/book.js';
import type { AssetId } from '../../book/nodes.js';
import type { Resources } from '../../book/resources.js';
import type { Size } from '../../config/settings.js';
import { INCH } from '../../config/trim.js';
import type { Rendition } from '../../images/rendition.js';
import { placedImages } from '../sheet.js';
import type { ColorModel } from './color-operators.js';
import type { Document, Ref } from './pdfkit.js';
import type { PdfPlan } from './plan.js';

/** So many renditions are made ahead of the one being written: enough for every core, and no more in memory. */
const AHEAD = 8;

/** A drawing has hard edges, which need more pixels than a photograph does. */
const DRAWING_DPI_FACTOR = 2;

/** Makes the object that fills the unit square with a picture. */
type Embed = (document: Document) => Ref;

/** pdfkit refuses some valid SVG, such as the dashes of a dotted line, and the document is then spoilt. */
export class DrawingRefused extends Error {}

/**
 * Embeds every image of the sheets once, in their order, for the largest size at which it is shown. Without `tryDrawings`, it may
 * throw `DrawingRefused`.
 */
export async function* embedImages(
  document: Document,
  plan: PdfPlan,
  colors: ColorModel,
  resources: Resources,
  tryDrawings: boolean,
): AsyncGenerator<Ref, undefined> {
  const largest = new Map<AssetId, Size>();
  for (const { asset, width, height } of placedImages(plan.sheets)) {
    const known = largest.get(asset) ?? { width: 0, height: 0 };
    largest.set(asset, { width: Math.max(width, known.width), height: Math.max(height, known.height) });
  }
  const queue: Promise<Embed>[] = [];
  const next = async () => (await (queue.shift() as Promise<Embed>))(document);
  for (const [asset, size] of largest) {
    const image = plan.book.images[asset] as ImageInfo;
    const prepared = prepare(image, size, plan, colors, resources, tryDrawings);
    // A failure is met in its turn, and must not count as unhandled before then.
    prepared.catch(() => {});
    if (queue.push(prepared) > AHEAD) yield await next();
  }
  while (queue.length > 0) yield await next();
}

async function prepare(
  image: ImageInfo,
  size: Size,
  plan: PdfPlan,
  colors: ColorModel,
  resources: Resources,
  tryDrawings: boolean,
): Promise<Embed> {
  if (image.format === 'svg') {
    const { vectorOf } = await import('./vector.js');
    const vector = vectorOf(await resources.readAsset(image.asset), image, plan, colors, tryDrawings);
    if (vector) {
      return (document) => {
        try {
          return vector(document);
        } catch (cause) {
          throw new DrawingRefused(`The image ${image.name} could not be drawn.`, { cause });
        }
      };
    }
  }
  const rendition = await renditionOf(image, size, plan, resources);
  if (typeof colors === 'object') return colors.picture(image, rendition);
  return (document) => {
    const picture = document.openImage(rendition.bytes);
    picture.embed(document);
    return picture.obj;
  };
}

async function renditionOf(
  image: ImageInfo,
  size: Size,
  { profile }: PdfPlan,
  resources: Resources,
): Promise<Rendition> {
  const { renderImage } = await import('../../images/render.js');
  const dpi = profile.dpi * (image.format === 'svg' ? DRAWING_DPI_FACTOR : 1);
  // The sides keep their ratio and are rounded down, so each gets a pixel to spare.
  const across = Math.ceil((size.width * dpi) / INCH) + 1;
  const down = Math.ceil((size.height * dpi) / INCH) + 1;
  const scale = Math.max(across / image.width, down / image.height);
  const maxWidth = Math.ceil(image.width * scale);
  const maxHeight = Math.ceil(image.height * scale);
  // Paper is white, so nothing is lost by flattening, and pdfkit copies an opaque image without decoding it.
  const request = {
    maxWidth,
    maxHeight,
    svg: maxWidth,
    opaque: true,
    grey: profile.grey,
    quality: profile.quality,
  };
  return renderImage(image, request, resources);
}
