import pLimit from 'p-limit';
import type { Formula } from '../book/nodes.js';
import type { Resources } from '../book/resources.js';
import { svgToPng } from '../images/encode.js';
import { rasterizeSvg } from '../images/render.js';
import type { Rendition } from '../images/rendition.js';
import { cachedRendition } from '../images/rendition-cache.js';

interface MathImage extends Rendition {
  widthEm: number;
  heightEm: number;
  /** How far it hangs below the baseline. */
  descentEm: number;
}

/** Sharp on a 300 ppi screen at the usual sizes of text. */
const PIXELS_PER_EM = 48;
const LONGEST_SIDE = 2400;

/** A line of a small e-reader, in ems. A longer formula is broken, since its picture would be shrunk. */
const LINE_WIDTH = 22;

/** Enough to keep sharp's threads busy while the next are laid out. */
const atOnce = pLimit(8);

/** A formula as a PNG on white, for readers that have no MathML. Every format that shows pictures of formulas takes them from here. */
export function mathImage({ mathml }: Formula, resources: Resources): Promise<MathImage> {
  return cachedRendition({ key: `math-image\n${mathml}`, id: mathml }, resources, () => atOnce(draw, mathml));
}

async function draw(mathml: string): Promise<MathImage> {
  const [{ mathFace }, { MathLayout }, { mathToSvg, withAllInk }] = await Promise.all([
    import('../fonts/math-face.js'),
    import('../math/layout.js'),
    import('../math/picture.js'),
  ]);
  const face = mathFace();
  const drawing = withAllInk(new MathLayout(face).whole(mathml, LINE_WIDTH), face);
  const { width, ascent, descent, marks } = drawing;
  const svg = mathToSvg(drawing, face, PIXELS_PER_EM);
  const grey = marks.every(({ color }) => color === undefined);
  const fits = Math.max(width, ascent + descent) * PIXELS_PER_EM <= LONGEST_SIDE;
  const rendition = await (fits && marks.every(({ kind }) => kind !== 'text')
    ? svgToPng(svg, { grey })
    : rasterizeSvg(svg, {
        maxWidth: LONGEST_SIDE,
        maxHeight: LONGEST_SIDE,
        svg: Math.max(1, Math.ceil(width * PIXELS_PER_EM)),
        opaque: true,
        grey,
      }));
  return { ...rendition, widthEm: width, heightEm: ascent + descent, descentEm: descent };
}
