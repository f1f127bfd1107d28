/** What mathematicians set off from the text, each with the prefix that Quarto or bookdown gives its ids. */
export const STATEMENT_PREFIXES = {
  theorem: 'thm',
  lemma: 'lem',
  corollary: 'cor',
  proposition: 'prp',
  conjecture: 'cnj',
  definition: 'def',
  example: 'exm',
  exercise: 'exr',
  proof: undefined,
  remark: 'rem',
  solution: 'sol',
  algorithm: 'alg',
  hypothesis: 'hyp',
  axiom: undefined,
  assumption: undefined,
  criterion: undefined,
  property: undefined,
  observation: undefined,
  claim: undefined,
} as const;

export type StatementKind = keyof typeof STATEMENT_PREFIXES;

/** The classes that make a division a statement in any Book. The reader knows the other kinds too. */
export const STATEMENT_CLASSES: readonly string[] =
  'theorem lemma corollary proposition conjecture definition example exercise proof remark solution'.split(
    ' ',
  );
