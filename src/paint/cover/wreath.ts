// A title in a wreath of leaves and blossoms.
import { dot, leaf, mirrored, type Outline, type Point, stroke } from '../../config/theme/outlines.js';
import type { Drawn } from '../sheet.js';
import { authorsIn, figure, titleIn } from './credits.js';
import { chooser, fill, type JacketDesign, type Panel } from './jacket.js';

const SCHEMES = [
  {
    ground: '#f8e3df',
    ink: '#6d1f3a',
    leaves: '#7f9b7c',
    shade: '#a9bba0',
    petals: '#d4697f',
    heart: '#fbf1dc',
  },
  {
    ground: '#e6ecf3',
    ink: '#283a63',
    leaves: '#6f948f',
    shade: '#a3bdb8',
    petals: '#e08f94',
    heart: '#fdf5e4',
  },
  {
    ground: '#3d1c35',
    ink: '#fbe9e3',
    leaves: '#8fa585',
    shade: '#5f6b5c',
    petals: '#ea9aa6',
    heart: '#fbe9c8',
  },
];

const OVAL = { across: 172, down: 208 };

/** The point of the oval so many degrees up its right side from its foot, and the direction in which it grows there. */
function onOval(degrees: number): { point: Point; heading: number } {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const heading = (Math.atan2(-OVAL.down * sin, OVAL.across * cos) * 180) / Math.PI;
  return { point: [OVAL.across * sin, OVAL.down * cos], heading };
}

const every = (from: number, step: number, count: number) =>
  Array.from({ length: count }, (_, index) => onOval(from + step * index));

function blossom([x, y]: Point, radius: number): Outline[] {
  return [0, 1, 2, 3, 4].map((petal) => {
    const angle = (2 * Math.PI * petal) / 5 + y;
    return dot(x + 0.58 * radius * Math.cos(angle), y + 0.58 * radius * Math.sin(angle), 0.44 * radius);
  });
}

export const wreathJacket: JacketDesign = (lettering) => {
  const { ground, ink, leaves, shade, petals, heart } = chooser(lettering.metadata.title)(SCHEMES);

  function front({ trim, paper }: Panel): Drawn[] {
    const sprays = (from: number, spread: number, length: number) =>
      every(from, 9, 18).flatMap(({ point, heading }, index) =>
        [-1, 1].map((side) => leaf(...point, heading + side * spread, length - 0.6 * index, 0.22)),
      );
    const stem = stroke(
      every(0, 3, 57).map(({ point }) => point),
      1.6,
      1.2,
    );
    const flowers = (
      [
        [13, 17],
        [25, 11],
        [72, 13],
        [81, 9],
        [128, 12],
        [171, 8],
      ] as const
    ).map(([degrees, radius]) => ({ ...onOval(degrees), radius }));
    const foot = onOval(0).point;
    const drawn = (outlines: Outline[], color: string) => figure(outlines, color, trim, 0.5, 0.42);
    return [
      fill(paper, ground),
      drawn(mirrored(sprays(10, 58, 27)), shade),
      drawn(mirrored([stem, ...sprays(6, 30, 33)]), leaves),
      drawn(
        [...blossom(foot, 23), ...mirrored(flowers.flatMap(({ point, radius }) => blossom(point, radius)))],
        petals,
      ),
      drawn(
        [dot(...foot, 6), ...mirrored(flowers.map(({ point, radius }) => dot(...point, 0.26 * radius)))],
        heart,
      ),
      titleIn(
        lettering,
        trim,
        { left: 0.215, top: 0.245, bottom: 0.595, align: 'center', gravity: 0.5 },
        // A script cannot be read in capitals.
        /\p{Lu}{3}/u.test(lettering.metadata.title)
          ? { family: 'heading', size: 46, leading: 1.1, italic: true, color: ink }
          : { family: 'display', size: 74, leading: 0.98, color: ink },
        { family: 'heading', size: 14, leading: 1.3, smallCaps: 'all', tracking: 0.16, color: ink },
      ),
      authorsIn(
        lettering,
        trim,
        { left: 0.09, top: 0.81, bottom: 0.95, align: 'center', gravity: 0.5 },
        { family: 'heading', size: 29, leading: 1.2, letters: 'upper', tracking: 0.13, color: ink },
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
