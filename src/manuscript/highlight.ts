import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createContext, runInContext } from 'node:vm';
import type { Code, Token, TokenRole } from '../book/nodes.js';

type PrismNode = string | { type: string; alias?: string | string[]; content: PrismNode | PrismNode[] };

interface Prism {
  languages: Partial<Record<string, object>>;
  tokenize(text: string, grammar: object): PrismNode[];
}

interface Catalogue {
  languages: Record<string, { alias?: string | string[]; require?: string | string[] }>;
}

/** Grammars are regular expressions, some of which take far more than linear time on minified code or data. */
const LONGEST_LINE = 1000;
const LONGEST_LISTING = 100_000;

const ROLES = new Map(
  (
    [
      ['keyword', 'keyword boolean tag atrule important null rule title'],
      ['string', 'string char regex attr-value template-string url heredoc-string'],
      ['comment', 'comment prolog cdata'],
      ['number', 'number constant symbol datetime'],
      ['type', 'class-name builtin type selector'],
      ['function', 'function function-definition method macro'],
      ['variable', 'variable property attr-name key parameter'],
      ['meta', 'attribute annotation decorator directive doctype shebang coord shell-symbol'],
      ['inserted', 'inserted'],
      ['deleted', 'deleted'],
    ] satisfies [TokenRole, string][]
  ).flatMap(([role, types]) => types.split(' ').map((type) => [type, role] as const)),
);

/** Names in common use that Prism's catalogue lacks. */
const OTHER_NAMES = {
  rs: 'rust',
  'c++': 'cpp',
  cxx: 'cpp',
  hpp: 'cpp',
  h: 'c',
  'c#': 'csharp',
  'f#': 'fsharp',
  golang: 'go',
  zsh: 'bash',
  console: 'shell-session',
  jsonc: 'json',
  make: 'makefile',
  patch: 'diff',
  ps1: 'powershell',
  bat: 'batch',
  cmd: 'batch',
  python3: 'python',
  mjs: 'javascript',
  cjs: 'javascript',
  vue: 'markup',
  xhtml: 'markup',
  asm: 'nasm',
  proto: 'protobuf',
  terraform: 'hcl',
};

const load = createRequire(import.meta.url);
const { languages: catalogue }: Catalogue = load('prismjs/components.json');
const listOf = (names: string | string[] | undefined) => [names ?? []].flat();

const NAMES = new Map([
  ...Object.entries(catalogue).flatMap(([id, { alias }]) =>
    id === 'meta' ? [] : [id, ...listOf(alias)].map((name) => [name, id] as const),
  ),
  ...Object.entries(OTHER_NAMES),
]);

const engines = new Map<string, Prism>();

/**
 * Prism is a global, and its grammars alter one another as they load. Each language gets a Prism of its own, so that
 * its colours never depend on what else the process has read, and a host's Prism is left alone.
 */
function engineFor(id: string): Prism {
  const known = engines.get(id);
  if (known) return known;
  const withNeeds = (name: string): string[] => [
    ...listOf(catalogue[name]?.require).flatMap(withNeeds),
    name,
  ];
  const files = [...new Set(['core', ...withNeeds(id)])].map((name) =>
    load.resolve(`prismjs/components/prism-${name}.js`),
  );
  const source = files.map((file) => readFileSync(file, 'utf8')).join(';\n');
  const engine: Prism = runInContext(`(() => {${source};\nreturn Prism;})()`, createContext());
  engines.set(id, engine);
  return engine;
}

function roleOf({ type, alias }: Exclude<PrismNode, string>): TokenRole | undefined {
  return (
    ROLES.get(type) ??
    (alias
      ? listOf(alias)
          .map((name) => ROLES.get(name))
          .find(Boolean)
      : undefined)
  );
}

function addTokens(node: PrismNode | PrismNode[], role: TokenRole | undefined, lines: Token[][]): void {
  if (Array.isArray(node)) for (const child of node) addTokens(child, role, lines);
  else if (typeof node !== 'string') {
    // A comment or an attribute is one thing to a reader, whatever is inside it.
    const isWhole = role === 'comment' || role === 'meta';
    addTokens(node.content, isWhole ? role : (roleOf(node) ?? role), lines);
  } else {
    for (const [index, text] of node.split('\n').entries()) {
      if (index > 0) lines.push([]);
      const line = lines.at(-1);
      const last = line?.at(-1);
      if (last && last.role === role) last.text += text;
      else if (text) line?.push(role ? { text, role } : { text });
    }
  }
}

/** The lines of a listing, split into tokens if its language is known. */
export function highlighted(code: Pick<Code, 'language' | 'lines'>): Token[][] {
  const id = NAMES.get(code.language?.toLowerCase() ?? '');
  const typed = code.lines.map(([token]) => token?.text ?? '');
  const text = typed.join('\n');
  if (!id || !text || text.length > LONGEST_LISTING || typed.some((line) => line.length > LONGEST_LINE))
    return code.lines;
  const engine = engineFor(id);
  const grammar = engine.languages[id];
  if (!grammar) return code.lines;
  const lines: Token[][] = [[]];
  addTokens(engine.tokenize(text, grammar), undefined, lines);
  return lines;
}
