import type { Extent, Formula, Image } from '../../../book/nodes.js';
import type { ImageElement, Style } from './elements.js';
import { type StoryScope, takeMarks } from './scope.js';

/** A line on a Kindle at its usual text size. */
const MEASURE_EMS = 30;
const PIXELS_PER_EM = 16;
const POINTS_PER_EM = 12;
/** The height of a page over the width of its lines. */
const PAGE_SHAPE = 4 / 3;

export function imageElement(image: Image, scope: StoryScope): ImageElement {
  const picture = scope.pictures.image(image.asset);
  const limits = [
    image.width && ems(image.width, MEASURE_EMS),
    image.height && (ems(image.height, MEASURE_EMS * PAGE_SHAPE) * picture.width) / picture.height,
  ].filter((limit) => limit !== undefined);
  const natural = (scope.book.images[image.asset] ?? picture).width / PIXELS_PER_EM;
  const width = limits.length > 0 ? Math.min(...limits) : natural;
  return {
    kind: 'image',
    picture,
    alt: image.alt,
    style: sized(width, image.width?.unit === '%'),
    marks: [],
  };
}

export function formulaElement(formula: Formula, scope: StoryScope, inLine: boolean): ImageElement {
  const { picture, widthEm, descentEm } = scope.pictures.formula(formula);
  const style = { ...sized(widthEm, false), ...(inLine && descentEm > 0 && { raise: -descentEm }) };
  return { kind: 'image', picture, alt: formula.tex, style, marks: [] };
}

/** An image that stands alone, in the middle of the page. */
export function displayed(image: ImageElement, scope: StoryScope): ImageElement {
  return { ...image, style: { ...image.style, centered: true }, marks: takeMarks(scope) };
}

function ems({ value, unit }: Extent, whole: number): number {
  if (unit === '%') return (value / 100) * whole;
  return unit === 'pt' ? value / POINTS_PER_EM : value;
}

/** A small picture grows with the reader's text. A large one keeps its share of the page, so that it always fits. */
function sized(widthEms: number, share: boolean): Style {
  if (share || widthEms > MEASURE_EMS / 2) {
    return { width: { value: Math.min((widthEms / MEASURE_EMS) * 100, 100), unit: '%' } };
  }
  return { width: { value: widthEms, unit: 'em' }, maxWidth: { value: 100, unit: '%' } };
}
