// An ebook's rules name the sides that the book's direction means, which are wrong for a passage that runs the other way.
import type { Direction } from '../../book/nodes.js';
import type { Profile } from '../context.js';

/** Whether a block of these documents, other than code, runs against `direction`. */
export function runsBothWays(documents: readonly string[], direction: Direction): boolean {
  const other = ` dir="${direction === 'rtl' ? 'ltr' : 'rtl'}"`;
  const block = new RegExp(`<(?!(?:span|code|pre|math) )[^<>]*${other}`);
  return documents.some((markup) => markup.includes(other) && block.test(markup));
}

const ALIGNMENT = /text-align: (left|right);/g;
const SPACE = /(margin|padding)-(left|right): (\d[^;]*);/g;
const HANG = /text-indent: -([^;]*);/;

/**
 * Ends each rule with its alignment and space again, by start and end. Text in the book's direction is unchanged, and
 * so is all text in a reader that does not know them. A Kindle is given only the alignment. A hanging line has room
 * on both sides, so that no reader sets its first letters off the page. Code stays on the left.
 */
export function forBothDirections(css: string, direction: Direction, profile: Profile): string {
  const logical = (side?: string) => ((side === 'left') === (direction === 'ltr') ? 'start' : 'end');
  const rules = css.replace(/\{([^{}]*)\}/g, (_, rule: string) => {
    const alignments = [...rule.matchAll(ALIGNMENT)].map(([, side]) => `text-align: ${logical(side)}; `);
    const spaces = [...(profile === 'kindle' ? [] : rule.matchAll(SPACE))].map(
      ([, name, side, length]) => `${name}-inline-${logical(side)}: ${length}; `,
    );
    const hang = HANG.exec(rule)?.[1];
    const room = hang ? `padding-${direction === 'ltr' ? 'right' : 'left'}: ${hang}; ` : '';
    return `{${rule}${room}${[...alignments, ...spaces].join('')}}`;
  });
  return `${rules}pre { text-align: left; }\n`;
}
