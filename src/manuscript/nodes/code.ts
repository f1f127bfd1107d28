import type { Code } from '../../book/nodes.js';
import { oneLine } from '../text/characters.js';
import { classesOf, type Element, element, findTag, isElement, textOf } from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import { captioned } from './captions.js';
import { isDrawing } from './drawings.js';
import type { NodeScope } from './scope.js';

const DIAGRAMS = ['plantuml', 'puml', 'd2', 'ditaa', 'tikz', 'dataview', 'dataviewjs'];

const FILE_NAME = /^\S+\.\w+$/;

function languageOf(node: Element): string | undefined {
  const classes = [node, findTag(node.children, 'code') ?? node].flatMap(classesOf);
  const named =
    node.attributes.language || classes.map((name) => /^lang(?:uage)?-(.+)/.exec(name)?.[1]).find(Boolean);
  return named && /^[\p{L}\d_+#.-]+$/u.test(named) ? named : undefined;
}

export function codeOf(node: Element, scope: NodeScope): Code {
  const { attributes, children, line } = node;
  const typed = attributes.caption ?? attributes['lst-cap'];
  const title = oneLine(typed ?? attributes.title ?? attributes.filename ?? '');
  // A caption is Markdown, but the name of a file, such as __init__.py, stays as typed.
  const isMarkdown = typed !== undefined && !FILE_NAME.test(title);
  const words =
    findTag(children, 'caption')?.children ??
    (isMarkdown ? titleTree(title, line, scope.book.draft.bibliography?.works) : [title]);
  const file = attributes.filename && attributes.filename !== title ? attributes.filename : undefined;
  const caption = file ? [...words, ' (', element('code', line, [file]), ')'] : words;
  const text = children
    .map((child) => (isElement(child) && child.tag === 'caption' ? '' : textOf(child)))
    .join('');
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  const language = languageOf(node);
  const code: Code = {
    kind: 'code',
    ...captioned({ ...node, attributes: { ...attributes, lang: undefined } }, 'listing', caption, scope),
    ...(language && { language }),
    ...(isDrawing(lines, language) && { drawing: true }),
    lines: lines.map((one) => (one ? [{ text: one }] : [])),
  };
  if (language) scope.book.listings.push(code);
  if (language && DIAGRAMS.includes(language))
    scope.document.warn(
      'unknown-tag',
      `A ${language} block is shown as its source.`,
      Math.max(0, line - 1),
      'Export it as an image, and use that.',
    );
  return code;
}
