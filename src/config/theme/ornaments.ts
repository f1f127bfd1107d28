import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { canonical } from '../keys.js';
import { didYouMean } from '../suggest.js';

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

/** The `scene-break` that is an empty line, and the mark that it has at the edge of a page. */
export const BLANK = { name: 'blank', mark: '* * *' };

/** What an author typed for an ornament: the name of a drawing, or else the text itself. */
export function ornamentNamed(typed: string): { text: string; drawing?: DrawingName } {
  const drawing = DRAWING_NAMES.find((name) => name === canonical(typed));
  return drawing ? { text: ORNAMENT_TEXTS[drawing], drawing } : { text: typed };
}

/** Warns of a word that is a slip away from an ornament's name, since it would be printed at every break. */
export function checkOrnament(typed: string, at: Source | undefined, report: Report): void {
  const names = [...DRAWING_NAMES, BLANK.name];
  const hint = /^[a-z-]+$/.test(typed) && !names.includes(typed) && didYouMean(typed, names);
  if (hint)
    report(
      diagnostic('ignored-setting', `No ornament is called "${typed}", so that word is printed.`, at, hint),
    );
}
