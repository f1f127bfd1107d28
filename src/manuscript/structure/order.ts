import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { lineOfText } from '../tree/element.js';
import { labelOf } from './labels.js';
import type { SectionPlan } from './plan.js';
import { roleHintOf } from './roles.js';

/** Files in the order of their names put `appendix.md` before `chapter1.md`, and `preface.md` after it. */
export function reportOddOrder(plans: readonly SectionPlan[], report: Report): void {
  const titles = plans.map(({ heading }) => lineOfText(heading));
  const first = titles.findIndex((title) => labelOf(title)?.kind === 'chapter');
  if (first < 0) return;
  for (const [index, { heading, document, at, rank }] of plans.entries()) {
    const title = titles[index] ?? '';
    const { role } = roleHintOf(heading, title);
    const isOdd = index < first ? role === 'appendix' : role === 'foreword' || role === 'preface';
    if (!isOdd || rank > 0 || document === plans[first]?.document) continue;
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
