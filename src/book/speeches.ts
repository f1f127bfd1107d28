import type { Inline, Paragraph, Styled } from './nodes.js';

/** Authors type a speaker's name in bold or in small capitals. */
export function isSpeakerName(inline: Inline | undefined): inline is Styled {
  return inline?.kind === 'styled' && (inline.style === 'strong' || inline.style === 'small-caps');
}

/** What stands before and after the first line end between two inlines. With no such line end, all is `rest`. */
export function splitFirstLine(inlines: Inline[]): { first: Inline[]; rest: Inline[] } {
  const end = inlines.findIndex(
    (inline) => inline.kind === 'line-break' || (inline.kind === 'text' && inline.text.startsWith('\n')),
  );
  if (end < 1) return { first: [], rest: inlines };
  const [next, ...after] = inlines.slice(end);
  const rest = next?.kind === 'text' ? [{ ...next, text: next.text.slice(1) }, ...after] : after;
  return { first: inlines.slice(0, end), rest };
}

/** A speech's speakers, if it names any, and its words. The names lose the author's bold, since the design styles them. */
export function speechParts({ inlines, speakers }: Paragraph): { names: Inline[]; speech: Inline[] } {
  if (!speakers) return { names: [], speech: inlines };
  const { first, rest } = splitFirstLine(inlines);
  return {
    names: first.flatMap((inline) => (isSpeakerName(inline) ? inline.children : inline)),
    speech: rest,
  };
}

/** The roles that are known by the bold or the italics of the whole paragraph. */
const MARKED_ROLES: Paragraph['role'][] = ['chapter-subtitle', 'subhead', 'dateline', 'stage-direction'];

/** A paragraph without the emphasis that only marks its role, since the theme says how that role looks. */
export function unmarked({ role, inlines }: Paragraph): Inline[] {
  const [only] = inlines;
  return MARKED_ROLES.includes(role) && inlines.length === 1 && only?.kind === 'styled'
    ? only.children
    : inlines;
}
