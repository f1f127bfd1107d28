// This imports nothing, so that a book without formulas loads no TeX parser.

const DEFINING =
  /\\(?:(?:re)?new(?:command|environment)|providecommand|Declare(?:RobustCommand|MathOperator|PairedDelimiters?(?:X|XPP)?)|definecolor|colorlet|[gex]?def|let)(?![a-zA-Z@])/;

/** Whether some TeX has a command that defines a macro or a colour. */
export function definesSomething(tex: string): boolean {
  return DEFINING.test(tex);
}
