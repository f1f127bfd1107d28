import type { MathElement } from '../mathml/element.js';
import { parseMathml } from '../mathml/parse.js';
import type { Box } from './box.js';
import type { Context, Stretch } from './context.js';
import { elementBox } from './elements.js';

/**
 * A book's formulas repeat a few thousand letters, signs and subscripts. Each is parsed once, and laid out once for each
 * context, so no element or box may be changed by what it is put into.
 */
export class Repeats {
  readonly #elements = new Map<string, MathElement>();
  readonly #boxes = new Map<MathElement, { context: Context; box: Box }[]>();

  readonly element = (source: string): MathElement => {
    let element = this.#elements.get(source);
    if (!element) {
      element = parseMathml(source);
      this.#elements.set(source, element);
      this.#boxes.set(element, []);
    }
    return element;
  };

  readonly box = (element: MathElement, context: Context, stretch?: Stretch): Box => {
    const known = stretch ? undefined : this.#boxes.get(element);
    if (!known) return elementBox(element, context, stretch);
    for (const one of known) if (isSame(one.context, context)) return one.box;
    const box = elementBox(element, context);
    known.push({ context, box });
    return box;
  };
}

/** Of the setting, only the width of tables differs within a book, and these elements hold none. */
function isSame(a: Context, b: Context): boolean {
  return (
    a.size === b.size &&
    a.depth === b.depth &&
    a.display === b.display &&
    a.cramped === b.cramped &&
    a.color === b.color &&
    a.variant === b.variant
  );
}
