import type { GlyphMark } from '../drawing.js';
import { type Box, emptyBox, given } from './box.js';
import type { Context } from './context.js';
import type { Construction } from './math-table.js';

/** One glyph, as wide as its advance. */
export function glyphBox(glyph: number, text: string, { size, color, setting }: Context): Box {
  const { advance, ascent, descent } = setting.face.metrics(glyph);
  const attachment = setting.table.accentAttachment(glyph);
  const box = emptyBox(advance * size, ascent * size, descent * size, [
    { kind: 'glyph', x: 0, y: 0, glyph, size, text, color },
  ]);
  if (attachment !== undefined) box.accentAt = attachment * size;
  return box;
}

/** No bracket on a page has more pieces. */
const MOST_EXTENDERS = 200;

/**
 * The smallest form of a glyph that is at least so long, or else the largest. `within` asks for the largest that is
 * no longer, as an accent does. The box's `italic` is that of the form.
 */
export function stretched(
  glyph: number,
  text: string,
  length: number,
  axis: 'vertical' | 'horizontal' | 'within',
  context: Context,
): Box {
  const { table } = context.setting;
  const wanted = length / context.size;
  const { variants = [], parts = [] } = table.construction(glyph, axis === 'vertical') ?? {};
  const fitting =
    axis === 'within'
      ? (variants.findLast(({ size }) => size <= wanted) ?? variants[0])
      : variants.find(({ size }) => size >= wanted);
  if (!fitting && parts.some(({ extender }) => extender))
    return assembled(parts, text, wanted, axis === 'vertical', context);
  const chosen = (fitting ?? variants.at(-1))?.glyph ?? glyph;
  return given(glyphBox(chosen, text, context), { italic: table.italicCorrection(chosen) * context.size });
}

/** Repeats the extenders until the pieces are long enough, and then overlaps them as far as they allow. */
function assembled(
  parts: Construction['parts'],
  text: string,
  wanted: number,
  vertical: boolean,
  { size, color, setting }: Context,
): Box {
  const least = setting.table.minConnectorOverlap;
  const reach = (some: typeof parts) => some.reduce((sum, part) => sum + part.size - least, 0);
  const ends = parts.filter(({ extender }) => !extender);
  const needed = Math.ceil((wanted - least - reach(ends)) / reach(parts.filter(({ extender }) => extender)));
  const repeats = Math.min(MOST_EXTENDERS, Math.max(ends.length > 0 ? 0 : 1, needed));
  const pieces = parts.flatMap((part) => Array.from({ length: part.extender ? repeats : 1 }, () => part));
  const slack = pieces.map(({ end }, index) =>
    Math.max(0, Math.min(end, pieces[index + 1]?.start ?? 0) - least),
  );
  const share = Math.min(
    1,
    Math.max(0, reach(pieces) + least - wanted) / (slack.reduce((a, b) => a + b, 0) || 1),
  );

  const box = emptyBox(0, vertical ? 0 : Number.NEGATIVE_INFINITY, vertical ? 0 : Number.NEGATIVE_INFINITY);
  let along = 0;
  for (const [index, { glyph, size: length }] of pieces.entries()) {
    const { advance, ascent, descent, left } = setting.face.metrics(glyph);
    const mark: GlyphMark = { kind: 'glyph', x: 0, y: 0, glyph, size, color, text: index === 0 ? text : '' };
    if (vertical) {
      mark.y = -(along + descent) * size;
      box.width = Math.max(box.width, advance * size);
      box.ascent = (along + length) * size;
    } else {
      mark.x = (along - left) * size;
      box.width = (along + length) * size;
      box.ascent = Math.max(box.ascent, ascent * size);
      box.descent = Math.max(box.descent, descent * size);
    }
    box.items.push(mark);
    along += length - least - share * (slack[index] ?? 0);
  }
  return box;
}
