import type { DiagramLanguage } from '../../diagrams/languages.js';
import { diagramLanguage } from '../../diagrams/languages.js';
import { type AttributeMap, type Element, element, type TreeNode } from './element.js';

/** A diagram's text, or the file that holds it. */
export interface DiagramSource {
  language: DiagramLanguage;
  text: string;
  file?: string;
}

/** What makes an `img` a diagram that is still to be drawn. No author's attribute starts with `#`. */
export function diagramAttributes(name: string, text: string, file?: string): AttributeMap | undefined {
  const language = diagramLanguage(name);
  return language && { '#diagram': language, '#text': text, '#file': file };
}

/** A fenced block that is a diagram, as a figure. */
export function diagramElement(
  text: string,
  line: number,
  attributes: AttributeMap,
  inlines: (markdown: string) => TreeNode[],
): Element | undefined {
  const { language = '', id, title, caption = title, width, height, alt } = attributes;
  const diagram = diagramAttributes(language, text);
  if (!diagram) return undefined;
  const image = element('img', line, [], {
    ...diagram,
    width,
    height,
    alt: attributes['fig-alt'] ?? alt ?? caption,
  });
  return element(
    'figure',
    line,
    [image, element('figcaption', line, attributes.caption ? inlines(attributes.caption) : [title ?? ''])],
    { id },
  );
}

const LONGEST_DESCRIPTION = 300;

/** For a diagram that nobody described: its own text names its parts and how they are joined. */
export function describeDiagram({ language, text, file }: DiagramSource): string {
  const words = language === 'bob' ? text.replace(/[^\p{L}\p{N}]+/gu, ' ') : text;
  return [...(words.replace(/\s+/g, ' ').trim() || (file ?? language))]
    .slice(0, LONGEST_DESCRIPTION)
    .join('');
}

export function diagramOf(attributes: AttributeMap): DiagramSource | undefined {
  const language = diagramLanguage(attributes['#diagram'] ?? '');
  return language && { language, text: attributes['#text'] ?? '', file: attributes['#file'] };
}
