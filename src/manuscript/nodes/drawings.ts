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
  return strokes > 0 && drawn > 1 && drawn >= written.length / 2;
}
