// A cloth binding, blocked in gold.
import { ORNAMENT_OUTLINES } from '../../config/theme/drawings.js';
import { curve, dot, leaf, mirrored, type Outline, placed, stroke } from '../../config/theme/outlines.js';
import type { Drawn } from '../sheet.js';
import { authorsIn, figure, titleIn } from './credits.js';
import { chooser, fill, inset, type JacketDesign, type Panel, path, scaleOf } from './jacket.js';

const GOLD = '#dcbb74';
const GROUNDS = ['#5a161d', '#14352a', '#15284a', '#3b2140'];

/** A spray for the top left corner, which is symmetrical about the corner's diagonal. */
const CORNER: Outline[] = [
  leaf(0, 14, 90, 34, 0.24),
  dot(0, 8, 2.4),
  ...mirrored([
    stroke(curve(2, 14, 10, 34, 16, 22, 28, 35, 38, 46, 32, 58, 24, 55, 18, 52, 21, 45, 25, 47), 2.2, 0.9),
    dot(25, 48, 2.2),
    stroke(curve(31, 39, 40, 47, 46, 52, 50, 60), 1.5, 0.9),
    leaf(48.5, 57, 58, 19),
    leaf(14, 27, 75, 15),
  ]),
].map((outline) => placed(outline, 0, 0, -45));

export const clothJacket: JacketDesign = (lettering) => {
  const ground = chooser(lettering.metadata.title)(GROUNDS);

  function blocked({ trim, paper }: Panel, frame = trim): Drawn[] {
    const unit = scaleOf(trim);
    const rule = (by: number, thickness: number): Drawn => {
      const { x, y, width, height } = inset(frame, by * unit);
      return {
        kind: 'shape',
        path: path`M${x} ${y}h${width}v${height}h${-width}Z`,
        color: GOLD,
        strokeWidth: thickness * unit,
      };
    };
    return [fill(paper, ground), rule(24, 2.6), rule(30, 0.9)];
  }

  function front(panel: Panel): Drawn[] {
    const { trim } = panel;
    const [across, down] = [(36 * scaleOf(trim)) / trim.width, (36 * scaleOf(trim)) / trim.height];
    const corners = [
      [across, down],
      [1 - across, down],
      [1 - across, 1 - down],
      [across, 1 - down],
    ] as const;
    const look = { family: 'heading', color: GOLD } as const;
    const place = { left: 0.15, align: 'center' } as const;
    return [
      ...blocked(panel),
      ...corners.map(([x, y], turn) =>
        figure(
          CORNER.map((outline) => placed(outline, 0, 0, 90 * turn)),
          GOLD,
          trim,
          x,
          y,
        ),
      ),
      titleIn(
        lettering,
        trim,
        { ...place, top: 0.17, bottom: 0.54, gravity: 0.6 },
        { ...look, size: 46, leading: 1.16, letters: 'upper', tracking: 0.06 },
        { ...look, size: 21, leading: 1.2, italic: true },
      ),
      figure(ORNAMENT_OUTLINES.vine(), GOLD, trim, 0.5, 0.6, 1.55),
      authorsIn(
        lettering,
        trim,
        { ...place, top: 0.67, bottom: 0.83, gravity: 0.2 },
        { ...look, size: 22, leading: 1.3, letters: 'upper', tracking: 0.14 },
      ),
    ];
  }

  return {
    front,
    // The frame closes above the barcode, which would cover its corner.
    back: (panel, _text, foot) =>
      blocked(panel, { ...panel.trim, height: foot - panel.trim.y + 8 * scaleOf(panel.trim) }),
    backInk: '#f4ead2',
    spine: { ground, ink: GOLD },
    look: { family: 'heading' },
  };
};
