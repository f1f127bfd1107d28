import { opensWithDash, withTies } from '../../../book/line-rules.js';
import { listedWords, splitAtListed } from '../../../book/listed-words.js';
import type { Attributes, Inline, InlineStyle, Target } from '../../../book/nodes.js';
import type { Role } from '../../../config/theme/roles.js';
import type { Style, TextElement } from './elements.js';
import { formulaElement, imageElement } from './images.js';
import { languageStyle, type StoryScope } from './scope.js';
import { type Segment, type SegmentStyle, textElement } from './text.js';
import { lettersOf, styleFor } from './theme.js';

/** An inline of the Book, or some in a style of the writer's own. */
export type Phrase = Inline | { kind: 'phrase'; style: Style; link?: Target; children: Phrase[] };

const SCRIPT_SIZE = 0.75;
const CODE: Style = { family: 'monospace' };

export const words = (text: string): Inline => ({ kind: 'text', text });
export const phrase = (style: Style, ...children: Phrase[]): Phrase => ({ kind: 'phrase', style, children });

/** One paragraph in the scope's style and `own`: a list of one element, or of none if it shows nothing. */
export function paragraph(phrases: readonly Phrase[], own: Style, scope: StoryScope): TextElement[] {
  const style = { ...scope.text, ...own };
  const segments: Segment[] = [];
  flatten(phrases, { style: {} }, { segments, base: style, scope });
  return textElement(withoutIdleSpaces(segments), style, scope);
}

interface Flattening {
  segments: Segment[];
  /** The paragraph's style, which a look adds to. */
  base: Style;
  scope: StoryScope;
}

/** KFX's ranges cannot nest, so each segment carries all the styles around it. */
function flatten(phrases: readonly Phrase[], look: SegmentStyle, into: Flattening): void {
  for (const inline of phrases) into.segments.push(...segmentsOf(inline, look, into));
}

function segmentsOf(inline: Phrase, look: SegmentStyle, into: Flattening): Segment[] {
  const adding = (style: Style): SegmentStyle => ({ ...look, style: { ...look.style, ...style } });
  const themed = (role: Role | undefined, node?: Attributes) =>
    lettersOf(styleFor(into.scope, role, node), into.scope, look.style.size ?? into.base.size);
  const inside = (children: readonly Phrase[], inner: SegmentStyle): Segment[] => {
    flatten(children, inner, into);
    return [];
  };
  switch (inline.kind) {
    case 'text':
      return textSegments(inline.text, look, into);
    case 'line-break':
      return [{ text: '\n', look }];
    case 'inline-code': {
      const code: Style = { ...CODE, ...themed('inline-code') };
      // Code reads from left to right, punctuation and all.
      if ((look.style.direction ?? into.scope.direction) === 'rtl') code.direction = 'ltr';
      return [{ text: inline.text.replace(/[\n\t]/g, ' '), look: adding(code) }];
    }
    case 'styled':
      return inside(inline.children, adding(inlineStyle(inline.style, { ...into.base, ...look.style })));
    case 'phrase':
      return inside(inline.children, { ...adding(inline.style), link: inline.link ?? look.link });
    case 'span':
      if (inline.ruby) return inside([...inline.children, words(`(${inline.ruby})`)], look);
      return inside(inline.children, adding({ ...languageStyle(inline), ...themed(undefined, inline) }));
    case 'link':
      return inside(inline.children, { ...adding(themed('link')), link: inline.target });
    case 'image':
      return [{ image: { ...imageElement(inline, into.scope), link: look.link } }];
    case 'inline-math':
      return [{ image: { ...formulaElement(inline, into.scope, true), link: look.link } }];
    case 'note-reference': {
      const { style } = adding(inlineStyle('superscript', into.base));
      const marker: SegmentStyle = { style, link: { id: inline.note }, noteReference: true };
      return [{ mark: inline.id }, { text: inline.label, look: marker }];
    }
    case 'page-reference':
      return [{ text: inline.fallback, look: { ...look, link: look.link ?? { id: inline.target } } }];
    case 'anchor':
      return [{ mark: inline.id }];
  }
}

function textSegments(typed: string, look: SegmentStyle, { base, scope, segments }: Flattening): Segment[] {
  const style = { ...base, ...look.style };
  // The word that ties a space may be in another style.
  const last = segments.at(-1);
  const before = last && 'text' in last ? last.text.slice(-2) : '';
  const cased = inCase(typed.replace(/[\n\t]/g, ' '), style);
  let text = withTies(before + cased, style.lang ?? scope.book.metadata.lang).slice(before.length);
  if (opensWithDash(text) && segments.every((one) => 'mark' in one))
    text = `${text.charAt(0)}\u00a0${text.slice(2)}`;
  const listed = style.hyphenate === false ? undefined : listedWords(scope.design.hyphenation);
  if (!listed) return [{ text, look }];
  const manual = { ...look, style: { ...look.style, hyphenate: false } };
  return splitAtListed(text, listed).map((part) => ({ text: part.text, look: part.listed ? manual : look }));
}

function inCase(text: string, { letters, lang }: Style): string {
  if (!letters) return text;
  return letters === 'upper' ? text.toLocaleUpperCase(lang) : text.toLocaleLowerCase(lang);
}

function inlineStyle(style: InlineStyle, around: Style): Style {
  switch (style) {
    case 'emphasis':
      return { italic: !around.italic };
    case 'strong':
      return { bold: true };
    case 'strike':
      return { strike: true };
    case 'underline':
      return { underline: true };
    case 'superscript':
    case 'subscript':
      return { shift: style, size: (around.size ?? 1) * SCRIPT_SIZE };
    case 'small-caps':
      return { smallCaps: true };
    case 'highlight':
      return { highlight: true };
    case 'keyboard':
      return { ...CODE, bold: true };
  }
}

/** A Kindle shows every space, even two that meet across an anchor, or one that starts a line. */
function withoutIdleSpaces(segments: Segment[]): Segment[] {
  let afterSpace = true;
  let last: { text: string } | undefined;
  for (const part of segments) {
    if ('image' in part) {
      afterSpace = false;
      last = undefined;
    } else if ('text' in part) {
      if (afterSpace && part.text.startsWith(' ') && !part.look.style.family) part.text = part.text.slice(1);
      if (part.text === '') continue;
      afterSpace = part.text.endsWith(' ') || part.text.endsWith('\n');
      last = part;
    }
  }
  if (last && afterSpace) last.text = last.text.slice(0, -1);
  return segments;
}
