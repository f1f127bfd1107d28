import { capitalized } from '../text/characters.js';
import { type AttributeMap, element, textOf } from '../tree/element.js';
import { calloutElement } from './elements.js';
import type { DialectRules, Expander } from './rules.js';

/** rustdoc's flags may stand without the language. */
const RUST = /^(rust|rs|ignore|no_run|should_panic|compile_fail|edition\d+)$/;

/** Lines with the block's or its language's prefix are hidden. Rust's is `# `, and its `##` shows as `#`. */
const withoutHiddenLines: Expander = (node, { options }) => {
  const written = node.attributes.language ?? '';
  const language = RUST.test(written) ? 'rust' : written;
  const prefix = node.attributes.hidelines ?? options.hiddenLines?.[language];
  const lines = textOf(node).split('\n');
  const shown =
    typeof prefix === 'string' && prefix
      ? lines.filter((line) => !line.trimStart().startsWith(prefix))
      : language === 'rust'
        ? lines.filter((line) => !/^\s*#( |$)/.test(line)).map((line) => line.replace(/^(\s*)##/, '$1#'))
        : lines;
  const attributes: AttributeMap = { ...node.attributes, language };
  return [element('pre', node.line, [shown.join('\n')], attributes)];
};

/** The blocks of mdbook-admonish, the preprocessor that most books with boxes use. */
const admonition: Expander = (node, reader) => {
  const info = node.attributes.info ?? '';
  const kind = /^admonish +(\w+)(?![\w=])/.exec(info)?.[1] ?? 'note';
  const title = /"([^"]*)"/.exec(info)?.[1] ?? (kind === 'note' ? '' : capitalized(kind));
  const content = reader.blocks(textOf(node), node.line + 1);
  return [calloutElement(kind, reader.inlines(title, node.line), content, node.line)];
};

export const MDBOOK_RULES: DialectRules = {
  readsFence: (info) => /^admonish\b/.test(info),
  expand: { pre: withoutHiddenLines, '#fence': admonition },
};
