import type { Draft } from '../draft.js';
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

/** What a fenced block on `line` stands for: code, a formula, or something raw. */
export function fenceElement(
  info: string,
  content: string,
  line: number,
  dialect: Draft['dialect'],
): Element {
  const attributes = fenceAttributes(info);
  const { raw, language = '' } = attributes;
  if (raw)
    return element(/^(html[45]?|epub[23]?)$/.test(raw) ? '#html' : '#raw', line + 1, [content], { raw });
  if (language === 'math') return element('#equation', line, [content], attributes);
  if (dialect !== 'mdbook') return element('pre', line + 1, [content], attributes);
  const shown = withoutHiddenLines(content, attributes);
  return element('pre', line + 1, [shown], {
    ...attributes,
    language: RUST.test(language) ? 'rust' : language,
  });
}
