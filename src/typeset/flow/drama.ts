import type { Block, Inline, Paragraph, Styled } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { type Flow, hold } from './flow.js';
import { addText } from './lines.js';
import { isLineated } from './poems.js';
import { inset, paragraphIndent, type Scope, styled } from './scope.js';
import { verseStyle } from './verse.js';

const LONGEST_NAME = 40;
const FEWEST_SPEECHES = 4;
/** In ems. */
const DIRECTION_INDENT = 4;

/** The names that open a speech: bold, and alone on their line of the manuscript. Empty when there are none. */
function speakersOf(block: Block): Inline[] {
  if (block.kind !== 'paragraph' || !isName(block.inlines[0])) return [];
  const end = block.inlines.findIndex(
    (inline) => inline.kind === 'line-break' || (inline.kind === 'text' && inline.text.startsWith('\n')),
  );
  const names = block.inlines.slice(0, Math.max(0, end));
  return isName(names.at(-1)) && plainText(names).length <= LONGEST_NAME ? names : [];
}

function isName(inline: Inline | undefined): inline is Styled {
  return inline?.kind === 'styled' && (inline.style === 'strong' || inline.style === 'small-caps');
}

/** A play is mostly speeches, by people who speak more than once. A glossary has the first trait only. */
export function isDrama(blocks: readonly Block[]): boolean {
  const names = blocks.map((block) => plainText(speakersOf(block))).filter(Boolean);
  const enough = names.length >= Math.max(FEWEST_SPEECHES, blocks.length / 2);
  return enough && new Set(names).size <= names.length / 2;
}

/** A stage direction, or a speech below its speaker, or more of a speech after a direction. */
export function addDramatic(flow: Flow, scope: Scope, paragraph: Paragraph): void {
  const run = paragraph.inlines;
  const [first] = run;
  if (run.length === 1 && first?.kind === 'styled' && first.style === 'emphasis') {
    addText(flow, inset(scope, scope.text.size * DIRECTION_INDENT), run, {
      align: 'start',
      hyphenate: false,
    });
    return;
  }
  const names = speakersOf(paragraph);
  const offset = names.length > 0 ? addSpeakers(flow, scope, names, run) : 0;
  const [next, ...rest] = run.slice(names.length);
  const speech =
    offset === 0 ? run : next?.kind === 'text' ? [{ ...next, text: next.text.slice(1) }, ...rest] : rest;
  const style = isLineated(speech) ? verseStyle(scope) : undefined;
  addText(flow, inset(scope, paragraphIndent(scope)), speech, style, { run, offset });
}

/** Gives how much of the run it has set: the names, and the break after them. */
function addSpeakers(flow: Flow, scope: Scope, names: Inline[], run: Inline[]): number {
  const serif = scope.house.design.headings === 'serif' && scope.house.customs.cased;
  const look = styled(scope, serif ? { smallCaps: 'all', tracking: 0.06 } : { bold: true });
  const plain = names.flatMap((inline) => (isName(inline) ? inline.children : inline));
  addText(flow, look, plain, verseStyle(scope), { run, offset: 0 });
  const length = plainText(names).length + 1;
  const share = flow.strips.at(-1)?.shares[0];
  if (share) share.to = length;
  hold(flow);
  return length;
}
