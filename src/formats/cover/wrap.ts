import type { Design } from '../../config/settings.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { barcode, eanOf } from '../../paint/cover/barcode.js';
import { fill, inset, type Jacket, type Panel, scaleOf } from '../../paint/cover/jacket.js';
import type { Lettering, Passage } from '../../paint/cover/lettering.js';
import type { Drawn, Sheet } from '../../paint/sheet.js';
import { BARCODE_AREA, BLEED, COVER_CLEARANCE, SMALLEST_TYPE } from '../../stores/paperback.js';
import type { Box } from '../../typeset/items.js';
import { spineText } from './spine.js';

/** The largest size of the description on a 6x9 in back, over the size of the book's text. */
const DESCRIPTION_SCALE = 1.25;

export interface Binding {
  design: Design;
  pages: number;
  /** Its width. */
  spine: number;
  jacket: Jacket;
  lettering: Lettering;
  report: Report;
}

/** The back, the spine and the front side by side. A right-to-left book has its front on the left. */
export function wrapOf(binding: Binding): Sheet {
  const { design, spine, jacket, lettering } = binding;
  const { width, height } = design.trim;
  const panelAt = (x: number, bleedsLeft: boolean): Panel => ({
    trim: { x, y: 0, width, height },
    paper: { x: bleedsLeft ? x - BLEED : x, y: -BLEED, width: width + BLEED, height: height + 2 * BLEED },
  });
  const [left, right] = [panelAt(0, true), panelAt(width + spine, false)];
  const [back, front] = lettering.metadata.direction === 'rtl' ? [right, left] : [left, right];
  const spineBox = { x: width, y: 0, width: spine, height };
  const trim = { width: 2 * width + spine, height };
  return {
    trim,
    bleed: { top: BLEED, right: BLEED, bottom: BLEED, left: BLEED },
    items: [
      // The spine's colour lies under all, so that no hairline of paper shows where the panels meet it.
      fill(inset({ x: 0, y: 0, ...trim }, -BLEED), jacket.spine.ground),
      { kind: 'clip', ...back.paper, items: backOf(back, binding) },
      ...spineText(spineBox, binding),
      { kind: 'clip', ...front.paper, items: jacket.front(front) },
    ],
    tags: [],
  };
}

function backOf(panel: Panel, binding: Binding): Drawn[] {
  const { design, jacket, lettering, report } = binding;
  const { trim } = panel;
  const unit = scaleOf(trim);
  const area = {
    ...BARCODE_AREA,
    x: trim.x + trim.width - COVER_CLEARANCE - BARCODE_AREA.width,
    y: trim.y + trim.height - COVER_CLEARANCE - BARCODE_AREA.height,
  };
  const paragraphs = lettering.metadata.description?.split(/\n\s*\n/) ?? [];
  if (paragraphs.length === 0) return [...jacket.back(panel, undefined), ...barcodeIn(area, binding)];

  const size = design.fontSize * DESCRIPTION_SCALE * Math.max(1, unit);
  const passages = paragraphs.map((paragraph): Passage => {
    const text = paragraph.trim().replace(/\s*\n\s*/g, ' ');
    return { text, family: 'body', size, leading: 1.45, before: 0.7, prose: true, color: jacket.backInk };
  });
  const margin = 82 * unit;
  const width = trim.width - 2 * margin;
  const room = area.y - trim.y - margin - 50 * unit;
  const description = lettering.fit(passages, width, room, 'start');
  if (size * description.scale < SMALLEST_TYPE) {
    const message = `The description fits on the back cover only in type smaller than ${SMALLEST_TYPE} pt.`;
    report(diagnostic('cover-text', message, undefined, 'Shorten it.'));
  }
  const { height } = description;
  const text = {
    x: trim.x + (trim.width - width) / 2,
    y: trim.y + margin + 0.3 * (room - height),
    width,
    height,
  };
  return [...jacket.back(panel, text), description.at(text.x, text.y), ...barcodeIn(area, binding)];
}

/** Without an ISBN the area is only kept free of text, and the printer puts its own barcode there. */
function barcodeIn(area: Box, { lettering, report }: Binding): Drawn[] {
  const { isbn } = lettering.metadata;
  if (!isbn) return [];
  const ean = eanOf(isbn);
  if (ean) return barcode(ean, isbn.replace(/\D/g, '') === ean ? isbn : ean, area, lettering);
  const message = `The cover has no barcode, because ${isbn} is not a valid ISBN.`;
  report(diagnostic('cover-text', message, undefined, 'LetteringStyle for a mistyped digit.'));
  return [];
}
