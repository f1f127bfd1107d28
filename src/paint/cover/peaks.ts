// Mountains under a night sky, with a great star.
import { dot, type Outline, type Point, placed, star } from '../../config/theme/outlines.js';
import type { Drawn } from '../sheet.js';
import { authorsIn, figure, titleIn } from './credits.js';
import { chooser, fill, type JacketDesign, type Panel } from './jacket.js';

const GOLD = '#ecca7c';
const PALE = '#f5efdd';

/** The sky from its top to the glow around the star, and the ranges from the farthest. */
const SCHEMES = [
  { sky: ['#0f1f33', '#142a42', '#1b3853', '#264b66'], ranges: ['#4f7f92', '#27485e', '#0a1522'] },
  { sky: ['#1f1233', '#2b1942', '#3b2253', '#522f63'], ranges: ['#8a5f8c', '#4a2c5e', '#130a20'] },
  { sky: ['#0c2622', '#11332d', '#18433a', '#235747'], ranges: ['#55896f', '#275141', '#071713'] },
] as const;

/** Each range's corners as across and down in turn, from the middle of the horizon. */
const RANGES = [
  [
    -420, 10, -235, -46, -196, -20, -142, -88, -118, -58, -98, -68, -44, -2, -6, -26, 30, 2, 84, -60, 104,
    -48, 146, -104, 190, -38, 226, -56, 420, 10,
  ],
  [
    -420, 40, -240, 6, -186, -22, -150, 14, -104, -4, -52, 44, 6, 12, 34, 30, 62, 18, 110, 46, 170, -16, 200,
    10, 240, -6, 420, 40,
  ],
  [-420, 70, -230, 46, -160, 66, -110, 52, -30, 78, 50, 70, 120, 78, 186, 52, 420, 70],
];

function range(corners: number[]): Outline {
  const ridge = corners.flatMap((x, index): Point[] => (index % 2 ? [] : [[x, corners[index + 1] ?? 0]]));
  return [...ridge, [420, 400], [-420, 400]];
}

/** Scattered by the golden angle about the great star, which spreads them evenly and without a pattern. */
const STARS = Array.from({ length: 150 }, (_, index) => {
  const [distance, angle] = [70 + 34 * Math.sqrt(index), index * 2.39996];
  return dot(distance * Math.cos(angle), distance * Math.sin(angle), 0.45 + 0.2 * (index % 4));
});

export const peaksJacket: JacketDesign = (lettering) => {
  const { sky, ranges } = chooser(lettering.metadata.title)(SCHEMES);
  const [night, ...glows] = sky;

  function front({ trim, paper }: Panel): Drawn[] {
    const aboutStar = (outlines: Outline[], color: string) => figure(outlines, color, trim, 0.5, 0.585);
    const place = { left: 0.085, align: 'center' } as const;
    return [
      fill(paper, night),
      ...glows.map((color, ring) => aboutStar([dot(0, 0, 215 - 62 * ring)], color)),
      aboutStar(STARS, ranges[0]),
      aboutStar([star(4, 66, 10), placed(star(4, 36, 9), 0, 0, 45)], GOLD),
      ...RANGES.map((corners, index) => figure([range(corners)], ranges[index] ?? night, trim, 0.5, 0.72)),
      titleIn(
        lettering,
        trim,
        { ...place, top: 0.07, bottom: 0.45, gravity: 0.5 },
        { family: 'display', size: 56, leading: 1.1, bold: true, color: GOLD },
        { family: 'heading', size: 16, leading: 1.3, tracking: 0.1, color: PALE },
      ),
      authorsIn(
        lettering,
        trim,
        { ...place, top: 0.855, bottom: 0.95, gravity: 0.5 },
        { family: 'heading', size: 28, leading: 1.15, letters: 'upper', tracking: 0.12, color: PALE },
      ),
    ];
  }

  return {
    front,
    back: ({ paper }) => [fill(paper, night)],
    backInk: PALE,
    spine: { ground: night, ink: GOLD },
    look: { family: 'heading', bold: true },
  };
};
