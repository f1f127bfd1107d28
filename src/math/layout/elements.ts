import type { MathElement } from '../mathml/element.js';
import { type Box, emptyBox, given } from './box.js';
import { type Context, inherit, layOut, type Stretch } from './context.js';
import { enclosureBox, paddedBox, shaded, spaceBox } from './enclosures.js';
import { fractionBox, radicalBox } from './fractions.js';
import { rowBox } from './row.js';
import { limitsBox, scriptsBox } from './scripts.js';
import { tableBox } from './table.js';
import { operatorBox, tokenBox } from './tokens.js';

/** Lays out MathML Core, and what a Book may hold of MathML 3. An element that is not known is a row. */
export function elementBox(element: MathElement, outer: Context, stretch?: Stretch): Box {
  const context = inherit(outer, element);
  return shaded(unshaded(element, context, stretch), element, context);
}

function unshaded(element: MathElement, context: Context, stretch?: Stretch): Box {
  switch (element.name) {
    case 'mi':
    case 'mn':
    case 'ms':
    case 'mtext':
      return tokenBox(element, context);
    case 'mo':
      return operatorBox(element, context, stretch);
    case 'mspace':
      return spaceBox(element, context);
    case 'msub':
    case 'msup':
    case 'msubsup':
    case 'mmultiscripts':
      return scriptsBox(element, context, stretch);
    case 'munder':
    case 'mover':
    case 'munderover':
      return limitsBox(element, context, stretch);
    case 'mfrac':
      return fractionBox(element, context);
    case 'msqrt':
    case 'mroot':
      return radicalBox(element, context);
    case 'mtable':
      return tableBox(element, context);
    case 'menclose':
      return enclosureBox(element, context);
    case 'mpadded':
      return paddedBox(element, context);
    case 'mphantom': {
      const { width, ascent, descent, operator } = rowBox(element, context, stretch);
      return given(emptyBox(width, ascent, descent), { operator });
    }
    case 'semantics':
    case 'maction':
      return layOut(element.children[0], context, stretch);
    default:
      return rowBox(element, context, stretch);
  }
}
