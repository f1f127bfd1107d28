import { capitalized } from '../text/characters.js';
import { type Element, element, findTag, isBlank, isElement, type TreeNode } from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';

/** The content of a tag of the author's own, with the attributes that were written to be read. */
export function withOwnWords({ tag, line, attributes, children }: Element): TreeNode[] {
  const { title, 'file-name': file = attributes.filename, number, caption = '' } = attributes;
  const label = number ? `${capitalized(tag)} ${number}${caption && ': '}` : '';
  const words = titleTree(label + caption, line);
  const source = file ? [element('code', line, [file])] : [];
  const heading = element('summary', line, titleTree(title ?? '', line));
  const [only, ...others] = children.filter((child) => !isBlank(child));
  if (!isElement(only) || only.tag !== 'pre' || others.length > 0 || findTag(only.children, 'caption'))
    return [
      heading,
      element('p', line, source),
      ...children,
      element('p', line, [element('em', line, words)]),
    ];
  const both = words.length > 0 && file ? [...words, ' (', ...source, ')'] : [...words, ...source];
  const code = { ...only, children: [element('caption', line, both), ...only.children] };
  return [heading, both.length > 0 ? code : only];
}
