import { readFile } from 'node:fs/promises';
import type { Book } from '../book/book.js';
import type { Resources } from '../book/resources.js';
import type { Design, Settings } from '../config/settings.js';
import type { StatedSettings } from '../config/stated.js';
import { openFonts } from '../fonts/fonts.js';
import type { PreparedBook } from '../manuscript/manuscript.js';
import { checkRivalLinks } from './check-editions.js';
import { checkEpubContents, checkFileSize } from './check-files.js';
import { checkCover, checkLanguage, checkMetadata } from './check-listing.js';
import { checkColor, checkIngramLength, checkLength, checkMargins, checkPaper } from './check-paperback.js';
import { leastListPrice, type Money, printCost } from './cost.js';
import { runEpubcheck } from './epubcheck.js';
import type { Finding } from './finding.js';
import { type InkMargins, typesetPaperback } from './margins.js';
import { MOST_INK } from './paperback.js';
import { EBOOK_STORES, NOT_CHECKED, PAPERBACK_STORES, STORE_NAMES, type Store } from './rules.js';
import { cheaperSettings, type Saving } from './savings.js';
import { adviseShortening } from './shorten.js';
import type { Extent } from './volumes.js';

export const CHECKED_FORMATS = ['print', 'epub'] as const;

export type CheckedFormat = (typeof CHECKED_FORMATS)[number];

/** A book and the files that were really made of it. */
interface Upload {
  name: string;
  prepared: PreparedBook;
  stated: StatedSettings;
  resources: Resources;
  print?: { bytes: number; pages: number };
  /** `prepared` is there when the ebook's text is not the printed book's. */
  epub?: { bytes: number; path: string; prepared?: PreparedBook };
}

/** For a copy that KDP prints and Amazon.com sells. */
export interface Costs {
  printCost: Money;
  leastListPrice: Money;
  savings: Saving[];
}

export interface Verdict extends Partial<Costs> {
  findings: Finding[];
  checked: string[];
  notChecked: string[];
}

/** Those of `wanted` that any of the stores takes. */
export function formatsFor(stores: readonly Store[], wanted: readonly CheckedFormat[]): CheckedFormat[] {
  const takers = { print: PAPERBACK_STORES, epub: EBOOK_STORES };
  return wanted.filter((format) => takers[format].some((store) => stores.includes(store)));
}

export async function checkUpload(
  upload: Upload,
  stores: readonly Store[],
  signal?: AbortSignal,
): Promise<Verdict> {
  const common: Verdict = {
    findings: [
      ...checkMetadata(upload.prepared.book, upload.stated, upload.name),
      ...checkLanguage(upload.prepared.book, upload.stated, upload),
    ],
    checked: ['Metadata and ISBN, alt text, heading order, and links inside the book'],
    notChecked: ['Links to the web, colour contrast, and whether alt text is apt'],
  };
  const [printed, ebook] = await Promise.all([
    checkPaperback(upload, stores, signal),
    checkEbook(upload, signal),
  ]);
  const parts = [common, printed, ebook];
  const limits = NOT_CHECKED.filter(({ store, format }) => stores.includes(store) && upload[format]);
  return {
    ...printed,
    findings: parts
      .flatMap((part) => part?.findings ?? [])
      .filter(({ rule }) => !rule || stores.includes(rule.store)),
    checked: parts.flatMap((part) => part?.checked ?? []),
    notChecked: [
      ...parts.flatMap((part) => part?.notChecked ?? []),
      ...limits.map(({ store, what }) => `${STORE_NAMES[store]}: ${what}`),
    ],
  };
}

async function checkPaperback(
  upload: Upload,
  stores: readonly Store[],
  signal?: AbortSignal,
): Promise<Verdict | undefined> {
  const { prepared, stated, resources, print } = upload;
  if (!print) return undefined;
  const { book, settings } = prepared;
  const { pages, bytes } = print;
  const layOutAs = (design: Design) => layOut(book, { ...settings, design }, resources, signal);
  const shorten = () => adviseShortening(pages, settings, stated, layOutAs);
  const { margins } = await layOutAs(settings.design);
  const forKdp = stores.includes('kdp');
  const cost = forKdp && printCost({ design: settings.design, print: settings.print }, pages);
  const countPages = async (design: Design) => (await layOutAs(design)).pages;
  const { binding, standard } = settings.print;
  return {
    ...(cost && {
      printCost: cost,
      leastListPrice: leastListPrice(cost),
      savings: await cheaperSettings(pages, { ...settings, store: 'kdp' }, stated, countPages),
    }),
    findings: [
      ...(forKdp ? await checkLength(pages, settings, stated, shorten) : []),
      ...checkPaper(settings, stated),
      ...checkIngramLength(pages, settings),
      ...checkMargins(pages, margins, settings, stated),
      ...checkColor(settings, stated, stores.join() === 'ingram'),
      ...checkFileSize('print', bytes),
    ],
    checked: [
      `${binding === 'hardcover' ? 'Hardcover' : 'Paperback'} of ${pages} pages: page count, ${forKdp ? 'trim, paper, language, file size, ' : ''}ink in the margins, and the resolution of images and cover art`,
      ...(settings.cover?.wrap ? ['The size of cover-wrap'] : []),
      ...(standard
        ? [`The structure that PDF/X-1a asks for, and at most ${MOST_INK}% ink, by Codexis's own check`]
        : []),
    ],
    notChecked: [],
  };
}

async function layOut(
  book: Book,
  settings: Settings,
  resources: Resources,
  signal?: AbortSignal,
): Promise<Extent & { margins: InkMargins }> {
  const fonts = await openFonts(settings.design, resources);
  const services = { fonts, memo: resources.memo, report() {}, progress: () => signal?.throwIfAborted() };
  const { layout, margins } = await typesetPaperback(book, settings, services);
  const { pages } = layout;
  const firstPages = new Map(pages.map(({ section }, page) => [section, page] as const).reverse());
  const starts = book.sections
    .filter(({ matter }) => matter === 'body')
    .map((section) => ({ section, page: firstPages.get(section.id) ?? 0 }));
  return { pages: pages.length, starts, margins };
}

async function checkEbook(
  { prepared, stated, resources, epub }: Upload,
  signal?: AbortSignal,
): Promise<Verdict | undefined> {
  if (!epub) return undefined;
  const run = await runEpubcheck(epub.path, signal);
  return {
    findings: [
      ...(await checkCover(prepared.book, stated, resources)),
      ...checkRivalLinks((epub.prepared ?? prepared).book),
      ...checkFileSize('epub', epub.bytes),
      ...(await checkEpubContents(await readFile(epub.path))),
      ...('notRun' in run ? [] : run.diagnostics),
    ],
    checked: [
      'Ebook: the sizes of its cover, images and files, and links to other stores',
      ...('notRun' in run ? [] : [`EPUBCheck ${run.version}`]),
    ],
    notChecked: 'notRun' in run ? [`EPUBCheck did not run: ${run.notRun}`] : [],
  };
}
