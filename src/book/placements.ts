import type { Book } from './book.js';
import type { Block, Figure, Placement } from './nodes.js';
import { allBlocks } from './walk.js';

/** Whether it is a picture with one or two pages to itself. */
export function isPlate(block: Block | undefined): block is Figure & { placement: Placement } {
  return block?.kind === 'figure' && block.placement !== undefined && !wrapSide(block);
}

/** The side of a picture that has text around it. */
export function wrapSide({ placement }: Figure): 'start' | 'end' | undefined {
  return placement === 'wrap-start' ? 'start' : placement === 'wrap-end' ? 'end' : undefined;
}

/** How wide such a picture is, in percent of the measure: where the author does not say, and at most. */
export const WRAP_WIDTH = { usual: 40, most: 60 };

/** The pictures that run to the edge of the paper. */
export function bleedingFigures({ sections }: Book): Figure[] {
  return allBlocks(sections.flatMap(({ blocks }) => blocks))
    .filter(isPlate)
    .filter(({ placement }) => placement !== 'full-page');
}
