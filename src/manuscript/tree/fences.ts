import type { Dialect } from '../draft.js';
import { parseAttributes } from '../markdown/attributes.js';
import { type AttributeMap, type Element, element } from './element.js';

const SETTING = /\b(title|caption|filename|hidelines)=(?:"([^"]*)"|'([^']*)'|([^\s,]+))/g;

/** Reads `rust,ignore`, `js title="a.js"`, `{.python #lst-x}` and `python {#lst-x}` alike. */
function fenceAttributes(info: string): AttributeMap {
  const braces = /\{([^{}]*)\}/.exec(info);
  const attributes = parseAttributes(braces?.[1] ?? '') ?? {};
  for (const [, name = '', ...values] of info.matchAll(SETTING)) attributes[name] ??= values.find(Boolean);
  const [firstClass, ...classes] = attributes.class?.split(' ') ?? [];
  const word = /^\s*\{?([\p{L}\d][\p{L}\d_+#.-]*)(?![\p{L}\d_+#.=-])/u.exec(info)?.[1];
  return word
    ? { ...attributes, language: word }
    : { ...attributes, language: firstClass, class: classes.join(' ') };
}

/** rustdoc's flags may stand without the language. */
const RUST = /^(rust|rs|ignore|no_run|should_panic|compile_fail|edition\d+)$/;

/** mdBook hides `# line` in Rust and shows `## line` as `# line`. */
function withoutHiddenLines(code: string, { language = '', hidelines }: AttributeMap): string {
  if (!hidelines && !RUST.test(language)) return code;
  const isHidden = (line: string) =>
    hidelines ? line.trimStart().startsWith(hidelines) : /^\s*#( |$)/.test(line);
  const shown = code.split('\n').filter((line) => !isHidden(line));
  return shown.map((line) => (hidelines ? line : line.replace(/^(\s*)##/, '$1#'))).join('\n');
}

const CELL = /^\s*\{[a-z]\w*[\s,}]/i;
const CELL_OPTIONS = /^(?:(?:#|\/\/|--|%%)\|.*\n)*/;

/** A cell of Quarto or knitr: word that it was not run, and its code unless that was never to be shown. */
function codeCell(info: string, content: string, line: number, attributes: AttributeMap): Element[] {
  const options = CELL_OPTIONS.exec(content)?.[0] ?? '';
  const isOff = (name: string) => new RegExp(`\\b${name} *[=:] *(false|F)\\b`, 'i').test(info + options);
  if (isOff('include')) return [];
  const code = element('pre', line + options.split('\n').length, [content.slice(options.length)], attributes);
  return [...(isOff('eval') ? [] : [element('#code-cell', line)]), ...(isOff('echo') ? [] : [code])];
}

const RAW_PAGE_BREAK = /^\s*\\(newpage|pagebreak|clear(double)?page)\s*$/;

/** What pandoc passes on to one format alone. */
export function rawElement(format: string, content: string, line: number): Element {
  if (/^(html[45]?|epub[23]?)$/.test(format)) return element('#html', line, [content]);
  const breaksPage = /^(la)?tex$/.test(format) && RAW_PAGE_BREAK.test(content);
  return breaksPage ? element('#page-break', line) : element('#raw', line, [], { raw: format });
}

/** What a fenced block on `line` stands for: code, a formula, or something raw. */
export function fenceElements(info: string, content: string, line: number, dialect: Dialect): Element[] {
  const attributes = fenceAttributes(info);
  const { raw, language = '' } = attributes;
  if (raw) return [rawElement(raw, content, line + 1)];
  if (language === 'math') return [element('#equation', line, [content], attributes)];
  if (dialect === 'quarto' && CELL.test(info)) return codeCell(info, content, line, { language });
  if (dialect !== 'mdbook') return [element('pre', line + 1, [content], attributes)];
  const shown = withoutHiddenLines(content, attributes);
  return [
    element('pre', line + 1, [shown], { ...attributes, language: RUST.test(language) ? 'rust' : language }),
  ];
}
