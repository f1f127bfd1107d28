import type { Book, ImageInfo } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import type { AssetId, Formula } from '../../book/nodes.js';
import type { Resources } from '../../book/resources.js';
import { formulasOf, shownImages } from '../../book/walk.js';
import type { Design } from '../../config/settings.js';
import { renderImage } from '../../images/render.js';
import type { Rendition, RenditionRequest } from '../../images/rendition.js';
import { mathImage } from '../../markup/math-image.js';
import { type CoverImage, coverImage } from '../../paint/cover-image.js';

export interface FormulaPicture {
  picture: Rendition;
  widthEm: number;
  descentEm: number;
}

/** Every picture of a book. All are JPEG, the only kind that Amazon's own converter puts in a reflowable book. */
export interface Pictures {
  cover: CoverImage;
  image(asset: AssetId): Rendition;
  formula(formula: Formula): FormulaPicture;
}

/** A picture with a longer side would need a feature that old firmware lacks. */
const LONGEST_SIDE = 1920;
const REQUEST: RenditionRequest = {
  maxWidth: LONGEST_SIDE,
  maxHeight: LONGEST_SIDE,
  svg: LONGEST_SIDE,
  opaque: true,
  jpeg: true,
};
/** JPEG smears sharp edges at the quality that suits photographs. */
const LINE_ART_QUALITY = 92;
/** A Kindle has about three pixels to the CSS pixel. */
const SVG_SCALE = 3;
/** A Kindle shows a blank page for a cover much heavier than this. */
const HEAVIEST_COVER = 1_000_000;
/** Each is tried if the one before is too heavy. At the last, even noise is light enough. */
const COVER_SIDES = [LONGEST_SIDE, 1400, 1000];

export async function renderPictures(book: Book, design: Design, resources: Resources): Promise<Pictures> {
  const assets = new Set(shownImages(book).map(({ asset }) => asset));
  const used = Object.entries(book.images).filter(([asset]) => assets.has(asset));
  const [cover, image, formula] = await Promise.all([
    renderCover(book, design, resources),
    renderEach(used, (info) => renderImage(info, requestFor(info), resources)),
    renderEach([...formulasOf(book)], (found) => renderFormula(found, resources)),
  ]);
  return { cover, image, formula: ({ mathml }) => formula(mathml) };
}

async function renderEach<Source, Result>(
  sources: [key: string, source: Source][],
  render: (source: Source) => Promise<Result>,
): Promise<(key: string) => Result> {
  const results = new Map(
    await Promise.all(sources.map(async ([key, source]) => [key, await render(source)] as const)),
  );
  return (key) => {
    const result = results.get(key);
    if (result === undefined) throw new Error(`No picture was made for ${key}.`);
    return result;
  };
}

function requestFor({ format, width }: ImageInfo): RenditionRequest {
  if (format !== 'svg' && format !== 'png' && format !== 'gif') return REQUEST;
  return { ...REQUEST, svg: Math.min(Math.ceil(width * SVG_SCALE), LONGEST_SIDE), quality: LINE_ART_QUALITY };
}

async function renderCover(
  book: Book,
  design: Design,
  resources: Resources,
  attempt = 0,
): Promise<CoverImage> {
  const side = COVER_SIDES[attempt] ?? LONGEST_SIDE;
  const cover = await coverImage(book, design, { ...REQUEST, maxWidth: side, maxHeight: side }, resources);
  const final = cover.bytes.length <= HEAVIEST_COVER || attempt === COVER_SIDES.length - 1;
  return final ? cover : renderCover(book, design, resources, attempt + 1);
}

async function renderFormula(formula: Formula, resources: Resources): Promise<FormulaPicture> {
  const { bytes, width, height, widthEm, descentEm } = await mathImage(formula, resources);
  const png: ImageInfo = { asset: digest(bytes), name: formula.tex, format: 'png', width, height };
  const picture = await renderImage(png, requestFor(png), {
    memo: resources.memo,
    readAsset: async () => bytes,
  });
  return { picture, widthEm, descentEm };
}
