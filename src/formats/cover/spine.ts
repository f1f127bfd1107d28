import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { Drawn } from '../../paint/sheet.js';
import { COVER_CLEARANCE, SMALLEST_TYPE } from '../../stores/paperback.js';
import type { Box } from '../../typeset/items.js';
import type { Binding } from './wrap.js';

const LARGEST_TYPE = 24;
const AUTHOR_SCALE = 0.8;
const END_MARGIN = 2.5 * COVER_CLEARANCE;

/** The least space between the title and the authors, in ems. */
const BETWEEN = 2;

/** The title and the authors, reading from the top down. Where both do not fit, the title stands alone. */
export function spineText(spine: Box, binding: Binding): Drawn[] {
  const { pages, jacket, lettering, report } = binding;
  const { fewestPages, clearance } = binding.size.spineText;
  const { title, authors } = lettering.metadata;
  const names = authors.join(' · ');
  const set = (text: string, size: number) =>
    lettering.label(text, { ...jacket.look, size, color: jacket.spine.ink });
  const { above, below } = lettering.ink(set(`${title} ${names}`, 1));
  const largest = Math.min(LARGEST_TYPE, (spine.width - 2 * clearance) / (above + below));
  if (pages < fewestPages || largest < SMALLEST_TYPE) {
    const needed = (SMALLEST_TYPE * (above + below) + 2 * clearance) / (spine.width / pages);
    const fewest = Math.max(fewestPages, 2 * Math.ceil(needed / 2));
    const message = `The spine is blank: the book has ${pages} pages, and its title needs ${fewest}.`;
    report(diagnostic('blank-spine', message));
    return [];
  }

  const length = spine.height - 2 * END_MARGIN;
  const place = (text: string, size: number, along: number): Drawn => {
    const { items, right } = set(text, size);
    const x = spine.x + (spine.width - (above - below) * size) / 2;
    return { kind: 'group', x, y: spine.y + END_MARGIN + along * (length - right), turn: 90, items };
  };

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
