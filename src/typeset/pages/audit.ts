import type { Block } from '../../book/nodes.js';
import { allBlocks, ownRuns, plainText } from '../../book/walk.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { EPSILON, type TextRange } from '../flow/vbox.js';
import type { Composed } from './compose.js';

/** Reports whatever of `blocks` is on none of the pages, and whatever the pages could not hold as they should. */
export function auditPages(
  pages: readonly Composed[],
  blocks: readonly Block[],
  height: number,
  report: Report,
): void {
  const placed = new Map<TextRange['run'], number>();
  for (const { body, foot, parted } of pages) {
    for (const { vbox, top } of body.concat(foot)) {
      for (const { run, from, to } of vbox.ranges) placed.set(run, (placed.get(run) ?? 0) + to - from);
      if (top + vbox.height > height + EPSILON) {
        report(diagnostic('overflow', 'This is taller than a page, and runs past its foot.', vbox.at));
      }
    }
    if (parted) {
      const message =
        'There is no room for these notes on the page of their marks, so some start on the next.';
      report(diagnostic('overflow', message, parted.at, 'Shorten the notes, or set `notes: endnotes`.'));
    }
  }
  for (const block of allBlocks(blocks)) {
    const texts: [TextRange['run'], string][] = ownRuns(block).map((run) => [run, plainText(run)]);
    if (block.kind === 'code') {
      texts.push([block.lines, block.lines.map((line) => line.map(({ text }) => text).join('')).join('\n')]);
    }
    if (texts.some(([run, text]) => (placed.get(run) ?? 0) < text.length && text.trim() !== '')) {
      report(diagnostic('text-not-placed', 'Some of this text is on no page.', block.at));
    }
  }
}
