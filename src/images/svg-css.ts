// CSS as plain SVG has it: no comment, at-rule or nested block, and no `;` or `:` inside a value.
import { type SvgElement, textOf } from './svg-tree.js';

export type Declaration = [name: string, value: string];

export interface Rule {
  selectors: string;
  declarations: Declaration[];
}

export function declarationsIn(css = ''): Declaration[] {
  return css.split(';').flatMap((declaration): Declaration[] => {
    const [name = '', value = ''] = declaration.split(':').map((part) => part.trim());
    return name ? [[name, value]] : [];
  });
}

/** The rules of the style sheets among these elements, in order. */
export function rulesIn(elements: readonly SvgElement[]): Rule[] {
  return elements
    .flatMap((element) => (element.name === 'style' ? textOf(element).split('}') : []))
    .filter((rule) => rule.trim())
    .map((rule) => {
      const [selectors = '', css] = rule.split('{');
      return { selectors, declarations: declarationsIn(css) };
    });
}
