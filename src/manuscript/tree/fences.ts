import { parseAttributes } from '../markdown/attributes.js';
import { underCondition } from './conditional.js';
import { diagramElement } from './diagrams.js';
import { type AttributeMap, type Element, element, type TreeNode } from './element.js';

const SETTING = /\b(title|caption|filename|hidelines)=(?:"([^"]*)"|'([^']*)'|([^\s,]+))/g;
/** Braces in a quoted value, such as a formula's in a caption, are no attributes. */
const QUOTED = /="[^"]*"|='[^']*'/g;

/** Reads `rust,ignore`, `js title="a.js"`, `{.python #lst-x}` and `python {#lst-x}` alike. */
function fenceAttributes(info: string): AttributeMap {
  const braces = /\{[^{}]*\}/.exec(info.replace(QUOTED, (value) => ' '.repeat(value.length)));
  const inside = braces ? info.slice(braces.index + 1, braces.index + braces[0].length - 1) : '';
  const attributes = parseAttributes(inside) ?? {};
  for (const [, name = '', ...values] of info.matchAll(SETTING)) attributes[name] ??= values.find(Boolean);
  const [firstClass, ...classes] = attributes.class?.split(' ') ?? [];
  const word = /^\s*\{?([\p{L}\d][\p{L}\d_+#.-]*)(?![\p{L}\d_+#.=-])/u.exec(info)?.[1];
  return word
    ? { ...attributes, language: word }
    : { ...attributes, language: firstClass, class: classes.join(' ') };
}

const RAW_PAGE_BREAK = /^\s*\\(newpage|pagebreak|clear(double)?page)\s*$/;

/** What pandoc passes on to one format alone. */
export function rawElement(format: string, content: string, line: number): Element {
  if (/^(html[45]?|epub[23]?)$/.test(format)) return element('#html', line, [content], { raw: format });
  const breaksPage = /^(la)?tex$/.test(format) && RAW_PAGE_BREAK.test(content);
  return breaksPage ? element('#page-break', line) : element('#raw', line, [], { raw: format });
}

/** What a fenced block on `line` stands for: code, a formula, a diagram, or something raw. */
export function fenceElements(
  info: string,
  content: string,
  line: number,
  inlines: (markdown: string) => TreeNode[],
): TreeNode[] {
  const attributes = fenceAttributes(info);
  const { raw, language = '' } = attributes;
  if (raw) return underCondition(attributes, [rawElement(raw, content, line + 1)], line);
  if (language === 'math') return [element('#equation', line, [content], attributes)];
  const diagram = diagramElement(content, line, attributes, inlines);
  return diagram
    ? underCondition(attributes, [diagram], line)
    : [element('pre', line + 1, [content], attributes)];
}
