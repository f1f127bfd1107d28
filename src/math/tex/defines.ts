/** The commands that `TexReader.define` obeys. It is apart from them, so that asking loads no parser. */
const DEFINING =
  /\\(?:(?:re)?new(?:command|environment)|providecommand|Declare(?:RobustCommand|MathOperator|PairedDelimiters?(?:X|XPP)?)|definecolor|colorlet|[gex]?def|let)\b/;

/** Whether some TeX may define a macro or a colour. */
export function definesSomething(tex: string): boolean {
  return DEFINING.test(tex);
}
