import { clusterEnd } from '../../fonts/clusters.js';
import type { Item } from '../items.js';
import { labelOf } from './label.js';
import type { InlineContext } from './line.js';
import type { Cutout } from './lines.js';
import { moved } from './place.js';
import { type Prose, partOf } from './prose.js';
import { changed, withFont, withStyle } from './run-style.js';

interface DropCap extends Cutout {
  /** How much of the text it takes. */
  length: number;
  items: Item[];
}

/** Small capitals run to the end of the word that reaches this many characters, or of a shorter first phrase. */
const LEAD_IN = 13;
const LONGEST_LEAD_IN = 40;

/** A capital, with any quotation mark or the like before it. */
const INITIAL = /^[\p{Pi}\p{Pf}\p{Ps}"'¿¡]{0,2}(?=\p{Lu})/u;
const CASED_START = /^\P{L}{0,8}[\p{Lu}\p{Ll}]/u;

/** Between a drop capital and the text beside it, in ems of the text. */
const DROP_CAP_GAP = 0.28;

/** Puts the opening words in the theme's style for them. */
export function styleFirstWords(prose: Prose, { theme }: InlineContext): void {
  const opening = prose.text.slice(0, LONGEST_LEAD_IN + 1);
  if (!CASED_START.test(opening)) return;
  let end = 0;
  for (const { index, 0: word } of opening.matchAll(/[^\s—]+/g)) {
    if (index + word.length > LONGEST_LEAD_IN) break;
    end = index + word.length;
    // A short word with a point is more often "Mr." than a sentence.
    if (end >= LEAD_IN || /[,;:!?…]\W*$|.{4}\.\W*$/.test(word) || /[\v—]/.test(opening.charAt(end))) break;
  }
  const style = theme.styles['first-words'];
  if (style.case === 'upper') {
    // Offsets into the text must hold, so a letter whose capital is longer, such as ß, stays.
    const upper = (letter: string) =>
      letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter;
    prose.text = prose.text.slice(0, end).replace(/\p{Ll}/gu, upper) + prose.text.slice(end);
  }
  prose.runs = prose.runs.flatMap((run) => {
    if (run.start >= end || run.object || run.look.code || run.look.font.position) return run;
    const small = partOf(run, run.start, Math.min(run.end, end));
    small.look = withStyle(run.look, style, theme);
    return run.end > end ? [small, partOf(run, end, run.end)] : small;
  });
}

/** The first letter, from the height of the first line's capitals to the baseline of the last. Nothing when it is no capital. */
export function dropCapOf(
  prose: Prose,
  lines: number,
  leading: number,
  context: InlineContext,
): DropCap | undefined {
  const opening = INITIAL.exec(prose.text)?.[0];
  if (opening === undefined) return undefined;
  const length = clusterEnd(prose.text, opening.length);
  const run = prose.runs.find(({ end }) => end >= length);
  if (!run || run.level > 0 || run.look.code || run.look.decoration) return undefined;

  const { theme } = context;
  const plain = withFont(run.look, { smallCaps: undefined, tracking: undefined });
  const look = withStyle(plain, { ...theme.styles['drop-cap'], size: undefined }, theme);
  const font = context.fonts.font(look.font);
  const letter = prose.text.slice(opening.length, length);
  const { shaped } = font.shape(letter);
  const glyph = shaped.face === font.face.id ? shaped.glyphs[0] : undefined;
  if (!glyph) return undefined;

  const drop = (lines - 1) * leading;
  const textCapitals = context.fonts.font(plain.font).face.capHeight;
  const size = look.size * (textCapitals / font.face.capHeight) + drop / font.face.capHeight;
  const ink = font.face.ink(glyph);
  // A quotation mark stays at the size of the text, where it does not outweigh the letter.
  const quote = labelOf(opening, plain, 'ltr', undefined, context);
  const capital = labelOf(letter, changed(look, { size }), 'ltr', undefined, context);
  const x = quote.right - Math.max(0, ink.left) * size;
  return {
    length,
    // The tail of a Q or a J needs one more line.
    lines: ink.depth * size > leading / 3 ? lines + 1 : lines,
    width: x + ink.right * size + DROP_CAP_GAP * look.size,
    items: [...quote.items, ...moved(capital.items, x, drop)],
  };
}

/** The same prose without the letters that a drop capital has taken. */
export function afterDropCap(prose: Prose, { length }: DropCap): Prose {
  const from = prose.text[length] === ' ' ? length + 1 : length;
  const runs = prose.runs
    .filter(({ end }) => end > from)
    .map((run) => partOf(run, Math.max(run.start, from), run.end));
  return { ...prose, runs };
}
