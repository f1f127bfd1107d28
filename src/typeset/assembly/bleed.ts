import { INCH } from '../../config/trim.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { reattach } from '../cache/detach.js';
import type { HouseStyle } from '../house-style.js';
import type { Page } from '../layout.js';
import type { Loaded } from '../set-unit.js';
import { type Sheet, sideOf } from './paginate.js';

/** How far a picture runs past each cut edge of a printed page. */
const OVERRUN = 0.125 * INCH;

/** A picture that loses more than this share of itself has not the page's shape. */
const MOST_CROPPED = 0.15;

/** The picture that covers a page to its edges, centred and cropped. A spread's is centred on the fold. */
export function bleedingPicture(
  { content, folio }: Sheet,
  { design: { trim }, medium, direction, top }: HouseStyle,
  images: Loaded['images'],
  report: Report,
): Page['plate'] {
  const { bleed, half } = content?.leaf.plate ?? {};
  const info = bleed && images[bleed.picture.asset];
  if (!content || !info) return undefined;
  const over = medium === 'print' ? OVERRUN : 0;
  const boundOnLeft = (sideOf(folio.index) === 'recto') === (direction === 'ltr');
  const foot = bleed.depth === undefined ? trim.height + over : top + bleed.depth;
  const clip = { x: boundOnLeft ? 0 : -over, y: -over, width: trim.width + over, height: foot + over };
  const across = clip.width * (half ? 2 : 1);
  const scale = Math.max(across / info.width, clip.height / info.height);
  const [width, height] = [info.width * scale, info.height * scale];
  const middle = half ? (boundOnLeft ? 0 : trim.width) : clip.x + clip.width / 2;
  const at = bleed.picture.at && reattach(bleed.picture.at, content.unit.sources);

  const cropped = 1 - (across * clip.height) / (width * height);
  if (cropped > MOST_CROPPED && half !== 'recto') {
    const shape = [across, clip.height].map((side) => Number((side / INCH).toFixed(3))).join(' by ');
    const message = `${Math.round(cropped * 100)}% of ${info.name} is cut off to fill the ${half ? 'spread' : 'page'}.`;
    report(
      diagnostic('cropped-picture', message, at, `Give it the shape of ${shape} in, or use {.full-page}.`),
    );
  }
  const y = clip.y + (clip.height - height) / 2;
  return { clip, picture: { ...bleed.picture, at, x: middle - width / 2, y, width, height } };
}
