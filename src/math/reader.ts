import { digest } from '../book/digest.js';
import { type WrittenFormula, writeFormula } from './mathml/formula.js';
import { COMMANDS } from './tex/commands.js';
import { definesSomething } from './tex/defines.js';
import { formulaOf } from './tex/environments.js';
import { standardMacros } from './tex/macros.js';
import { type Definitions, TexParser } from './tex/parser.js';

export type { Numbering } from './mathml/formula.js';

export interface ReadFormula extends WrittenFormula {
  /** Sentences, without their full stops, on what was left out of it. */
  warnings: string[];
  /** It only defines commands, and shows nothing. */
  blank: boolean;
}

export type TexResult = ReadFormula | { problem: string };

/** Formulas that define nothing, by their TeX and a hash of all the definitions before them. */
export interface FormulaTables {
  /** These are not parsed again. */
  earlier: ReadonlyMap<string, ReadFormula>;
  /** Gains each that is read. */
  used: Map<string, ReadFormula>;
}

/** Reads the formulas of one book. A macro that one defines holds for the later ones, and for no other book. */
export class TexReader {
  readonly #definitions: Definitions = { macros: standardMacros(), colors: new Map() };
  /** Half the formulas of a textbook are repeats. */
  readonly #known = new Map<string, TexResult>();
  /** A hash of all the TeX that has defined anything, in its order. */
  #defined = '';

  constructor(private readonly tables?: FormulaTables) {}

  read(tex: string, display: boolean): TexResult {
    const key = `${display ? 'd' : 't'}${tex}`;
    const known = this.#known.get(key);
    if (known) return known;
    const defined = this.#defined;
    const entry = `${defined} ${key}`;
    const result = this.tables?.earlier.get(entry) ?? this.#readAnew(tex, display, key);
    if (defined === this.#defined && 'mathml' in result) this.tables?.used.set(entry, result);
    return result;
  }

  #readAnew(tex: string, display: boolean, key: string): TexResult {
    // A formula that ended in `\ ` has had its space trimmed.
    // `\sum_\limits{i}` is a common slip for `\sum\limits_{i}`.
    // So is `f^{'}` for `f'`.
    const whole = `${tex} `
      .replace(/([_^])\s*\\limits\b/g, '\\limits$1')
      .replace(/(?<!\\)\^(?:\{('+)\}|('))/g, '$1$2');
    const result = this.#parse(whole, display, key);
    // A per cent sign that would comment out a closing brace was meant to be printed.
    const percents = 'problem' in result ? whole.replace(/(?<!\\)%/g, '\\%') : whole;
    const other = percents === whole ? result : this.#parse(percents, display, key);
    return 'problem' in other ? result : other;
  }

  #parse(tex: string, display: boolean, key: string): TexResult {
    const parser = new TexParser(tex, this.#definitions, COMMANDS);
    let result: TexResult;
    try {
      const nodes = formulaOf(parser);
      const blank = parser.defined && nodes.length === 0;
      result = { ...writeFormula(nodes, display), warnings: parser.warnings, blank };
    } catch (error) {
      result = { problem: problemOf(error) };
    }
    if (parser.defined) this.#noteDefinitions('formula', tex);
    else this.#known.set(key, result);
    return result;
  }

  /** From here on, the same TeX may mean something else. */
  #noteDefinitions(source: 'formula' | 'preamble', tex: string): void {
    this.#known.clear();
    this.#defined = digest(JSON.stringify([this.#defined, source, tex]));
  }

  /** Takes the definitions from a LaTeX preamble, and passes over the rest. Says where any could not be read. */
  define(preamble: string): { offset: number; problem: string }[] {
    const parser = new TexParser(preamble, this.#definitions, COMMANDS);
    const problems = [];
    this.#noteDefinitions('preamble', preamble);
    for (let offset = 0; ; ) {
      let isDefinition = false;
      try {
        const token = parser.gullet.popToken();
        if (token.text === 'EOF') break;
        offset = token.loc?.start ?? offset;
        isDefinition = definesSomething(token.text) && !clearsKnownCommand(preamble, offset, parser);
        parser.nextToken = isDefinition ? token : null;
        if (isDefinition) parser.parseFunction();
      } catch (error) {
        problems.push({ offset, problem: problemOf(error) });
        if (!isDefinition) break;
      }
    }
    return problems;
  }
}

const CLEARING = /\\let\s*(\\[a-zA-Z]+)\s*=?\s*\\relax\b/y;

/** `\let\div\relax` makes way for a package's own `\div`. No package is loaded here, so the sign would vanish. */
function clearsKnownCommand(preamble: string, offset: number, { gullet }: TexParser): boolean {
  CLEARING.lastIndex = offset;
  const name = CLEARING.exec(preamble)?.[1];
  return name !== undefined && gullet.isDefined(name);
}

/** Temml's messages that say too little, or speak of its own settings. */
const REWORDED: [RegExp, string][] = [
  [/^Unsupported function name: (\S+)/, '$1 is not defined'],
  [/^Too many expansions.*/, 'A macro in it calls itself without end'],
  [/^(Unexpected end of input in a macro argument, expected|Expected) '}'.*/, 'A closing brace is missing'],
  [/^Cannot read properties.*/, 'An argument is missing'],
];

function problemOf(error: unknown): string {
  if (error instanceof RangeError) return 'It nests too deeply';
  const message = (error as Error).message.replace(/ at (position \d+|end of input):.*/s, '').trim();
  return REWORDED.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}
