import { childrenOf } from '../../book/parsed-xml.js';
import { type Element, element } from '../tree/element.js';
import type { Picture } from './model.js';
import { type Reading, warn } from './reading.js';
import { child, chosenContent, findAll, integerOf, isTrue, pointsOf, type XmlElement } from './xml.js';

/** What a drawing holds that a book can show. */
export interface Drawing {
  images: Element[];
  /** It stands beside the text, and not in a line of it. */
  floats: boolean;
  /** The content of its text boxes. */
  boxes: XmlElement[];
  isRule: boolean;
}

const EMUS_PER_POINT = 12_700;
/** Shares of a picture's side are in thousandths of a per cent. */
const WHOLE_SIDE = 100_000;
/** A picture that takes this much of the author's line is meant to fill the line. */
const FULL_WIDTH = 0.97;
/** In points. A narrower picture is a sign in the text, and keeps its size. */
const WIDEST_SIGN = 72;
const THICKEST_RULE = 3;

const OWN_FORMATS = /\.(emf|wmf|emz|wmz|pict?|pct|bmp|dib|eps|pdf)$/i;
const AS_PICTURE = 'Save it as a PNG or SVG picture, and insert that in its place.';

/** What Word adds to a description that it wrote itself. */
const MACHINE_NOTE = /\s*(Description automatically generated.*|AI-generated content may be incorrect\.?)$/s;

/** Reads `w:drawing`, and the older `w:pict` and `w:object`. It warns of all that it leaves out. */
export function drawingOf(node: XmlElement, reading: Reading): Drawing {
  const drawing: Drawing = {
    images: [],
    floats: child(node, 'wp:anchor') !== undefined,
    boxes: [],
    isRule: false,
  };
  const problems = reading.problems.length;
  const visit = (one: XmlElement, shape: XmlElement): void => {
    if (one.name === 'w:txbxContent') drawing.boxes.push(one);
    else if (one.name === 'a:blip' || one.name === 'v:imagedata') {
      const image = imageOf(one, shape, node, reading);
      if (image) drawing.images.push(image);
    } else {
      drawing.isRule ||=
        isTrue(one.attributes['o:hr']) || one.name === 'v:line' || one.attributes.prst === 'line';
      drawing.floats ||= /position: *absolute/.test(one.attributes.style ?? '');
      const inside = childrenOf(one.name === 'mc:AlternateContent' ? chosenContent(one) : one);
      for (const inner of inside)
        visit(inner, one.name.startsWith('v:') || one.name === 'pic:pic' ? one : shape);
    }
  };
  visit(node, node);
  drawing.isRule ||= drawing.images.length + drawing.boxes.length === 0 && isFlat(node);
  const isEmpty = drawing.images.length + drawing.boxes.length === 0 && !drawing.isRule;
  if (isEmpty && reading.problems.length === problems) {
    const address = findAll(node, 'a:graphicData')[0]?.attributes.uri ?? '';
    const kind = /chart/.test(address)
      ? 'A chart'
      : /diagram/.test(address)
        ? 'A SmartArt diagram'
        : 'A drawn shape';
    warn(reading, 'left-out', `${kind} was left out.`, AS_PICTURE);
  }
  return drawing;
}

/** A shape that is long and has hardly any height, as LibreOffice saves a horizontal line. */
function isFlat(drawing: XmlElement): boolean {
  const { cx, cy } = child(childrenOf(drawing)[0], 'wp:extent')?.attributes ?? {};
  const [width = 0, height = 0] = [cx, cy].map((side) => pointsOf(side, EMUS_PER_POINT));
  return width >= WIDEST_SIGN && height <= THICKEST_RULE;
}

function imageOf(
  data: XmlElement,
  shape: XmlElement,
  drawing: XmlElement,
  reading: Reading,
): Element | undefined {
  const vector = findAll(data, 'asvg:svgBlip')[0];
  const { 'r:embed': embedded, 'r:id': id, 'r:link': link } = { ...data.attributes, ...vector?.attributes };
  const source = reading.relationships.get(embedded ?? id ?? link ?? '');
  const problem = source?.external
    ? [
        'A picture that is only linked to, and not stored in the file, was left out.',
        'Insert the picture itself.',
      ]
    : !source || !reading.file.has(source.target)
      ? ['A picture is missing from the file, and was left out.', 'Insert it again.']
      : unusable(source.target, drawing);
  if (problem || !source) {
    warn(reading, 'left-out', problem?.[0] ?? '', problem?.[1]);
    return undefined;
  }
  const transform = findAll(shape, 'a:xfrm')[0];
  if (
    integerOf(transform?.attributes.rot) ||
    isTrue(transform?.attributes.flipH) ||
    isTrue(transform?.attributes.flipV)
  )
    warn(reading, 'left-out', 'A picture is shown as it is stored, and not turned or flipped.', AS_PICTURE);
  const crop = cropOf(findAll(shape, 'a:srcRect')[0]);
  const src = crop ? `${source.target}#${Object.values(crop)}` : source.target;
  reading.pictures.set(src, { part: source.target, crop });

  const frame = childrenOf(drawing)[0];
  const about = child(frame, 'wp:docPr');
  const { descr, title } = about?.attributes ?? {};
  const described =
    descr || findAll(shape, 'pic:cNvPr')[0]?.attributes.descr || shape.attributes.alt || title;
  const isDecorative = about && isTrue(findAll(about, 'adec:decorative')[0]?.attributes.val);
  const isAlone = findAll(drawing, 'pic:pic').length === 1;
  const extent = (isAlone ? child(frame, 'wp:extent') : child(transform, 'a:ext'))?.attributes.cx;
  const width =
    pointsOf(extent, EMUS_PER_POINT) ??
    pointsOf(/(?:^|;) *width: *([^;]+)/.exec(shape.attributes.style ?? '')?.[1], 1);
  return element('img', reading.line, [], {
    src,
    // Word puts the path of an inserted file where its description belongs.
    ...(described &&
      !/^(?:[a-z]:\\|\/|file:|https?:)/i.test(described) && { alt: described.replace(MACHINE_NOTE, '') }),
    ...(descr && title && { title }),
    ...(isDecorative && { role: 'presentation' }),
    ...(width && width >= 1 && { width: widthOf(width, reading.measure) }),
    uncaptioned: '',
  });
}

function unusable(part: string, drawing: XmlElement): [string, string] | undefined {
  const format = OWN_FORMATS.exec(part)?.[1]?.toUpperCase();
  const program = findAll(drawing, 'o:OLEObject')[0]?.attributes.ProgID;
  if (!format) return undefined;
  if (program?.startsWith('Equation'))
    return [
      'An equation from the old Equation Editor or MathType was left out.',
      'Convert it to Office Math in Word.',
    ];
  return [`${program ? 'An embedded object' : `A picture in ${format} format`} was left out.`, AS_PICTURE];
}

function cropOf(rectangle: XmlElement | undefined): Picture['crop'] {
  const share = (side: string) => {
    const value = rectangle?.attributes[side];
    return Math.max(
      0,
      value?.endsWith('%') ? Number.parseFloat(value) / 100 || 0 : (integerOf(value) ?? 0) / WHOLE_SIDE,
    );
  };
  const crop = { left: share('l'), top: share('t'), right: share('r'), bottom: share('b') };
  const isCropped = Object.values(crop).some(Boolean);
  return isCropped && crop.left + crop.right < 1 && crop.top + crop.bottom < 1 ? crop : undefined;
}

/** The book's page is not the author's, so a picture keeps its share of the line. */
function widthOf(points: number, measure: number): string {
  if (points < WIDEST_SIGN) return `${Number(points.toFixed(2))}pt`;
  return `${points / measure >= FULL_WIDTH ? 100 : Math.max(1, Math.round((100 * points) / measure))}%`;
}
