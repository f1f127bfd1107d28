import { escapeXml } from '../book/xml.js';
import type { MathDrawing } from './drawing.js';

/** A drawing as SVG, black on nothing, whose box is the formula's own. */
export function mathToSvg(
  { width, ascent, descent, shapes, texts }: MathDrawing,
  pixelsPerEm: number,
): string {
  const paths = shapes.map(({ path, matrix, strokeWidth }) => {
    const stroke = strokeWidth ? ` fill="none" stroke="black" stroke-width="${strokeWidth}"` : '';
    return `<path d="${path}" transform="matrix(${matrix.join(' ')})"${stroke}/>`;
  });
  // Rasterisers place glyphs badly at sizes near 1, so text is set large and scaled down.
  const labels = texts.map(({ text, x, y, size }) => {
    const place = `transform="translate(${x} ${y}) scale(${size / 100})"`;
    return `<text ${place} font-size="100" font-family="serif">${escapeXml(text)}</text>`;
  });
  const pixels = (ems: number) => Math.max(1, Math.round(ems * pixelsPerEm));
  const size = `width="${pixels(width)}" height="${pixels(ascent + descent)}"`;
  const box = `viewBox="0 ${-ascent} ${width || 1} ${ascent + descent || 1}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${box}>${paths.join('')}${labels.join('')}</svg>`;
}
