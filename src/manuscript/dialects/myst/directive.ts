import { wordSet } from '../../tree/element.js';
import { looseYaml } from '../knitr/cell-options.js';

/** What follows the marks of the fence: `{name} argument`. */
export const DIRECTIVE_INFO = /^\s*\{([a-z][\w:.+-]*)((?:\s[^{}]*)?)\}\s*(.*)$/i;

/** The directives whose content is not Markdown. */
const LITERAL = wordSet(
  'code code-block sourcecode code-cell raw eval-rst math mermaid graphviz csv-table myst',
);

export function holdsMarkdown(info: string): boolean {
  const name = DIRECTIVE_INFO.exec(info)?.[1];
  return name !== undefined && !LITERAL.has(name);
}

export interface Directive {
  name: string;
  argument: string;
  /** An option without a value is empty. */
  options: Partial<Record<string, string>>;
  body: string;
  /** Of its opening fence, and of its body. */
  line: number;
  bodyLine: number;
}

const YAML_OPTIONS = /^\n?---+[ \t]*\n([\s\S]*?)^---+[ \t]*(?:\n|$)/my;
const COLON_OPTIONS = /^\n?(?:[ \t]*:[\w-]+:(?:[ \t].*)?(?:\n|$)(?:[ \t]{2,}[^\s:].*\n)*)+/;

/** Options are `:name: value` lines, YAML between rules, or `#label .class name=value` after the name. */
export function readDirective(info: string, content: string, line: number): Directive {
  const [, name = '', inline = '', argument = ''] = DIRECTIVE_INFO.exec(info) ?? [];
  const options: Directive['options'] = {};
  for (const [, sign, key = '', value = ''] of inline.matchAll(/([#.]?)([\w:-]+)(?:=("[^"]*"|\S+))?/g)) {
    if (sign) options[sign === '#' ? 'label' : 'class'] = key;
    else options[key] = unquoted(value);
  }
  YAML_OPTIONS.lastIndex = 0;
  const yaml = YAML_OPTIONS.exec(content);
  const written = yaml?.[0] ?? COLON_OPTIONS.exec(content)?.[0] ?? '';
  if (yaml) {
    for (const [key, value] of Object.entries(looseYaml(yaml[1] ?? '') ?? {}))
      options[key] = typeof value === 'string' ? value.trim() : JSON.stringify(value);
  } else {
    for (const [, key = '', value = ''] of written.matchAll(/^[ \t]*:([\w-]+):(.*(?:\n[ \t]+[^\s:].*)*)/gm))
      options[key] = unquoted(
        value
          .replace(/^ *[|>]-?\n/, '')
          .replace(/\s*\n\s*/g, ' ')
          .trim(),
      );
  }
  const body = content.slice(written.length).replace(/^(?:[ \t]*\n)+/, '');
  const skipped = content.slice(0, content.length - body.length).split('\n').length - 1;
  return {
    name: name.toLowerCase(),
    argument: argument.trim(),
    options,
    body,
    line,
    bodyLine: line + 1 + skipped,
  };
}

function unquoted(value: string): string {
  return /^"[^"]*"$|^'[^']*'$/.test(value) ? value.slice(1, -1) : value;
}

/** Sphinx compares labels without regard to case. */
export function labelOf(written: string): string {
  return written.trim().toLowerCase();
}

const LABEL = /^[ \t]*(?:\((.+)\)=|:(?:label|name): *(\S+)) *$/gm;

/** The labels that a text gives with targets and options. */
export function labelsIn(text: string): string[] {
  return Array.from(text.matchAll(LABEL), ([, target, option = '']) => labelOf(target ?? option));
}
