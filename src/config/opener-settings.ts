// How the settings of chapter openers, scene breaks and running heads are written.
import * as z from 'zod/mini';
import { HEAD_FIELD, HEAD_FIELDS } from './head-fields.js';
import { canonical } from './keys.js';
import type { Design, RunningHead } from './settings.js';
import { didYouMean, nearest } from './suggest.js';
import { BLANK, DRAWING_NAMES, ornamentNamed } from './theme/ornaments.js';
import { choice, convert, flag, group, length, path, percentage, scalar, setting } from './values.js';

const IMAGE_FILE = /\.(png|jpe?g|gif|webp|avif|tiff?|svg)$/i;

const sizedImage = group({ image: path, width: z.optional(length) });

export type SizedImage = z.output<typeof sizedImage>;

export const chapterOpener = group({
  align: setting('Where the heading stands.', choice('center', 'start')),
  sink: setting('The share of the page left empty above the heading, such as 14%.', percentage(50)),
  'first-words': setting('How the text begins.', choice('plain', 'small-caps', 'drop-cap')),
  number: setting('How a chapter’s number is written.', choice('as-typed', 'numeral', 'word', 'roman')),
  label: setting('Whether a word such as “Chapter” stands before the number.', flag),
  image: setting('A picture above the heading of every chapter.', path),
  'image-width': setting('How wide that picture is.', length),
  background: setting('A picture behind the first page of every chapter.', path),
});

const namedBreak = scalar(
  'text',
  { type: ['string', 'number'], examples: [BLANK.name, ...DRAWING_NAMES] },
  (typed) => (IMAGE_FILE.test(typed) ? { image: typed } : typed),
);

export const sceneBreak = z.union([namedBreak, sizedImage]);

/** A break that is an image is on the Book's nodes, and keeps the usual mark here for where it cannot be shown. */
export function sceneBreakDesign(
  stated: string | SizedImage,
): Pick<Design, 'sceneBreak' | 'sceneBreakDrawing' | 'sceneBreakBlank'> {
  if (typeof stated !== 'string') return { sceneBreak: BLANK.mark };
  if (canonical(stated) === BLANK.name) return { sceneBreak: BLANK.mark, sceneBreakBlank: true };
  const { text, drawing } = ornamentNamed(stated);
  return { sceneBreak: text, ...(drawing && { sceneBreakDrawing: drawing }) };
}

const HEAD_KINDS = ['author', 'title', 'chapter', 'none'] as const;

/** A lone word in lower case that is one slip from a kind, or a field that does not exist, is a mistake. */
function mistakeIn(typed: string): string | undefined {
  if (/^[a-z]+$/.test(typed) && nearest(typed, HEAD_KINDS, 1)) return didYouMean(typed, HEAD_KINDS);
  const fields: readonly string[] = HEAD_FIELDS;
  const unknown = [...typed.matchAll(HEAD_FIELD)].find(([, name = '']) => !fields.includes(name))?.[1];
  if (unknown === undefined) return undefined;
  return didYouMean(unknown, fields) ?? `In braces it takes ${fields.join(', ')}.`;
}

const runningHead = scalar(
  'author, title, chapter, none or a text such as "{author} · {title}"',
  { type: ['string', 'number'], examples: [...HEAD_KINDS] },
  (typed): RunningHead | { text: string } | undefined =>
    HEAD_KINDS.find((kind) => kind === canonical(typed)) ?? (mistakeIn(typed) ? undefined : { text: typed }),
  mistakeIn,
);

const heads = group({ left: z.optional(runningHead), right: z.optional(runningHead) });

export const runningHeads = z.union([
  convert(runningHead, (both): z.output<typeof heads> => ({ left: both, right: both })),
  heads,
]);

export function runningHeadsDesign(
  stated: Required<z.output<typeof heads>>,
): Pick<Design, 'runningHeads' | 'runningHeadTexts'> {
  const kindOf = (head: typeof stated.left) => (typeof head === 'string' ? head : 'title');
  const texts = Object.entries(stated).flatMap(([side, head]) =>
    typeof head === 'object' ? [[side, head.text]] : [],
  );
  return {
    runningHeads: { left: kindOf(stated.left), right: kindOf(stated.right) },
    ...(texts.length > 0 && { runningHeadTexts: Object.fromEntries(texts) }),
  };
}
