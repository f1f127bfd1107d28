// Draws plain SVG that has neither text nor gradients, as plotting programs and cairo write it. svg-to-pdfkit takes as
// long over such a drawing as rasterising does, and makes a soft mask of each clipping path, which no press allows.
import type { Size } from '../../../config/settings.js';
import { allElements, type SvgElement } from '../../../images/svg-tree.js';
import type { Rgb } from '../../color.js';
import type { Matrix } from '../../decimal.js';
import { lengthOf, numbersIn, operand, shapeOperators, Unsupported } from './geometry.js';
import { cascadeOf, colorOf, INHERITED, type Inherited, inherit, opacityOf, penOperators } from './style.js';
import { isInReach, matrixOf, matrixOperator, within } from './transform.js';

/** A drawing as plain data. Its content names a colour as `/DeviceRGB`, an opacity as `/A0` and a group as `/G0`. */
export interface Outlines {
  content: string;
  opacities: number[];
  /** The content of each part that is translucent as a whole. A group calls only earlier ones. */
  groups: string[];
}

const UNDRAWN = new Set([
  'defs',
  'title',
  'desc',
  'style',
  'symbol',
  'clipPath',
  'linearGradient',
  'radialGradient',
]);

/** `use` can repeat a part without end. These bound the work, and what a reader must draw for one page. */
const LIMITS = { depth: 64, elements: 200_000, bytes: 20_000_000 };

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** A line of no length. With square ends SVG draws a square, and PDF nothing. */
const DOT = /^(.+) m\n(?:\1 l\n|h\n)+(?!.* [lc]\n)/m;

/** From the top left corner, in the drawing's own size. Nothing if it has what is not drawn here. `root` is plain. */
export function outlinesOf(root: SvgElement, size: Size): Outlines | undefined {
  try {
    const [x = 0, y = 0, width = 0, height = 0] = numbersIn(root.attributes.viewBox ?? '');
    if (!(width > 0 && height > 0)) return undefined;
    const fit = root.attributes.preserveAspectRatio?.trim() ?? 'xMidYMid';
    if (!/^(none|xMidYMid( +meet)?)$/.test(fit)) return undefined;
    let [across, down] = [size.width / width, size.height / height];
    if (fit !== 'none') across = down = Math.min(across, down);
    const left = (size.width - across * width) / 2 - across * x;
    const top = (size.height - down * height) / 2 - down * y;
    const painter = new Painter(root, { width, height }, size);
    const space = within(IDENTITY, [across, 0, 0, down, left, top]);
    const content = matrixOperator(space) + painter.draw(root, INHERITED, space, 0);
    return { content, opacities: painter.opacities, groups: painter.groups };
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
}

const childrenOf = ({ children }: SvgElement) =>
  children.filter((child): child is SvgElement => typeof child !== 'string' && !UNDRAWN.has(child.name));

class Painter {
  readonly opacities: number[] = [];
  readonly groups: string[] = [];
  readonly #byId: Map<string | undefined, SvgElement>;
  readonly #root: SvgElement;
  #parents: Map<SvgElement, SvgElement> | undefined;
  readonly #styleOf: ReturnType<typeof cascadeOf>;
  /** A letter or a marker is drawn many times. */
  readonly #paths = new Map<SvgElement, string>();
  readonly #spent = { elements: 0, bytes: 0 };

  constructor(
    root: SvgElement,
    private readonly viewport: Size,
    private readonly size: Size,
  ) {
    this.#byId = new Map(allElements(root).map((element) => [element.attributes.id, element]));
    this.#styleOf = cascadeOf(root);
    this.#root = root;
  }

  /** It leaves the graphics state as it was. */
  draw(element: SvgElement, outer: Inherited, outerSpace: Matrix, depth: number): string {
    if (depth > LIMITS.depth || ++this.#spent.elements > LIMITS.elements) throw new Unsupported();
    const own = this.#styleOf(element);
    const opacity = opacityOf(own.opacity);
    if (own.display?.trim() === 'none' || opacity === 0) return '';
    const { name, attributes } = element;
    const style = inherit(outer, own);
    const matrices = attributes.transform ? [matrixOf(attributes.transform)] : [];
    if (name === 'use') {
      const { width, height } = this.viewport;
      matrices.push([1, 0, 0, 1, lengthOf(attributes.x, width), lengthOf(attributes.y, height)]);
    }
    const space = matrices.reduce(within, outerSpace);
    let content: string;
    if (name === 'use') content = this.draw(this.#target(attributes['xlink:href']), style, space, depth + 1);
    else if (name === 'g' || depth === 0 || isBareSymbol(element)) {
      content = childrenOf(element)
        .map((child) => this.draw(child, style, space, depth + 1))
        .join('');
    } else content = this.#shape(element, style);
    if (!content) return '';
    let setting = matrices.map(matrixOperator).join('');
    const clip = own['clip-path']?.trim() ?? 'none';
    if (clip !== 'none') setting += this.#clip(this.#target(clip));
    if (opacity < 1 && !isInReach(space, this.size)) throw new Unsupported();
    if (opacity < 1) content = `${this.#opacity(opacity)}/G${this.groups.push(content) - 1} Do\n`;
    return `q\n${setting}${content}Q\n`;
  }

  #target(reference = ''): SvgElement {
    const target = this.#byId.get(/#([^)]*)/.exec(reference)?.[1] ?? '');
    if (!target) throw new Unsupported();
    return target;
  }

  #shape(shape: SvgElement, style: Inherited): string {
    const path = this.#paths.get(shape) ?? shapeOperators(shape, this.viewport);
    this.#paths.set(shape, path);
    if (!path || style.visibility === 'hidden') return '';
    const painted = (color: Rgb | undefined, opacity: number, space: 'cs' | 'CS', paint: string) => {
      if (!color || opacity === 0) return '';
      this.#spent.bytes += path.length;
      if (this.#spent.bytes > LIMITS.bytes) throw new Unsupported();
      const parts = color.map((part) => operand(part)).join(' ');
      const ink = `/DeviceRGB ${space}\n${parts} ${space === 'cs' ? 'scn' : 'SCN'}\n`;
      return opacity < 1 ? `q\n${this.#opacity(opacity)}${ink}${paint}Q\n` : ink + paint;
    };
    const fill = shape.name === 'line' ? undefined : colorOf(style.fill, style);
    const rule = style['fill-rule'] === 'evenodd' ? 'f*' : 'f';
    const filled = painted(fill, opacityOf(style['fill-opacity']), 'cs', `${path}${rule}\n`);
    const stroke = colorOf(style.stroke, style);
    const pen = stroke && penOperators(style);
    if (pen && style['stroke-linecap'] === 'square' && DOT.test(path)) throw new Unsupported();
    return pen
      ? filled + painted(stroke, opacityOf(style['stroke-opacity']), 'CS', `${pen}${path}S\n`)
      : filled;
  }

  /** Only one shape makes a path of PDF's: several would have to be united. */
  #clip(clipPath: SvgElement): string {
    const [shape, second] = childrenOf(clipPath);
    const { clipPathUnits = 'userSpaceOnUse', transform = '' } = clipPath.attributes;
    if (clipPath.name !== 'clipPath' || clipPathUnits !== 'userSpaceOnUse' || !shape || second)
      throw new Unsupported();
    const own = { ...this.#styleOf(clipPath), ...this.#styleOf(shape) };
    if (own['clip-path'] || own.display || own.visibility) throw new Unsupported();
    const path = shapeOperators(
      shape,
      this.viewport,
      matrixOf(`${transform} ${shape.attributes.transform ?? ''}`),
    );
    this.#spent.bytes += path.length;
    return `${path || '0 0 0 0 re\n'}${this.#styleInPlace(shape)['clip-rule'] === 'evenodd' ? 'W*' : 'W'} n\n`;
  }

  /** A clipping path inherits from where it is written, and not from what it clips. */
  #styleInPlace(element: SvgElement): Inherited {
    this.#parents ??= new Map(
      allElements(this.#root).flatMap((parent) =>
        parent.children.flatMap((child) => (typeof child === 'string' ? [] : [[child, parent] as const])),
      ),
    );
    const parent = this.#parents.get(element);
    return inherit(parent ? this.#styleInPlace(parent) : INHERITED, this.#styleOf(element));
  }

  #opacity(opacity: number): string {
    if (!this.opacities.includes(opacity)) this.opacities.push(opacity);
    return `/A${this.opacities.indexOf(opacity)} gs\n`;
  }
}

/** It neither scales nor clips what it holds, so it is no more than a group. */
function isBareSymbol({ name, attributes }: SvgElement): boolean {
  return name === 'symbol' && attributes.overflow === 'visible' && !attributes.viewBox;
}
