/** The classes that pandoc, bookdown and Quarto give to what mathematicians set off from the text. */
export const STATEMENT_CLASSES: readonly string[] =
  'theorem lemma corollary proposition conjecture definition example exercise proof remark solution'.split(
    ' ',
  );
