// The parts of Temml's source that are used. It publishes types for none of them, which is why its version is pinned.

declare module 'temml/src/Token.js' {
  export class Token {
    constructor(text: string);
    text: string;
    loc?: { start: number; end: number; lexer: { input: string } };
    noexpand?: boolean;
  }
}

declare module 'temml/src/MacroExpander.js' {
  import type { Token } from 'temml/src/Token.js';

  /** Lists of tokens run backwards, as on a stack. */
  export interface Expansion {
    tokens: Token[];
    numArgs: number;
  }
  export type Macro = string | Expansion | ((gullet: MacroExpander) => string | Expansion);

  export default class MacroExpander {
    macros: {
      get(name: string): Macro | undefined;
      set(name: string, macro: Macro | undefined, global?: boolean): void;
    };
    beginGroup(): void;
    endGroup(): void;
    future(): Token;
    popToken(): Token;
    pushToken(token: Token): void;
    pushTokens(tokens: Token[]): void;
    consumeSpaces(): void;
    consumeArg(delimiters?: string[]): { tokens: Token[] };
    isDefined(name: string): boolean;
  }
}

declare module 'temml/src/Settings.js' {
  import type { Macro } from 'temml/src/MacroExpander.js';

  export default class Settings {
    constructor(options: {
      displayMode: boolean;
      throwOnError: boolean;
      maxExpand: number;
      macros: Record<string, Macro | undefined>;
    });
    wrapDelimiterPairs: boolean;
  }
}

declare module 'temml/src/Parser.js' {
  import type MacroExpander from 'temml/src/MacroExpander.js';
  import type Settings from 'temml/src/Settings.js';
  import type { Token } from 'temml/src/Token.js';

  type Node = import('./nodes.js').Node;
  type Group = import('./nodes.js').Group;
  type Mode = import('./nodes.js').Mode;

  export default class Parser {
    constructor(input: string, settings: Settings);
    mode: Mode;
    gullet: MacroExpander;
    nextToken: Token | null;
    fetch(): Token;
    consume(): void;
    consumeSpaces(): void;
    expect(text: string, consume?: boolean): void;
    switchMode(mode: Mode): void;
    parseExpression(breakOnInfix: boolean, breakOn?: string, breakOnMiddle?: boolean): Node[];
    handleInfixNodes(body: Node[]): Node[];
    parseFunction(breakOn?: string, name?: string): Node | null;
    parseGroup(name: string): Node | null;
    parseSymbol(): Node | null;
    parseArgumentGroup(optional: boolean, mode?: Mode): Group | null;
    parseSizeGroup(optional: boolean): { value: import('./nodes.js').Dimension } | null;
  }
}

declare module 'temml/src/symbols.js' {
  const symbols: Record<'math' | 'text', Record<string, { group: string; replace: string | null }>>;
  export default symbols;
}

declare module 'temml/src/functions/color.js' {
  /** The hex code of one of xcolor's names, or else the name itself. */
  export function validateColor(name: string, macros: { has(name: string): boolean }): string;
}
