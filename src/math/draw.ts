import type { LiteElement } from 'mathjax-full/js/adaptors/lite/Element.js';
import { liteAdaptor } from 'mathjax-full/js/adaptors/liteAdaptor.js';
import { HTMLDocument } from 'mathjax-full/js/handlers/html/HTMLDocument.js';
import { MathML } from 'mathjax-full/js/input/mathml.js';
import { SVG } from 'mathjax-full/js/output/svg.js';
import type { DrawMath, MathDrawing, Matrix } from './drawing.js';
import { multiply, parseTransform } from './matrix.js';

/** MathJax draws in thousandths of an em. */
const UNITS = 1000;
/** The width of the lines in MathJax's tables, which its style sheet would give. */
const TABLE_RULE = 70;

const adaptor = liteAdaptor();
const document = new HTMLDocument(adaptor.parse(''), adaptor, {
  InputJax: new MathML(),
  OutputJax: new SVG({ fontCache: 'none' }),
});

export const drawMath: DrawMath = (mathml) => {
  const svg = adaptor.firstChild(
    document.convert(mathml, { display: mathml.includes('display="block"') }),
  ) as LiteElement;
  const [, top = 0, width = 0, height = 0] = numbers(svg, 'viewBox');
  const drawing: MathDrawing = {
    width: width / UNITS,
    ascent: -top / UNITS,
    descent: (height + top) / UNITS,
    shapes: [],
    texts: [],
  };
  for (const child of elementsOf(svg)) collect(child, [1 / UNITS, 0, 0, 1 / UNITS, 0, 0], drawing);
  return drawing;
};

function collect(element: LiteElement, outer: Matrix, drawing: MathDrawing, clip?: Box): void {
  const matrix = multiply(outer, parseTransform(adaptor.getAttribute(element, 'transform') ?? ''));
  const value = (name: string) => numbers(element, name)[0] ?? 0;
  const stroke = (path: string) =>
    drawing.shapes.push({ path, matrix, strokeWidth: value('stroke-width') || TABLE_RULE });
  switch (element.kind) {
    case 'path': {
      const path = adaptor.getAttribute(element, 'd');
      if (path) drawing.shapes.push({ path, matrix: clip ? squeeze(path, matrix, outer, clip) : matrix });
      return;
    }
    case 'rect': {
      const path = `M${value('x')} ${value('y')}h${value('width')}v${value('height')}h${-value('width')}Z`;
      if (adaptor.hasAttribute(element, 'data-frame') || adaptor.getAttribute(element, 'fill') === 'none')
        stroke(path);
      else if (!adaptor.hasAttribute(element, 'data-bgcolor')) drawing.shapes.push({ path, matrix });
      return;
    }
    case 'line':
      stroke(`M${value('x1')} ${value('y1')}L${value('x2')} ${value('y2')}`);
      return;
    case 'text':
      drawing.texts.push({
        text: adaptor.textContent(element),
        x: matrix[4],
        y: matrix[5],
        size: value('font-size') * Math.abs(matrix[0]),
      });
      return;
    case 'svg': {
      const [x = 0, y = 0, width = 0, height = 0] = numbers(element, 'viewBox');
      const inner = multiply(matrix, [1, 0, 0, 1, value('x') - x, value('y') - y]);
      for (const child of elementsOf(element)) collect(child, inner, drawing, { x, y, width, height });
      return;
    }
    default: {
      const first = drawing.texts.length;
      for (const child of elementsOf(element)) collect(child, matrix, drawing);
      if (adaptor.getAttribute(element, 'data-mml-node') === 'mtext') joinWords(element, drawing, first);
    }
  }
}

/** MathJax gives each letter that it lacks the same guessed width. Set as one text, a word spaces itself. */
function joinWords(mtext: LiteElement, drawing: MathDrawing, first: number): void {
  const letters = drawing.texts.splice(first);
  let word: MathDrawing['texts'][number] | undefined;
  for (const child of elementsOf(mtext)) {
    const letter = child.kind === 'text' ? letters.shift() : undefined;
    if (word && letter) word.text += letter.text;
    else if (letter) drawing.texts.push(letter);
    word = letter && (word ?? letter);
  }
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * MathJax makes the middle of a tall bracket or a long arrow by stretching a straight piece too far and clipping it.
 * A drawing has no clips, so the piece is fitted to the clip instead, along the axis on which it was stretched.
 */
function squeeze(path: string, matrix: Matrix, outer: Matrix, clip: Box): Matrix {
  const upright = Math.abs(matrix[0] / outer[0] - 1) < 1e-9;
  const [low, high] = extent(path, upright ? 'y' : 'x');
  const scale = (upright ? clip.height : clip.width) / (high - low);
  return multiply(
    outer,
    upright ? [1, 0, 0, scale, 0, clip.y - low * scale] : [scale, 0, 0, 1, clip.x - low * scale, 0],
  );
}

/** MathJax's glyphs use absolute commands only. */
function extent(path: string, axis: 'x' | 'y'): [number, number] {
  const coordinates = [...path.matchAll(/([A-Z])([^A-Z]*)/g)].flatMap(([, command, rest = '']) => {
    const values = (rest.match(/-?[\d.]+/g) ?? []).map(Number);
    if (command === 'H' || command === 'V') return (command === 'H') === (axis === 'x') ? values : [];
    return values.filter((_, index) => index % 2 === (axis === 'x' ? 0 : 1));
  });
  return [Math.min(...coordinates), Math.max(...coordinates)];
}

function elementsOf(element: LiteElement): LiteElement[] {
  return element.children.filter((child): child is LiteElement => 'attributes' in child);
}

function numbers(element: LiteElement, name: string): number[] {
  return (String(adaptor.getAttribute(element, name) ?? '').match(/-?[\d.]+/g) ?? []).map(Number);
}
