// A bold title over a frieze of geometric tiles.
import type { Box } from '../../typeset/items.js';
import type { Drawn } from '../sheet.js';
import { chooser, disc, fill, type JacketDesign, type Panel, path, scaleOf } from './jacket.js';
import { byline } from './lettering.js';

const PALE = '#f6f3ec';

const SCHEMES = [
  { ground: '#14213d', accent: '#fca311', deep: '#27406e', bright: '#5c8dc9' },
  { ground: '#10302e', accent: '#ff8a5c', deep: '#1d5751', bright: '#4fb3a1' },
  { ground: '#1d1f24', accent: '#ff6b52', deep: '#383d47', bright: '#8d99ab' },
  { ground: '#281a45', accent: '#4fd6be', deep: '#483379', bright: '#9682d6' },
  { ground: '#0c3450', accent: '#f6d55c', deep: '#17597f', bright: '#43a6c6' },
];

const TILE_SIDE = 72;
const ROWS = 3;

/** Each draws in a square from one of its corners; `dx` and `dy` lead to the opposite corner. */
type Motif = (x: number, y: number, dx: number, dy: number) => string;

const quarter: Motif = (x, y, dx, dy) =>
  path`M${x} ${y}h${dx}a${Math.abs(dx)} ${Math.abs(dy)} 0 0 ${dx * dy > 0 ? 1 : 0} ${-dx} ${dy}Z`;
const triangle: Motif = (x, y, dx, dy) => path`M${x} ${y}h${dx}l${-dx} ${dy}Z`;
const dot: Motif = (x, y, dx, dy) => disc(x + dx / 2, y + dy / 2, Math.abs(dx) * 0.3);
const MOTIFS = [quarter, quarter, quarter, quarter, triangle, dot];

export const tilesJacket: JacketDesign = (lettering) => {
  const { metadata } = lettering;
  const { ground, accent, deep, bright } = chooser(metadata.title)(SCHEMES);

  /** It runs a tile past the panel on each side, and so through the bleed. */
  function frieze({ trim }: Panel, top: number, side: number, rows: number): Drawn[] {
    const choose = chooser(metadata.title);
    const columns = Math.round(trim.width / side);
    const tiles: Drawn[] = [];
    for (let row = 0; row < rows; row++) {
      for (let column = -1; column <= columns; column++) {
        const [x, y] = [trim.x + column * side, top + row * side];
        const [dx, dy] = [choose([side, -side]), choose([side, -side])];
        const shape = choose(MOTIFS)(dx > 0 ? x : x + side, dy > 0 ? y : y + side, dx, dy);
        if ((row + column) % 2 === 0) tiles.push(fill({ x, y, width: side, height: side }, deep));
        tiles.push({
          kind: 'shape',
          path: shape,
          color: choose([bright, bright, bright, accent, accent, PALE]),
        });
      }
    }
    return tiles;
  }

  function front(panel: Panel): Drawn[] {
    const { trim, paper } = panel;
    const unit = scaleOf(trim);
    const margin = 38 * unit;
    const measure = trim.width - 2 * margin;
    const side = tileSide(trim);
    const foot = 114 * unit;
    const top = trim.y + trim.height - foot - ROWS * side;
    const title = lettering.fit(
      [
        { family: 'heading', text: metadata.title, size: 60 * unit, leading: 1.02, bold: true, color: PALE },
        {
          family: 'heading',
          text: metadata.subtitle,
          size: 21 * unit,
          leading: 1.2,
          before: 0.7,
          color: accent,
        },
      ],
      measure,
      top - trim.y - 2.2 * margin,
      'start',
    );
    const authors = lettering.fit(
      [
        {
          family: 'heading',
          text: byline(metadata),
          size: 24 * unit,
          leading: 1.15,
          bold: true,
          color: PALE,
        },
        {
          family: 'heading',
          text: metadata.publisher,
          size: 13 * unit,
          leading: 1.2,
          before: 0.3,
          color: bright,
        },
      ],
      measure,
      foot - 44 * unit,
      'start',
    );
    return [
      fill(paper, ground),
      ...frieze(panel, top, side, ROWS),
      title.at(trim.x + margin, trim.y + 1.3 * margin),
      authors.at(trim.x + margin, top + ROWS * side + (foot - 6 * unit - authors.height) / 2),
    ];
  }

  return {
    front,
    back: (panel) => {
      const side = tileSide(panel.trim) / 2;
      return [fill(panel.paper, ground), ...frieze(panel, panel.trim.y - side, side, 2)];
    },
    backInk: PALE,
    spine: { ground: deep, ink: PALE },
    look: { family: 'heading', bold: true },
  };
};

/** A whole number of tiles spans the panel. */
function tileSide(trim: Box): number {
  return trim.width / Math.round(trim.width / (TILE_SIDE * scaleOf(trim)));
}
