import type { Caption, Equation, Figure } from '../../../book/nodes.js';
import { boxAround, DISPLAYED } from './boxes.js';
import type { Element, ImageElement, Style } from './elements.js';
import { formulaElement, imageElement } from './images.js';
import { paragraph, phrase, words } from './inlines.js';
import { aligned, type Scope, takeMarks } from './scope.js';

const CAPTION: Style = { role: 'caption', size: 0.9, marginTop: 0.5, marginBottom: 0.5 };

export function captionElements(caption: Caption | undefined, own: Style, scope: Scope): Element[] {
  if (!caption) return [];
  const { label, inlines } = caption;
  const lead = label ? [phrase({ bold: true }, words(inlines.length > 0 ? `${label}. ` : label))] : [];
  return paragraph([...lead, ...inlines], { ...CAPTION, ...own }, scope);
}

export function figureElements({ image, caption }: Figure, scope: Scope): Element[] {
  const picture = displayed(imageElement(image, scope), scope);
  const below = captionElements(caption, { align: 'center' }, scope);
  return boxAround([picture, ...below], { ...DISPLAYED, role: 'figure', keepTogether: true });
}

export function equationElements(equation: Equation, scope: Scope): Element[] {
  const picture = displayed(formulaElement(equation, scope, false), scope);
  const number = equation.number
    ? paragraph([words(`(${equation.number})`)], aligned('end', scope), scope)
    : [];
  return boxAround([picture, ...number], { ...DISPLAYED, keepTogether: true });
}

function displayed(image: ImageElement, scope: Scope): ImageElement {
  return { ...image, style: { ...image.style, centered: true }, marks: takeMarks(scope) };
}
