// The largest type and the strongest contrast, under a rising sun.
import type { Drawn } from '../sheet.js';
import { chooser, disc, fill, type JacketDesign, type Panel, scaleOf } from './jacket.js';
import { byline } from './lettering.js';

const PALE = '#fffaf0';

const SCHEMES = [
  { ground: '#0f2f57', rings: ['#f9e3a6', '#f5c451', '#ec9a29'] },
  { ground: '#123d2c', rings: ['#e3edb9', '#bcd56b', '#7fae45'] },
  { ground: '#5c1226', rings: ['#fbdcc4', '#f5ac7e', '#e8744f'] },
  { ground: '#2e1f52', rings: ['#cfe9ea', '#8dcfd3', '#48a6b5'] },
];

export const sunriseJacket: JacketDesign = (lettering) => {
  const { metadata } = lettering;
  const { ground, rings } = chooser(metadata.title)(SCHEMES);

  function front({ trim, paper }: Panel): Drawn[] {
    const unit = scaleOf(trim);
    const margin = 34 * unit;
    const measure = trim.width - 2 * margin;
    const foot = 150 * unit;
    const horizon = trim.y + trim.height - foot;
    const radius = 132 * unit;
    const room = horizon - radius - trim.y - 2 * margin;
    const look = { family: 'heading', bold: true } as const;
    const title = lettering.fit(
      [
        { ...look, text: metadata.title, size: 76 * unit, leading: 1.02, color: ground },
        {
          family: 'heading',
          text: metadata.subtitle,
          size: 26 * unit,
          leading: 1.15,
          before: 0.5,
          color: ground,
        },
      ],
      measure,
      room,
      'center',
    );
    const authors = lettering.fit(
      [{ ...look, text: byline(metadata), size: 38 * unit, leading: 1.1, color: PALE }],
      measure,
      foot - 1.5 * margin,
      'center',
    );
    return [
      fill(paper, PALE),
      ...rings.map((color, ring): Drawn => {
        const path = disc(trim.x + trim.width / 2, horizon, radius * (1 - 0.24 * ring));
        return { kind: 'shape', path, color };
      }),
      fill({ ...paper, y: horizon, height: paper.y + paper.height - horizon }, ground),
      title.at(trim.x + margin, trim.y + 1.2 * margin + (room - title.height) / 2),
      authors.at(trim.x + margin, horizon + (foot - 6 * unit - authors.height) / 2),
    ];
  }

  return {
    front,
    back: ({ paper }) => [fill(paper, ground)],
    backInk: PALE,
    spine: { ground, ink: PALE },
    look: { family: 'heading', bold: true },
  };
};
