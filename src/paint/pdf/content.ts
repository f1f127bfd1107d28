import { deflateSync } from 'node:zlib';
import type { AssetId, Id } from '../../book/nodes.js';
import type { FaceId } from '../../fonts/face.js';
import type { Box, Color, Group, LinkArea, TagId, TextItem } from '../../typeset/items.js';
import { decimal, type Matrix, matrixText } from '../decimal.js';
import { roundedPath } from '../rounded.js';
import { cornersAt, type Drawn, type Sheet, SLANT } from '../sheet.js';
import { pathOperators } from './drawings/geometry.js';
import type { PdfFonts } from './fonts.js';
import type { PdfFont } from './glyphs.js';
import type { Operators } from './operators.js';
import type { Ref } from './pdfkit.js';

const BLACK = '#000000';

/**
 * A third of the default's work, for pages that are a seventh larger. At this level, handing a page to
 * another thread costs the main one about as much as compressing it.
 */
const COMPRESSION = { level: 2 };

/** What the pages of one file share. */
export interface SharedResources {
  /** The operator that sets a fill colour. */
  fill(color: Color): string;
  /** The colour in which text of this colour and size is printed, if it may be another. */
  textColor?(color: Color, size: number): Color;
  /** Without it, pages have no tags and no links. */
  tagged: boolean;
  fonts: PdfFonts;
  /** One buffer, which each page reuses. */
  operators: Operators;
  /** An image or a drawing that fills the unit square. */
  picture(asset: AssetId): Ref;
}

/**
 * What a page holds besides ink, in reading order. A tag stands for a stretch of marked content, whose id is its place
 * among the page's tags. Places are in the page's own space, with y upwards.
 */
export type Feature = TagId | { link: LinkArea; rectangle: number[] } | { destination: Id; y: number };

export interface Painted {
  /** The content stream, deflated. */
  stream: Buffer;
  faces: FaceId[];
  objects: Record<string, Ref>;
  features: Feature[];
}

/** Takes a point of the items being drawn to the page's own space. */
type Locate = (x: number, y: number) => [number, number];

/** The content stream of one page. It writes an operator only when the state must change. */
export class PageContent {
  private readonly faces = new Set<FaceId>();
  private readonly objects: Record<string, Ref> = {};
  private readonly features: Feature[] = [];
  private marks = 0;
  private readonly objectNames = new Map<Ref, string>();
  private readonly out: Operators;
  private inText = false;
  private font: PdfFont | undefined;
  private size = 0;
  private slanted: boolean | undefined;
  /** The start of the text matrix for that size and slant. */
  private scaling = '';
  private color: Color | undefined = BLACK;
  private marked: TagId | 'artifact' | undefined;

  constructor(
    private readonly sheet: Sheet,
    private readonly shared: SharedResources,
  ) {
    this.out = shared.operators;
    this.out.length = 0;
  }

  paint(): Painted {
    const { trim, bleed, items } = this.sheet;
    const left = bleed?.left ?? 0;
    const top = trim.height + (bleed?.bottom ?? 0);
    this.out.write(`1 0 0 -1 ${decimal(left)} ${decimal(top)} cm\n`);
    this.draw(items, 0, 0, (x, y) => [decimal(left + x), decimal(top - y)]);
    this.endMark();
    const { faces, objects, features, shared } = this;
    const stream = deflateSync(this.out.bytes, COMPRESSION);
    // A copy, since zlib's result is a part of a much larger buffer.
    return {
      stream: Buffer.from(stream),
      faces: [...faces],
      objects,
      features: shared.tagged ? features : [],
    };
  }

  private draw(items: Drawn[], left: number, top: number, locate: Locate): void {
    for (const item of items) this.drawItem(item, left, top, locate);
  }

  private drawItem(item: Drawn, left: number, top: number, locate: Locate): void {
    if (item.kind === 'shape') {
      const path = pathOperators(item.path);
      this.graphics(undefined, item.color);
      this.out.write(
        item.strokeWidth
          ? `${this.shared.fill(item.color).toUpperCase()}${decimal(item.strokeWidth)} w ${path}S\n`
          : `${path}f\n`,
      );
      return;
    }
    const x = left + item.x;
    const y = top + item.y;
    switch (item.kind) {
      case 'text':
        this.text(item, x, y);
        break;
      case 'group':
        if (item.turn) this.turned(item, x, y, locate);
        else this.draw(item.items, x, y, locate);
        break;
      case 'clip':
        this.within(`${boxText({ ...item, x, y })} re W n`, () => this.draw(item.items, left, top, locate));
        break;
      case 'rectangle':
        this.graphics(undefined, item.color);
        this.out.write(
          item.corners
            ? `${pathOperators(roundedPath({ ...item, x, y }))}f\n`
            : `${boxText({ ...item, x, y })} re f\n`,
        );
        break;
      case 'image':
        this.graphics(item.tag);
        this.call(this.shared.picture(item.asset), [item.width, 0, 0, -item.height, x, y + item.height]);
        break;
      case 'polygon': {
        const [first, ...others] = cornersAt(item, x, y);
        this.graphics(undefined, item.color);
        this.out.write(`${first} m ${others.join(' l ')} l f\n`);
        break;
      }
      case 'link':
        this.features.push({ link: item, rectangle: rectangleOf({ ...item, x, y }, locate) });
        break;
      case 'destination':
        this.features.push({ destination: item.id, y: locate(x, y)[1] });
        break;
      case 'folio-slot':
        throw new Error(`The folio of ${item.target} was never filled in.`);
      default:
        item satisfies never;
    }
  }

  private text(item: TextItem, x: number, y: number): void {
    const [first] = item.words;
    if (!first) return;
    this.mark(item.tag);
    this.fill(item.color && (this.shared.textColor?.(item.color, item.size) ?? item.color));
    if (!this.inText) this.out.write('BT\n');
    this.inText = true;
    const font = this.shared.fonts.of(first.face);
    if (font !== this.font) {
      this.font = font;
      this.faces.add(first.face);
      this.out.write(`/${font.name} 1 Tf\n`);
    }
    if (item.size !== this.size || item.slanted !== this.slanted) {
      this.size = item.size;
      this.slanted = item.slanted;
      const size = decimal(item.size);
      this.scaling = `${size} 0 ${item.slanted ? decimal(size * SLANT) : 0} -${size} `;
    }
    this.out.write(this.scaling);
    this.out.number(x);
    this.out.number(y);
    this.out.write('Tm');
    font.show(item, this.out);
  }

  private turned({ items, turn }: Group, x: number, y: number, locate: Locate): void {
    const sine = turn === 90 ? 1 : -1;
    this.within(`0 ${sine} ${-sine} 0 ${decimal(x)} ${decimal(y)} cm`, () =>
      this.draw(items, 0, 0, (across, down) => locate(x - sine * down, y + sine * across)),
    );
  }

  /** Draws under a change of the graphics state, and undoes it. */
  private within(change: string, draw: () => void): void {
    this.endMark();
    const { font, color } = this;
    this.out.write(`q ${change}\n`);
    draw();
    this.endMark();
    this.out.write('Q\n');
    this.font = font;
    this.color = color;
  }

  private call(object: Ref, matrix: Matrix): void {
    const name = this.objectNames.get(object) ?? `X${this.objectNames.size}`;
    this.objectNames.set(object, name);
    this.objects[name] = object;
    this.out.write(`q ${matrixText(matrix)} cm/${name} Do Q\n`);
  }

  private graphics(tag: TagId | undefined, color?: Color): void {
    this.endText();
    this.mark(tag);
    this.fill(color);
  }

  private fill(color: Color = BLACK): void {
    if (color !== this.color) this.out.write(this.shared.fill(color));
    this.color = color;
  }

  private mark(tag: TagId | undefined): void {
    if (!this.shared.tagged || this.marked === (tag ?? 'artifact')) return;
    this.endMark();
    this.marked = tag ?? 'artifact';
    if (tag === undefined) {
      this.out.write('/Artifact BMC\n');
      return;
    }
    this.features.push(tag);
    this.out.write(`/${this.sheet.tags[tag]?.role}<</MCID ${this.marks++}>>BDC\n`);
  }

  private endMark(): void {
    this.endText();
    if (this.marked !== undefined) this.out.write('EMC\n');
    this.marked = undefined;
  }

  private endText(): void {
    if (this.inText) this.out.write('ET\n');
    this.inText = false;
  }
}

function boxText({ x, y, width, height }: Box): string {
  return [x, y, width, height].map(decimal).join(' ');
}

function rectangleOf({ x, y, width, height }: Box, locate: Locate): number[] {
  const [x1, y1] = locate(x, y);
  const [x2, y2] = locate(x + width, y + height);
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}
