const DRAWING_LANGUAGES = /^(bob|svgbob|aasvg|goat|ditaa|ascii(-?art)?|diagram)$/i;
const PLAIN_LANGUAGES = /^(text|txt|plain(text)?|none|ignore|raw|console|output)$/i;

/** Box-drawing characters, or the edge of a box or the shaft of an arrow in ASCII. */
const STROKE = /[\u2500-\u257F]{2}|[+.'`|*][-=_]{3,}[+.'`|*>]|<-{3}|-{3}>(?! \S+:\d)/;
const UPRIGHT = /[|\u2502\u2503\u2551].*[|\u2502\u2503\u2551]/;

/** Whether a block of code is a picture made of characters, whose lines make sense only above one another. */
export function isDrawing(lines: string[], language: string | undefined): boolean {
  if (language && DRAWING_LANGUAGES.test(language)) return true;
  if (language && !PLAIN_LANGUAGES.test(language)) return false;
  const written = lines.filter((line) => line.trim());
  const strokes = written.filter((line) => STROKE.test(line)).length;
  const drawn = written.filter((line) => STROKE.test(line) || UPRIGHT.test(line)).length;
  return (strokes > 0 && drawn > 1 && drawn >= written.length / 2) || isWideTable(written);
}

/** In characters: wider than a page's code, and narrow enough to be shrunk onto it upright. */
const WIDE_TABLE = { least: 60, most: 100 };
const FEWEST_ROWS = 3;

/** A table that a program printed: most lines have gaps between columns, and end at the same place. */
function isWideTable(lines: string[]): boolean {
  if (lines.some(({ length }) => length > WIDE_TABLE.most)) return false;
  const widths = lines.filter((line) => /\S {2,}\S.* {2,}\S/.test(line)).map(({ length }) => length);
  const usual = widths[widths.length >> 1] ?? 0;
  const rows = widths.filter((width) => width === usual).length;
  return usual >= WIDE_TABLE.least && rows >= FEWEST_ROWS && rows >= lines.length / 2;
}
