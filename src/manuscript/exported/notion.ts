// What Notion leaves in its Markdown.
import type { Document } from '../draft.js';
import {
  descendants,
  element,
  hasAttributes,
  isBlank,
  isElement,
  lineOfText,
  type TreeNode,
  tagOf,
  textOf,
} from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';

/** Notion ends a file's name in the page's id, and writes a callout as a bare `<aside>` that opens with an icon. */
export function isFromNotion({ path, text }: Document): boolean {
  return (
    / [\da-f]{32}\.md$/.test(path) ||
    (text.includes('<aside>') && /^<aside>\n\p{Extended_Pictographic}/mu.test(text))
  );
}

const PROPERTY = /^\p{L}[^:.!?]{0,30}: \S/u;
/** Without one of these, it may be the head of a letter in the story. */
const USUAL_PROPERTY = /^(?:Status|Tags|Owner|Created|Last edited|Word count)(?: by| time)?:/im;

/** A page of a database lists its properties under its title. */
export function dropNotionProperties(document: ParsedDocument): void {
  const [title, first] = document.nodes;
  if (tagOf(title) !== 'h1' || !isElement(first) || first.tag !== 'p') return;
  const text = textOf(first);
  if (!USUAL_PROPERTY.test(text) || !text.split('\n').every((line) => PROPERTY.test(line))) return;
  document.nodes.splice(1, 1);
  const hint = 'Delete them or, to print them, put ">" before each.';
  document.warn('left-out', 'The properties of a Notion page were left out.', first.line, hint);
}

/** An image is described as "Untitled", or else by its caption, which is then repeated as a paragraph. */
export function tidyNotionImages(document: ParsedDocument): void {
  const imageIn = (node: TreeNode | undefined) => {
    const [only, other] = isElement(node) && node.tag === 'p' ? node.children : [];
    return isElement(only) && only.tag === 'img' && other === undefined ? only : undefined;
  };
  document.nodes = document.nodes.filter((node, index, nodes) => {
    const caption = imageIn(nodes[index - 1])?.attributes.alt;
    return !caption || tagOf(node) !== 'p' || imageIn(node) || lineOfText(node) !== caption;
  });
  for (const image of document.nodes.map(imageIn)) {
    if (image?.attributes.alt !== 'Untitled') continue;
    image.attributes.alt = '';
    image.children = [];
  }
}

const ICON =
  /^\s*(\p{Extended_Pictographic})(?:\uFE0F|\p{Emoji_Modifier}|\u200D\p{Extended_Pictographic})*\s*/u;
const ICON_TONES = { tip: '💡✅', important: '❗‼📌', warning: '⚠🚧', caution: '🚨⛔🛑🚫' };

/** Notion writes a callout as a bare `<aside>` that opens with its icon. The callout's title stands for the icon. */
export function findNotionCallouts({ source, nodes }: ParsedDocument): void {
  if (!source.text.includes('<aside>')) return;
  for (const aside of descendants(nodes).filter((node) => node.tag === 'aside' && !hasAttributes(node))) {
    const opening = aside.children.find((child) => !isBlank(child));
    const holder = isElement(opening) && opening.tag === 'p' ? opening : aside;
    const index = holder.children.findIndex((child) => !isBlank(child));
    const first = holder.children[index] ?? '';
    const icon = isElement(first) ? undefined : ICON.exec(first);
    const isPicture = isElement(first) && first.tag === 'img' && first.attributes.width === '40px';
    if (!icon && !isPicture) continue;
    holder.children[index] = icon ? icon.input.slice(icon[0].length) : '';
    const tone = Object.entries(ICON_TONES).find(([, icons]) => icons.includes(icon?.[1] ?? ' '))?.[0];
    Object.assign(aside, element('div', aside.line, aside.children, { class: tone ?? 'note' }));
  }
}
