import type { Section } from '../../../book/book.js';
import type { Inline, Paragraph } from '../../../book/nodes.js';
import { unmarked } from '../../../book/speeches.js';
import { openerRoles } from '../../../config/theme/roles.js';
import { isDecorated, type Style as ThemeStyle } from '../../../config/theme/style.js';
import { type Element, isText } from './elements.js';
import { type Phrase, phrase, words } from './inlines.js';
import type { StoryScope } from './scope.js';
import { lettersOf, marginsOf, styledBlocks, styledText, styleFor, withType } from './theme.js';

const UNBROKEN = { hyphenate: false, keepTogether: true, keepWithNext: true } as const;

/** A heading of any level, which a Kindle lists and never leaves alone at the foot of a page. */
export function headingElements(
  phrases: readonly Phrase[],
  level: number,
  style: ThemeStyle,
  scope: StoryScope,
): Element[] {
  const elements = styledText(phrases, style, scope, { ...UNBROKEN, role: 'heading' });
  const mark = (element: Element): void => {
    if (isText(element) && element.style.role === 'heading') element.headingLevel = level;
    else if ('children' in element) element.children.forEach(mark);
  };
  elements.forEach(mark);
  return elements;
}

interface Opening {
  label?: string;
  title: Inline[];
  subtitle?: Paragraph;
}

/** The heading that opens a page: its label, its title and its subtitle. */
export function openerElements(
  section: Pick<Section, 'role' | 'matter' | 'minor'>,
  { label, title, subtitle }: Opening,
  outer: StoryScope,
): Element[] {
  const roles = openerRoles(section);
  const opener = styleFor(outer, roles.opener);
  const lines = (scope: StoryScope): Element[] => {
    const style = styleFor(scope, title.length > 0 ? roles.title : roles.number);
    // The label is the first line of the heading, since a menu must lead to the start of one.
    const plain = { bold: false, italic: false, case: 'normal', size: { value: 1, unit: 'em' } } as const;
    const small = lettersOf({ ...plain, ...styleFor(scope, roles.label) }, scope, scope.text.size);
    const above: Phrase[] = label ? [phrase(small, words(label)), { kind: 'line-break' }] : [];
    const heading = headingElements(
      title.length > 0 ? [...above, ...title] : [words(label ?? '')],
      1,
      style,
      scope,
    );
    if (!subtitle) return heading;
    if (subtitle.id) scope.waiting.push(subtitle.id);
    return [
      ...heading,
      ...styledText(unmarked(subtitle), styleFor(scope, 'chapter-subtitle', subtitle), scope, UNBROKEN),
    ];
  };
  return isDecorated(opener)
    ? styledBlocks(opener, outer, lines)
    : spacedAs(opener, lines(withType(outer, opener)), outer);
}

/** Elements that have no box of their own, with a style's space above the first and below the last. */
export function spacedAs(style: ThemeStyle, elements: Element[], scope: StoryScope): Element[] {
  const marginsFor = (element: Element) =>
    marginsOf(style, scope, (element.style.size ?? 1) / (scope.text.size ?? 1));
  const [first] = elements;
  const last = elements.at(-1);
  if (first)
    first.style = { ...first.style, marginTop: marginsFor(first).marginTop ?? first.style.marginTop };
  if (last)
    last.style = { ...last.style, marginBottom: marginsFor(last).marginBottom ?? last.style.marginBottom };
  return elements;
}
