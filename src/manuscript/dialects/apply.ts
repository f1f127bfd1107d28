import { blockTokens } from '../markdown/parser.js';
import type { DocumentEnv } from '../markdown/state.js';
import { element, isElement, type TreeNode } from '../tree/element.js';
import { blockTree, inlineTree } from '../tree/from-tokens.js';
import { NESTING_LIMIT, NestedTooDeeply } from '../tree/nesting.js';
import type { Warn } from '../warn.js';
import type { DialectRules, TreeReader } from './rules.js';

/** The two passes of a dialect over one document's tree: before its siblings are arranged, and after. */
export function dialectPasses(rules: DialectRules, env: DocumentEnv, warn: Warn) {
  let depth = 0;
  function nested(line: number, read: () => TreeNode[]): TreeNode[] {
    if (++depth > NESTING_LIMIT) throw new NestedTooDeeply(line);
    const nodes = expand(read());
    depth--;
    return nodes;
  }

  const reader: TreeReader = {
    blocks: (text, line) => nested(line, () => blockTree(blockTokens(text, env), env, line)),
    inlines: (text, line) => nested(line, () => inlineTree(text.trim(), line, env)),
    warn,
    options: env.options ?? {},
    carried: env.carried,
  };

  function expand(nodes: TreeNode[]): TreeNode[] {
    return nodes.flatMap((node) => {
      if (!isElement(node)) return node;
      node.children = expand(node.children);
      return rules.expand?.[node.tag]?.(node, reader) ?? node;
    });
  }

  function reshape(nodes: TreeNode[]): TreeNode[] {
    if (!rules.reshape || !nodes.some(isElement)) return nodes;
    for (const node of nodes) if (isElement(node)) node.children = reshape(node.children);
    return rules.reshape(nodes, reader);
  }

  const { macros } = reader.options;
  const definitions = macros ? [element('#macro', 0, [], { tex: macros })] : [];
  return { expand: (nodes: TreeNode[]) => [...definitions, ...expand(nodes)], reshape };
}
