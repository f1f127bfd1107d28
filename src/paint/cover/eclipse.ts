// Two discs that overlap, on a plain ground.
import { arc, dot } from '../../config/theme/outlines.js';
import type { Drawn } from '../sheet.js';
import { authorsIn, figure, titleIn } from './credits.js';
import { chooser, fill, type JacketDesign, type Panel } from './jacket.js';

const PALE = '#f3ede1';

const SCHEMES = [
  { ink: '#1d2b36', first: '#d9653b', second: '#3f6f7c' },
  { ink: '#2a2233', first: '#dfa431', second: '#6a5a8c' },
  { ink: '#1f2d26', first: '#d9897a', second: '#4f7b62' },
  { ink: '#1b2340', first: '#c8452f', second: '#8ea7c2' },
];

/** The discs' centres lie a radius apart, so their edges cross at 60 degrees from the line between them. */
const RADIUS = 132;

export const eclipseJacket: JacketDesign = (lettering) => {
  const { ink, first, second } = chooser(lettering.metadata.title)(SCHEMES);

  function front({ trim, paper }: Panel): Drawn[] {
    const overlap = [...arc(0, 0, RADIUS, -60, 60), ...arc(RADIUS, 0, RADIUS, 120, 240)];
    const place = { left: 0.1, align: 'start' } as const;
    return [
      fill(paper, PALE),
      figure([dot(0, 0, RADIUS)], first, trim, 0.52, 0.655),
      figure([dot(RADIUS, 0, RADIUS)], second, trim, 0.52, 0.655),
      figure([overlap], ink, trim, 0.52, 0.655),
      titleIn(
        lettering,
        trim,
        { ...place, top: 0.075, bottom: 0.42, gravity: 0 },
        { family: 'display', size: 70, leading: 0.98, italic: true, color: ink },
        { family: 'heading', size: 16, leading: 1.25, color: ink },
      ),
      authorsIn(
        lettering,
        trim,
        { ...place, top: 0.87, bottom: 0.945, gravity: 1 },
        { family: 'heading', size: 24, leading: 1.15, smallCaps: 'all', tracking: 0.16, color: ink },
      ),
    ];
  }

  return {
    front,
    back: ({ paper }) => [fill(paper, PALE)],
    backInk: ink,
    spine: { ground: ink, ink: PALE },
    look: { family: 'heading' },
  };
};
