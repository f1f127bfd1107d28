import type { Block, Caption, Image } from '../../book/nodes.js';
import { isSiteTool } from '../draft.js';
import { oneLine } from '../text/characters.js';
import { describeDiagram, diagramOf } from '../tree/diagrams.js';
import {
  descendants,
  type Element,
  element,
  findTag,
  hasClass,
  isBlank,
  isElement,
  lineOfText,
  type TreeNode,
  tagOf,
} from '../tree/element.js';
import { type BlockBase, extentOf } from './attributes.js';
import { blocksOf } from './blocks.js';
import { captioned } from './captions.js';
import { plainProse } from './inlines.js';
import { arePanels, hasLayout, panelsOf } from './panels.js';
import { placementOf } from './placement.js';
import { type NodeScope, sourceOf } from './scope.js';

/** Nothing for an image that cannot be shown, which has been reported already. */
export function imageOf(node: Element, scope: NodeScope): Image | undefined {
  const { foundImages, usedImages } = scope.book;
  const info = foundImages.get(node);
  if (!info) return undefined;
  usedImages[info.asset] = info;
  const { alt: written, role, markdown, 'fig-alt': described } = node.attributes;
  const diagram = diagramOf(node.attributes);
  const alt = plainProse(described ?? written ?? '', scope) || (diagram ? describeDiagram(diagram) : '');
  // In HTML an empty `alt` is a statement; in Markdown it is an omission.
  const decorative =
    hasClass(node, 'decorative') || role === 'presentation' || (written === '' && markdown === undefined);
  if (!alt && !decorative && !node.attributes['#missing'])
    scope.document.warn(
      'missing-alt',
      'This image has no description.',
      node.line,
      'Describe it between the brackets, or add {.decorative} after it.',
    );
  const title = oneLine(node.attributes.title ?? '');
  const [width, height] = [extentOf(node, 'width', scope), extentOf(node, 'height', scope)];
  return {
    kind: 'image',
    at: sourceOf(node, scope),
    asset: info.asset,
    alt: decorative ? '' : alt,
    ...(decorative && { decorative }),
    ...(title && { title }),
    ...(width && { width }),
    ...(height && { height }),
  };
}

/** The image that is all there is in `nodes`, if one is. */
export function loneImage(nodes: readonly TreeNode[]): Element | undefined {
  if (!nodes.some(isElement)) return undefined;
  const [only, ...others] = nodes.filter((node) => !isBlank(node) && tagOf(node) !== 'source');
  if (!isElement(only) || others.length > 0) return undefined;
  if (only.tag === 'img') return only;
  return ['p', 'picture'].includes(only.tag) && !only.attributes.id ? loneImage(only.children) : undefined;
}

const FILE_NAME = /^(\S+\.(png|jpe?g|gif|webp|avif|tiff?|svg)|image|img|alt[ _]text)$/i;

/** An image that stands alone. As in pandoc its description is its caption; mdBook and GitBook show none. */
export function implicitFigure(image: Element, scope: NodeScope): Block[] {
  const { alt = '', id, captioned, uncaptioned } = image.attributes;
  const isCaption =
    (!isSiteTool(scope.book.draft.dialect) || id || captioned) &&
    uncaptioned === undefined &&
    !FILE_NAME.test(alt) &&
    !hasClass(image, 'decorative');
  return figure(image, image, isCaption ? image.children : [], scope);
}

function figure(holder: Element, node: Element, text: TreeNode[], scope: NodeScope): Block[] {
  const { caption, ...base } = captioned(holder, 'figure', text, scope);
  const image = imageOf(node, scope);
  const placement = placementOf([holder, node], caption, scope);
  if (image)
    return [{ kind: 'figure', ...base, image, ...(caption && { caption }), ...(placement && { placement }) }];
  return withCaption(base, blocksOf(standInFor(node, text), node.line, scope), caption);
}

/** What is shown of an image that cannot be: a diagram's text, or a description that does not repeat the caption. */
function standInFor(image: Element, caption: TreeNode[]): TreeNode[] {
  const { line, attributes, children } = image;
  const diagram = diagramOf(attributes);
  if (diagram?.text.trim()) return [element('pre', line + 1, [diagram.text], { language: diagram.language })];
  const repeats =
    caption === children ? caption.length > 0 : lineOfText(element('p', line, caption)) === attributes.alt;
  return repeats ? [] : [attributes.alt ?? ''];
}

/** For what cannot be one figure: its content, and then its caption as a paragraph. */
export function withCaption(base: BlockBase, blocks: Block[], caption: Caption | undefined): Block[] {
  if (caption) {
    const { label, inlines } = caption;
    if (label) inlines.unshift({ kind: 'text', text: inlines.length > 0 ? `${label}. ` : label });
    blocks.push({ kind: 'paragraph', at: base.at, inlines, align: 'center' });
  }
  return base.id || base.lang ? [{ kind: 'division', ...base, blocks }] : blocks;
}

/** `<figure>`, or a division that has the id of a figure, table or listing and ends in its caption. */
export function explicitFigure(node: Element, scope: NodeScope): Block[] {
  const shown = node.children.filter((child) => !isBlank(child));
  const last = shown.at(-1);
  const endsInCaption =
    node.tag !== 'figure' &&
    shown.length > 1 &&
    isElement(last) &&
    last.tag === 'p' &&
    !findTag(descendants([last]), 'img');
  const caption = findTag(shown, 'figcaption') ?? (endsInCaption ? last : undefined);
  const content = node.children.filter((child) => child !== caption);
  const text = caption?.children ?? [];
  if (hasLayout(node) || arePanels(content)) return panelsOf(node, content, text, scope);
  const image = loneImage(content);
  if (image && !(image.attributes.id && node.attributes.id)) {
    const attributes = { ...node.attributes, id: node.attributes.id ?? image.attributes.id };
    return figure({ ...node, attributes }, image, caption ? text : image.children, scope);
  }
  const [only, ...others] = content.filter((child) => !isBlank(child));
  const isBare = isElement(only) && !only.attributes.id && !findTag(only.children, 'caption');
  if (isBare && others.length === 0 && (only.tag === 'table' || only.tag === 'pre')) {
    const children = [element('caption', node.line, text), ...only.children];
    return blocksOf(
      [{ ...only, children, attributes: { ...node.attributes, ...only.attributes } }],
      node.line,
      scope,
    );
  }
  const blocks = blocksOf(content, node.line, { ...scope, nested: true });
  const { caption: finished, ...base } = captioned(node, 'figure', text, scope);
  return withCaption(base, blocks, finished);
}
