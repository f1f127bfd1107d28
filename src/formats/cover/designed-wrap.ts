import type { Resources } from '../../book/resources.js';
import type { CoverSettings } from '../../config/settings.js';
import { INCH, inches } from '../../config/trim.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { fill } from '../../paint/cover/jacket.js';
import type { Drawn } from '../../paint/sheet.js';
import type { CoverSize } from '../../stores/cover-size.js';
import { PRINT_DPI } from '../../stores/paperback.js';

/** Art that is this much too wide or too narrow moves each fold by a quarter of what a binding may shift anyway. */
const TOLERANCE = INCH / 32;

/** A designer's back, spine and front. Art of another shape keeps its shape and its spine in the middle, and is reported. */
export async function designedWrap(
  { image, at }: NonNullable<CoverSettings['wrap']>,
  { sheet, margin, spine }: CoverSize,
  pages: number,
  job: Resources & { report: Report },
): Promise<Drawn[]> {
  const paper = { x: -margin, y: -margin, ...sheet };
  const width = (image.width * sheet.height) / image.height;
  const excess = width - sheet.width;
  if (Math.abs(excess) <= TOLERANCE) return [{ kind: 'image', asset: image.asset, ...paper }];

  const sides = [sheet.width, sheet.height];
  const pixels = sides.map((side) => Math.ceil((side * PRINT_DPI) / INCH)).join('x');
  job.report(
    diagnostic(
      'wrap-size',
      `${image.name} is ${inches(Math.abs(excess))} in too ${excess > 0 ? 'wide' : 'narrow'} for its height. With ${pages} pages the cover is ${sides.map(inches).join('x')} in, and its spine ${inches(spine)} in.`,
      at,
      `Have it made at that size, which is ${pixels} pixels.`,
    ),
  );
  const { dominantColor } = await import('../../images/color.js');
  return [
    fill(paper, await dominantColor(image, job)),
    { kind: 'image', asset: image.asset, ...paper, x: paper.x - excess / 2, width },
  ];
}
