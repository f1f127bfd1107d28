// One flat colour, with the words at the top and a single stem of leaves.
import { curve, leaf, stroke } from '../../config/theme/outlines.js';
import type { Drawn } from '../sheet.js';
import { authorsIn, figure, titleIn } from './credits.js';
import { chooser, fill, type JacketDesign, type Panel } from './jacket.js';

const SCHEMES = [
  { ground: '#dfe5d3', ink: '#22392a', second: '#a8442a', leaves: '#6f8f68' },
  { ground: '#2c4a52', ink: '#f4efe2', second: '#f0c060', leaves: '#7ba39c' },
  { ground: '#efd9a7', ink: '#33281c', second: '#8f3524', leaves: '#b58f45' },
  { ground: '#6e2f35', ink: '#f8ede2', second: '#f3bd9a', leaves: '#b5706a' },
];

/** From below the foot of the cover, upwards. */
const STEM = curve(40, 40, 44, -70, 20, -170, -44, -262);

const LEAVES = STEM.flatMap(([x, y], index) => {
  const [lastX, lastY] = STEM[index - 1] ?? [x, y];
  const heading = (Math.atan2(y - lastY, x - lastX) * 180) / Math.PI;
  if (index === STEM.length - 1) return [leaf(x, y, heading, 62, 0.2)];
  return index < 3 ? [] : [leaf(x, y, heading + (index % 2 ? 46 : -46), 112 - 3.8 * index, 0.19)];
});

export const stemJacket: JacketDesign = (lettering) => {
  const { ground, ink, second, leaves } = chooser(lettering.metadata.title)(SCHEMES);

  function front({ trim, paper }: Panel): Drawn[] {
    const place = { left: 0.11, align: 'start', gravity: 0 } as const;
    return [
      fill(paper, ground),
      figure([stroke(STEM, 3, 2), ...LEAVES], leaves, trim, 0.62, 1),
      authorsIn(
        lettering,
        trim,
        { ...place, top: 0.075, bottom: 0.16 },
        { family: 'heading', size: 32, leading: 1.12, color: second },
      ),
      titleIn(
        lettering,
        trim,
        { ...place, top: 0.175, bottom: 0.5 },
        { family: 'display', size: 54, leading: 1.06, color: ink },
        { family: 'heading', size: 20, leading: 1.25, italic: true, color: ink },
      ),
    ];
  }

  return {
    front,
    back: ({ paper }) => [fill(paper, ground)],
    backInk: ink,
    spine: { ground, ink },
    look: { family: 'heading' },
  };
};
