import { coreOf, type MathElement } from '../mathml/element.js';
import { around, at, type Box, given, type Nested } from './box.js';
import { type Context, constant, inScript, layOut, type Stretch } from './context.js';
import { stretched } from './glyphs.js';

interface Pair {
  sub?: Box;
  sup?: Box;
}

const scriptOf = (element: MathElement | undefined, context: Context, cramped?: boolean) =>
  element && element.name !== 'none' ? layOut(element, inScript(context, cramped)) : undefined;

const pairOf = (sub: MathElement | undefined, sup: MathElement | undefined, context: Context): Pair => ({
  sub: scriptOf(sub, context, true),
  sup: scriptOf(sup, context),
});

/** `msub`, `msup`, `msubsup` and `mmultiscripts`. */
export function scriptsBox({ name, children }: MathElement, context: Context, stretch?: Stretch): Box {
  const [first, ...scripts] = children;
  if (name === 'msup') scripts.unshift({ name: 'none', attributes: {}, children: [], text: '' });
  const [after, before]: [Pair[], Pair[]] = [[], []];
  let side = after;
  while (scripts.length > 0) {
    if (scripts[0]?.name === 'mprescripts' && scripts.shift()) side = before;
    else side.push(pairOf(scripts.shift(), scripts.shift(), context));
  }
  return withScripts(layOut(first, context, stretch), after, before, context);
}

function withScripts(base: Box, after: Pair[], before: Pair[], context: Context): Box {
  const shifts = [...after, ...before].map((pair) => shiftsOf(base, pair, context));
  const up = Math.max(0, ...shifts.map(([rise]) => rise));
  const down = Math.max(0, ...shifts.map(([, drop]) => drop));
  const gap = constant(context, 'spaceAfterScript');
  const items: Nested[] = [];
  let x = 0;
  for (const { sub, sup } of before) {
    x += gap + Math.max(sub?.width ?? 0, sup?.width ?? 0);
    if (sub) items.push(at(sub, x - sub.width, down));
    if (sup) items.push(at(sup, x - sup.width, -up));
  }
  items.push(at(base, x));
  x += base.width;
  for (const [index, { sub, sup }] of after.entries()) {
    const tucked = index === 0;
    const subX = sub && tucked ? x - base.italic + cutIn(base, sub, -down, context) : x;
    const supX = sup && tucked ? x + cutIn(base, sup, up, context) : x;
    if (sub) items.push(at(sub, subX, down));
    if (sup) items.push(at(sup, supX, -up));
    if (sub || sup) x = Math.max(x - base.italic, subX + (sub?.width ?? -x), supX + (sup?.width ?? -x)) + gap;
  }
  return given(around(x, items), { operator: base.operator });
}

/** How far the superscript rises and the subscript drops, by the rules of OpenType's MATH table. */
function shiftsOf(base: Box, { sub, sup }: Pair, context: Context): [number, number] {
  const value = (name: Parameters<typeof constant>[1]) => constant(context, name);
  let [up, down] = [0, 0];
  if (sup) {
    const usual = value(context.cramped ? 'superscriptShiftUpCramped' : 'superscriptShiftUp');
    const hung = base.glyph ? 0 : base.ascent - value('superscriptBaselineDropMax');
    up = Math.max(usual, hung, value('superscriptBottomMin') + sup.descent);
  }
  if (sub) {
    const hung = base.glyph ? 0 : base.descent + value('subscriptBaselineDropMin');
    down = Math.max(value('subscriptShiftDown'), hung, sub.ascent - value('subscriptTopMax'));
  }
  const lacking = sub && sup ? value('subSuperscriptGapMin') - (up - sup.descent + down - sub.ascent) : 0;
  if (lacking <= 0 || !sup) return [up, down];
  const raised = Math.min(
    lacking,
    Math.max(0, value('superscriptBottomMaxWithSubscript') - (up - sup.descent)),
  );
  return [up + raised, down + lacking - raised];
}

/** The font's kerning between a letter and a script that is raised by so much. */
function cutIn(base: Box, script: Box, rise: number, { setting: { table } }: Context): number {
  if (!base.glyph) return 0;
  const isAbove = rise > 0;
  const kern = ({ glyph }: Box, corner: Parameters<typeof table.kern>[1], height: number) =>
    glyph ? table.kern(glyph.id, corner, height / glyph.size) * glyph.size : 0;
  const heights = isAbove ? [base.ascent, rise - script.descent] : [-base.descent, rise + script.ascent];
  return Math.max(
    ...heights.map(
      (height) =>
        kern(base, isAbove ? 'topRight' : 'bottomRight', height) +
        (script.items.length === 1 && script.items[0]?.kind === 'glyph'
          ? kern(script, isAbove ? 'bottomLeft' : 'topLeft', height - rise)
          : 0),
    ),
  );
}

/** The combining form of each accent, which the font has placed for a small letter and can widen. */
const COMBINING: Record<string, string> = {
  '`': '\u0300',
  ˋ: '\u0300',
  '´': '\u0301',
  ˊ: '\u0301',
  ˆ: '\u0302',
  '^': '\u0302',
  '˜': '\u0303',
  '~': '\u0303',
  '¯': '\u0304',
  ˉ: '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '¨': '\u0308',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
};

/** Arrows over letters are lighter than those between them. */
const ARROW_ACCENTS: Record<string, [over: string, under: string]> = {
  '→': ['\u20d7', '\u20ef'],
  '←': ['\u20d6', '\u20ee'],
  '↔': ['\u20e1', '\u034d'],
  '⇀': ['\u20d1', '\u20ec'],
  '↼': ['\u20d0', '\u20ed'],
};

const BARS = /^[‾―_]$/;
const BRACES = /^[⏜-⏡⎴⎵]$/;

/** Between a brace, bar or arrow and what it spans, in ems. */
const MARK_GAP = 0.09;

/** `munder`, `mover` and `munderover`. */
export function limitsBox(element: MathElement, context: Context, stretch?: Stretch): Box {
  const { name, children, attributes } = element;
  const [first, second, third] = children;
  const [lower, upper] = name === 'mover' ? [undefined, second] : [second, third];
  const flag = name === 'mover' ? attributes.accent : attributes.accentunder;
  const text = second?.name === 'mo' && !third ? second.text : '';
  const isMark =
    Object.hasOwn(COMBINING, text) || BARS.test(text) || BRACES.test(text) || /^\p{M}$/u.test(text);
  const isArrow = Object.hasOwn(ARROW_ACCENTS, text) && second?.attributes.stretchy !== undefined;
  if (second && text && (flag === 'true' || isMark || isArrow)) {
    const base = layOut(first, name === 'mover' ? { ...context, cramped: true } : context, stretch);
    return given(accented(base, second, name === 'mover', context), { operator: base.operator });
  }

  const { sub: under, sup: over } = pairOf(lower, upper, context);
  const widest = Math.max(under?.width ?? 0, over?.width ?? 0);
  const core = first && coreOf(first);
  const spans = core?.attributes.stretchy === 'true' && !stretch;
  const base = layOut(first, context, spans ? { width: widest } : stretch);
  if (base.operator?.movable && !context.display)
    return withScripts(base, [{ sub: under, sup: over }], [], context);
  const width = Math.max(base.width, widest);
  const middle = (box: Box) => (width - box.width) / 2;
  const lean = base.glyph ? 0 : base.italic / 2;
  const items = [at(base, middle(base))];
  // A label lies close to its arrow, whose head is much higher than its shaft.
  const value = (name: Parameters<typeof constant>[1]) => constant(context, name) * (spans ? 0.3 : 1);
  if (under) {
    const drop = Math.max(value('lowerLimitBaselineDropMin'), value('lowerLimitGapMin') + under.ascent);
    items.push(at(under, middle(under) - lean, base.descent + drop));
  }
  if (over) {
    const least = base.operator?.kind === 'rel' ? 0 : value('upperLimitBaselineRiseMin');
    const rise = Math.max(least, value('upperLimitGapMin') + over.descent);
    items.push(at(over, middle(over) + lean, -base.ascent - rise));
  }
  return given(around(width, items), { operator: base.operator });
}

function accented(base: Box, { text, attributes }: MathElement, isOver: boolean, context: Context): Box {
  const { size, color, setting } = context;
  const gap = MARK_GAP * size;
  const wide = attributes.stretchy !== 'false';
  if (BARS.test(text) || (wide && text === '¯')) {
    const height = constant(context, 'overbarRuleThickness');
    const y = isOver ? -base.ascent - gap - height : base.descent + gap;
    const box = around(base.width, [at(base, 0)]);
    box.items.push({ kind: 'rule', x: 0, y, width: base.width, height, color });
    return given(box, { ascent: Math.max(base.ascent, -y), descent: Math.max(base.descent, y + height) });
  }
  const drawn =
    (text === '˜' && !isOver ? '\u0330' : COMBINING[text]) ?? ARROW_ACCENTS[text]?.[isOver ? 0 : 1] ?? text;
  const glyph = (setting.face.shape(drawn, [])?.[0] ?? setting.face.shape(text, [])?.[0])?.glyph;
  if (glyph === undefined) return base;
  const covers = wide && !/^[\u0300-\u0330]$/.test(drawn);
  const mark = stretched(
    glyph,
    text,
    wide ? base.width * (covers ? 1 : 1.1) : 0,
    covers ? 'horizontal' : 'within',
    context,
  );
  const [only, more] = mark.items;
  const ink = only?.kind === 'glyph' && !more ? setting.face.metrics(only.glyph) : undefined;
  const markMiddle = ink ? ((ink.left + ink.right) / 2) * size : mark.width / 2;
  const isBrace = BRACES.test(text);
  const baseMiddle = isOver && !isBrace ? (base.accentAt ?? base.width / 2) : (base.width - base.italic) / 2;
  const y = !isOver
    ? base.descent + (text === '¸' ? 0 : gap) + mark.ascent
    : covers
      ? -base.ascent - gap - mark.descent
      : -Math.max(0, base.ascent - constant(context, 'accentBaseHeight'));
  // Only a brace or an arrow that is wider than what it spans makes room for itself.
  const inkWidth = ink ? (ink.right - ink.left) * size : mark.width;
  const margin = isBrace ? Math.max(0, inkWidth - base.width) / 2 : 0;
  const box = around(base.width + 2 * margin, [
    at(base, margin),
    at(mark, margin + baseMiddle - markMiddle, y),
  ]);
  return isBrace
    ? box
    : given(box, { italic: base.italic, accentAt: base.accentAt, glyph: covers ? undefined : base.glyph });
}
