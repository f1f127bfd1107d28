// pandoc's numbered examples: `(@) text` and `(@label) text`, counted through the book, and `@label` for a number.
import type { StateBlock } from 'markdown-it';
import { isCrossReference } from './references.js';
import {
  type BlockRule,
  envOf,
  type InlineRule,
  indentOf,
  matchHere,
  matchLine,
  pushAround,
  pushHanging,
} from './state.js';

const MARKER = /^\(@([\p{L}\d_-]*)\)[ \t]+(?=\S)/u;

/** A label that has its number already is a reference, which a sentence may open with. */
function markerAt(state: StateBlock, line: number): RegExpExecArray | undefined {
  const match = indentOf(state, line) >= 0 ? matchLine(state, line, MARKER) : null;
  const label = match?.[1] ?? '';
  const { examples } = envOf(state).carried;
  return match && examples && !examples.numbers.has(label) && !isCrossReference(label) ? match : undefined;
}

export const exampleList: BlockRule = (state, start, end) => {
  const { examples } = envOf(state).carried;
  if (!examples || !markerAt(state, start)) return false;
  pushAround(state, 'ol', { start: String(examples.count + 1) }, () => {
    for (let line = start; line < end; line = state.skipEmptyLines(state.line)) {
      const [marker, label] = markerAt(state, line) ?? [];
      if (!marker) break;
      examples.count++;
      if (label) examples.numbers.set(label, examples.count);
      let next = line + 1;
      while (next < end && !(indentOf(state, next) < 2 && markerAt(state, next))) next++;
      pushHanging(state, 'li', {}, { start: line, end: next, marker, indent: 3 });
    }
  }).map = [start, state.line];
  return true;
};

const REFERENCE = /(?<![\w@/])@([\p{L}\d_]+(?:-[\p{L}\d_]+)*)/uy;

export const exampleReference: InlineRule = (state, silent) => {
  const numbers = envOf(state).carried.examples?.numbers;
  const [whole = '', label = ''] = (!silent && numbers?.size && matchHere(state, REFERENCE)) || [];
  const number = numbers?.get(label);
  if (!number) return false;
  state.pending += number;
  state.pos += whole.length;
  return true;
};
