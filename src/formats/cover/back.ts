// The back of the cover, from the top: praise, the blurb, the author, and the publisher's mark beside the barcode.
import type { ImageInfo } from '../../book/book.js';
import type { Alignment, Inline } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { scriptDefaults } from '../../config/script-defaults.js';
import { INCH } from '../../config/trim.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import { barcode, eanOf } from '../../paint/cover/barcode.js';
import { fill, inset, type Panel, scaleOf } from '../../paint/cover/jacket.js';
import type { Passage } from '../../paint/cover/lettering.js';
import type { Drawn } from '../../paint/sheet.js';
import { BARCODE_AREA, COVER_CLEARANCE, SMALLEST_TYPE } from '../../stores/paperback.js';
import type { Box } from '../../typeset/items.js';
import type { Binding } from './wrap.js';

/** The largest size of the blurb on a 6x9 in back, over the size of the book's text. */
const BLURB_SCALE = 1.25;

/** The size of who gave the praise, and of the note on the author, over that of the blurb. */
const SMALL_SCALE = 0.8;

/** Each try at fitting the text is this much smaller than the last. */
const SHRINK = 0.96;

/** In ems of the blurb. */
const BETWEEN_PARTS = 1.7;
const PHOTO = { width: 5.5, height: 7, gap: 1 };

/** The white label of the publisher's mark, and the largest mark on it. */
const MARK = { width: 1.2 * INCH, height: 0.5 * INCH, padding: 0.09 * INCH, nameWidth: 0.9 * INCH };

/** Something that stands across the column of text. */
interface Part {
  height: number;
  at(x: number, y: number): Drawn[];
}

export function backOf(panel: Panel, binding: Binding): Drawn[] {
  const { design, jacket, lettering, size: measures, report } = binding;
  const { trim } = panel;
  const unit = scaleOf(trim);
  const rtl = lettering.metadata.direction === 'rtl';
  // Printers put the barcode beside the spine, which is on the left of a right-to-left book's back.
  const area = {
    ...BARCODE_AREA,
    x: rtl ? trim.x + COVER_CLEARANCE : trim.x + trim.width - COVER_CLEARANCE - BARCODE_AREA.width,
    y: trim.y + trim.height - measures.barcodeFoot - BARCODE_AREA.height,
  };
  const foot = [...markBeside(area, trim, binding), ...barcodeIn(area, binding)];

  const { praise, authorPhoto, authorBio } = binding.cover;
  const margin = (praise || authorPhoto || authorBio ? 66 : 82) * unit;
  const width = trim.width - 2 * margin;
  const room = area.y - trim.y - margin - 44 * unit;
  const partsAt = (size: number) =>
    [praisePart, blurbPart, authorPart].flatMap((part) => part(size, width, binding) ?? []);
  const heightOf = (parts: Part[], size: number) =>
    parts.reduce((sum, { height }) => sum + height, (parts.length - 1) * BETWEEN_PARTS * size);

  let size = design.fontSize * BLURB_SCALE * Math.max(1, unit);
  let parts = partsAt(size);
  if (parts.length === 0) return [...jacket.back(panel, undefined, area.y), ...foot];
  // Ends because every height shrinks with the size, towards nothing.
  while (heightOf(parts, size) > room) {
    size *= SHRINK;
    parts = partsAt(size);
  }
  if (size < SMALLEST_TYPE) {
    const what = parts.length > 1 || binding.cover.blurb ? 'text' : 'description';
    const message = `The ${what} fits on the back cover only in type smaller than ${SMALLEST_TYPE} pt.`;
    report(diagnostic('cover-text', message, undefined, 'Shorten it.'));
  }

  const height = heightOf(parts, size);
  const text = { x: trim.x + margin, y: trim.y + margin + 0.3 * (room - height), width, height };
  const drawn = jacket.back(panel, text, area.y);
  let y = text.y;
  for (const part of parts) {
    drawn.push(...part.at(text.x, y));
    y += part.height + BETWEEN_PARTS * size;
  }
  return [...drawn, ...foot];
}

function prose(inlines: Inline[], size: number, { jacket }: Binding): Passage {
  const look = { family: 'body', size, leading: 1.45, before: 0.7, color: jacket.backInk } as const;
  return { ...look, text: plainText(inlines), inlines, prose: true };
}

/** Small type stops at the least that printers take, unless the blurb itself is below that. */
function small(size: number): number {
  return Math.max(size * SMALL_SCALE, Math.min(size, SMALLEST_TYPE));
}

/** Only the size that is chosen is set in earnest, so that no other is warned of. */
function column(passages: Passage[], width: number, align: Alignment, { lettering }: Binding): Part {
  return {
    height: lettering.heightOf(passages, width),
    at: (x, y) => [lettering.fit(passages, width, Number.POSITIVE_INFINITY, align).at(x, y)],
  };
}

function praisePart(size: number, width: number, binding: Binding): Part | undefined {
  const { cover, lettering } = binding;
  if (!cover.praise) return undefined;
  const { cased } = scriptDefaults(lettering.metadata.lang);
  const passages = cover.praise.flatMap(({ quote, by }): Passage[] => [
    ...quote.map((inlines, index) => ({
      ...prose(inlines, size, binding),
      italic: cased,
      leading: 1.3,
      before: index === 0 ? 0.9 : 0.3,
      prose: false,
    })),
    ...(by ? [{ ...prose([{ kind: 'text', text: '— ' }, ...by], small(size), binding), before: 0.15 }] : []),
  ]);
  return column(passages, width, 'center', binding);
}

function blurbPart(size: number, width: number, binding: Binding): Part | undefined {
  const passages = blurbOf(binding).map((inlines) => prose(inlines, size, binding));
  return passages.length > 0 ? column(passages, width, 'start', binding) : undefined;
}

/** A filter may have changed the description, and then the one from the settings no longer holds. */
function blurbOf({ cover, lettering }: Binding): Inline[][] {
  if (cover.blurb) return cover.blurb;
  const { description = '' } = lettering.metadata;
  const letters = (text: string) => text.replace(/\P{L}/gu, '');
  if (cover.description && letters(plainText(cover.description.flat())) === letters(description))
    return cover.description;
  const paragraphs = description.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  return paragraphs.map((text) => [{ kind: 'text', text: text.trim().replace(/\s*\n\s*/g, ' ') }]);
}

/** The photograph, with the note on the author beside it, or else the authors' names. */
function authorPart(size: number, width: number, binding: Binding): Part | undefined {
  const { authorPhoto, authorBio } = binding.cover;
  if (!authorPhoto && !authorBio) return undefined;
  const { authors, direction } = binding.lettering.metadata;
  const paragraphs = authorBio ?? authors.map((text): Inline[] => [{ kind: 'text', text }]);
  const passages = paragraphs.map((inlines) => prose(inlines, small(size), binding));
  if (!authorPhoto) return column(passages, width, 'start', binding);

  const photo = within(authorPhoto, Math.min(PHOTO.width * size, width / 3), PHOTO.height * size);
  const indent = photo.width + PHOTO.gap * size;
  const note = column(passages, width - indent, 'start', binding);
  const rtl = direction === 'rtl';
  return {
    height: Math.max(photo.height, note.height),
    at(x, y) {
      const frame = { ...photo, x: rtl ? x + width - photo.width : x, y };
      return [
        // A drawing may have no ground of its own.
        fill(inset(frame, 0.25), '#ffffff'),
        { kind: 'image', asset: authorPhoto.asset, ...frame },
        ...note.at(rtl ? x : x + indent, y + Math.max(0, photo.height - note.height) / 2),
      ];
    },
  };
}

function within({ width, height }: ImageInfo, mostWidth: number, mostHeight: number) {
  const scale = Math.min(mostWidth / width, mostHeight / height);
  return { width: width * scale, height: height * scale };
}

/** A mark is drawn for white paper, so it has a white label, in the corner that the barcode leaves free. */
function markBeside(barcodeArea: Box, trim: Box, { logo, lettering }: Binding): Drawn[] {
  if (!logo) return [];
  const { publisher, direction } = lettering.metadata;
  const free = trim.width - BARCODE_AREA.width - 3 * COVER_CLEARANCE - 2 * MARK.padding;
  const mark = within(logo, Math.min(MARK.width, free), MARK.height);
  const width = Math.min(free, Math.max(mark.width, publisher ? MARK.nameWidth : 0));
  const passage: Passage = { text: publisher, family: 'heading', size: SMALLEST_TYPE + 0.5, leading: 1.15 };
  const name = lettering.fit([passage], width, Number.POSITIVE_INFINITY, 'center');
  const below = publisher ? name.height + MARK.padding / 2 : 0;
  const size = { width: width + 2 * MARK.padding, height: mark.height + below + 2 * MARK.padding };
  const label = {
    ...size,
    x: direction === 'rtl' ? trim.x + trim.width - COVER_CLEARANCE - size.width : trim.x + COVER_CLEARANCE,
    y: barcodeArea.y + barcodeArea.height - size.height,
  };
  const { x, y, height } = inset(label, MARK.padding);
  return [
    fill(label, '#ffffff'),
    { kind: 'image', asset: logo.asset, ...mark, x: x + (width - mark.width) / 2, y },
    name.at(x, y + height - name.height),
  ];
}

/** Without an ISBN the area is only kept free of text, and the printer puts its own barcode there. */
function barcodeIn(area: Box, { lettering, report }: Binding): Drawn[] {
  const { isbn } = lettering.metadata;
  if (!isbn) return [];
  const ean = eanOf(isbn);
  if (ean) return barcode(ean, isbn.replace(/\D/g, '') === ean ? isbn : ean, area, lettering);
  const message = `The cover has no barcode, because ${isbn} is not a valid ISBN.`;
  report(diagnostic('cover-text', message, undefined, 'Look for a mistyped digit.'));
  return [];
}
