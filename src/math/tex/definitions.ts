import type MacroExpander from 'temml/src/MacroExpander.js';
import type { Expansion, Macro } from 'temml/src/MacroExpander.js';
import { Token } from 'temml/src/Token.js';
import { colorOf } from './colors.js';
import type { Command, TexParser } from './parser.js';
import { argumentText, optionalText, optionalTokens, spelling, takeIf } from './tokens.js';

const defining =
  (define: (gullet: MacroExpander, parser: TexParser) => void): Command =>
  (parser) => {
    define(parser.gullet, parser);
    return { type: 'internal' };
  };

function nameOf(gullet: MacroExpander): string {
  const name = argumentText(gullet).replace(/^(?=[a-z])/i, '\\');
  if (!/^\\(?:[a-z@]+|.)$/i.test(name)) throw new Error(`"${name}" cannot be the name of a command`);
  return name;
}

function countOf(gullet: MacroExpander): number {
  const count = optionalText(gullet) ?? '0';
  if (!/^\d$/.test(count)) throw new Error(`"${count}" is not a number of arguments`);
  return Number(count);
}

/** Reads `[count][default]{body}`. */
function macroOf(gullet: MacroExpander): Macro {
  const numArgs = countOf(gullet);
  const usual = optionalTokens(gullet);
  const expansion = { tokens: gullet.consumeArg().tokens, numArgs };
  if (!usual) return expansion;
  return (caller) => {
    caller.pushTokens([new Token('}'), ...(optionalTokens(caller) ?? usual), new Token('{')]);
    return expansion;
  };
}

const newCommand = (replaces: boolean) =>
  defining((gullet) => {
    takeIf(gullet, '*');
    const name = nameOf(gullet);
    const macro = macroOf(gullet);
    if (replaces || !gullet.isDefined(name)) gullet.macros.set(name, macro);
  });

const newEnvironment = defining((gullet) => {
  takeIf(gullet, '*');
  const name = argumentText(gullet);
  gullet.macros.set(`\\begin{${name}}`, macroOf(gullet));
  gullet.macros.set(`\\end{${name}}`, { tokens: gullet.consumeArg().tokens, numArgs: 0 });
});

/** `\begin` or `\end`: an environment that is defined as a macro is expanded, and any other is left to the parser. */
export const environmentEdge =
  (edge: string) =>
  (gullet: MacroExpander): Expansion => {
    const { tokens } = gullet.consumeArg();
    const macro = `${edge}{${spelling(tokens).trim()}}`;
    if (gullet.macros.get(macro) !== undefined) return { tokens: [new Token(macro)], numArgs: 0 };
    const unexpanded = Object.assign(new Token(edge), { noexpand: true });
    return { tokens: [new Token('}'), ...tokens, new Token('{'), unexpanded], numArgs: 0 };
  };

/** mathtools's three ways to name a pair of brackets: plain, with a body (`X`), and with code around it (`XPP`). */
const pairedDelimiter = (form: '' | 'X' | 'XPP') =>
  defining((gullet) => {
    const name = nameOf(gullet);
    const count = form ? countOf(gullet) : 1;
    const part = (present: boolean) => (present ? argumentText(gullet) : '');
    const [before, left, right, after] = [form === 'XPP', true, true, form === 'XPP'].map(part);
    const body = form ? part(true) : '#1';
    // Temml counts a macro's arguments by the ones that its text names.
    const all = Array.from({ length: count }, (_, index) => `#${index + 1}`).join('');
    gullet.macros.set(name, (caller) => {
      const grows = takeIf(caller, '*');
      const size = grows ? undefined : optionalText(caller);
      const [open, middle, close] = grows
        ? ['\\left', '\\middle', '\\right']
        : size
          ? [`${size}l`, size, `${size}r`]
          : ['\\mathopen', '', '\\mathclose'];
      const inside = body.replaceAll('\\delimsize', `${middle} `);
      return `\\@firstoftwo{}{${all}}${before} ${open} ${left} ${inside} ${close} ${right} ${after}`;
    });
  });

const PAIRED_FORMS = ['', 'X', 'XPP'] as const;

/** The commands that define others. Temml has `\def` and `\let`. */
export const DEFINITIONS: Record<string, Command> = {
  newcommand: newCommand(true),
  renewcommand: newCommand(true),
  DeclareRobustCommand: newCommand(true),
  providecommand: newCommand(false),
  newenvironment: newEnvironment,
  renewenvironment: newEnvironment,
  DeclareMathOperator: defining((gullet) => {
    const star = takeIf(gullet, '*') ? '*' : '';
    gullet.macros.set(nameOf(gullet), `\\operatorname${star}{${argumentText(gullet)}}`);
  }),
  ...Object.fromEntries(
    PAIRED_FORMS.flatMap((form) =>
      ['', 's'].map((plural) => [`DeclarePairedDelimiter${plural}${form}`, pairedDelimiter(form)]),
    ),
  ),
  definecolor: defining((gullet, parser) => {
    const name = argumentText(gullet);
    defineColor(parser, name, argumentText(gullet), argumentText(gullet));
  }),
  colorlet: defining((gullet, parser) =>
    defineColor(parser, argumentText(gullet), undefined, argumentText(gullet)),
  ),
};

function defineColor(parser: TexParser, name: string, model: string | undefined, typed: string): void {
  const { colors } = parser.definitions;
  const color = colorOf(model, typed, colors);
  if (!color) throw new Error(`"${typed}" is not a colour${model ? ` in the model ${model}` : ''}`);
  colors.set(name, color);
  parser.defined = true;
}
