import { parseSvg, type SvgElement, svgSize, textOf } from './svg-tree.js';

/** They draw nothing in a still picture. Animation could also put back a reference that was taken out. */
const INERT = new Set(['metadata', 'animate', 'animateColor', 'animateMotion', 'animateTransform', 'set']);
const ACTIVE = new Set(['script', 'handler', 'iframe', 'embed', 'object', 'audio', 'video', 'link']);
/** Editors' notes, and hooks for scripts and screen readers, none of which reach a reader through `<img>`. */
const UNUSED_ATTRIBUTE =
  /^(xmlns|data-|aria-|(role|focusable|tabindex|content|enable-background|version|baseProfile)$)/;
const OWN_PREFIXED_ATTRIBUTES = new Set(['xlink:href', 'xml:space', 'xml:lang']);
const INSIDE_REFERENCE = /^\s*(#|data:(image\/(png|jpe?g|gif|webp)|font\/|application\/(x-)?font))/i;
const CSS_URL = /url\(\s*(["']?)([^"')]*)\1\s*\)/gi;
/** CSS that can fetch without a plain `url(…)`: escapes hide any name. */
const CSS_HIDDEN_FETCH = /@import[^;]*;?|(-webkit-)?image-set\([^;}]*|\\[^;}]*/gi;

export function cleanTree(text: string): SvgElement {
  return cleanRoot(parseSvg(text), new Set());
}

/**
 * The same picture with nothing that runs or reads another file, and with a size and a view box.
 * `dropped` is given what a reader would have seen and now will not.
 */
export function cleanRoot(parsed: SvgElement, dropped: Set<string>): SvgElement {
  const root = cleanElement(parsed, dropped);
  const { width, height } = svgSize(root);
  root.attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    viewBox: `0 0 ${width} ${height}`,
    ...root.attributes,
    width: String(width),
    height: String(height),
  };
  return root;
}

function cleanElement(element: SvgElement, dropped: Set<string>): SvgElement {
  const isLink = element.name === 'a';
  const attributes: SvgElement['attributes'] = {};
  for (const [name, value] of Object.entries(element.attributes)) {
    if (name === 'href' || name.endsWith(':href')) {
      // A link cannot be followed inside an image, so only its content counts.
      if (isLink) continue;
      if (INSIDE_REFERENCE.test(value)) attributes['xlink:href'] = value;
      else dropped.add(value.slice(0, 100));
    } else if (isDrawingAttribute(name) && !(isLink && name === 'target')) {
      attributes[name] = cleanCss(value, dropped);
    }
  }
  // matplotlib writes a space as a path without data, which validators refuse.
  if (element.name === 'path') attributes.d ??= '';
  const children =
    element.name === 'style'
      ? [cleanCss(textOf(element), dropped)]
      : element.children.flatMap((child) => cleanChild(child, element, dropped));
  return { name: isLink ? 'g' : element.name, attributes, children };
}

function isDrawingAttribute(name: string): boolean {
  if (name.includes(':')) return OWN_PREFIXED_ATTRIBUTES.has(name);
  return !/^on/i.test(name) && !UNUSED_ATTRIBUTE.test(name);
}

function cleanChild(
  child: SvgElement | string,
  parent: SvgElement,
  dropped: Set<string>,
): SvgElement['children'] {
  if (typeof child === 'string') return [child];
  if (ACTIVE.has(child.name)) {
    if (child.name !== 'script') dropped.add(`<${child.name}>`);
    return [];
  }
  if (child.name.includes(':') || INERT.has(child.name)) return [];
  // In a switch, the next child is the author's own stand-in for the HTML.
  if (child.name === 'foreignObject') return parent.name === 'switch' ? [] : asPlainText(child);
  const cleaned = cleanElement(child, dropped);
  if (child.name === 'a' && ['text', 'tspan'].includes(parent.name)) cleaned.name = 'tspan';
  const leadsNowhere = ['image', 'use', 'feImage'].includes(child.name) && !cleaned.attributes['xlink:href'];
  return leadsNowhere ? [] : [cleaned];
}

/** Only browsers draw HTML inside SVG, which is how Mermaid writes labels. Its lines are centred in its box. */
function asPlainText(element: SvgElement): SvgElement[] {
  const lines = htmlText(element)
    .split('\n')
    .filter((line) => line.trim());
  const number = (name: string) => Number.parseFloat(element.attributes[name] ?? '') || 0;
  const x = String(number('x') + number('width') / 2);
  return lines.map((line, index) => ({
    name: 'text',
    attributes: {
      x,
      y: String(number('y') + (number('height') * (index + 0.5)) / lines.length),
      dy: '0.35em',
      'text-anchor': 'middle',
    },
    children: [line.trim()],
  }));
}

function htmlText(node: SvgElement | string): string {
  if (typeof node === 'string') return node.replace(/\s+/g, ' ');
  if (['script', 'style'].includes(node.name)) return '';
  return node.children.map(htmlText).join('') + (['br', 'p', 'div', 'li'].includes(node.name) ? '\n' : '');
}

function cleanCss(css: string, dropped: Set<string>): string {
  const drop = (what: string, replacement: string) => {
    dropped.add(what.slice(0, 100));
    return replacement;
  };
  return css
    .replace(CSS_HIDDEN_FETCH, (found) =>
      found.startsWith('\\') && !found.includes('(') ? found : drop(found, ''),
    )
    .replace(CSS_URL, (found, _quote, url: string) =>
      INSIDE_REFERENCE.test(url) ? found : drop(url, 'none'),
    );
}
