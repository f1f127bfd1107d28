import { inlineRuns, plainText, sectionBlocks } from '../../src/book/walk.js';

/** A manuscript's diagnostics as `file:line code`. */
export const placesOf = ({ diagnostics }) =>
  diagnostics.map(({ file, line, code }) => `${[file, line].filter(Boolean).join(':')} ${code}`.trim());

export const titlesOf = ({ book }) => book.sections.map(({ title }) => plainText(title));

/** All the headings and prose of a prepared book, on one line. */
export const proseOf = ({ book }) =>
  book.sections
    .flatMap(({ title, blocks }) => [title, ...inlineRuns(blocks)].map(plainText))
    .filter(Boolean)
    .join(' ');

export const blocksOf = ({ book }, kind) =>
  book.sections.flatMap(sectionBlocks).filter((block) => block.kind === kind);
