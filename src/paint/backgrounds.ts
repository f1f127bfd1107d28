// A chapter's text is printed straight onto its background, so a dark one is reported.
import type { Book } from '../book/book.js';
import type { Resources } from '../book/resources.js';
import type { Size } from '../config/settings.js';
import { type Diagnostic, diagnostic } from '../diagnostics/diagnostic.js';
import type { Page } from '../typeset/layout.js';

/** Where an opener has its text, in shares of the page. */
const TEXT_AREA = { left: 0.15, top: 0.4, width: 0.7, height: 0.5 };

/** So much of that area may be dark, as under a thin line of a drawing. */
const MOST_DARK = 0.2;

/** Warns once for each picture, at its first use. */
export async function reportDarkBackgrounds(
  pages: readonly Page[],
  trim: Size,
  job: Resources & { book: Book; report(found: Diagnostic): void },
): Promise<void> {
  const seen = new Set<string>();
  for (const { background } of pages) {
    const image = background && job.book.images[background.asset];
    if (!image || seen.has(image.asset)) continue;
    seen.add(image.asset);
    const { x, y, width, height, at } = background;
    const area = {
      left: (TEXT_AREA.left * trim.width - x) / width,
      top: (TEXT_AREA.top * trim.height - y) / height,
      width: (TEXT_AREA.width * trim.width) / width,
      height: (TEXT_AREA.height * trim.height) / height,
    };
    const { darkShare } = await import('../images/color.js');
    if ((await darkShare(image, area, job)) <= MOST_DARK) continue;
    const message = `The background ${image.name} is dark where the text stands, so the text will be hard to read.`;
    const hint = 'Make it pale there, or give it a page of its own with {.bleed}.';
    job.report(diagnostic('dark-background', message, at ?? {}, hint));
  }
}
