import type { ImageInfo } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import type { RenditionRequest } from '../../images/rendition.js';
import { placedImages } from '../sheet.js';
import type { ColorModel } from './color-operators.js';
import type { Document, Ref } from './pdfkit.js';
import { pictureRequests } from './picture-requests.js';
import type { PdfPlan } from './plan.js';

/** So many renditions are made ahead of the one being written: enough for every core, and no more in memory. */
const AHEAD = 8;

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
  const requests = pictureRequests(placedImages(plan.sheets), plan.book.images, plan.profile);
  const queue: Promise<Embed>[] = [];
  const next = async () => (await (queue.shift() as Promise<Embed>))(document);
  for (const [asset, request] of requests) {
    const image = plan.book.images[asset] as ImageInfo;
    const prepared = prepare(image, request, plan, colors, resources, tryDrawings);
    // A failure is met in its turn, and must not count as unhandled before then.
    prepared.catch(() => {});
    if (queue.push(prepared) > AHEAD) yield await next();
  }
  while (queue.length > 0) yield await next();
}

async function prepare(
  image: ImageInfo,
  request: RenditionRequest,
  plan: PdfPlan,
  colors: ColorModel,
  resources: Resources,
  tryDrawings: boolean,
): Promise<Embed> {
  if (image.format === 'svg') {
    const { drawingOf } = await import('./drawings/drawing.js');
    const vector = await drawingOf(image, plan, colors, resources, tryDrawings);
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
  const { renderImage } = await import('../../images/render.js');
  const rendition = await renderImage(image, request, resources);
  if (typeof colors === 'object') return colors.picture(image, rendition);
  return (document) => {
    const picture = document.openImage(rendition.bytes);
    picture.embed(document);
    return picture.obj;
  };
}
