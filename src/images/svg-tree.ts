import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseXml, XmlElement, XmlText } from '@rgrove/parse-xml';
import { escapeXml } from '../book/xml.js';

export interface SvgElement {
  name: string;
  attributes: Record<string, string>;
  children: (SvgElement | string)[];
}

const MAX_DEPTH = 256;
/** Illustrator declares its namespaces as short entities. Longer ones could only serve to blow a file up. */
const ENTITY = /<!ENTITY\s+([\w.-]+)\s+(["'])([^"'&<]{0,256})\2\s*>/g;
const PIXELS_PER_UNIT: Record<string, number> = {
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  em: 16,
  ex: 8,
};
/** What browsers give an SVG that states no size. */
const DEFAULT_SIZE = { width: 300, height: 150 };

export function decodeSvg(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

export function looksLikeSvg(bytes: Uint8Array): boolean {
  return /^\s*<(\?xml|!--|!DOCTYPE\s+svg|(svg:)?svg)/i.test(decodeSvg(bytes.subarray(0, 256)));
}

/** Throws when the text is not well-formed SVG. */
export function parseSvg(text: string): SvgElement {
  const entities = new Map([...text.matchAll(ENTITY)].map(([, name, , value]) => [`&${name};`, value]));
  entities.set('&nbsp;', '\u00a0');
  const { root } = parseXml(text.trimStart(), { resolveUndefinedEntity: (entity) => entities.get(entity) });
  const svg = root && toElement(root, 0);
  if (svg?.name !== 'svg') throw new Error('its outermost element is not svg');
  return svg;
}

function toElement({ name, attributes, children }: XmlElement, depth: number): SvgElement {
  if (depth > MAX_DEPTH) throw new Error(`it nests deeper than ${MAX_DEPTH} levels`);
  return {
    name: name.replace(/^svg:/, ''),
    attributes: { ...attributes },
    children: children.flatMap((child): SvgElement['children'] => {
      if (child instanceof XmlElement) return [toElement(child, depth + 1)];
      return child instanceof XmlText ? [child.text] : [];
    }),
  };
}

export function writeSvg(node: SvgElement | string): string {
  if (typeof node === 'string') return escapeXml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeXml(value)}"`);
  return `<${node.name}${attributes.join('')}>${node.children.map(writeSvg).join('')}</${node.name}>`;
}

export function textOf(node: SvgElement | string): string {
  return typeof node === 'string' ? node : node.children.map(textOf).join('');
}

export function allElements(element: SvgElement, into: SvgElement[] = []): SvgElement[] {
  into.push(element);
  for (const child of element.children) if (typeof child !== 'string') allElements(child, into);
  return into;
}

/** In CSS pixels. A side that is absent or relative comes from the view box. */
export function svgSize({ attributes }: SvgElement): { width: number; height: number } {
  const [, , boxWidth = 0, boxHeight = 0] = (attributes.viewBox ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  const box = boxWidth > 0 && boxHeight > 0 ? { width: boxWidth, height: boxHeight } : DEFAULT_SIZE;
  const height = pixels(attributes.height);
  const width = pixels(attributes.width) ?? (height ? (height * box.width) / box.height : box.width);
  return { width, height: height ?? (width * box.height) / box.width };
}

function pixels(length = ''): number | undefined {
  const [, amount, unit] = /^\s*([\d.]+(?:e[+-]?\d+)?)\s*([a-z]*)\s*$/i.exec(length) ?? [];
  const value = Number(amount) * (PIXELS_PER_UNIT[unit || 'px'] ?? Number.NaN);
  return value > 0 && Number.isFinite(value) ? value : undefined;
}
