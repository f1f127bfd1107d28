import type { BlockRule, Carried, InlineRule } from '../markdown/state.js';
import type { Element, TreeNode } from '../tree/element.js';
import type { Warn } from '../warn.js';

/** Whose syntax a book is written in. `markdown` is pandoc's, GitHub's and Obsidian's, and the others add to it. */
export type Dialect =
  'markdown' | 'mdbook' | 'gitbook' | 'quarto' | 'bookdown' | 'leanpub' | 'myst' | 'mkdocs';

/** What a tool's settings say about how its files are read. */
export interface DialectOptions {
  /** mdBook: the prefix of hidden lines, by language. */
  hiddenLines?: Record<string, unknown>;
  /** mdbook-katex: a formula may have spaces inside its dollars, and a display blank lines. */
  looseDollars?: boolean;
  /** Quarto: the options of a cell that does not state its own. */
  cells?: Record<string, unknown>;
  /** Quarto and bookdown: by their names, the R scripts that the file sources and that set the options of cells. */
  scripts?: Record<string, string>;
  /** MyST: the TeX that defines the macros of its settings. */
  macros?: string;
  /** MyST: the labels of the whole book, to which `@label` may refer. */
  labels?: ReadonlySet<string>;
  /** MkDocs: `\(…\)` is always a formula. */
  bracketMath?: boolean;
  /** MkDocs: a paragraph that opens with a word such as `NOTE:` is a callout. */
  wordCallouts?: boolean;
}

/** Reads Markdown that a dialect's own construct holds, such as a directive's body or a cell's caption. */
export interface TreeReader {
  /** `line` is that of the text's first line. */
  blocks(text: string, line: number): TreeNode[];
  inlines(text: string, line: number): TreeNode[];
  warn: Warn;
  options: DialectOptions;
  carried: Carried;
}

export type Expander = (node: Element, reader: TreeReader) => TreeNode[];

/** What a dialect adds to the parser. They apply in this order, and leave only elements that all dialects share. */
export interface DialectRules {
  /** Tried before all other block rules. */
  blocks?: BlockRule[];
  /** Tried before all other inline rules, by the character at which they start. */
  inlines?: Partial<Record<string, InlineRule[]>>;
  /** A pattern that matches one character, where an inline rule may start that Markdown's do not. */
  inlineStart?: string;
  /** A fenced block that this accepts becomes a `#fence` with an `info`, and not code. */
  readsFence?(info: string): boolean;
  /** What stands for each element that the rules above made, by its tag. */
  expand?: Partial<Record<string, Expander>>;
  /** Changes each list of siblings of the finished tree, innermost first. */
  reshape?(siblings: TreeNode[], reader: TreeReader): TreeNode[];
}

/** A dialect's rules are loaded only for a book that is written in it. */
export async function loadRules(dialect: Dialect): Promise<DialectRules | undefined> {
  switch (dialect) {
    case 'quarto':
    case 'bookdown':
      return (await import('./quarto.js')).quartoRules(dialect);
    case 'myst':
      return (await import('./myst/syntax.js')).MYST_RULES;
    case 'mkdocs':
      return (await import('./mkdocs.js')).MKDOCS_RULES;
    case 'leanpub':
      return (await import('./markua.js')).MARKUA_RULES;
    case 'mdbook':
      return (await import('./mdbook.js')).MDBOOK_RULES;
    default:
      return undefined;
  }
}
