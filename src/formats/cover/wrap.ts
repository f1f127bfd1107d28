import type { ImageInfo } from '../../book/book.js';
import type { CoverSettings, Design } from '../../config/settings.js';
import type { Report } from '../../diagnostics/diagnostic.js';
import { fill, type Jacket, type Panel } from '../../paint/cover/jacket.js';
import type { Lettering } from '../../paint/cover/lettering.js';
import type { Drawn } from '../../paint/sheet.js';
import type { CoverSize } from '../../stores/cover-size.js';
import { BLEED } from '../../stores/paperback.js';
import { backOf } from './back.js';
import { spineText } from './spine.js';

export interface Binding {
  design: Design;
  cover: CoverSettings;
  logo?: ImageInfo;
  pages: number;
  size: CoverSize;
  jacket: Jacket;
  lettering: Lettering;
  report: Report;
}

/** The back, the spine and the front side by side. A right-to-left book has its front on the left. */
export function wrapOf(binding: Binding): Drawn[] {
  const { size, jacket, lettering } = binding;
  const { side, spine, hinge, margin, sheet } = size;
  const panelAt = (x: number, isLeft: boolean): Panel => {
    const beyond = (by: number) => ({
      x: isLeft ? x - by : x,
      y: -by,
      width: side.width + by,
      height: side.height + 2 * by,
    });
    const trim = { x: isLeft ? x : x + hinge, y: 0, width: side.width - hinge, height: side.height };
    return { trim, paper: beyond(margin), seen: beyond(BLEED) };
  };
  const [left, right] = [panelAt(0, true), panelAt(side.width + spine, false)];
  const [back, front] = lettering.metadata.direction === 'rtl' ? [right, left] : [left, right];
  const spineBox = { x: side.width, y: 0, width: spine, height: side.height };
  return [
    // The spine's colour lies under all, so that no hairline of paper shows where the panels meet it.
    fill({ x: -margin, y: -margin, ...sheet }, jacket.spine.ground),
    { kind: 'clip', ...back.paper, items: backOf(back, binding) },
    ...spineText(spineBox, binding),
    { kind: 'clip', ...front.paper, items: jacket.front(front) },
  ];
}
