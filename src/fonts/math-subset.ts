import { bundledBytes } from './bundled-files.js';
import { readTables } from './font-tables.js';
import { subsetFont } from './subset.js';

/** The math font with only the glyphs that these characters need, in any of its features and at any size. */
export function mathFontSubset(characters: Iterable<string>): Buffer {
  const bytes = bundledBytes('math');
  const [tables] = readTables((offset, length) => bytes.subarray(offset, offset + length));
  const math = tables?.get('MATH')?.offset ?? 0;
  joinArrowheads(bytes, math);
  lowerArrowLabels(bytes, math);
  return subsetFont(bytes, characters);
}

/** The place of `stretchStackTopShiftUp` in the MathConstants table, and its new value in thousandths of an em. */
const LABEL_SHIFT = { at: 104, value: 310 };

/**
 * The font counts the height of an arrow's label from the baseline, and browsers count it from the top of the arrow.
 * Moving the label by CSS instead would print it over the arrow wherever a reading system uses another font.
 */
function lowerArrowLabels(font: Buffer, math: number): void {
  font.writeInt16BE(LABEL_SHIFT.value, math + font.readUInt16BE(math + 4) + LABEL_SHIFT.at);
}

/**
 * The font says that its right arrowhead joins a shaft at its tip and not at its tail, so Chromium lengthens no arrow
 * that has it. This swaps the two lengths. See the OpenType specification, "MathVariants table".
 */
function joinArrowheads(font: Buffer, math: number): void {
  const number = (at: number) => font.readUInt16BE(at);
  const variants = math + number(math + 8);
  const [upright, level] = [number(variants + 6), number(variants + 8)];
  for (let index = upright; index < upright + level; index++) {
    const construction = variants + number(variants + 10 + 2 * index);
    if (number(construction) === 0) continue;
    const assembly = construction + number(construction);
    const last = assembly + 6 + 10 * (number(assembly + 4) - 1);
    if (number(last + 2) > 0) continue;
    font.writeUInt16BE(number(last + 4), last + 2);
    font.writeUInt16BE(0, last + 4);
  }
}
