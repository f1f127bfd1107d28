// The largest capitals that fit, over a black ground cut by a bright slash.
import type { Outline } from '../../config/theme/outlines.js';
import type { Drawn } from '../sheet.js';
import { authorsIn, figure, titleIn } from './credits.js';
import { chooser, fill, type JacketDesign, type Panel } from './jacket.js';

const BLACK = '#101114';
const WHITE = '#f6f4ef';

const SCHEMES = [
  { slash: '#c4161c', bright: '#ffd23f' },
  { slash: '#0d6f8a', bright: '#ffcf33' },
  { slash: '#c8500d', bright: '#ffffff' },
];

/** A long wedge from beyond the top right corner, which narrows to a point at the lower left. */
const wedge = (shift: number, width: number, reach: number): Outline => [
  [330 + shift, -520],
  [330 + shift + width, -520],
  [330 + shift + width / 2 - 0.66 * reach, reach - 520],
];

export const slashJacket: JacketDesign = (lettering) => {
  const { slash, bright } = chooser(lettering.metadata.title)(SCHEMES);

  function front({ trim, paper }: Panel): Drawn[] {
    const look = { family: 'heading', letters: 'upper' } as const;
    const place = { left: 0.085, align: 'start' } as const;
    return [
      fill(paper, BLACK),
      figure([wedge(-130, 250, 900), wedge(100, 70, 760), wedge(-175, 36, 640)], slash, trim, 0.5, 0.5),
      authorsIn(
        lettering,
        trim,
        { ...place, top: 0.06, bottom: 0.24, gravity: 0 },
        { ...look, size: 44, leading: 1.1, tracking: 0.06, color: bright },
      ),
      titleIn(
        lettering,
        trim,
        { ...place, top: 0.3, bottom: 0.93, gravity: 1 },
        { ...look, size: 118, leading: 0.98, bold: true, color: WHITE },
        { ...look, size: 20, leading: 1.25, tracking: 0.16, color: bright },
      ),
    ];
  }

  return {
    front,
    back: ({ paper }) => [fill(paper, BLACK)],
    backInk: WHITE,
    spine: { ground: slash, ink: WHITE },
    look: { family: 'heading', bold: true },
  };
};
