// The one notice and the one warning that say what was made of a Word file.
import { labelOf } from '../structure/labels.js';
import { roleHintOf } from '../structure/roles.js';
import { element } from '../tree/element.js';
import { isParagraph, type Problem, singleSpaced } from './model.js';
import type { Tally } from './reading.js';
import type { Structure } from './structure.js';

const counted = (count: number, thing: string, plural = `${thing}s`) =>
  count > 0 ? `${count} ${count === 1 ? thing : plural}` : '';

function listed(things: (string | false | undefined)[]): string {
  const all = things.filter(Boolean);
  return all.length > 1 ? `${all.slice(0, -1).join(', ')} and ${all.at(-1)}` : all.join('');
}

export function editingMarks({ changes, comments, hidden, firstLine }: Tally): Problem | undefined {
  if (firstLine === undefined) return undefined;
  const leftOut = listed([
    counted(comments, 'comment'),
    counted(hidden, 'passage of hidden text', 'passages of hidden text'),
  ]);
  const clauses = [
    changes > 0 && `${counted(changes, 'tracked change')} ${changes === 1 ? 'was' : 'were'} accepted`,
    leftOut && `${leftOut} ${comments + hidden === 1 ? 'was' : 'were'} left out`,
  ];
  const hint =
    'To see what the book says, accept all changes and delete the comments and hidden text in Word.';
  return { code: 'editor-marks', message: `${clauses.filter(Boolean).join('; ')}.`, line: firstLine, hint };
}

/** `credits` are the title and authors that the file gives the book. */
export function structureFound(
  structure: Structure,
  tally: Tally,
  credits: { title?: string; authors: string[] },
): string {
  const { items, guessedChapters, sceneGaps, hadTypedContents, titlePage } = structure;
  const paragraphs = items.filter(isParagraph);
  const headings = paragraphs.filter(({ role }) => role === 'heading');
  const kindOf = (text: string) => labelOf(singleSpaced(text))?.kind;
  const labelledParts = headings.filter(
    ({ text, className }) => className === 'part' || kindOf(text) === 'part',
  );
  const parts = labelledParts.length < headings.length ? labelledParts : [];
  const others = headings.filter((one) => !parts.includes(one));
  const level =
    others.find(({ text }) => kindOf(text) === 'chapter')?.level ??
    others.reduce((least, one) => Math.min(least, one.level), 9);
  const sections = others.filter((one) => one.level <= level);
  const matter = sections.filter(
    ({ text }) => (roleHintOf(element('h1', 0), text).matter ?? 'body') !== 'body',
  ).length;
  const chapters = sections.length - matter;
  const runs = (role: string) =>
    paragraphs.filter((one, index) => one.role === role && paragraphs[index - 1]?.role !== role).length;
  const by =
    guessedChapters === 0
      ? 'by heading styles'
      : guessedChapters >= sections.length
        ? 'by the look of their first lines'
        : `by heading styles, ${guessedChapters} of them by their look`;
  const found = listed([
    credits.title && `the title "${credits.title}"`,
    credits.authors.length > 0 &&
      `the author${credits.authors.length > 1 ? 's' : ''} ${listed(credits.authors)}`,
    counted(parts.length, 'part'),
    chapters > 0 ? `${counted(chapters, 'chapter')} (${by})` : 'no chapters',
    counted(matter, 'section of front or back matter', 'sections of front or back matter'),
    counted(runs('scene-break'), 'scene break'),
    sceneGaps > 0 && `${counted(sceneGaps, 'scene break')} (by empty lines)`,
    counted(runs('quote'), 'block quotation'),
    counted(runs('verse'), 'passage of verse', 'passages of verse'),
  ]);
  const leftOut = listed([
    (tally.contents || hadTypedContents) && 'its own table of contents',
    titlePage?.hadContact && 'its address and word count',
  ]);
  return `Found ${found}.${leftOut && ` Left out ${leftOut}.`}`;
}
