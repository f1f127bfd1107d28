// One paragraph as an element: text, a heading, a scene break or an equation.
import { type AttributeMap, type Element, element, isElement, type TreeNode } from '../tree/element.js';
import { withoutWholeLook } from './chapters.js';
import { inlineTree } from './inline-tree.js';
import type { BlockContext } from './item-runs.js';
import { type Item, isParagraph, isShown, type Paragraph, type Piece, tagOfPiece } from './model.js';

export const EQUATION_NUMBER = /^\(([^(){}\\]{1,12})\)$/;

export const isPicture = (item: Item | undefined) =>
  isParagraph(item) && item.pieces.filter(isShown).map(tagOfPiece).join() === 'img';

/** The formatting of these roles is the theme's business. A class keeps that of its style, which no theme may know. */
const KEEPS_STYLE: Paragraph['role'][] = ['body', 'custom', 'continuation'];

export function inlinesOf(
  paragraph: Paragraph,
  context: BlockContext,
  pieces = paragraph.pieces,
): TreeNode[] {
  const { role, style, baseline, line, className = '' } = paragraph;
  if (role === 'heading') return inlineTree(withoutWholeLook(paragraph), {}, line, context);
  const isRoles = !KEEPS_STYLE.includes(role) || (className !== style.className && className !== '');
  const usual = baseline ?? (isRoles || !hasLook(style.run) ? style.run : {});
  // An author who turns off a style's italics for a whole paragraph stresses none of it.
  const isUpright =
    usual.italic &&
    !style.themed &&
    !paragraph.pieces.some((one) => isShown(one) && typeof one.content === 'string' && one.format.italic);
  const base = isUpright ? { ...usual, italic: false } : usual;
  return inlineTree(pieces, context.inHead ? { ...base, bold: true } : base, line, context);
}

const hasLook = (format: Piece['format']) =>
  format.bold ||
  format.italic ||
  format.underline ||
  format.smallCaps ||
  format.caps ||
  format.strike ||
  format.highlight;

export function paragraphOf(paragraph: Paragraph, context: BlockContext): Element {
  const { role, line, level, id, className, format, pieces, text } = paragraph;
  const attributes: AttributeMap = {};
  if (Boolean(format.rightToLeft) !== context.body.rightToLeft && /\p{L}/u.test(text))
    attributes.dir = format.rightToLeft ? 'rtl' : 'ltr';
  if (role === 'scene-break') return element('hr', line);
  if (role === 'heading')
    return element(`h${level}`, line, inlinesOf(paragraph, context), {
      ...attributes,
      ...(id && { id }),
      ...(className && { class: className }),
    });
  const equation = text.length < 20 ? equationOf(paragraph, context) : undefined;
  if (equation) return equation;
  const children = inlinesOf(paragraph, context);
  // An indent may be typed with wide or no-break spaces too.
  if (typeof children[0] === 'string' && !text.includes('\n')) children[0] = children[0].trimStart();
  const isAligned =
    format.align !== undefined && format.align !== 'start' && format.align !== context.body.align;
  const isStyles =
    format.align === paragraph.style.paragraph.align &&
    (paragraph.style.themed || !KEEPS_STYLE.includes(role));
  if (isAligned && !isStyles && (text !== '' || !isPicture(paragraph)) && pieces.length > 0)
    attributes.align = format.align === 'end' ? 'right' : 'center';
  if (
    role === 'caption' ||
    role === 'subtitle' ||
    role === 'author' ||
    role === 'date' ||
    role === 'publisher'
  ) {
    if (role !== 'date') attributes.class = role;
    if (format.align === 'center') attributes.align = 'center';
  }
  return element('p', line, children, attributes);
}

/** A paragraph that is one formula and its number, or one displayed formula. */
function equationOf(
  { pieces, text, line, style }: Paragraph,
  { anchors }: BlockContext,
): Element | undefined {
  const [formula, ...others] = pieces
    .filter((piece) => isElement(piece.content) && isShown(piece))
    .map(({ content }) => content);
  const number = EQUATION_NUMBER.exec(text)?.[1];
  if (!isElement(formula) || others.length > 0 || (text !== '' && !number)) return undefined;
  if (formula.tag !== '#equation' && !(formula.tag === '#math' && (number || style.name === 'equation')))
    return undefined;
  const names = pieces.flatMap(
    ({ content }) =>
      (isElement(content) && anchors.delete(content.attributes.name ?? '') && content.attributes.name) || [],
  );
  const equation = element('#equation', line, [...formula.children, number ? `\\tag{${number}}` : '']);
  if (names.length === 0) return equation;
  return element('div', line, [...names.map((id) => element('span', line, [], { id })), equation]);
}
