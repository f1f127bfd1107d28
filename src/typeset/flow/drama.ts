import type { Block, Inline, Styled } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { type Flow, hold } from './flow.js';
import { addText } from './lines.js';
import { inset, paragraphIndent, type Scope, styled } from './scope.js';
import { verseStyle } from './verse.js';

const LONGEST_NAME = 40;
const FEWEST_SPEECHES = 4;

/** The name that opens a speech: bold, and alone on its line of the manuscript. */
export function speakerOf(block: Block): Styled | undefined {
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

/** The speaker on a line of their own, and the speech below it. */
export function addSpeech(flow: Flow, scope: Scope, run: Inline[]): void {
  const [name, next, ...rest] = run;
  if (name?.kind !== 'styled' || !next) return;
  const plain = scope.house.design.headings === 'serif';
  const nameScope = styled(scope, plain ? { smallCaps: 'all', tracking: 0.06 } : { bold: true });
  addText(flow, nameScope, name.children, verseStyle(scope), { run, offset: 0 });
  // The break after the name is the name's share.
  const offset = plainText([name]).length + 1;
  const share = flow.strips.at(-1)?.shares[0];
  if (share) share.to = offset;
  hold(flow);
  const speech = next.kind === 'text' ? [{ ...next, text: next.text.slice(1) }, ...rest] : rest;
  const lineated = speech.some(({ kind }) => kind === 'line-break');
  const style = lineated ? verseStyle(scope) : undefined;
  addText(flow, inset(scope, paragraphIndent(scope)), speech, style, { run, offset });
}
