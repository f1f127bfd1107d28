import type { Macro } from 'temml/src/MacroExpander.js';
import Parser from 'temml/src/Parser.js';
import Settings from 'temml/src/Settings.js';
import symbols from 'temml/src/symbols.js';
import type { Group, Mode, Node } from './nodes.js';

/** Reads what follows its name. `breakOn` is the token that ends the enclosing list. */
export type Command = (parser: TexParser, breakOn: string | undefined) => Node;

/** What a book's formulas have defined so far. */
export interface Definitions {
  macros: Record<string, Macro | undefined>;
  colors: Map<string, string>;
}

/** Far more than any formula needs, and reached in milliseconds by a macro that calls itself. */
const MOST_EXPANSIONS = 10_000;

/**
 * Temml's parser, with commands of our own. Its tree is taken and not its MathML, which has lost the classes that
 * TeX's spacing depends on.
 */
export class TexParser extends Parser {
  /** What was left out of a formula that could still be set. */
  readonly warnings: string[] = [];
  /** Whether it defined anything, so that the same TeX may mean something else from here on. */
  defined = false;

  constructor(
    private readonly tex: string,
    readonly definitions: Definitions,
    private readonly commands: ReadonlyMap<string, Command>,
  ) {
    const { macros } = definitions;
    const settings = new Settings({
      displayMode: true,
      throwOnError: true,
      maxExpand: MOST_EXPANSIONS,
      macros,
    });
    settings.wrapDelimiterPairs = false;
    super(tex, settings);
    const { set } = this.gullet.macros;
    // A definition holds for the rest of the book, even if it stands in braces.
    this.gullet.macros.set = (name, macro) => {
      this.defined = true;
      // Macros for the web often silence `\label`, which references here depend on.
      if (name === '\\label') return;
      set.call(this.gullet.macros, name, macro, true);
    };
  }

  override parseFunction(breakOn?: string): Node | null {
    const command = this.commands.get(this.fetch().text);
    // Any command may follow `^` or `_` without braces.
    if (!command) return super.parseFunction(breakOn, 'atom');
    this.consume();
    const node = command(this, breakOn);
    // `\overset{a}{\sum}` is still an operator, which may be given limits.
    const hasLimits = node.type === 'stack' && /^\\(no)?limits$/.test(this.fetch().text);
    return hasLimits ? { type: 'op', limits: true, body: [node] } : node;
  }

  /** Takes the symbols of text in mathematics, and the other way round. */
  override parseSymbol(): Node | null {
    const { text, loc } = this.fetch();
    // A prime with nothing before it is a superscript, and no apostrophe.
    if (text === "'" && this.mode === 'math') return null;
    // MathJax takes these for themselves, so names such as \text{max_size} are common. In a macro they mean scripts.
    if (this.mode === 'text' && (text === '_' || text === '^') && loc?.lexer.input === this.tex) {
      this.consume();
      return { type: 'textord', mode: 'text', text };
    }
    const other = this.mode === 'math' ? 'text' : 'math';
    if (symbols[this.mode][text] || !symbols[other][text]) return super.parseSymbol();
    this.consume();
    return { type: 'textord', mode: text.startsWith('\\') ? other : this.mode, text };
  }

  /** Puts the brackets of `\overwithdelims` around its fraction. */
  override handleInfixNodes(body: Node[]): Node[] {
    const [left, right] = body.find((node) => node.type === 'infix')?.fences ?? [];
    const nodes = super.handleInfixNodes(body);
    return left === undefined || right === undefined ? nodes : [{ type: 'fenced', left, right, body: nodes }];
  }

  /** Primes with spaces between them are one superscript. */
  override consume(): void {
    if (this.mode === 'math' && this.nextToken?.text === "'") this.gullet.consumeSpaces();
    super.consume();
  }

  argument(mode?: Mode): Group {
    return this.parseArgumentGroup(false, mode) as Group;
  }

  /** The rest of the enclosing list, which a command such as `\color` applies to. */
  rest(breakOn: string | undefined): Node[] {
    return this.parseExpression(true, breakOn, true);
  }
}
