import type { Book } from '../book/book.js';
import type { PrintSettings } from '../config/settings.js';
import { INCH } from '../config/trim.js';
import { diagnostic, type Report } from '../diagnostics/diagnostic.js';
import type { OutputProfile } from '../paint/pdf/plan.js';
import { placedImages, type Sheet } from '../paint/sheet.js';
import { MOST_INK, PRINT_DPI } from './paperback.js';

const PRINT_QUALITY = 92;

export function pressProfile({
  color,
  standard,
  profile,
}: Pick<PrintSettings, 'color' | 'standard' | 'profile'>): OutputProfile {
  const pdfx = standard && { profile, mostInk: MOST_INK };
  return { grey: !color, dpi: PRINT_DPI, quality: PRINT_QUALITY, pdfx };
}

/** What is wrong with an interior or a cover, as words that follow "it". */
export async function flawInPressFile(
  file: Buffer,
  { pages, standard }: { pages?: number; standard?: string },
): Promise<string | undefined> {
  const { flawInPdf } = await import('../paint/pdf/verify.js');
  return flawInPdf(file, pages, standard ? { mostInk: MOST_INK } : undefined);
}

/** Reports each place where an image has too few pixels for the size at which it is printed. */
export function reportSoftImages(sheets: Sheet[], images: Book['images'], report: Report): void {
  for (const { asset, width, height, at } of placedImages(sheets)) {
    const image = images[asset];
    if (!image || image.format === 'svg') continue;
    const dpi = Math.round(Math.min(image.width / width, image.height / height) * INCH);
    if (dpi >= PRINT_DPI) continue;
    const [across, down] = [width, height].map((side) => Math.ceil((side * PRINT_DPI) / INCH));
    const smaller = at ? ', or give it a smaller width' : '';
    report(
      diagnostic(
        'low-resolution',
        `${image.name} prints at ${dpi} dpi; print needs ${PRINT_DPI}.`,
        at,
        `Use an image of at least ${across}x${down} pixels${smaller}.`,
      ),
    );
  }
}
