export type DiagramLanguage = 'graphviz' | 'mermaid' | 'bob';

const LANGUAGES = new Map<string, DiagramLanguage>([
  ['dot', 'graphviz'],
  ['graphviz', 'graphviz'],
  ['mermaid', 'mermaid'],
  ['bob', 'bob'],
  ['svgbob', 'bob'],
  ['aasvg', 'bob'],
  ['goat', 'bob'],
]);

/** The language of a diagram whose fenced block has this name. */
export function diagramLanguage(name: string): DiagramLanguage | undefined {
  return LANGUAGES.get(name.toLowerCase());
}
