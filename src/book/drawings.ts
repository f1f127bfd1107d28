import type { Code } from './nodes.js';

/** The columns of code that a small reader's screen holds at the usual size. */
const SCREEN_COLUMNS = 44;
const SMALLEST_SCALE = 0.35;

export function columnsOf({ lines }: Pick<Code, 'lines'>): number {
  const length = (line: Code['lines'][number]) => line.reduce((sum, { text }) => sum + text.length, 0);
  return lines.reduce((most, line) => Math.max(most, length(line)), 1);
}

/** The share of code's size at which a drawing made of characters fits a screen whose width is not known. */
export function drawingScale(code: Code): number {
  return Math.max(SMALLEST_SCALE, Math.min(1, Math.floor((100 * SCREEN_COLUMNS) / columnsOf(code)) / 100));
}
