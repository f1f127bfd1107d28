// The style of each element of plain SVG, and the PDF operators that paint in it.
import { hexColorOf } from '../../../config/css-color.js';
import { type Declaration, declarationsIn, rulesIn } from '../../../images/svg-css.js';
import { allElements, type SvgElement } from '../../../images/svg-tree.js';
import { type Rgb, rgbOf } from '../../color.js';
import { lengthOf, operand, Unsupported } from './geometry.js';

export type Style = Partial<Record<string, string>>;

/** What passes from an element to its children, as it is where nothing is said. */
export const INHERITED = {
  color: 'black',
  fill: 'black',
  'fill-opacity': '1',
  'fill-rule': 'nonzero',
  stroke: 'none',
  'stroke-opacity': '1',
  'stroke-width': '1',
  'stroke-linecap': 'butt',
  'stroke-linejoin': 'miter',
  'stroke-miterlimit': '4',
  'stroke-dasharray': 'none',
  'stroke-dashoffset': '0',
  'clip-rule': 'nonzero',
  visibility: 'visible',
};

export type Inherited = typeof INHERITED;

const styleOf = (declarations: Declaration[]): Style =>
  Object.fromEntries(declarations.filter(([, value]) => value));

/** Gives what is said of an element itself: by its attributes, then by the style sheets, then by its own `style`. */
export function cascadeOf(root: SvgElement): (element: SvgElement) => Style {
  // From the least specific to the most: `*`, a name, a class and an id.
  const rank = (selector: string) => (selector === '*' ? -2 : '.#'.indexOf(selector.charAt(0)));
  const rules = rulesIn(allElements(root))
    .flatMap(({ selectors, declarations }) =>
      selectors.split(',').map((selector) => ({ selector: selector.trim(), style: styleOf(declarations) })),
    )
    .sort((a, b) => rank(a.selector) - rank(b.selector));
  // A plot gives thousands of points the same style.
  const parsed = new Map<string, Style>();
  return ({ name, attributes }) => {
    const { style: css = '', id, class: classes } = attributes;
    const selectors = ['*', name, `#${id ?? ''}`, ...(classes?.split(/\s+/).map((one) => `.${one}`) ?? [])];
    const own: Style = { ...attributes };
    for (const { selector, style } of rules) if (selectors.includes(selector)) Object.assign(own, style);
    if (!parsed.has(css)) parsed.set(css, styleOf(declarationsIn(css)));
    return Object.assign(own, parsed.get(css));
  };
}

export function inherit(outer: Inherited, own: Style): Inherited {
  let style = outer;
  for (const name in own) {
    const value = own[name]?.trim();
    if (Object.hasOwn(INHERITED, name) && value && value !== 'inherit') {
      if (style === outer) style = { ...outer };
      style[name as keyof Inherited] = value;
    }
  }
  return style;
}

export function opacityOf(typed = '1'): number {
  return operand(Math.max(0, Math.min(1, lengthOf(typed, 1))));
}

/** Nothing for no paint. */
export function colorOf(paint: string, { color }: Inherited): Rgb | undefined {
  const typed = (/^currentcolor$/i.test(paint) ? color : paint).toLowerCase();
  if (typed === 'none' || typed === 'transparent') return undefined;
  const hex = hexColorOf(typed);
  if (hex) return rgbOf(hex);
  const [, list] = /^rgb\((.*)\)$/.exec(typed) ?? [];
  const parts = list?.match(/[^\s,]+/g)?.map((part) => lengthOf(part, 255));
  if (parts?.length !== 3) throw new Unsupported();
  return parts.map((part) => Math.min(1, part / 255)) as Rgb;
}

/** The pen's width, ends, joins and dashes. Nothing for a pen without width. */
export function penOperators(style: Inherited): string | undefined {
  const width = operand(lengthOf(style['stroke-width']));
  if (width <= 0) return undefined;
  const cap = ['butt', 'round', 'square'].indexOf(style['stroke-linecap']);
  const join = ['miter', 'round', 'bevel'].indexOf(style['stroke-linejoin']);
  const miter = operand(Math.max(1, lengthOf(style['stroke-miterlimit'])));
  const pen = `${width} w ${cap} J ${join} j ${miter} M\n`;
  const typed = style['stroke-dasharray'].match(/[^\s,]+/g)?.filter((dash) => dash !== 'none') ?? [];
  // An odd list is repeated. Poppler loses its place in one that is not.
  const dashes = [...typed, ...(typed.length % 2 ? typed : [])].map((dash) => operand(lengthOf(dash)));
  const period = dashes.reduce((sum, dash) => sum + dash, 0);
  if (period === 0 || dashes.some((dash) => dash < 0)) return pen;
  // PDF 1.7 has no negative offsets.
  const offset = ((lengthOf(style['stroke-dashoffset']) % period) + period) % period;
  return `${pen}[${dashes.join(' ')}] ${operand(offset)} d\n`;
}
