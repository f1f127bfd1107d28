import { writeFile } from 'node:fs/promises';
import type { AssetId } from '../../book/nodes.js';
import { shownImages } from '../../book/walk.js';
import { embeddedFonts } from '../../markup/css/embedded-fonts.js';
import { fontType } from '../../markup/css/own-fonts.js';
import { type StoredFile, storeImages } from '../../markup/media.js';
import { extraCss, type MarkupOptions } from '../../markup/options.js';
import { webMathOf } from '../../markup/web-math.js';
import type { Rendered, RenderJob } from '../format.js';
import { dataUrl } from './data-url.js';
import { htmlPage } from './page.js';

/** Stands for an image's address until the page is written. Text cannot imitate it, since its `<` is escaped. */
const placeholder = (asset: AssetId) => `asset:${asset}`;
const PLACEHOLDER = /(?<=<(?:img src|image href)=")asset:([0-9a-f]+)/;

/** The share of the work that images take, for progress. */
const IMAGES_SHARE = 0.8;

export async function renderHtml(job: RenderJob<MarkupOptions>): Promise<Rendered> {
  const { book, options } = job;
  const shown = shownImages(book).map(({ asset }) => asset);
  if (book.metadata.cover) shown.push(book.metadata.cover);
  const [images, css] = await Promise.all([
    storeImages(shown, 'html', job, (done) => job.progress(done * IMAGES_SHARE, 'images')),
    extraCss(options, 'html', job.report),
  ]);
  const fonts = new Map<string, string>();
  for (const [id, bytes] of await embeddedFonts(book, options.design, job))
    fonts.set(id, dataUrl(fontType(bytes), bytes));

  const math = await webMathOf(book, job.memo);

  job.progress(IMAGES_SHARE, 'text');
  const page = htmlPage(book, {
    design: options.design,
    css,
    repeated: repeats(shown),
    mathFont: math && dataUrl(fontType(math.font), math.font),
    formulaWidths: math?.widths,
    image: placeholder,
    font: (asset) => fonts.get(asset) ?? '',
  });
  await writeFile(job.output, withImages(page, images));
  return {};
}

function repeats(assets: AssetId[]): Set<AssetId> {
  const sorted = assets.toSorted();
  return new Set(sorted.filter((asset, index) => asset === sorted[index - 1]));
}

/** The page in pieces, with one image in memory at a time. */
async function* withImages(page: string, images: Map<AssetId, StoredFile>): AsyncGenerator<string> {
  for (const [index, piece] of page.split(PLACEHOLDER).entries()) {
    const image = index % 2 === 1 && images.get(piece);
    yield image ? dataUrl(image.type, await image.read()) : piece;
  }
}
