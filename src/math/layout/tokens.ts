import { inAlphabet } from '../mathml/alphabets.js';
import { hasClass, type MathElement } from '../mathml/element.js';
import { classOf, isFence } from '../mathml/operators.js';
import { around, at, type Box, emptyBox, given, inLine, type RowParts } from './box.js';
import { type Context, constant, lengthOf, type Stretch } from './context.js';
import { glyphBox, stretched } from './glyphs.js';

/** The font's sturdier glyphs for each depth of script. */
const PLAIN: string[] = [];
const SCRIPT_FORMS = [PLAIN, ['ssty=1'], ['ssty=2']];
const ROUNDHAND_FORMS = SCRIPT_FORMS.map((features) => [...features, 'ss01']);

/** The height and depth allowed for text in another font, in ems. */
const FOREIGN = { ascent: 0.8, descent: 0.25 };

/** How far a symbol with no bold form is drawn again beside itself, in ems. */
const EMBOLDENING = 0.025;

/** TeX lets a bracket be this much shorter than what it encloses: a share, or at most so many ems. */
const SHORTFALL = { share: 0.901, most: 0.5 };

/** Arrows that the font cannot lengthen: the two that each is made of, and how far they stand from its middle. */
const PAIRED_ARROWS: Record<string, [string, number]> = {
  '⇌': ['⇀↽', 0.1],
  '⇋': ['↼⇁', 0.1],
  '⇄': ['→←', 0.2],
};

/** A word in the math font, or in a text font if that lacks any of it. It is searched for as `plain` spells it. */
function wordBox(text: string, context: Context, element: MathElement, plain: boolean): Box {
  const { size, color, depth, setting } = context;
  const features = (hasClass(element, 'math-roundhand') ? ROUNDHAND_FORMS : SCRIPT_FORMS)[depth] ?? PLAIN;
  const glyphs = setting.face.shape(text, features);
  if (!glyphs) {
    const box = emptyBox(setting.measure(text) * size, FOREIGN.ascent * size, FOREIGN.descent * size);
    box.items.push({ kind: 'text', x: 0, y: 0, text, size, color });
    return box;
  }
  const parts = glyphs.map(({ glyph, text: own, advance }) => {
    const box = glyphBox(glyph, plain && own > '~' ? own.normalize('NFKC') : own, context);
    if (hasClass(element, 'math-bold'))
      box.items.push({ kind: 'glyph', x: EMBOLDENING * size, y: 0, glyph, size, text: '', color });
    box.width = advance * size;
    return { box, before: 0 };
  });
  const last = glyphs.at(-1)?.glyph ?? 0;
  const box = parts.length === 1 && parts[0] ? parts[0].box : inLine(parts);
  // The space after a leaning letter belongs to it, except under a subscript.
  box.italic = element.name === 'mi' && /[^ -~]/.test(text) ? setting.table.italicCorrection(last) * size : 0;
  box.width += box.italic;
  box.glyph = { id: last, size };
  return box;
}

/** `mi`, `mn`, `mtext` and `ms`. */
export function tokenBox(element: MathElement, context: Context): Box {
  const { name, text } = element;
  const leans = name === 'mi' && !context.variant && [...text].length === 1;
  const styled = inAlphabet(text, leans ? 'italic' : (context.variant ?? 'normal'));
  if (name !== 'mtext') return wordBox(styled, context, element, leans && styled !== text);
  const { face } = context.setting;
  const words: string[] = [];
  for (const word of styled.split(/([ \u00a0])/).filter(Boolean)) {
    // Words in another font stay together, since they may run from right to left.
    const continues = words.length > 1 && !face.shape(word, PLAIN) && !face.shape(words.at(-2) ?? '', PLAIN);
    words.push(continues ? words.splice(-2).join('') + word : word);
  }
  const parts: RowParts['parts'] = words.map((word) => ({
    box: wordBox(word.replace('\u00a0', ' '), context, element, true),
    before: 0,
    kind: /^\s$/.test(word) ? 'word-space' : 'ord',
  }));
  return parts.length === 1 && parts[0]
    ? parts[0].box
    : given(inLine(parts), { row: { parts, grouped: false } });
}

/** Whether an operator grows to the height of its row. */
export function growsUpright({ text, attributes }: MathElement): boolean {
  if (attributes.stretchy === undefined) return isFence(text) || attributes.minsize !== undefined;
  return attributes.stretchy === 'true' && (isFence(text) || /^[/\\∖∣∥↑↓↕⇑⇓⇕⎰⎱⏐⎪⌜-⌟]$/.test(text));
}

export function operatorBox(element: MathElement, context: Context, stretch?: Stretch): Box {
  const { attributes } = element;
  const text = element.text === '-' ? '−' : element.text;
  const kind =
    attributes.form === 'postfix' ? 'close' : attributes.form === 'prefix' ? 'open' : classOf(text);
  const isWord = /^[a-z]{2}/i.test(text);
  const box = operatorShape(text === element.text ? element : { ...element, text }, context, stretch);
  box.operator = {
    kind: isWord ? 'op' : kind,
    before: lengthOf(attributes.lspace, context),
    after: lengthOf(attributes.rspace, context),
    movable: attributes.movablelimits ? attributes.movablelimits === 'true' : /^[∏-∑⋀-⋃⨀-⨉]$/.test(text),
  };
  return box;
}

function operatorShape(element: MathElement, context: Context, stretch?: Stretch): Box {
  const { text, attributes } = element;
  const { face, table } = context.setting;
  const [first, second] = face.shape(text, PLAIN) ?? [];
  const plain = () => wordBox(inAlphabet(text, context.variant ?? 'normal'), context, element, false);
  if (!first || second) return plain();
  const axis = constant(context, 'axisHeight');
  const centered = (box: Box, middle = axis): Box =>
    given(around(box.width, [at(box, 0, (box.ascent - box.descent) / 2 - middle)]), {
      italic: box.italic,
    });
  if (stretch && 'width' in stretch && attributes.stretchy !== 'false') {
    const [halves, apart = 0] = PAIRED_ARROWS[text] ?? [];
    if (!halves) return stretched(first.glyph, text, stretch.width, 'horizontal', context);
    const arrows = [...halves].map((half, index) => {
      const arrow = stretched(
        face.shape(half, PLAIN)?.[0]?.glyph ?? 0,
        index ? '' : text,
        stretch.width,
        'horizontal',
        context,
      );
      return at(arrow, 0, (index ? apart : -apart) * context.size);
    });
    return around(arrows[0]?.box.width ?? 0, arrows);
  }
  if (growsUpright(element)) {
    const { ascent = 0, descent = 0 } = stretch && 'ascent' in stretch ? stretch : {};
    const span = 2 * Math.max(ascent - axis, descent + axis);
    const wanted = Math.max(span * SHORTFALL.share, span - SHORTFALL.most * context.size);
    const [least = 0, most = Number.POSITIVE_INFINITY] = [attributes.minsize, attributes.maxsize].map(
      (value) => lengthOf(value, context, context.size),
    );
    const height = Math.min(Math.max(wanted, least), most);
    const natural = plain();
    if (height <= natural.ascent + natural.descent) return natural;
    return centered(given(stretched(first.glyph, text, height, 'vertical', context), { italic: 0 }));
  }
  if (classOf(text) !== 'op' || attributes.largeop === 'false') return plain();
  const { variants = [] } = table.construction(first.glyph, true) ?? {};
  const large =
    variants.slice(1).find(({ size }) => size >= table.displayOperatorMinHeight) ?? variants.at(-1);
  const glyph = context.display && large ? large.glyph : first.glyph;
  return centered(
    given(glyphBox(glyph, text, context), {
      italic: table.italicCorrection(glyph) * context.size,
    }),
  );
}
