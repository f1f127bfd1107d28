import {
  defaultTreeAdapter,
  type DefaultTreeAdapterTypes as Html,
  parseFragment,
  serializeOuter,
} from 'parse5';
import { escapeXml } from '../../book/xml.js';
import { unescapeAll } from '../markdown/parser.js';
import { withoutForbidden } from '../text/characters.js';
import { type Element, element, isElement, type TreeNode, textOf } from './element.js';
import { NestedTooDeeply, PARSER_DEPTH } from './nesting.js';

/** Stands for a Markdown node while the HTML around it is parsed. No manuscript keeps these two characters. */
const SLOT = /\uFFFE(\d+)\uFFFF/;
const slot = (index: number) => `\uFFFE${index}\uFFFF`;

const TAG_START = /<\/?[a-z][^<>]*/gi;

/** Parses the raw HTML among siblings as one fragment, so that its elements take in the Markdown between their tags. */
export function parseHtmlAmong(siblings: TreeNode[], isTag: (tag: string) => boolean): TreeNode[] {
  const slots = new Map<number, TreeNode>();
  // Where each piece of HTML starts in the fragment and in the document.
  const starts: { offset: number; fragmentLine: number; line: number }[] = [];
  let source = '';
  let fragmentLine = 1;
  for (const [index, node] of siblings.entries()) {
    if (!isElement(node) || node.tag !== '#html') {
      slots.set(index, node);
      source += slot(index);
      continue;
    }
    const html = textOf(node).replace(TAG_START, (tag) =>
      node.attributes.raw || isTag(tag) ? tag : `&lt;${tag.slice(1)}`,
    );
    starts.push({ offset: source.length, fragmentLine, line: node.line });
    source += html;
    fragmentLine += html.split('\n').length - 1;
  }

  function lineOf({ sourceCodeLocation: place }: Html.Element, otherwise: number): number {
    if (!place) return otherwise;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle]?.offset ?? 0) <= place.startOffset) low = middle;
      else high = middle - 1;
    }
    const start = starts[low];
    return start ? start.line + place.startLine - start.fragmentLine : otherwise;
  }

  function fill(text: string): TreeNode[] {
    return text.split(SLOT).flatMap((piece, index) => {
      if (index % 2 === 0) return withoutForbidden(piece) || [];
      const node = slots.get(Number(piece));
      slots.delete(Number(piece));
      return node ?? [];
    });
  }

  function convert(node: Html.ChildNode, parentLine: number): TreeNode[] {
    if (defaultTreeAdapter.isTextNode(node)) return fill(node.value);
    if (!defaultTreeAdapter.isElementNode(node)) return [];
    const line = lineOf(node, parentLine);
    if (node.tagName === 'svg') return [drawing(node, line, fill)];
    const attributes = Object.fromEntries(
      node.attrs.map(({ name, value }) => [name, withoutForbidden(value)]),
    );
    const children = node.childNodes.flatMap((child) => convert(child, line));
    const made = element(node.tagName, line, children, attributes);
    if (node.sourceCodeLocation && !node.sourceCodeLocation.endTag) made.unclosed = true;
    return [made];
  }

  const firstLine = starts[0]?.line ?? 0;
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    // The parser's work for each tag grows with the depth, so it is stopped as soon as it is too deep.
    onItemPush(item: Html.Element) {
      if (++depth > PARSER_DEPTH) throw new NestedTooDeeply(lineOf(item, firstLine));
    },
    onItemPop: () => void depth--,
  };
  const fragment = parseFragment(source, {
    treeAdapter,
    sourceCodeLocationInfo: true,
    scriptingEnabled: false,
  });
  const parsed = fragment.childNodes.flatMap((node) => convert(node, firstLine));
  // An unfinished tag or comment swallows the slots after it, and they are the author's text.
  return [...parsed, ...slots.values()];
}

/** An inline `<svg>` becomes an image like any other. */
function drawing(svg: Html.Element, line: number, fill: (text: string) => TreeNode[]): Element {
  const attribute = (wanted: string) => svg.attrs.find(({ name }) => name === wanted)?.value;
  const namespaces = [
    attribute('xmlns') ? '' : ' xmlns="http://www.w3.org/2000/svg"',
    attribute('xlink') ? '' : ' xmlns:xlink="http://www.w3.org/1999/xlink"',
  ];
  // Markdown's text inside the drawing is bare, and the markup around it is not.
  const text = serializeOuter(svg)
    .replaceAll('&nbsp;', '\u00A0')
    .replace(new RegExp(SLOT, 'g'), (one) => escapeXml(fill(one).map(textOf).join('')));
  const file = withoutForbidden(`<svg${namespaces.join('')}${text.slice('<svg'.length)}`);
  const title = /<title>([^<]*)/.exec(file)?.[1];
  return element('img', line, [], {
    src: `data:image/svg+xml;base64,${Buffer.from(file).toString('base64')}`,
    alt: attribute('aria-label') ?? (title && unescapeAll(title)),
  });
}
