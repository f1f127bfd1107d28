import type { ImageInfo } from '../../book/book.js';
import { remembered } from '../../book/remembered.js';
import type { Resources } from '../../book/resources.js';
import { isPlainForPdf } from '../../images/plain-svg.js';
import { cleanTree } from '../../images/svg.js';
import { decodeSvg, writeSvg } from '../../images/svg-tree.js';

/** Any opacity but 1, as an attribute or a declaration. And a clipping path, of which svg-to-pdfkit makes a soft mask. */
const TRANSPARENCY = /\btransparent\b|opacity(="|\s*:)(?!\s*1(\.0*)?\s*[";}])|clip-path(="|\s*:)\s*url/i;
const GRADIENT = /<(linear|radial)Gradient/;

/** What a file may hold. */
interface Allowed {
  transparency: boolean;
  gradients: boolean;
}

/** The cleaned SVG, if it can stay a drawing faithfully and the file allows that. */
export function drawableSvg(
  { asset, width, height }: ImageInfo,
  allowed: Allowed,
  { memo, readAsset }: Resources,
): Promise<string | undefined> {
  return remembered(memo, 'drawable', { asset, width, height, allowed }, async () => {
    const root = cleanTree(decodeSvg(await readAsset(asset)));
    if (!isPlainForPdf(root)) return undefined;
    const size = { width: String(width), height: String(height) };
    const svg = writeSvg({ ...root, attributes: { ...root.attributes, ...size } });
    const isRefused =
      (!allowed.transparency && TRANSPARENCY.test(svg)) || (!allowed.gradients && GRADIENT.test(svg));
    return isRefused ? undefined : svg;
  });
}
