// Text that is put together from several places, and still knows where each of its lines was written.
import type { Source } from '../../diagnostics/diagnostic.js';
import type { Document } from '../draft.js';

export type MappedText = Pick<Document, 'text' | 'origin'>;

export interface Line {
  text: string;
  at: Source;
}

export function fileText(text: string, file: string): MappedText {
  return { text, origin: (line) => ({ file, line: line + 1 }) };
}

export function splitLines({ text, origin }: MappedText): Line[] {
  return text.split('\n').map((line, index) => ({ text: line, at: origin(index) }));
}

/** A line's text may hold line ends. `end` is the place of whatever lies past the last line. */
export function joinLines(lines: Line[], end: Source): MappedText {
  const places = lines.flatMap(({ text, at }) => text.split('\n').map(() => at));
  return { text: lines.map(({ text }) => text).join('\n'), origin: (line) => places[line] ?? end };
}

/** Places the lines of a text that a program made from `before`. A new line is placed after the last one that it kept. */
export function remapped(text: string, before: MappedText): MappedText {
  if (text === before.text) return before;
  const old = before.text.split('\n');
  const lines = text.split('\n');
  if (lines.length === old.length) return { text, origin: before.origin };
  // Only a line that stood once says where it came from.
  const once = new Map<string, number>();
  for (const [index, line] of old.entries()) once.set(line, once.has(line) ? -1 : index);
  let next = 0;
  const places = lines.map((line) => {
    const found = line === old[next] ? next : (once.get(line) ?? -1);
    if (found >= next) next = found + 1;
    return found >= 0 ? found : Math.min(next, old.length - 1);
  });
  return { text, origin: (line) => before.origin(places[line] ?? old.length - 1) };
}
