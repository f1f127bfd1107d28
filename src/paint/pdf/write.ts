import { open } from 'node:fs/promises';
import type { Metadata } from '../../book/book.js';
import type { AssetId } from '../../book/nodes.js';
import type { Resources } from '../../book/resources.js';
import { decimal } from '../decimal.js';
import { placedImages, type Sheet } from '../sheet.js';
import { type ColorModel, fillsOf, pressTextColor } from './color-operators.js';
import { PageContent, type Painted, type SharedResources } from './content.js';
import { PdfFonts } from './fonts.js';
import { DrawingRefused, embedImages } from './images.js';
import { addDestination, addOutline, addPageLabels, linkAnnotation } from './navigation.js';
import { Operators } from './operators.js';
import { createDocument, type Document, put, type Ref } from './pdfkit.js';
import type { PdfPlan } from './plan.js';
import { StructureTree } from './structure.js';

/** So many pages are painted between two writes to the file. */
const PAGES_PER_WRITE = 32;

const CLAIMS_PDF_UA =
  '<rdf:Description rdf:about="" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"><pdfuaid:part>1</pdfuaid:part></rdf:Description>';

interface PdfJob extends Resources {
  output: string;
  progress(fraction: number): void;
}

/** Few drawings are refused, so each is tried beforehand only once one has been. */
export function writePdf(plan: PdfPlan, job: PdfJob): Promise<void> {
  return writeWhole(plan, job, false).catch((error) => {
    if (error instanceof DrawingRefused) return writeWhole(plan, job, true);
    throw error;
  });
}

async function writeWhole(plan: PdfPlan, job: PdfJob, tryDrawings: boolean): Promise<void> {
  const file = await open(job.output, 'w');
  try {
    for await (const bytes of pdfBytes(plan, job, tryDrawings)) await file.writeFile(bytes);
  } finally {
    await file.close();
  }
}

/** The file, piece by piece. */
async function* pdfBytes(plan: PdfPlan, job: PdfJob, tryDrawings: boolean): AsyncGenerator<Buffer> {
  const { book, sheets, navigation } = plan;
  const document = documentFor(book.metadata, navigation !== undefined);
  // From Node 26 on, `read` gives one chunk at a time, and not all that is waiting.
  const written = () => {
    const chunks: Buffer[] = [];
    for (let chunk = document.read(); chunk !== null; chunk = document.read()) chunks.push(chunk as Buffer);
    return Buffer.concat(chunks);
  };
  const colors = await prepareColors(document, plan, job);
  const pictures = new Map<AssetId, Ref>();
  const embedding = embedImages(document, plan, colors, job, tryDrawings);
  const fonts = new PdfFonts(document, (id) => plan.fonts.face(id));
  const shared: SharedResources = {
    fill: fillsOf(colors),
    textColor: typeof colors === 'object' ? pressTextColor : undefined,
    tagged: navigation !== undefined,
    fonts,
    operators: new Operators(),
    picture: (asset) => pictures.get(asset) as Ref,
  };
  const structure = navigation && new StructureTree(document);
  const hasImages = Object.keys(book.images).length > 0;
  const lastSheets = new Map(sheets.map((sheet) => [sheet.tags, sheet]));

  for (const [index, sheet] of sheets.entries()) {
    // A page waits only for its own pictures, so that later ones are made while it is painted.
    for (const { asset } of hasImages ? placedImages([sheet]) : []) {
      if (pictures.has(asset)) continue;
      pictures.set(asset, (await embedding.next()).value as Ref);
      yield written();
    }
    const painted = new PageContent(sheet, shared).paint();
    addPage(document, sheet, painted, fonts, structure);
    if (lastSheets.get(sheet.tags) === sheet) structure?.endSection(sheet.tags);
    job.progress((index + 1) / sheets.length);
    if ((index + 1) % PAGES_PER_WRITE === 0) yield written();
  }

  if (navigation) {
    structure?.end();
    addOutline(document.outline, navigation.outline);
    addPageLabels(document, navigation.labels);
  }
  document.end();
  // pdfkit would wait for them, and leave the file without its end.
  if (document._waiting > 0) throw new Error(`${document._waiting} objects of the PDF were never finished.`);
  yield written();
}

/** A PDF/X file also declares the press that its colours are meant for. */
async function prepareColors(document: Document, { profile }: PdfPlan, job: PdfJob): Promise<ColorModel> {
  if (!profile.pdfx) return profile.grey ? 'grey' : 'rgb';
  const { declarePdfx, openSeparation } = await import('./pdfx.js');
  await declarePdfx(document, profile.pdfx, job);
  return profile.grey ? 'grey' : openSeparation(profile.pdfx, job);
}

function documentFor(metadata: Metadata, forReading: boolean): Document {
  const { title, authors, description, subjects, lang, direction, modified } = metadata;
  const info = {
    Title: title,
    ...(authors.length > 0 && { Author: authors.join(', ') }),
    Creator: 'Codexis',
    CreationDate: new Date(modified),
  };
  // PDF 1.3 has neither transparency nor XMP, and every press reads it.
  if (!forReading) return createDocument({ pdfVersion: '1.3', objectStreams: false, info });

  const document = createDocument({
    pdfVersion: '1.7',
    objectStreams: true,
    lang,
    displayTitle: true,
    info: {
      ...info,
      ...(description && { Subject: description }),
      ...(subjects.length > 0 && { Keywords: subjects.join(', ') }),
    },
  });
  document.appendXML(CLAIMS_PDF_UA);
  const preferences = document._root.data.ViewerPreferences;
  if (preferences && direction === 'rtl') preferences.data.Direction = 'R2L';
  return document;
}

function addPage(
  document: Document,
  sheet: Sheet,
  { stream, faces, objects, features }: Painted,
  fonts: PdfFonts,
  structure?: StructureTree,
): void {
  const { Pages } = document._root.data;
  const Font = Object.fromEntries(faces.map((face) => [fonts.of(face).name, fonts.of(face).ref]));
  const page = document.ref({
    Type: 'Page',
    Parent: Pages,
    ...boxesOf(sheet),
    Contents: put(document, { Filter: 'FlateDecode' }, stream),
    Resources: { Font, XObject: objects },
  });
  Pages.data.Count = Pages.data.Kids.push(page);

  const annotations: Ref[] = [];
  for (const feature of features) {
    if (typeof feature === 'number') structure?.mark(sheet.tags, feature, page);
    else if ('destination' in feature) addDestination(document, feature.destination, page, feature.y);
    // PDF/UA allows no link in decoration, such as the repeat of a table's header.
    else if (feature.link.tag !== undefined) {
      const annotation = linkAnnotation(document, feature.link, feature.rectangle);
      structure?.annotate(sheet.tags, feature.link.tag, page, annotation);
      annotation.end();
      annotations.push(annotation);
    }
  }
  if (annotations.length > 0) page.data.Annots = annotations;
  structure?.endPage(page);
  page.end();
}

function boxesOf({ trim, bleed }: Sheet) {
  if (!bleed) return { MediaBox: [0, 0, trim.width, trim.height].map(decimal) };
  const right = bleed.left + trim.width;
  const top = bleed.bottom + trim.height;
  const paper = [0, 0, right + bleed.right, top + bleed.top].map(decimal);
  return { MediaBox: paper, BleedBox: paper, TrimBox: [bleed.left, bleed.bottom, right, top].map(decimal) };
}
