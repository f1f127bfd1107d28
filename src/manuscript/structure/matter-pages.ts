// The pages around the text that are displayed rather than read: how they are known, and where they stand.
import type { GeneratedPage, MatterPage } from '../../book/book.js';
import { lineOfText } from '../tree/element.js';
import type { SettledPlan } from './outline.js';
import { isBrief, isInvisible } from './plan.js';

export type PageName = MatterPage | 'contents';

/** Usual titles, in lower case. */
const TITLES: [PageName, RegExp][] = [
  ['half-title', /^(?:half[- ]title(?: page)?|schmutztitel|faux-titre|anteportada|occhiello)$/],
  ['title-page', /^(?:title page|titelseite|page de titre|frontespizio|folha de rosto|титульный лист)$/],
  ['frontispiece', /^(?:frontispiece|frontispiz|frontispice|frontispicio|фронтиспис)$/],
  ['praise', /^(?:(?:advance |early |more )?(?:praise|acclaim) for .+|advance praise|pressestimmen)$/],
  [
    'also-by',
    /^(?:also by|also available|(?:also|more|(?:other |more )?books|other (?:titles|works|novels)) by .+|by the same author|du même auteur|de la même autrice|vom selben autor|von derselben autorin|del mismo autor|de la misma autora|do mesmo autor|da mesma autora|dello stesso autore|della stessa autrice|van dezelfde auteur|tego samego autora|того же автора)$/,
  ],
  [
    'contents',
    /^(?:(?:table of )?contents|inhalt|inhaltsverzeichnis|table des matières|sommaire|sumário|inhoud|spis treści|содержание|оглавление|目次|目录)$/,
  ],
];

export function pageByTitle(title: string): PageName | undefined {
  const text = title.toLowerCase().replace(/[.:]$/, '');
  return TITLES.find(([, titles]) => titles.test(text))?.[0];
}

export function pageByClass(name: string): PageName | undefined {
  return TITLES.find(([page]) => page === name)?.[0];
}

/** Where the author asked for a generated page. `index` counts the sections before it. */
export interface PageMark extends Omit<GeneratedPage, 'before'> {
  index: number;
}

/** A heading with nothing under it marks the place of the page that it names, and is no section. */
export function takePageMarks(all: SettledPlan[]): { plans: SettledPlan[]; marks: PageMark[] } {
  const plans: SettledPlan[] = [];
  const marks: PageMark[] = [];
  for (const [index, plan] of all.entries()) {
    const holdsSections = (all[index + 1]?.depth ?? 0) > plan.depth;
    const kind = holdsSections ? undefined : markedKind(plan);
    const title = kind === 'contents' && lineOfText(plan.heading);
    if (kind) marks.push({ kind, index: plans.length, ...(title && { title }) });
    else plans.push(plan);
  }
  return plans.length > 0 ? { plans, marks } : { plans: all, marks: [] };
}

function markedKind({ page, role, heading, items }: SettledPlan): GeneratedPage['kind'] | undefined {
  if (!items.every(({ node }) => isInvisible(node))) return undefined;
  if (page === 'contents') return page;
  const title = lineOfText(heading);
  if (role === 'copyright') return role;
  return (page === 'half-title' || page === 'title-page') && (!title || pageByTitle(title))
    ? page
    : undefined;
}

/** A copyright page written at the end becomes front matter, unless it is marked as back matter or is a whole licence. */
export function withCopyrightInFront(plans: SettledPlan[], statedBack: (index: number) => boolean) {
  const index = plans.findIndex(({ role }) => role === 'copyright');
  const plan = plans[index];
  if (plan?.matter !== 'back' || statedBack(index) || !isBrief(plan.items)) return plans;
  const frontEnd = plans.findIndex(({ matter }) => matter !== 'front');
  return plans.toSpliced(index, 1).toSpliced(frontEnd, 0, { ...plan, matter: 'front', depth: 0 });
}
