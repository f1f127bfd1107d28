import type { Drawing, DrawingContext } from './drawing.js';
import type { DiagramLanguage } from './languages.js';

/** Each renderer is loaded only for a book that needs it. */
export async function drawDiagram(
  language: DiagramLanguage,
  text: string,
  context: DrawingContext,
): Promise<Drawing> {
  switch (language) {
    case 'graphviz':
      return drawGraph(text);
    case 'bob':
      return drawCharacters(text);
    case 'mermaid':
      return (await import('./mermaid.js')).drawMermaid(text, context);
  }
}

/** Graphviz makes room for each label by the widths of the font that it names. The bundled sans fits Helvetica's. */
const FONT = { fontname: 'Helvetica' };

async function drawGraph(text: string): Promise<Drawing> {
  const { instance } = await import('@viz-js/viz');
  const defaults = { graphAttributes: FONT, nodeAttributes: FONT, edgeAttributes: FONT };
  const { output, errors } = (await instance()).render(text, { format: 'svg', ...defaults });
  if (output) return { bytes: Buffer.from(output), scale: 10 / 14 };
  const reason = errors.find(({ level }) => level !== 'warning')?.message ?? 'it holds no graph';
  return { problem: `Graphviz cannot read it: ${reason.replace(/\.?\s*$/, '.')}` };
}

/** Lines and arrows typed as characters, as svgbob and GoAT read them. */
async function drawCharacters(text: string): Promise<Drawing> {
  const { diagramToSVG } = await import('aasvg/text2svg.js');
  const svg = diagramToSVG(text, { compatible: true, spaces: 0, style: {} });
  // The same style sheet in the plain CSS that keeps a drawing a vector in the PDF.
  const plain = (sheet: string) =>
    sheet
      .replace(/^\* \{/m, 'svg {')
      .replace(/font: (\d+px) monospace/, 'font-size: $1; font-family: monospace')
      .replace(/\b[a-z]+(?=\.[a-z])/g, '');
  return { bytes: Buffer.from(svg.replace(/<style>[^<]*/, plain)) };
}
