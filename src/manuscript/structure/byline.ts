import { lineOfText, tagOf } from '../tree/element.js';
import { isBrief, type SectionPlan } from './plan.js';

/** What a manuscript's own title page says besides the title. */
export interface Credits {
  author?: string;
  subtitle?: string;
}

const BYLINE = /^(?:by|By|BY) (\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|and|&|de|van|von)){1,7})$/u;
const LONGEST_TITLE_PAGE = 500;

type Passage = Pick<SectionPlan, 'heading' | 'level' | 'items' | 'role'> & { text: string; label?: string };

function authorIn({ items: [first] }: Passage): string | undefined {
  return first && tagOf(first.node) === 'p' ? BYLINE.exec(lineOfText(first.node))?.[1] : undefined;
}

/**
 * Takes out of `passages` the "by A. N. Author" under the first heading, which is then the book's title, and a
 * subtitle between the two. In a collection, where other pieces have such a line too, it takes nothing.
 */
export function takeByline(passages: Passage[]): Credits | undefined {
  const [title, ...others] = passages;
  if (title?.level !== 1 || title.label || title.role) return undefined;
  const isLone = others.every(({ level }) => level > 1);
  if (!isLone && !isBrief(title.items, LONGEST_TITLE_PAGE)) return undefined;
  if (passages.filter(authorIn).length > 1) return undefined;
  for (const [index, passage] of passages.slice(0, 3).entries()) {
    if (index > 0 && (passage.level === 1 || passage.label || passage.role)) break;
    const asHeading = index > 0 ? BYLINE.exec(passage.text)?.[1] : undefined;
    const author =
      asHeading ??
      (index === 0 || (index === 1 && passage.items.length === 1) ? authorIn(passage) : undefined);
    if (author) {
      const [between] = passages.splice(1, index);
      title.items = passage.items.slice(asHeading ? 0 : 1);
      return { author, subtitle: asHeading && between === passage ? undefined : between?.text };
    }
    if (passage.items.length > 0) break;
  }
  return undefined;
}
