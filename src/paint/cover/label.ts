// Patterned paper with a pasted label, as on a hand-bound book.
import { scriptDefaults } from '../../config/script-defaults.js';
import type { Box } from '../../typeset/items.js';
import type { Drawn } from '../sheet.js';
import { chooser, disc, fill, inset, type JacketDesign, type Panel, path, scaleOf } from './jacket.js';
import { byline } from './lettering.js';

const LABEL = '#f7f1e3';
const GILT = '#b8934f';

const PAPERS = [
  { ground: '#16304a', figure: '#2c4f70' },
  { ground: '#5a1a22', figure: '#7d3038' },
  { ground: '#17402f', figure: '#2f5f4a' },
  { ground: '#0f4650', figure: '#276873' },
  { ground: '#3a2547', figure: '#573d67' },
  { ground: '#7c3318', figure: '#9c4e2c' },
];

/** Each draws the figure about a point of a half-drop grid whose rows lie `r` apart, and whose columns `2r`. */
const FIGURES: ((x: number, y: number, r: number) => string)[] = [
  // A star between four arcs.
  (x, y, r) =>
    path`M${x} ${y - r}Q${x} ${y} ${x + r} ${y}Q${x} ${y} ${x} ${y + r}Q${x} ${y} ${x - r} ${y}Q${x} ${y} ${x} ${y - r}Z`,
  // A fan, which tiles into scales.
  (x, y, r) => {
    const s = 0.86 * r;
    return path`M${x - s} ${y}a${s} ${s} 0 0 1 ${2 * s} 0a${s} ${s} 0 0 0 ${-s} ${s}a${s} ${s} 0 0 0 ${-s} ${-s}Z`;
  },
  // A sprig of three leaves.
  (x, y, r) => {
    const foot = y + 0.6 * r;
    const leaf = (dx: number, dy: number) =>
      path`M${x} ${foot}q${dx / 2 - dy / 3} ${dy / 2 + dx / 3} ${dx} ${dy}q${-dx / 2 + dy / 3} ${-dy / 2 - dx / 3} ${-dx} ${-dy}Z`;
    return leaf(0, -1.4 * r) + leaf(0.8 * r, -0.6 * r) + leaf(-0.8 * r, -0.6 * r);
  },
];

const FIGURES_ACROSS = 8;

export const labelJacket: JacketDesign = (lettering) => {
  const { metadata } = lettering;
  const choose = chooser(metadata.title);
  const { ground, figure } = choose(PAPERS);
  const drawFigure = choose(FIGURES);

  function patterned({ trim, paper }: Panel): Drawn[] {
    const radius = trim.width / FIGURES_ACROSS / 2;
    const rows = Math.ceil(trim.height / radius) + 1;
    let figures = '';
    let dots = '';
    for (let row = -1; row <= rows; row++) {
      for (let column = Math.abs(row % 2); column <= 2 * FIGURES_ACROSS; column += 2) {
        const [x, y] = [trim.x + column * radius, trim.y + row * radius];
        figures += drawFigure(x, y, radius);
        dots += disc(x + radius, y, 0.05 * radius);
      }
    }
    return [
      fill(paper, ground),
      { kind: 'shape', path: figures, color: figure },
      { kind: 'shape', path: dots, color: GILT },
    ];
  }

  function label(box: Box, unit: number): Drawn[] {
    const frame = (by: number, strokeWidth: number, color: string): Drawn => {
      const { x, y, width, height } = inset(box, by * unit);
      return {
        kind: 'shape',
        path: path`M${x} ${y}h${width}v${height}h${-width}Z`,
        color,
        strokeWidth: strokeWidth * unit,
      };
    };
    return [
      fill(inset(box, -5 * unit), ground),
      fill(box, LABEL),
      frame(7, 1.8, ground),
      frame(11, 0.75, GILT),
    ];
  }

  function front(panel: Panel): Drawn[] {
    const { trim } = panel;
    const unit = scaleOf(trim);
    const width = 0.76 * trim.width;
    const measure = width - 60 * unit;
    const look = { family: 'heading', color: ground } as const;
    const title = lettering.fit(
      [
        { ...look, text: metadata.title, size: 50 * unit, leading: 1.1 },
        {
          ...look,
          text: metadata.subtitle,
          size: 18 * unit,
          leading: 1.25,
          before: 0.6,
          italic: scriptDefaults(metadata.lang).cased,
        },
      ],
      measure,
      0.38 * trim.height,
      'center',
    );
    const authors = lettering.fit(
      [
        {
          ...look,
          text: byline(metadata),
          size: 20 * unit,
          leading: 1.3,
          smallCaps: 'lower',
          tracking: 0.06,
        },
      ],
      measure,
      0.16 * trim.height,
      'center',
    );
    const padding = 42 * unit;
    const between = (authors.height > 0 ? 48 : 0) * unit;
    const height = title.height + between + authors.height + 2 * padding;
    const box = {
      x: trim.x + (trim.width - width) / 2,
      y: trim.y + 0.36 * (trim.height - height),
      width,
      height,
    };
    const left = box.x + (width - measure) / 2;
    const below = box.y + padding + title.height;
    return [
      ...patterned(panel),
      ...label(box, unit),
      title.at(left, box.y + padding),
      ...(between > 0 ? [lozenge(box.x + width / 2, below + between / 2, unit)] : []),
      authors.at(left, below + between),
    ];
  }

  return {
    front,
    back: (panel, text) => {
      const unit = scaleOf(panel.trim);
      return [...patterned(panel), ...(text ? label(inset(text, -30 * unit), unit) : [])];
    },
    backInk: '#1c1c1c',
    spine: { ground, ink: LABEL },
    look: { family: 'heading' },
  };
};

/** A small diamond between two tapering rules. */
function lozenge(x: number, y: number, unit: number): Drawn {
  const diamond = (centre: number, across: number, down: number) =>
    path`M${centre - across} ${y}l${across} ${-down}l${across} ${down}l${-across} ${down}Z`;
  const rule = (side: number) => diamond(x + side * 32 * unit, 23 * unit, 0.8 * unit);
  return { kind: 'shape', path: rule(-1) + diamond(x, 4.5 * unit, 4.5 * unit) + rule(1), color: GILT };
}
