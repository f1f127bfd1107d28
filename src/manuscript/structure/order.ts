import type { SectionRole } from '../../book/book.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { lineOfText } from '../tree/element.js';
import { labelOf } from './labels.js';
import type { SectionPlan } from './plan.js';
import { roleHintOf } from './roles.js';

/** Where no chapter has a number, the story has surely begun after so many sections, or by the middle of the book. */
const MOST_IN_FRONT = 3;

/** These may stand elsewhere on purpose, so they are odd only in a file that has no number. */
const OPENING: (SectionRole | undefined)[] = ['prologue', 'introduction', 'dedication'];
const CLOSING: (SectionRole | undefined)[] = ['epilogue', 'afterword', 'about-the-author'];

/** Files in the order of their names put `appendix.md` before `chapter1.md`, and `preface.md` after it. */
export function reportOddOrder(plans: readonly SectionPlan[], report: Report): void {
  const titles = plans.map(({ heading }) => lineOfText(heading));
  const kinds = titles.map((title) => labelOf(title)?.kind);
  const numbered = kinds.indexOf(kinds.includes('chapter') ? 'chapter' : 'numeral');
  const first = numbered < 0 ? Math.max(MOST_IN_FRONT, Math.floor(plans.length / 2)) : numbered;
  for (const [index, { heading, document, at, rank }] of plans.entries()) {
    const title = titles[index] ?? '';
    const { role } = roleHintOf(heading, title);
    const isByName = !/\d[^/\\]*$/.test(at.file);
    const closes = role === 'appendix' || (isByName && CLOSING.includes(role));
    const opens = role === 'foreword' || role === 'preface' || (isByName && OPENING.includes(role));
    const isOdd = index < first ? closes && (numbered >= 0 || index === 0) : opens;
    const chapter = numbered < 0 ? (plans[index - 1] ?? plans[1]) : plans[first];
    if (!isOdd || rank > 0 || document === chapter?.document) continue;
    const side = index < first ? 'before' : 'after';
    const message = `"${title}" comes ${side} the first chapter, since the files are in the order of their names.`;
    report(
      diagnostic(
        'file-order',
        message,
        at,
        'Number the files, or list them under "chapters" in codexis.yaml.',
      ),
    );
  }
}
