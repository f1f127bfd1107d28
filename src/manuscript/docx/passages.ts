// Scene breaks, block quotations and verse, as authors type them without styles.
import { areVerse } from '../text/line-ends.js';
import { type BodyLook, commonest, endsLikeProse, isMonospaced, isPlainParagraph, lookOf } from './look.js';
import { type Item, isOnlyText, isParagraph, isShown, type Paragraph } from './model.js';
import { THESIS } from './title-page.js';

const LONGEST_ORNAMENT = 100;
const ORNAMENT =
  /^(?:[*#~§⁂•·∗∞◊×\u25A0-\u25FF\u2605\u2606\u2619\u2660-\u2667\u2720-\u2767]+|[*#~•·_=+<>^|/\\–—-]{3,}|[-~*=]*(?:o[0O]o|x{3,5})[-~*=]*)$/i;

function isOrnament(paragraph: Paragraph): boolean {
  if (paragraph.text.length > LONGEST_ORNAMENT || !isOnlyText(paragraph)) return false;
  const signs = paragraph.text.replace(/\s/g, '');
  return ORNAMENT.test(signs) || (paragraph.format.align === 'center' && /^(?:[–—+-]+|\.{3,5})$/.test(signs));
}

/** A line of asterisks or the like is a scene break, whatever its style. */
export function markOrnaments(items: readonly Item[]): void {
  for (const item of items) {
    if (!isParagraph(item) || item.role === 'code' || item.role === 'dropped' || item.marker) continue;
    if (isOrnament(item)) item.role = 'scene-break';
    else if (item.role === 'scene-break' && /[\p{L}\p{N}]{2}/u.test(item.text) && !item.style.themed)
      item.role = 'body';
  }
}

/** A drawn line above or under a heading is its decoration, and parts no scenes. */
export function dropHeadingRules(items: readonly Item[]): void {
  const isHeading = (item: Item | undefined) => isParagraph(item) && item.role === 'heading';
  for (const [index, item] of items.entries()) {
    if (
      !isParagraph(item) ||
      item.role !== 'scene-break' ||
      item.text !== '' ||
      item.style.role === 'scene-break'
    )
      continue;
    if (isHeading(items[index - 1]) || isHeading(items[index + 1])) item.role = 'dropped';
  }
}

/** Gaps that are more common than this are the author's spacing. */
const MOST_SCENE_GAPS = 0.1;

/** In a book with no other scene breaks, the few gaps that are wider than the usual one are those. Gives how many. */
export function markSceneGaps(items: readonly Item[]): number {
  if (items.some((item) => isParagraph(item) && item.role === 'scene-break')) return 0;
  const isRunning = (item: Item | undefined): item is Paragraph =>
    isPlainParagraph(item) &&
    item.role === 'body' &&
    (item.format.align ?? 'start') === 'start' &&
    endsLikeProse(item.text);
  const gaps = items.filter(
    (item, index): item is Paragraph => isRunning(item) && !item.newPage && isRunning(items[index - 1]),
  );
  const usual = commonest(gaps.map(({ blanks }) => [blanks, 1])) ?? 0;
  const wider = gaps.filter(({ blanks }) => blanks > usual);
  if (wider.length < 2 || wider.length > gaps.length * MOST_SCENE_GAPS) return 0;
  for (const paragraph of wider) paragraph.opensScene = true;
  return wider.length;
}

/** In points. */
const LEAST_INDENT = 14;
const LONGEST_VERSE = 72;

const linesOf = (paragraphs: Paragraph[]) =>
  paragraphs.flatMap(({ text }) => text.split('\n')).filter((line) => line.trim());

/** Short lines that are set apart are verse, unless they are an exchange of speech or each a sentence. */
function readAsVerse(lines: string[]): boolean {
  const runsOn = lines.slice(0, -1).filter((line) => !/[.!?…]["'”’»]*$/.test(line.trim()));
  return (
    lines.length > 1 &&
    lines.every(({ length }) => length <= LONGEST_VERSE) &&
    runsOn.length > 0 &&
    runsOn.length >= (lines.length - 1) / 3
  );
}

/** The runs of neighbours for which `kindOf` gives the same. */
function runsOf<Kind>(
  items: readonly Item[],
  kindOf: (paragraph: Paragraph) => Kind | undefined,
): [Kind, Paragraph[]][] {
  const runs: [Kind, Paragraph[]][] = [];
  let open: [Kind, Paragraph[]] | undefined;
  for (const item of items) {
    const kind = isParagraph(item) ? kindOf(item) : undefined;
    if (kind === undefined || !isParagraph(item)) open = undefined;
    else if (open?.[0] === kind && !item.newPage) open[1].push(item);
    else {
      open = [kind, [item]];
      runs.push(open);
    }
  }
  return runs;
}

const LOOKS_LIKE_CODE = /[{}=<>_\\]|\w\(|^\s*[$#]|--\w/;

/** Gives their roles to paragraphs that are indented as a block, to runs of short lines, and to code. */
export function markPassages(items: readonly Item[], body: BodyLook): void {
  let listIndent: number | undefined;
  const runs = runsOf(items, (paragraph) => {
    const { role, marker, format, text, pieces, style, box } = paragraph;
    const continuesList =
      listIndent !== undefined &&
      (paragraph.ownIndent ?? (style.name === 'list-paragraph' ? listIndent : 0)) >= listIndent;
    listIndent = marker
      ? Math.min(listIndent ?? marker.indent, marker.indent)
      : continuesList
        ? listIndent
        : undefined;
    if (
      role !== 'body' ||
      marker ||
      continuesList ||
      box ||
      text === '' ||
      (style.themed && paragraph.ownIndent === undefined)
    )
      return undefined;
    if (!body.monospaced && pieces.every((piece) => !isShown(piece) || isMonospaced(piece.format)))
      return 'monospaced';
    if (format.align === 'center' && body.align !== 'center') return 'centred';
    // A hanging indent is that of a bibliography, unless the first line is indented too.
    const indent = (format.indent ?? 0) + Math.min(0, format.firstLine ?? 0);
    if (indent >= body.indent + LEAST_INDENT && style.name !== 'list-paragraph') return 'indented';
    return text.length <= LONGEST_VERSE && !/["“”]/.test(text) && !text.includes('\n') ? 'short' : undefined;
  });
  const mark = (paragraphs: Paragraph[], role: Paragraph['role']) => {
    for (const paragraph of paragraphs) paragraph.role = role;
  };
  for (const [kind, run] of runs) {
    const lines = linesOf(run);
    if (kind === 'monospaced' && lines.some((line) => LOOKS_LIKE_CODE.test(line))) mark(run, 'code');
    else if (kind === 'indented') {
      const isSigned = run.length > 1 && /^(?:[—―–]|--)/.test(run.at(-1)?.text ?? '');
      const isVerse = readAsVerse(isSigned ? lines.slice(0, -1) : lines);
      mark(run, isVerse ? 'verse' : 'quote');
    } else if (kind === 'centred') {
      const isPlain = run.every((one) => !lookOf(one, body).bold && !lookOf(one, body).larger);
      const isTitlePage = lines.some((line) => THESIS.test(line));
      if (isPlain && !isTitlePage && lines.length > 2 && readAsVerse(lines)) mark(run, 'verse');
    } else if (kind === 'short') {
      // A poem starts at the first line that runs on, and ends with the line after the last.
      const runsOn = ({ text }: Paragraph) => /[\p{L},;]$/u.test(text);
      const poem = run.slice(Math.max(0, run.findIndex(runsOn)), run.findLastIndex(runsOn) + 2);
      if (
        areVerse(linesOf(poem)) &&
        readAsVerse(linesOf(poem)) &&
        poem.some(({ text }) => /[,;]$/.test(text))
      )
        mark(poem, 'verse');
    }
  }
}
