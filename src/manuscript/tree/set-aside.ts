import type { DiagnosticCode } from '../../diagnostics/diagnostic.js';
import { quoted } from '../warn.js';
import type { GrowingTree } from './build-tree.js';
import { type Element, textOf } from './element.js';

type Problem = [code: DiagnosticCode, message: string, hint?: string];

/** The elements by which the parser's rules leave word of a problem. */
const PROBLEMS: Partial<Record<string, (node: Element) => Problem>> = {
  '#raw': ({ attributes }) => ['left-out', `Raw ${attributes.raw} was left out.`, 'Only raw HTML is read.'],
  '#extra-cells': () => [
    'left-out',
    'This row has more cells than the header; the last were left out.',
    'Write a bar inside a cell as \\|.',
  ],
  '#layout-command': () => [
    'left-out',
    "LaTeX's commands for spacing and page layout were left out.",
    'The theme and the settings lay out the pages.',
  ],
  '#late-metadata': () => [
    'left-out',
    'This block of metadata was left out.',
    'Put it at the top of the first file. Further down, it cannot change what is set already.',
  ],
  '#broken-grid': () => [
    'unknown-tag',
    'This grid is not a table, so it is shown as typed.',
    'Line up its bars and corners. If it is a drawing, put it in a code block.',
  ],
  '#cramped-heading': () => [
    'unknown-tag',
    'This line is not a heading, so its # signs are printed.',
    'Put a space after them.',
  ],
  '#unknown-tag': (node) => ['unknown-tag', `${textOf(node)} is not known; only its content is kept.`],
  '#undefined-link': ({ attributes }) => [
    'dead-link',
    `No link is defined for the label ${quoted(attributes.label ?? '')}.`,
    'Add a line like [label]: https://example.org.',
  ],
  '#unread-citation': () => [
    'unknown-reference',
    'Citations are printed as they were typed.',
    'Name the file of works with "bibliography" in the settings.',
  ],
};

/** Takes out of the text what has no place in it: a note's definition, or a rule's word of a problem. */
export function setAside(node: Element, document: GrowingTree): boolean {
  if (node.tag === '#note-definition') {
    defineNote(node, document);
    return true;
  }
  const problem = PROBLEMS[node.tag]?.(node);
  if (!problem) return false;
  const [code, message, hint] = problem;
  document.warn(code, message, node.line, hint);
  return true;
}

function defineNote(definition: Element, { notes, warn }: GrowingTree): void {
  const { label = '' } = definition.attributes;
  const message = `The note [^${label}] is defined twice; this one was left out.`;
  if (notes.has(label.toLowerCase()))
    warn('unused-note', message, definition.line, 'Give it a label of its own.');
  else notes.set(label.toLowerCase(), definition);
}
