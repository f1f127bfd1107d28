import type { Style, TextElement } from './elements.js';
import { type Phrase, paragraph } from './inlines.js';
import { aligned, type Scope } from './scope.js';

/** The height of a Kindle's page at its usual text size. */
const PAGE_EMS = 32;

/** A heading of any level, which a Kindle lists and never leaves alone at the foot of a page. */
export function headingElement(
  phrases: readonly Phrase[],
  level: number,
  own: Style,
  scope: Scope,
): TextElement[] {
  const style: Style = {
    ...(scope.design.headings === 'sans' && { family: 'sans-serif' }),
    ...own,
    role: 'heading',
    hyphenate: false,
    keepTogether: true,
    keepWithNext: true,
  };
  return paragraph(phrases, style, scope).map((element) => ({ ...element, headingLevel: level }));
}

/** The heading that opens a page, where the design puts it. */
export function openingHeading(phrases: readonly Phrase[], scope: Scope, size = 1.6): TextElement[] {
  const { align, sink } = scope.design.opener;
  const style = { ...aligned(align, scope), size, marginTop: (sink * PAGE_EMS) / size, marginBottom: 1.5 };
  return headingElement(
    phrases,
    1,
    { ...style, ...(scope.design.headings === 'sans' && { bold: true }) },
    scope,
  );
}
