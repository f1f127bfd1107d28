// What every front says, for a design to give its faces, sizes and places.
import type { Alignment } from '../../book/nodes.js';
import { scriptDefaults } from '../../config/script-defaults.js';
import { type Outline, pathOf, placed } from '../../config/theme/outlines.js';
import type { Box, Color } from '../../typeset/items.js';
import type { Drawn } from '../sheet.js';
import { scaleOf } from './jacket.js';
import { byline, type Lettering, type Passage } from './lettering.js';

/** Its size is for a 6x9 in panel. */
type Look = Omit<Passage, 'text'>;

/** A box by its shares of the trim, and where in it the text stands: from 0 at its top to 1 at its foot. */
interface Place {
  left: number;
  top: number;
  bottom: number;
  /** As wide as `left` unless it is given. */
  right?: number;
  align: Alignment;
  gravity: number;
}

export function titleIn(lettering: Lettering, trim: Box, place: Place, title: Look, subtitle: Look): Drawn {
  const { metadata } = lettering;
  const italic = subtitle.italic && scriptDefaults(metadata.lang).cased;
  return passagesIn(lettering, trim, place, [
    { ...title, text: metadata.title, italic: title.italic && scriptDefaults(metadata.lang).cased },
    { before: 0.8, ...subtitle, italic, text: metadata.subtitle },
  ]);
}

export function authorsIn(lettering: Lettering, trim: Box, place: Place, look: Look): Drawn {
  return passagesIn(lettering, trim, place, [{ ...look, text: byline(lettering.metadata) }]);
}

function passagesIn(lettering: Lettering, trim: Box, place: Place, passages: Passage[]): Drawn {
  const { left, right = left, top, bottom, align, gravity } = place;
  const room = (bottom - top) * trim.height;
  const sized = passages.map((passage) => ({ ...passage, size: passage.size * scaleOf(trim) }));
  const text = lettering.fit(sized, (1 - left - right) * trim.width, room, align);
  return text.at(trim.x + left * trim.width, trim.y + top * trim.height + (room - text.height) * gravity);
}

/** Outlines drawn for a 6x9 in panel, with their origin at these shares of the trim. */
export function figure(
  outlines: Outline[],
  color: Color,
  trim: Box,
  across: number,
  down: number,
  scale = 1,
): Drawn {
  const [x, y] = [trim.x + across * trim.width, trim.y + down * trim.height];
  const path = pathOf(outlines.map((outline) => placed(outline, x, y, 0, scale * scaleOf(trim))));
  return { kind: 'shape', path, color };
}

/** The paper from one share of the trim's height to another. At the top and the foot it takes the bleed too. */
export function band({ trim, paper }: { trim: Box; paper: Box }, from: number, to: number): Box {
  const y = from <= 0 ? paper.y : trim.y + from * trim.height;
  const foot = to >= 1 ? paper.y + paper.height : trim.y + to * trim.height;
  return { ...paper, y, height: foot - y };
}
