import { type AttributeMap, element, type TreeNode } from './element.js';

const CONDITION = /^(only|except|hidden|(when|unless)-\w+)$/;
const CONDITION_CLASS = /-only$|^content-(visible|hidden)$/i;

/**
 * What a block was turned into, still under the block's condition, if its attributes state one. Text is selected only
 * after parsing, so whatever replaces a block must pass through here, or every reader would get it.
 */
export function underCondition(attributes: AttributeMap, nodes: TreeNode[], line: number): TreeNode[] {
  const stated = Object.entries(attributes).filter(
    ([name, value]) => value !== undefined && CONDITION.test(name),
  );
  const classes = attributes.class?.split(/\s+/).filter((name) => CONDITION_CLASS.test(name)) ?? [];
  if (classes.length > 0) stated.push(['class', classes.join(' ')]);
  if (stated.length === 0 || nodes.length === 0) return nodes;
  return [element('div', line, nodes, { ...Object.fromEntries(stated), fence: ':::' })];
}
