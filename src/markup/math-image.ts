import type { Formula } from '../book/nodes.js';
import type { Resources } from '../book/resources.js';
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

/** A formula as a PNG on white, for readers that have no MathML. Every format that shows pictures of formulas takes them from here. */
export function mathImage({ mathml }: Formula, resources: Resources): Promise<MathImage> {
  return cachedRendition({ key: `math-image\n${mathml}`, id: mathml }, resources, () => draw(mathml));
}

async function draw(mathml: string): Promise<MathImage> {
  const [{ mathFace }, { MathLayout }, { mathToSvg, withAllInk }] = await Promise.all([
    import('../fonts/math-face.js'),
    import('../math/layout.js'),
    import('../math/picture.js'),
  ]);
  const face = mathFace();
  const drawing = withAllInk(new MathLayout(face).whole(mathml, LINE_WIDTH), face);
  const rendition = await rasterizeSvg(mathToSvg(drawing, face, PIXELS_PER_EM), {
    maxWidth: LONGEST_SIDE,
    maxHeight: LONGEST_SIDE,
    svg: Math.max(1, Math.ceil(drawing.width * PIXELS_PER_EM)),
    opaque: true,
  });
  const { width, ascent, descent } = drawing;
  return { ...rendition, widthEm: width, heightEm: ascent + descent, descentEm: descent };
}
