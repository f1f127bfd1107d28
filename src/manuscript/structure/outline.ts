import type { Matter, SectionRole } from '../../book/book.js';
import type { Draft } from '../draft.js';
import { type Element, element, isBlank, isElement, lineOfText, tagOf } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { planByHeadings } from './by-headings.js';
import { planBySummary } from './by-summary.js';
import type { Credits } from './byline.js';
import { labelOf } from './labels.js';
import { type PageMark, takePageMarks, withCopyrightInFront } from './matter-pages.js';
import { isBrief, isInvisible, marksCaptionList, type SectionPlan, type TopNode } from './plan.js';
import { type RoleHint, roleHintOf } from './roles.js';

export type SettledPlan = SectionPlan & { role: SectionRole; matter: Matter };

/** Divides a book into its sections, at least one. `title` is the heading that names the book, if one does. */
export function outline(
  draft: Draft,
  documents: ParsedDocument[],
): { plans: SettledPlan[]; marks: PageMark[]; title?: Element; credits?: Credits } {
  const found =
    draft.layout === 'summary'
      ? { before: [], plans: planBySummary(draft, documents), title: undefined, credits: undefined }
      : planByHeadings(draft, documents);
  const [document] = documents;
  const preamble = document ? [{ ...untitled(document, 0, found.before), role: 'preamble' as const }] : [];
  const plans = [...preamble, ...found.plans].flatMap(withOwnPages);
  followCommands(plans);
  const shown = withoutBlanks(plans).map(withListAsMatter);
  closeSample(shown, draft);
  const settled = withCopyrightInFront(settleMatter(shown), (index) => shown[index]?.matter === 'back');
  return { ...takePageMarks(settled), title: found.title, credits: found.credits };
}

function untitled(document: ParsedDocument, line: number, items: TopNode[]): SectionPlan {
  const at = (items[0]?.document ?? document).source.origin(line);
  return { at, document, heading: element('h1', line), level: 1, depth: 0, rank: 0, stated: false, items };
}

const OWN_PAGES: (SectionRole | undefined)[] = ['dedication', 'copyright', 'colophon'];

/**
 * A division such as `::: dedication` is a section without a heading. So is an epigraph above the first heading, or
 * after the praise or the author's other books.
 */
function withOwnPages(plan: SectionPlan): SectionPlan[] {
  const plans: SectionPlan[] = [{ ...plan, items: [] }];
  for (const item of plan.items) {
    const { document, node } = item;
    const hint = isElement(node) && ['div', 'section'].includes(node.tag) ? roleHintOf(node, '') : undefined;
    const displayed = displayedPage(item, plan);
    if (displayed) {
      const rest = {
        ...untitled(document, displayed.heading.line, []),
        level: plan.level,
        depth: plan.depth,
      };
      const continued = plan.role === 'preamble' ? { role: plan.role } : { matter: plan.matter };
      plans.push(displayed, { ...rest, ...continued });
      continue;
    }
    const isPage =
      OWN_PAGES.includes(hint?.role) ||
      (hint?.role === 'epigraph' &&
        (plan.role === 'preamble' || plan.page === 'praise' || plan.page === 'also-by'));
    if (!isPage || !isElement(node) || hint?.role === plan.role) plans.at(-1)?.items.push(item);
    else {
      const rest = { ...untitled(document, node.line, []), level: plan.level, depth: plan.depth };
      plans.push(
        { ...untitled(document, node.line, [item]), ...hint },
        { ...rest, role: plan.role === 'preamble' ? plan.role : undefined },
      );
    }
  }
  return plans;
}

/** Outside the story, `::: also-by` and the like are pages, and so is a picture of the class `frontispiece`. */
function displayedPage(item: TopNode, around: SectionPlan): SectionPlan | undefined {
  const { document, node } = item;
  if (!isElement(node) || (around.role !== 'preamble' && (around.matter ?? 'body') === 'body'))
    return undefined;
  const [only, ...others] = node.children.filter((child) => !isBlank(child));
  const isPicture = node.tag === 'p' && isElement(only) && only.tag === 'img' && others.length === 0;
  const hint: RoleHint | undefined = isPicture
    ? roleHintOf(only, '')
    : node.tag === 'div'
      ? roleHintOf(node, '')
      : undefined;
  if (!hint?.page || hint.page === around.page || (hint.page === 'contents' && only)) return undefined;
  const items = isPicture ? [item] : node.children.map((child) => ({ document, node: child }));
  const heading = element('h1', node.line, [], isPicture ? {} : node.attributes);
  const matter = around.role === 'preamble' ? 'front' : around.matter;
  return { ...untitled(document, node.line, items), ...hint, heading, matter };
}

/** LaTeX's `\frontmatter`, `\mainmatter`, `\appendix` and `\backmatter` hold for the sections after them. */
function followCommands(plans: SectionPlan[]): void {
  let command: Element | undefined;
  let leavesPart = false;
  for (const plan of plans) {
    const { role, matter } = command ? roleHintOf(command, '') : plan;
    if (command && !plan.stated)
      Object.assign(plan, { role: plan.role ?? role, matter, stated: matter !== 'body' });
    leavesPart &&= plan.role !== 'part';
    if (leavesPart) plan.depth = plan.rank;
    const last = plan.items.findLast(({ node }) => tagOf(node) === '#matter')?.node;
    if (isElement(last)) [command, leavesPart] = [last, true];
  }
}

/** A section that only lists figures or tables is no chapter, at either end of the book. */
function withListAsMatter(plan: SectionPlan): SectionPlan {
  const shown = plan.items.filter(({ node }) => !isInvisible(node));
  const isList = shown.length > 0 && shown.every(({ node }) => marksCaptionList(node));
  return isList && !plan.matter ? { ...plan, matter: 'front' } : plan;
}

/** A page that a sample adds after its chapters and the rest of the story is one of the closing pages. */
function closeSample(plans: SectionPlan[], { sample = 0, sampleHeadings = [] }: Draft): void {
  const isBody = ({ rank, matter = 'body' }: SectionPlan) => rank === 0 && matter === 'body';
  const last = plans.filter((plan) => isBody(plan) && (plan.role ?? 'chapter') === 'chapter')[sample - 1];
  for (const plan of last ? plans.slice(plans.indexOf(last) + 1).reverse() : []) {
    const isOwn = sampleHeadings.some(({ file, line }) => file === plan.at.file && line === plan.at.line);
    if (isOwn && !plan.stated) plan.matter = 'back';
    else if (isBody(plan)) return;
  }
}

/** Drops sections with nothing to print. An anchor at the end of a section was meant for the heading after it. */
function withoutBlanks(plans: SectionPlan[]): SectionPlan[] {
  const kept: SectionPlan[] = [];
  let carried: TopNode[] = [];
  for (const [index, plan] of plans.entries()) {
    const shown = plan.items.findLastIndex(({ node }) => !isInvisible(node)) + 1;
    const isEmpty =
      shown === 0 && plan.heading.children.length === 0 && !plan.stated && !plan.heading.attributes.id;
    const trailing = plan.items.slice(shown);
    if (!isEmpty) kept.push({ ...plan, items: [...carried.splice(0), ...plan.items.slice(0, shown)] });
    const staying =
      trailing.findLastIndex(({ document }) => !isEmpty && document !== plans[index + 1]?.document) + 1;
    for (const item of trailing.slice(0, staying)) kept.at(-1)?.items.push(item);
    carried = [...carried, ...trailing.slice(staying)];
  }
  const last = kept.at(-1) ?? (plans[0] && { ...plans[0], items: [] });
  return last ? [...kept.slice(0, -1), { ...last, items: [...last.items, ...carried] }] : [];
}

/**
 * Front matter is a run at the start and back matter a run at the end, so a chapter in the middle that happens to be
 * called "References" or "Dedication" stays a chapter.
 */
function settleMatter(plans: SectionPlan[]): SettledPlan[] {
  const labelKind = ({ heading }: SectionPlan) => labelOf(lineOfText(heading))?.kind;
  const isSurelyBody = (plan: SectionPlan) =>
    (plan.role === 'part' && plan.matter === 'body') || labelKind(plan) === 'chapter';
  const isBody = (plan: SectionPlan, index: number) =>
    plan.rank === 0 &&
    (plan.role === 'preamble'
      ? index > 0 && plans[index - 1]?.matter !== 'front'
      : (plan.matter ?? 'body') === 'body');
  const firstSure = plans.findIndex(isSurelyBody);
  const lastSure = plans.findLastIndex(isSurelyBody);
  const firstBody = plans.findIndex(isBody);
  const statedFront = plans.findLastIndex(
    ({ stated, matter, role }, index) =>
      (stated || (firstSure >= 0 && (role === 'preface' || role === 'foreword'))) &&
      matter === 'front' &&
      (firstSure < 0 || index < firstSure) &&
      (index < firstBody || (!OWN_PAGES.includes(role) && index < plans.length - 1)),
  );
  const afterFront = plans.findIndex((plan, index) => index > statedFront && isBody(plan, index));
  const start =
    afterFront >= 0
      ? afterFront
      : plans.findIndex(({ matter }, index) => index > statedFront && matter === 'back');
  const lastBody = plans.findLastIndex(isBody);
  const end = plans.findIndex(
    (plan, index) =>
      index > Math.max(afterFront, lastSure) &&
      index >= start &&
      plan.rank === 0 &&
      (index > lastBody || (plan.matter === 'back' && (plan.stated || labelKind(plan) === 'appendix'))),
  );
  return plans.map((plan, index) => {
    // A story that begins without a heading is not front matter.
    const isStory =
      plan.role === 'preamble' &&
      (plans.length === 1 ||
        (index + 1 === start && (!isBrief(plan.items, 4000) || plans[start]?.heading.children.length === 0)));
    const matter = isStory
      ? 'body'
      : start < 0 || index < start
        ? 'front'
        : end >= 0 && index >= end
          ? 'back'
          : 'body';
    const isMisplaced =
      matter === 'body' &&
      !plan.stated &&
      (plan.matter ?? 'body') !== 'body' &&
      labelKind(plan) !== 'appendix';
    const page = isMisplaced && plan.page !== 'contents' ? undefined : plan.page;
    return { ...plan, matter, page, role: isStory || isMisplaced ? 'chapter' : (plan.role ?? 'chapter') };
  });
}
