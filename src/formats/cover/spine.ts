import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { Drawn } from '../../paint/sheet.js';
import { COVER_CLEARANCE, SMALLEST_TYPE, SPINE_CLEARANCE, SPINE_TEXT_PAGES } from '../../stores/paperback.js';
import type { Box } from '../../typeset/items.js';
import type { Binding } from './wrap.js';

const LARGEST_TYPE = 24;
const AUTHOR_SCALE = 0.8;

/** From the top of an accented capital to the foot of a descender, and how far the middle lies above the baseline. In ems. */
const INK_HEIGHT = 1.25;
const INK_MIDDLE = 0.33;

/** The least space between the title and the authors, in ems. */
const BETWEEN = 2;

/** The title and the authors, reading from the top down. Where both do not fit, the title stands alone. */
export function spineText(spine: Box, { pages, jacket, lettering, report }: Binding): Drawn[] {
  const largest = Math.min(LARGEST_TYPE, (spine.width - 2 * SPINE_CLEARANCE) / INK_HEIGHT);
  if (pages < SPINE_TEXT_PAGES || largest < SMALLEST_TYPE) return [];

  const { title, authors } = lettering.metadata;
  const margin = 2.5 * COVER_CLEARANCE;
  const length = spine.height - 2 * margin;
  const set = (text: string, size: number) =>
    lettering.label(text, { ...jacket.look, size, color: jacket.spine.ink });
  const place = (text: string, size: number, along: number): Drawn => {
    const { items, right } = set(text, size);
    const x = spine.x + spine.width / 2 - INK_MIDDLE * size;
    return { kind: 'group', x, y: spine.y + margin + along * (length - right), turn: 90, items };
  };

  const names = authors.join(' · ');
  const titleEms = set(title, 1).right;
  if (names) {
    const size = Math.min(largest, length / (titleEms + BETWEEN + set(names, AUTHOR_SCALE).right));
    if (size >= SMALLEST_TYPE)
      return [place(title, size, 0), place(names, Math.max(size * AUTHOR_SCALE, SMALLEST_TYPE), 1)];
  }
  const size = Math.min(largest, length / titleEms);
  const fits = size >= SMALLEST_TYPE;
  if (names || !fits) {
    const message = fits
      ? 'The spine has room for the title, but not for the authors.'
      : 'The title is too long for the spine.';
    report(diagnostic('cover-text', message, undefined, 'Move part of the title into the subtitle.'));
  }
  return fits ? [place(title, size, 0.5)] : [];
}
