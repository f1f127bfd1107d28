import type { Id } from '../../../book/nodes.js';
import type { ImageElement, Mark, Range, Style, TextElement } from './elements.js';
import { type StoryScope, takeMarks } from './scope.js';

export type SegmentStyle = Pick<Range, 'style' | 'link' | 'noteReference'>;

/** A stretch of a paragraph in one look, or a place in it. */
export type Segment = { text: string; look: SegmentStyle } | { image: ImageElement } | { mark: Id };

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a KFX string must not hold
const FORBIDDEN = /[\0-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g;
const INVISIBLE = /^[ \n\u200b]*$/;
/** Beside an image, such a string makes the image vanish. */
const ZERO_WIDTH = /^\u200b+$/;
const LOW_SURROGATES = /[\udc00-\udfff]/g;

export function codePoints(text: string): number {
  return text.length - (text.match(LOW_SURROGATES)?.length ?? 0);
}

/** The element for some segments, as a list of one, or of none if they show nothing. Their marks then wait. */
export function textElement(segments: Segment[], style: Style, scope: StoryScope): TextElement[] {
  const shown = segments.some((part) => 'image' in part || ('text' in part && !INVISIBLE.test(part.text)));
  if (!shown) {
    for (const part of segments) if ('mark' in part) scope.waiting.push(part.mark);
    return [];
  }
  const hasImage = segments.some((part) => 'image' in part);
  const pieces: TextElement['pieces'] = [];
  const ranges: Range[] = [];
  const marks: Mark[] = takeMarks(scope);
  let length = 0;
  for (const part of segments) {
    if ('mark' in part) marks.push({ id: part.mark, offset: length });
    else if ('image' in part) {
      pieces.push(part.image);
      length += 1;
    } else {
      const text = part.text.replace(FORBIDDEN, '');
      if (text === '' || (hasImage && ZERO_WIDTH.test(text))) continue;
      const last = pieces.at(-1);
      if (typeof last === 'string') pieces[pieces.length - 1] = last + text;
      else pieces.push(text);
      const range = { ...part.look, offset: length, length: codePoints(text) };
      addRange(ranges, range);
      length += range.length;
    }
  }
  // A mark after the last character would aim outside the text.
  for (const mark of marks) mark.offset = Math.min(mark.offset, length - 1);
  return length === 0 ? blank(marks, style) : [{ kind: 'text', pieces, length, ranges, marks, style }];
}

/** An element that holds a place open, where KFX allows no empty one. */
export function blank(marks: Mark[], style: Style = {}): TextElement[] {
  const atStart = marks.map(({ id }) => ({ id, offset: 0 }));
  return [{ kind: 'text', pieces: ['\u00a0'], length: 1, ranges: [], marks: atStart, style }];
}

function addRange(ranges: Range[], range: Range): void {
  if (!range.link && Object.keys(range.style).length === 0) return;
  const last = ranges.at(-1);
  const continues = last && last.offset + last.length === range.offset;
  if (continues && last.style === range.style && last.link === range.link) last.length += range.length;
  else ranges.push(range);
}
