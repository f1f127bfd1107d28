// Parses a book's files. One whose text is unchanged, as is all that it takes from the others, comes from the memo.
import type { Token } from 'markdown-it';
import { digest } from '../../book/digest.js';
import { keptTable, memoOver } from '../../book/kept-table.js';
import { remembered } from '../../book/remembered.js';
import type { Memo } from '../../book/resources.js';
import { type DialectRules, loadRules } from '../dialects/rules.js';
import { type Document, type Draft, isSiteTool, type Macros } from '../draft.js';
import { defineCommands } from '../markdown/own-commands.js';
import { blockTokens, headingLabels } from '../markdown/parser.js';
import { type Carried, type DocumentEnv, documentEnv } from '../markdown/state.js';
import { notingLines, reportProseAsCode } from '../stray-markup.js';
import { lineCounter, withoutForbidden } from '../text/characters.js';
import type { LineEndRule } from '../text/line-ends.js';
import { type Warn, warnIn } from '../warn.js';
import { buildTree, type GrowingTree } from './build-tree.js';
import type { Element, TreeNode } from './element.js';

export interface ParsedDocument {
  source: Document;
  /** Without the definitions of notes. */
  nodes: TreeNode[];
  /** The definitions, by their labels in lower case. */
  notes: Map<string, Element>;
  warn: Warn;
  /** The lines whose markup has had a warning. */
  warnedLines?: ReadonlySet<number>;
  /** What the end of a line means here, and whether that is a guess that the author has yet to be told of. */
  lineEnds?: { rule: LineEndRule; unannounced: boolean };
}

/** What a file's blocks define, which must be known of all files before any inline text is read. */
interface Definitions {
  references: DocumentEnv['references'];
  headings: string[];
  carried: Carried;
}

/** What a file's inline text may take from the whole book. */
type Shared = Pick<DocumentEnv, 'references' | 'headings' | 'citationKeys'>;

interface FileTree extends Pick<ParsedDocument, 'nodes' | 'notes'> {
  warnings: Parameters<Warn>[];
  carried: Carried;
}

/** Gives `parse` a memo of the trees that the book's last reading used, and keeps those that this one uses. */
export async function withKeptTrees(
  { memo, entries }: Draft,
  parse: (trees?: Memo) => Promise<void>,
): Promise<void> {
  const [first, second] = entries.filter((entry) => entry.kind === 'document');
  // A book of one file would never find its tree, since any edit changes that file.
  if (!first || !second || !memo || memo.forgets) return parse();
  const table = await keptTable<Buffer>(memo, 'trees', first.path);
  await parse(memoOver(table));
  await table.keep();
}

export async function parseDocuments(draft: Draft, memo?: Memo): Promise<ParsedDocument[]> {
  const { dialect } = draft;
  const rules = await loadRules(dialect);
  let carried: Carried = isSiteTool(dialect) ? {} : { examples: { count: 0, numbers: new Map() } };
  const files = [];
  for (const source of draft.entries.filter((entry) => entry.kind === 'document')) {
    const { warn, warnedLines } = notingLines(warnIn(source, draft.report));
    const text = source.word ? '' : printable(source.text, warn);
    const parser = new FileParser(text, { dialect, options: source.options }, rules, carried);
    const key = memo && parser.key();
    const defined = await remembered(memo, 'definitions', key, async () => parser.definitions());
    carried = defined.carried;
    files.push({ source, warn, warnedLines, parser, key, defined });
  }

  // pandoc joins a book's files before it reads them, so one may use the link definitions of another.
  const joined = isSiteTool(dialect) ? [] : files.map(({ defined }) => defined);
  const shared = {
    references: Object.assign({}, ...joined.map(({ references }) => references).reverse()),
    headings: new Set(joined.flatMap(({ headings }) => headings)),
    citationKeys: draft.bibliography?.works,
  } satisfies Shared;
  const sharedKey =
    memo && keyOf({ ...shared, citationKeys: shared.citationKeys && [...shared.citationKeys.keys()] });
  for (const { tex } of preamblesOf(draft))
    carried = { ...carried, commands: defineCommands(tex, carried.commands) };
  const parsed: ParsedDocument[] = [];
  for (const { parser, key, defined, ...document } of files) {
    const whole = memo && [key, sharedKey, keyOf(carried)];
    const tree = await remembered(memo, 'tree', whole, () => parser.tree(shared, carried));
    carried = tree.carried;
    for (const warning of tree.warnings) document.warn(...warning);
    const { nodes, notes } = document.source.word ?? tree;
    parsed.push({ ...document, nodes, notes });
  }
  return parsed;
}

/** The TeX that the settings give to these files, which are all of one volume or of none. */
function preamblesOf({ macros = [], entries, dialect }: Draft): Macros[] {
  return isSiteTool(dialect) ? [] : macros.filter(({ volume }) => !volume || volume === entries[0]?.volume);
}

/** All the files of a book have one set of its labels, which is hashed once. */
const setKeys = new WeakMap<Set<unknown>, string>();

/** JSON alone would write every set and map as `{}`, and leave out a field that is undefined, which overrides another. */
function keyOf(value: unknown): string {
  const json = JSON.stringify(value, (_, one) => {
    if (one === undefined) return '\0';
    if (!(one instanceof Set)) return one instanceof Map ? [...one] : one;
    if (!setKeys.has(one)) setKeys.set(one, keyOf([...one]));
    return setKeys.get(one);
  });
  return digest(json);
}

/** Reads one file's blocks once, and only when it has to. It changes nothing that it is given. */
class FileParser {
  #blocks: { env: DocumentEnv; tokens: Token[] } | undefined;

  constructor(
    private readonly text: string,
    private readonly syntax: Pick<DocumentEnv, 'dialect' | 'options'>,
    private readonly rules: DialectRules | undefined,
    /** What the blocks of the earlier files have left. */
    private readonly afterEarlierBlocks: Carried,
  ) {}

  /** Names all that its blocks depend on. */
  key(): string {
    return digest(this.text) + keyOf([this.syntax, this.afterEarlierBlocks]);
  }

  definitions(): Definitions {
    const { env, tokens } = this.#readBlocks();
    return { references: env.references, headings: headingLabels(tokens), carried: env.carried };
  }

  /** `afterEarlierTrees` is what the blocks of all the files, and then the trees of the earlier ones, have left. */
  async tree({ references, ...shared }: Shared, afterEarlierTrees: Carried): Promise<FileTree> {
    const { env: own, tokens } = this.#readBlocks();
    this.#blocks = undefined;
    const env = {
      ...own,
      ...shared,
      references: Object.assign(Object.create(references ?? null), own.references),
      carried: structuredClone(afterEarlierTrees),
    };
    const warnings: FileTree['warnings'] = [];
    const tree: GrowingTree = { nodes: [], notes: new Map(), warn: (...one) => void warnings.push(one) };
    reportProseAsCode(tokens, tree.warn);
    await buildTree(tree, tokens, env);
    return { nodes: tree.nodes, notes: tree.notes, warnings, carried: env.carried };
  }

  #readBlocks() {
    if (!this.#blocks) {
      const { text, syntax, rules, afterEarlierBlocks } = this;
      const env = {
        ...documentEnv(text, syntax.dialect),
        ...syntax,
        rules,
        carried: structuredClone(afterEarlierBlocks),
      };
      this.#blocks = { env, tokens: blockTokens(text, env) };
    }
    return this.#blocks;
  }
}

function printable(text: string, warn: Warn): string {
  const lineOf = lineCounter(text);
  return withoutForbidden(text, (character, offset) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    warn('control-character', `U+${code} cannot be printed, and was left out.`, lineOf(offset));
  });
}
