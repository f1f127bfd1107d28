import type { Block, Inline, Paragraph, Styled } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { type Flow, hold } from './flow.js';
import { addText } from './lines.js';
import { inset, paragraphIndent, type Scope, styled } from './scope.js';
import { isLineated, verseStyle } from './verse.js';

const LONGEST_NAME = 40;
const FEWEST_SPEECHES = 4;
/** In ems. */
const DIRECTION_INDENT = 4;

/** The name that opens a speech: bold, and alone on its line of the manuscript. */
function speakerOf(block: Block): Styled | undefined {
  if (block.kind !== 'paragraph') return undefined;
  const [name, next] = block.inlines;
  if (name?.kind !== 'styled' || (name.style !== 'strong' && name.style !== 'small-caps')) return undefined;
  const alone = next?.kind === 'line-break' || (next?.kind === 'text' && next.text.startsWith('\n'));
  return alone && plainText([name]).length <= LONGEST_NAME ? name : undefined;
}

/** A play is mostly speeches, by people who speak more than once. A glossary has the first trait only. */
export function isDrama(blocks: readonly Block[]): boolean {
  const names = blocks.flatMap((block) => speakerOf(block) ?? []).map((name) => plainText([name]));
  const enough = names.length >= Math.max(FEWEST_SPEECHES, blocks.length / 2);
  return enough && new Set(names).size <= names.length / 2;
}

/** A stage direction, or a speech below its speaker, or more of a speech after a direction. */
export function addDramatic(flow: Flow, scope: Scope, paragraph: Paragraph): void {
  const run = paragraph.inlines;
  const [first, next, ...rest] = run;
  if (!next && first?.kind === 'styled' && first.style === 'emphasis') {
    addText(flow, inset(scope, scope.text.size * DIRECTION_INDENT), run, {
      align: 'start',
      hyphenate: false,
    });
    return;
  }
  const name = speakerOf(paragraph);
  const offset = name ? addSpeaker(flow, scope, name, run) : 0;
  const speech = !name
    ? run
    : next?.kind === 'text'
      ? [{ ...next, text: next.text.slice(1) }, ...rest]
      : rest;
  const style = isLineated(speech) ? verseStyle(scope) : undefined;
  addText(flow, inset(scope, paragraphIndent(scope)), speech, style, { run, offset });
}

/** Gives how much of the run it has set: the name, and the break after it. */
function addSpeaker(flow: Flow, scope: Scope, name: Styled, run: Inline[]): number {
  const serif = scope.house.design.headings === 'serif';
  const look = styled(scope, serif ? { smallCaps: 'all', tracking: 0.06 } : { bold: true });
  addText(flow, look, name.children, verseStyle(scope), { run, offset: 0 });
  const length = plainText([name]).length + 1;
  const share = flow.strips.at(-1)?.shares[0];
  if (share) share.to = length;
  hold(flow);
  return length;
}
