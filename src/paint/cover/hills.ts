// A low sun behind rolling hills, as if cut from coloured paper.
import { curve, dot, type Outline, stroke } from '../../config/theme/outlines.js';
import type { Drawn } from '../sheet.js';
import { authorsIn, figure, titleIn } from './credits.js';
import { chooser, fill, type JacketDesign, type Panel } from './jacket.js';

const SKY = '#f7ecd9';

/** The hills are from the farthest. */
const SCHEMES = [
  { sun: '#e2853c', hills: ['#e3c08d', '#c98a55', '#92512f', '#3f2a22'] },
  { sun: '#e5a73a', hills: ['#c5d0b0', '#8fa98a', '#52786a', '#22403f'] },
  { sun: '#dd6f4f', hills: ['#c3d2d2', '#86aab3', '#4a7690', '#1f3651'] },
] as const;

const RIDGES = [
  curve(-420, 20, -300, -50, -170, -52, -60, -8, 40, 30, 160, 10, 420, -40),
  curve(-420, 10, -240, 70, -90, 52, 20, 22, 130, -8, 250, 10, 420, 60),
  curve(-420, 90, -280, 30, -160, 44, -40, 76, 80, 108, 240, 70, 420, 70),
  curve(-420, 120, -240, 150, -100, 132, 20, 118, 140, 104, 280, 120, 420, 140),
];

const bird = (x: number, y: number, span: number): Outline[] =>
  [-span, span].map((wing) =>
    stroke(
      curve(x, y, x + 0.3 * wing, y - 0.5 * span, x + 0.7 * wing, y - 0.55 * span, x + wing, y - 0.3 * span),
      1.7,
      0.6,
    ),
  );

export const hillsJacket: JacketDesign = (lettering) => {
  const { sun, hills } = chooser(lettering.metadata.title)(SCHEMES);
  const dark = hills[3];

  function front({ trim, paper }: Panel): Drawn[] {
    const drawn = (outlines: Outline[], color: string) => figure(outlines, color, trim, 0.5, 0.63);
    const place = { left: 0.1, align: 'center' } as const;
    return [
      fill(paper, SKY),
      drawn([dot(66, -14, 62)], sun),
      drawn([...bird(-62, -78, 11), ...bird(-30, -62, 8)], dark),
      ...RIDGES.map((ridge, index) => drawn([[...ridge, [420, 500], [-420, 500]]], hills[index] ?? dark)),
      titleIn(
        lettering,
        trim,
        { ...place, top: 0.08, bottom: 0.46, gravity: 0.5 },
        { family: 'display', size: 60, leading: 1.05, italic: true, color: dark },
        {
          family: 'heading',
          size: 14,
          leading: 1.4,
          before: 1.2,
          letters: 'upper',
          tracking: 0.24,
          color: dark,
        },
      ),
      authorsIn(
        lettering,
        trim,
        { ...place, top: 0.855, bottom: 0.95, gravity: 0.5 },
        { family: 'heading', size: 24, leading: 1.2, letters: 'upper', tracking: 0.18, color: SKY },
      ),
    ];
  }

  return {
    front,
    back: ({ paper }) => [fill(paper, SKY)],
    backInk: dark,
    spine: { ground: dark, ink: SKY },
    look: { family: 'heading' },
  };
};
