import pLimit from 'p-limit';
import type { AssetId } from '../../book/nodes.js';
import { pageStartsIn } from '../../book/page-starts.js';
import { formulasOf, shownImages } from '../../book/walk.js';
import type { Rendition, RenditionRequest } from '../../images/rendition.js';
import type { FormulaPicture } from '../../markup/context.js';
import { embeddedFonts } from '../../markup/css/embedded-fonts.js';
import { fontType } from '../../markup/css/own-fonts.js';
import { epubDocuments } from '../../markup/epub/documents.js';
import { type StoredFile, storeFile, storeImages } from '../../markup/media.js';
import { extraCss } from '../../markup/options.js';
import { type WebMath, webMathOf } from '../../markup/web-math.js';
import { coverImage } from '../../paint/cover-image.js';
import type { Rendered, RenderJob } from '../format.js';
import { type EpubOptions, isForKindle } from './format.js';
import { packageDocument } from './package-document.js';

type Job = RenderJob<EpubOptions>;

/** Under the 4 million pixels that some distributors still allow inside an EPUB, at the quality a cover deserves. */
const COVER: RenditionRequest = {
  maxWidth: 1600,
  maxHeight: 2400,
  svg: 1600,
  jpeg: true,
  opaque: true,
  quality: 85,
};

/** The share of the work that images take, for progress. */
const IMAGES_SHARE = 0.8;

export async function renderEpub(job: Job): Promise<Rendered> {
  // Nothing waits for the cover until the zip reaches it, so it is drawn while the text is written and deflated.
  let onRasterizing = () => {};
  const rasterizing = new Promise<void>((resolve) => {
    onRasterizing = resolve;
  });
  const cover = coverImage(job.book, job.options.coverDesign, COVER, { ...job, onRasterizing });
  // The packager takes longer to load than the cover to rasterise, and that is done on another thread.
  const packager = Promise.race([rasterizing, cover]).then(() => import('./packager.js'));
  const coverFile = { name: 'cover.jpg', type: 'image/jpeg', read: async () => (await cover).bytes };
  const [{ usedEnvironment }] = await Promise.all([cover, packager, writeBook(job, coverFile, packager)]);
  return { usedEnvironment };
}

async function writeBook(
  job: Job,
  cover: StoredFile,
  packager: Promise<typeof import('./packager.js')>,
): Promise<void> {
  const { book, options } = job;
  const { profile, design, store } = options;
  const forKindle = isForKindle(options);
  const assets = shownImages(book).map(({ asset }) => asset);
  const [images, fonts, formulas, math, css] = await Promise.all([
    storeImages(assets, forKindle ? 'kindle' : profile, job, (done) =>
      job.progress(done * IMAGES_SHARE, 'images'),
    ),
    storeFonts(job),
    forKindle ? storeFormulas(job) : undefined,
    forKindle ? undefined : storeMath(job),
    extraCss(options, profile, job.report),
  ]);

  job.progress(IMAGES_SHARE, 'text');
  // Only what the documents name goes into the book, and that once.
  const files = new Map<string, StoredFile>();
  const include = (folder: string, file: StoredFile | undefined): string => {
    if (!file) throw new Error(`A file was not made for the EPUB's ${folder}.`);
    files.set(`${folder}/${file.name}`, file);
    return `${folder}/${file.name}`;
  };
  const coverName = include('images', cover);
  const { pageStarts, pageOrigins } = job.inputs.print ?? {};
  const documents = epubDocuments(book, {
    profile,
    design,
    css,
    pageStarts: pageStarts && pageStartsIn(book, pageStarts, pageOrigins),
    cover: coverName,
    font: (asset) => include('fonts', fonts.get(asset)),
    mathFont: math && include('fonts', math.file),
    formulaWidths: math?.widths,
    image: (asset) => include('images', images.get(asset)),
    formula({ mathml }) {
      const picture = formulas?.get(mathml);
      return picture && { ...picture, src: include('images', picture.file) };
    },
  });
  if (store === 'kdp') {
    const { withOrnamentPictures } = await import('./ornaments.js');
    // The author's own CSS ends the style sheet, and stays as it is.
    const themeRules = documents.css.slice(0, documents.css.length - css.length);
    const stored = async (picture: Rendition) => include('images', await storeFile(picture, job.scratch));
    documents.css = (await withOrnamentPictures(themeRules, stored)) + css;
  }
  // Apple Books ignores the fonts that a book names, until it is told that they are meant.
  const specifiedFonts = store === 'apple';
  const opf = packageDocument(book, { documents, files, cover: coverName, extraCss: css, specifiedFonts });
  const { writeEpub } = await packager;
  await writeEpub(job.output, { ...documents, opf, files, specifiedFonts });
}

async function storeFonts(job: Job): Promise<Map<AssetId, StoredFile>> {
  const fonts = new Map<AssetId, StoredFile>();
  for (const [id, bytes] of await embeddedFonts(job.book, job.options.design, job)) {
    fonts.set(id, await storeFile({ bytes, type: fontType(bytes) }, job.scratch));
  }
  return fonts;
}

async function storeMath({
  book,
  scratch,
  memo,
}: Job): Promise<(WebMath & { file: StoredFile }) | undefined> {
  const math = await webMathOf(book, memo);
  return math && { ...math, file: await storeFile({ bytes: math.font, type: fontType(math.font) }, scratch) };
}

type StoredFormula = Omit<FormulaPicture, 'src'> & { file: StoredFile };

/** Each has a file open, and a process may have few. */
const FORMULAS_AT_ONCE = 16;

/** A picture of each formula, by its MathML. */
async function storeFormulas(job: Job): Promise<Map<string, StoredFormula>> {
  const stored = await pLimit(FORMULAS_AT_ONCE).map(formulasOf(job.book), async ([mathml, formula]) => {
    const { mathImage } = await import('../../markup/math-image.js');
    const { widthEm, heightEm, descentEm, ...rendition } = await mathImage(formula, job);
    return [mathml, { widthEm, heightEm, descentEm, file: await storeFile(rendition, job.scratch) }] as const;
  });
  return new Map(stored);
}
