// A series cover: a deep band for the title, a frieze of fine arcs, and a pale band for the authors.
import type { Drawn } from '../sheet.js';
import { authorsIn, band, titleIn } from './credits.js';
import { chooser, disc, fill, type JacketDesign, type Panel, scaleOf } from './jacket.js';

const PALE = '#f5f2ea';

const SCHEMES = [
  { ground: '#172f55', frieze: '#2f5d8f', line: '#d8c38f' },
  { ground: '#521b26', frieze: '#8a3940', line: '#ecc9a0' },
  { ground: '#173d38', frieze: '#33706a', line: '#d9d6a4' },
  { ground: '#2b2d33', frieze: '#a4552c', line: '#f1dcb8' },
];

const FRIEZE = { from: 0.56, to: 0.82, rings: 26 };

export const bandsJacket: JacketDesign = (lettering) => {
  const { ground, frieze, line } = chooser(lettering.metadata.title)(SCHEMES);

  function front(panel: Panel): Drawn[] {
    const { trim, paper } = panel;
    const unit = scaleOf(trim);
    const strip = band(panel, FRIEZE.from, FRIEZE.to);
    // Two sets of rings, which cross as ripples do.
    const ripples = (
      [
        [0.11, strip.y + strip.height],
        [0.89, strip.y],
      ] as const
    ).flatMap(([across, y]) =>
      Array.from({ length: FRIEZE.rings }, (_, ring) =>
        disc(trim.x + across * trim.width, y, 13 * unit * (ring + 1)),
      ),
    );
    const place = { left: 0.11, align: 'start' } as const;
    return [
      fill(paper, ground),
      fill(strip, frieze),
      {
        kind: 'clip',
        ...strip,
        items: [{ kind: 'shape', path: ripples.join(''), color: line, strokeWidth: 0.6 * unit }],
      },
      fill(band(panel, FRIEZE.to, 1), PALE),
      titleIn(
        lettering,
        trim,
        { ...place, top: 0.09, bottom: 0.51, gravity: 0.3 },
        { family: 'display', size: 50, leading: 1.08, color: PALE },
        { family: 'heading', size: 23, leading: 1.2, italic: true, color: line },
      ),
      authorsIn(
        lettering,
        trim,
        { ...place, top: 0.845, bottom: 0.955, gravity: 0.5 },
        { family: 'heading', size: 26, leading: 1.15, smallCaps: 'all', tracking: 0.1, color: ground },
      ),
    ];
  }

  return {
    front,
    back: ({ paper }) => [fill(paper, ground)],
    backInk: PALE,
    spine: { ground, ink: PALE },
    look: { family: 'heading' },
  };
};
