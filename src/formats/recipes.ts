// The part of a renderer that comes before its file is written. The preview runs it too, and so shows the same book.
import type { Book } from '../book/book.js';
import type { Resources } from '../book/resources.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { DocumentsRequest, EpubDocuments } from '../markup/epub/documents.js';
import type { OutputProfile } from '../paint/pdf/plan.js';
import type { Sheet } from '../paint/sheet.js';
import type { CoverSize } from '../stores/cover-size.js';
import type { Layout } from '../typeset/layout.js';
import type { TypesetServices } from '../typeset/typeset.js';

export interface PagedBook {
  layout: Layout;
  /** The labels of the sheets that come before the layout's first page, such as a cover and its back. */
  coverLabels: string[];
  /** Those, and then one for each page of the layout. */
  sheets: Sheet[];
  profile: OutputProfile;
}

export type PageRecipe<Options> = (
  book: Book,
  options: Options,
  services: TypesetServices & Resources,
) => Promise<PagedBook>;

/** `pages` is the length of the book that it goes round. Among `images` are those that only the cover shows. */
export type CoverRecipe<Options> = (
  book: Book,
  options: Options,
  pages: number,
  services: Pick<TypesetServices, 'fonts' | 'report'> & Resources,
) => Promise<{ sheet: Sheet; size: CoverSize; images: Book['images'] }>;

/** `links` gives the addresses of the cover, fonts and pictures, and the printed pages if they are known. */
export type DocumentRecipe<Options> = (
  book: Book,
  options: Options,
  links: Pick<
    DocumentsRequest,
    'cover' | 'font' | 'image' | 'formula' | 'formulaWidths' | 'mathFont' | 'pageStarts'
  >,
  report: Report,
) => Promise<EpubDocuments & { extraCss: string }>;
