import { STATEMENT_PREFIXES, type StatementKind } from '../../book/statements.js';
import { type Element, hasClass } from '../tree/element.js';

const KINDS = Object.keys(STATEMENT_PREFIXES) as StatementKind[];

export function kindByPrefix(id = ''): StatementKind | undefined {
  const prefix = /^([a-z]{3})[:-]/.exec(id)?.[1];
  return prefix ? KINDS.find((kind) => STATEMENT_PREFIXES[kind] === prefix) : undefined;
}

/** Whether a division is a theorem, a proof or the like, by its class or else by its id. */
export function statementKindOf(node: Element): StatementKind | undefined {
  return KINDS.find((kind) => hasClass(node, kind)) ?? kindByPrefix(node.attributes.id);
}
