// Divides a box set: each volume as the book that it is, and the set's own pages around them.

import type { Volume } from '../../book/book.js';
import type { Draft, DraftVolume, PartTitle } from '../draft.js';
import { element, lineOfText } from '../tree/element.js';
import { type ParsedDocument, parseDocuments, withKeptTrees } from '../tree/parse.js';
import { labelOf } from './labels.js';
import { outline, type SettledPlan } from './outline.js';
import { sameTitle } from './plan.js';

type Outline = ReturnType<typeof outline>;

/** The documents of any book. A volume's files share their link definitions with one another alone. */
export async function parseByVolume(draft: Draft): Promise<ParsedDocument[]> {
  const documents: ParsedDocument[] = [];
  await withKeptTrees(draft, async (trees) => {
    for (const volume of new Set(draft.entries.map((entry) => entry.volume))) {
      const entries = draft.entries.filter((entry) => entry.volume === volume);
      for (const document of await parseDocuments({ ...draft, entries }, trees)) documents.push(document);
    }
  });
  const order = new Map(draft.entries.map((entry, index) => [entry, index]));
  return documents.sort((a, b) => (order.get(a.source) ?? 0) - (order.get(b.source) ?? 0));
}

/** The outline of any book, with volumes or without. */
export function outlineWithVolumes(draft: Draft, documents: ParsedDocument[]): Outline {
  const openers = draft.entries.filter((entry): entry is PartTitle => entry.kind === 'part' && !!entry.opens);
  if (openers.length === 0) return outline(draft, documents);
  const set = outline({ ...draft, entries: draft.entries.filter(({ volume }) => !volume) }, documents);
  const plans: SettledPlan[] = [];
  const starts: number[] = [];
  let afterVolume = false;
  for (const plan of set.plans) {
    starts.push(plans.length);
    const volume = openers.find(({ at }) => at === plan.at)?.opens;
    if (plan.role === 'part') afterVolume = volume !== undefined;
    if (volume) for (const one of volumePlans(plan, volume, draft, documents)) plans.push(one);
    // The set's own chapters belong to no volume.
    else plans.push(afterVolume ? { ...plan, depth: plan.rank } : plan);
  }
  const marks = set.marks.map((mark) => ({ ...mark, index: starts[mark.index] ?? plans.length }));
  return { ...set, plans, marks };
}

/** The volume whose text a section has. */
export function volumeOf({ outside, document, items }: SettledPlan): DraftVolume | undefined {
  return (outside ? items[0]?.document : document)?.source.volume;
}

/** Its title page, then its copyright, then the rest of it a level down. The set has the one table of contents. */
function volumePlans(
  opener: SettledPlan,
  volume: DraftVolume,
  set: Draft,
  all: ParsedDocument[],
): SettledPlan[] {
  const entries = set.entries.filter((entry) => entry.volume === volume);
  const documents = all.filter(({ source }) => entries.includes(source));
  const { layout, names, rights, subtitle, series } = volume;
  const found = outline(
    { ...set, entries, layout, title: names.own, signed: volume.authors.length > 0 },
    documents,
  );
  const own = names.own ?? (found.title && lineOfText(found.title));
  const [title = names.file, label = series] = titleAndLabel(own, names.listed);
  const authors = found.credits?.author ? [found.credits.author] : volume.authors;
  const facts: Volume = { title, ...(subtitle && { subtitle }), ...(label && { label }), authors };

  const inFront = (test: (plan: SettledPlan) => boolean) =>
    found.plans.find((plan) => plan.matter === 'front' && test(plan));
  const ownPage = inFront(({ page }) => page === 'title-page');
  const heading = element('h1', 0, [title], { class: 'unnumbered' });
  const first: SettledPlan = ownPage?.heading.children.length
    ? { ...ownPage, role: 'part', matter: 'body', volume: facts }
    : { ...opener, heading, volume: facts };
  const { document } = opener;
  const statement: SettledPlan | undefined =
    rights && !found.plans.some(({ role }) => role === 'copyright')
      ? {
          ...opener,
          role: 'copyright',
          matter: 'front',
          heading: element('h1', 0),
          items: rights.split('\n\n').map((text) => ({ document, node: element('p', 0, [text]) })),
        }
      : undefined;
  const copyright = inFront(({ role }) => role === 'copyright') ?? statement;
  const rest = found.plans.filter((plan) => plan !== copyright && (plan !== ownPage || !first.page));
  const inside = [...(copyright ? [copyright] : []), ...rest];
  return [first, ...inside.map((plan) => ({ ...plan, depth: plan.depth + 1 }))];
}

/** A volume may have two names. One such as "Book One" is its label, whether the set gives it or the book. */
function titleAndLabel(own: string | undefined, listed: string): (string | undefined)[] {
  if (!own || !listed || sameTitle(own, listed)) return [own || listed || undefined];
  const isLabel = (name: string) => labelOf(name)?.label.length === name.length;
  return isLabel(own) && !isLabel(listed) ? [listed, own] : [own, listed];
}
