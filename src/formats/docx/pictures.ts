import type { Extent, Figure, Image } from '../../book/nodes.js';
import { ownWidth } from '../../book/own-size.js';
import { isPlate, WRAP_WIDTH } from '../../book/placements.js';
import type { DocxScope } from './writer.js';
import { OFFICE, tag } from './xml.js';

const EMUS_PER_POINT = 12_700;
/** A picture leaves this much of the page's height for its caption. */
const TALLEST_SHARE = 0.85;

/** Word's mark for a picture that needs no description. */
const DECORATIVE = tag(
  'a:extLst',
  {},
  tag(
    'a:ext',
    { uri: '{C183D7F6-B498-43B3-948B-1728B52AA6E4}' },
    tag('adec:decorative', {
      'xmlns:adec': 'http://schemas.microsoft.com/office/drawing/2017/decorative',
      val: 1,
    }),
  ),
);

/** A figure's picture with the width that its place gives it, unless it has a size. */
export function sized(figure: Figure): Image {
  const { image, placement } = figure;
  if (!placement || image.width || image.height) return image;
  return { ...image, width: { value: isPlate(figure) ? 100 : WRAP_WIDTH.usual, unit: '%' } };
}

/** A picture in the line, at its stated size or its own, and no larger than the page. */
export function drawingXml(image: Image, { writer, part, left, width: whole }: DocxScope): string {
  const { book, layout, media } = writer;
  const { width: across = 1, height: down = 1, dpi } = book.images[image.asset] ?? {};
  const room = Math.max(whole - left, whole / 4);
  const height = layout.page.height - layout.page.top - layout.page.bottom;
  const points = (extent: Extent | undefined, side: number) =>
    extent &&
    extent.value * (extent.unit === '%' ? side / 100 : extent.unit === 'em' ? (layout.text.size ?? 12) : 1);
  const statedHeight = points(image.height, height);
  const wanted =
    points(image.width, room) ??
    (statedHeight ? (statedHeight * across) / down : ownWidth({ width: across, dpi }));
  const width = Math.min(wanted, room, (TALLEST_SHARE * height * across) / down);
  const [cx, cy] = [width, (width * down) / across].map((side) =>
    Math.max(1, Math.round(side * EMUS_PER_POINT)),
  );

  const id = ++writer.lastId;
  const name = `Picture ${id}`;
  const embed = writer.relationships[part].idOf('image', media.get(image.asset) ?? '');
  const picture = [
    tag('pic:nvPicPr', {}, `${tag('pic:cNvPr', { id, name })}<pic:cNvPicPr/>`),
    tag('pic:blipFill', {}, `${tag('a:blip', { 'r:embed': embed })}<a:stretch><a:fillRect/></a:stretch>`),
    tag(
      'pic:spPr',
      {},
      `<a:xfrm><a:off x="0" y="0"/>${tag('a:ext', { cx, cy })}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`,
    ),
  ];
  const inline = [
    tag('wp:extent', { cx, cy }),
    tag(
      'wp:docPr',
      { id, name, descr: image.alt || undefined, title: image.title },
      image.decorative ? DECORATIVE : '',
    ),
    tag(
      'a:graphic',
      {},
      tag('a:graphicData', { uri: `${OFFICE}/drawingml/2006/picture` }, tag('pic:pic', {}, picture.join(''))),
    ),
  ];
  return tag('w:drawing', {}, tag('wp:inline', { distT: 0, distB: 0, distL: 0, distR: 0 }, inline.join('')));
}
