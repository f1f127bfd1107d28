import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { isSpeakerName, splitFirstLine } from '../../book/speeches.js';
import { plainText } from '../../book/walk.js';
import { hasShortLines } from './poems.js';

const LONGEST_NAME = 40;
const FEWEST_SPEECHES = 4;

/** The names that open a speech: bold, and alone on their line of the manuscript. Empty when there are none. */
function speakersOf(block: Block): Inline[] {
  if (block.kind !== 'paragraph' || !isSpeakerName(block.inlines[0])) return [];
  const { first } = splitFirstLine(block.inlines);
  return isSpeakerName(first.at(-1)) && plainText(first).length <= LONGEST_NAME ? first : [];
}

/** A play is mostly speeches, by people who speak more than once. A glossary has the first trait only. */
export function isDrama(blocks: readonly Block[]): boolean {
  const names = blocks.map((block) => plainText(speakersOf(block))).filter(Boolean);
  const enough = names.length >= Math.max(FEWEST_SPEECHES, blocks.length / 2);
  return enough && new Set(names).size <= names.length / 2;
}

/** A stage direction, or a speech below its speaker, or more of a speech after a direction. */
export function roleInPlay(paragraph: Paragraph): Pick<Paragraph, 'role' | 'speakers'> {
  const { inlines } = paragraph;
  const [first] = inlines;
  if (inlines.length === 1 && first?.kind === 'styled' && first.style === 'emphasis')
    return { role: 'stage-direction' };
  const speakers = speakersOf(paragraph).length > 0;
  const speech = speakers ? splitFirstLine(inlines).rest : inlines;
  return { role: hasShortLines(speech) ? 'verse-speech' : 'speech', ...(speakers && { speakers }) };
}
