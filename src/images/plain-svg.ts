import { type Declaration, declarationsIn, type Rule, rulesIn } from './svg-css.js';
import { countDrawn } from './svg-reuse.js';
import { allElements, type SvgElement, textOf } from './svg-tree.js';

const words = (list: string) => list.split(/\s+/);
const GRADIENT = 'gradientUnits gradientTransform xlink:href';
const TEXT = 'x y dx dy';
const SHAPES = words('path rect circle ellipse line polyline polygon');

/** The elements that every consumer draws alike, with the attributes that SVG 1.1 gives each of its own. */
const ELEMENTS = new Map(
  Object.entries({
    svg: 'xmlns xmlns:xlink x y width height viewBox preserveAspectRatio',
    g: 'transform',
    defs: 'transform',
    title: '',
    desc: '',
    style: 'type',
    symbol: 'viewBox preserveAspectRatio overflow',
    use: 'transform x y width height xlink:href',
    path: 'transform d',
    rect: 'transform x y width height rx ry',
    circle: 'transform cx cy r',
    ellipse: 'transform cx cy rx ry',
    line: 'transform x1 y1 x2 y2',
    polyline: 'transform points',
    polygon: 'transform points',
    text: `transform ${TEXT}`,
    tspan: TEXT,
    clipPath: 'transform clipPathUnits',
    linearGradient: `${GRADIENT} x1 y1 x2 y2`,
    radialGradient: `${GRADIENT} cx cy r fx fy`,
    stop: 'offset',
  }).map(([name, own]) => [name, new Set([...words(own), 'id', 'class', 'style', 'xml:space', 'xml:lang'])]),
);

/** Without these a consumer refuses the element. */
const REQUIRED: Record<string, string> = {
  path: 'd',
  rect: 'width height',
  circle: 'r',
  ellipse: 'rx ry',
  polyline: 'points',
  polygon: 'points',
  stop: 'offset',
};

const PAINT = /^(#[\da-f]{3}|#[\da-f]{6}|[a-z]+|rgb\([\d\s.,%]+\)|url\(#[^)]+\))$/i;
const NUMBERS = /^(none|([\d\s.,e+-]|px|pt|%)+)$/;

/** Presentation properties, and the values of each that all consumers understand. */
const PROPERTIES = new Map(
  Object.entries({
    fill: PAINT,
    stroke: PAINT,
    color: PAINT,
    'stop-color': PAINT,
    opacity: NUMBERS,
    'fill-opacity': NUMBERS,
    'stroke-opacity': NUMBERS,
    'stop-opacity': NUMBERS,
    'stroke-width': NUMBERS,
    'stroke-miterlimit': NUMBERS,
    'stroke-dasharray': NUMBERS,
    'stroke-dashoffset': NUMBERS,
    'font-size': NUMBERS,
    'fill-rule': /^(nonzero|evenodd)$/,
    'clip-rule': /^(nonzero|evenodd)$/,
    'clip-path': /^(none|url\(#[^)]+\))$/,
    'stroke-linecap': /^(butt|round|square)$/,
    'stroke-linejoin': /^(miter|round|bevel)$/,
    'font-family': /^[^(]*$/,
    'font-style': /^(normal|italic)$/,
    'font-weight': /^(normal|bold|[1-9]00)$/,
    'text-anchor': /^(start|middle|end)$/,
    display: /^(none|inline)$/,
    visibility: /^(visible|hidden)$/,
  }),
);

const SIMPLE_SELECTORS = /^\s*(\*|[.#]?[\w-]+(\s*,\s*[.#]?[\w-]+)*)\s*$/;
/** The text that one Latin font is sure to have. */
const LATIN = /^[\s\u0020-\u007e\u00a0-\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2026]*$/;

/**
 * Whether cleaned SVG keeps to the part of the language that EPUB validators and reading systems take as a browser does.
 * Anything else is safer as pixels.
 */
export function isPlainSvg(root: SvgElement): boolean {
  const elements = allElements(root);
  // A plot gives thousands of points the same style.
  const styles = new Set(elements.map(({ attributes }) => attributes.style ?? ''));
  if (
    !elements.every(isPlainElement) ||
    ![...styles].flatMap((css) => declarationsIn(css)).every(isPlainDeclaration)
  )
    return false;
  const isPlainRule = ({ selectors, declarations }: Rule) =>
    SIMPLE_SELECTORS.test(selectors) && declarations.every(isPlainDeclaration);
  if (!rulesIn(elements).every(isPlainRule)) return false;
  const ids = elements.flatMap(({ attributes }) => attributes.id ?? []);
  const known = new Set(ids);
  return (
    known.size === ids.length &&
    ids.every((id) => /^[a-z_][\w.-]*$/i.test(id)) &&
    elements.flatMap(referencesOf).every((id) => known.has(id))
  );
}

function referencesOf(element: SvgElement): string[] {
  const { 'xlink:href': href, ...others } = element.attributes;
  const css = element.name === 'style' ? textOf(element) : Object.values(others).join(';');
  const urls = Array.from(css.matchAll(/url\(#([^)"]*)/g), ([, id = '']) => id);
  return href?.startsWith('#') ? [href.slice(1), ...urls] : urls;
}

/** svg-to-pdfkit holds some kilobytes for each element that it draws. */
const MOST_FOR_PDFKIT = 50_000;

/**
 * Whether svg-to-pdfkit draws plain SVG as a browser does. It lets a style sheet overrule an element's own style, and
 * settles `currentColor` before a child can change it. Over symbols and rules for `*`, which are the marks of a plot, it
 * takes longer than the rasteriser does.
 */
export function suitsPdfkit(root: SvgElement): boolean {
  const elements = allElements(root);
  if (elements.some(({ name }) => name === 'symbol') || countDrawn(root) > MOST_FOR_PDFKIT) return false;
  const rules = rulesIn(elements);
  if (rules.some(({ selectors }) => selectors.includes('*'))) return false;
  const ruled = new Set(rules.flatMap(({ declarations }) => declarations.map(([name]) => name)));
  if (ruled.size > 0 && elements.flatMap(ownProperties).some((name) => ruled.has(name))) return false;
  const changesColor = ruled.has('color') || elements.slice(1).some(setsColor);
  return !(changesColor && handsDownCurrentColor(elements, rules));
}

function ownProperties({ attributes }: SvgElement): string[] {
  return declarationsIn(attributes.style).map(([name]) => name);
}

function setsColor(element: SvgElement): boolean {
  return 'color' in element.attributes || ownProperties(element).includes('color');
}

function handsDownCurrentColor(elements: SvgElement[], rules: Rule[]): boolean {
  const parents = elements.filter(
    ({ attributes, children }) => children.length > 0 || 'xlink:href' in attributes,
  );
  const handedDown = [
    ...rules.flatMap(({ declarations }) => declarations.flat()),
    ...parents.flatMap(({ attributes }) => Object.values(attributes)),
  ];
  return handedDown.some((value) => /currentcolor/i.test(value));
}

function isPlainElement(element: SvgElement): boolean {
  const { name, attributes, children } = element;
  const own = ELEMENTS.get(name);
  if (!own || !(REQUIRED[name]?.split(' ') ?? []).every((needed) => needed in attributes)) return false;
  if (!Object.entries(attributes).every(([key, value]) => own.has(key) || isPlainProperty(key, value)))
    return false;
  if (name === 'text') return LATIN.test(textOf(element));
  return !SHAPES.includes(name) || children.every((child) => typeof child !== 'string' || !child.trim());
}

function isPlainProperty(name: string, value: string): boolean {
  return PROPERTIES.get(name)?.test(value.trim()) ?? false;
}

function isPlainDeclaration([name, value]: Declaration): boolean {
  return name === 'enable-background' || isPlainProperty(name, value);
}
