import type { Book } from '../book/book.js';
import { bleedingFigures } from '../book/placements.js';
import type { PrintSettings } from '../config/settings.js';
import { diagnostic, type Report } from '../diagnostics/diagnostic.js';

/** Printers refuse a picture that reaches the edge of a page without bleed. So either the pages get it, or the picture gives way. */
export function settleBleed(
  book: Book,
  print: PrintSettings,
  stated: boolean | undefined,
  report: Report,
): void {
  const figures = print.bleed ? [] : bleedingFigures(book);
  const [first] = [
    ...figures,
    ...book.sections.flatMap(({ background }) => (print.bleed ? [] : (background ?? []))),
  ];
  if (!first) return;
  if (stated === undefined) print.bleed = true;
  else for (const figure of figures) figure.placement = 'full-page';
  const [message, hint] = print.bleed
    ? ['A picture runs to the edge, so the paperback has bleed.', 'Choose "bleed" when you upload it.']
    : ['Pictures stay inside the margins, and backgrounds are not printed, since "print.bleed" is false.'];
  report(diagnostic('picture-bleed', message, first.at, hint));
}
