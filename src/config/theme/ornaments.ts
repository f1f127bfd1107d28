import { canonical } from '../keys.js';

/** The ornaments that Codexis draws, each with the text that stands in for it where only text can be shown. */
const ORNAMENT_TEXTS = {
  vine: '❦',
  flourish: '❧',
  sprig: '❧',
  compass: '✦',
  moons: '• ◆ •',
  lozenge: '◆',
  'swelled-rule': '———',
  wave: '~',
  slashes: '/ / /',
  dots: '• • •',
} as const;

export type DrawingName = keyof typeof ORNAMENT_TEXTS;

export const DRAWING_NAMES = Object.keys(ORNAMENT_TEXTS) as DrawingName[];

/** What an author typed for an ornament: the name of a drawing, or else the text itself. */
export function ornamentNamed(typed: string): { text: string; drawing?: DrawingName } {
  const drawing = DRAWING_NAMES.find((name) => name === canonical(typed));
  return drawing ? { text: ORNAMENT_TEXTS[drawing], drawing } : { text: typed };
}
