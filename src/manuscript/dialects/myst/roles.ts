import { type Element, element, type TreeNode, textOf } from '../../tree/element.js';
import { indexMark } from '../elements.js';
import type { Expander, TreeReader } from '../rules.js';
import { labelOf } from './directive.js';

/** A role's content, and the same read as `text <target>`. */
interface Role {
  content: string;
  text?: string;
  target: string;
  line: number;
}

type Handler = (role: Role, reader: TreeReader) => TreeNode[];

/** Sphinx's entries, one on each line, as marks. `pair` lists each of its terms under the other. */
export function indexMarks(entries: string, line: number): Element[] {
  return entries.split('\n').flatMap((entry) => {
    const [, kind, text = ''] = /^\s*!?(?:(single|pair|triple|see|seealso): *)?!?(.*)$/.exec(entry) ?? [];
    const terms = text.split(';').map((term) => term.trim().replace(/[!|@"]/g, '"$&'));
    const [first, second] = terms;
    if (!first) return [];
    if (kind?.startsWith('see')) return indexMark(`${first}|${kind}{${second}}`, line);
    if (!kind && !second) return first.split(/, */).map((term) => indexMark(term, line));
    const orders = kind === 'pair' ? [terms, terms.toReversed()] : [terms];
    return orders.map((order) => indexMark(order.join('!'), line));
  });
}

function reference({ target, line }: Role, bare?: '' | 'name'): Element {
  return element('#reference', line, [target], { name: labelOf(target), bare });
}

function link(href: string, { text = '', line }: Role, reader: TreeReader): Element {
  return element('a', line, reader.inlines(text, line), { href, markdown: '' });
}

const ref: Handler = (role, reader) => [
  link(`#${labelOf(role.target).replaceAll('%', '%25')}`, role, reader),
];

/** Its text may have places for the number and the name. */
const numref: Handler = (role, reader) => {
  const pieces = role.text?.split(/(%s|\{number\}|\{name\})/) ?? [];
  if (pieces.length < 2) return role.text ? ref(role, reader) : [reference(role)];
  return pieces.flatMap<TreeNode>((piece, index) =>
    index % 2 === 0 ? piece : reference(role, piece === '{name}' ? 'name' : ''),
  );
};

/** The same citation as pandoc writes it. A key may have `{prefix}` before it and `{suffix}` after. */
function cite(inText: boolean): Handler {
  return ({ content, line }, reader) => {
    const items = [...content.matchAll(/(?:\{([^{}]*)\})?\s*([^\s{},;]+)(?:\{([^{}]*)\})?/g)];
    const written = items.map(([, prefix, key, suffix]) =>
      inText
        ? `@${key}${suffix ? ` [${suffix}]` : ''}`
        : `${prefix ? `${prefix} ` : ''}@${key}${suffix ? `, ${suffix}` : ''}`,
    );
    return reader.inlines(inText ? written.join(', ') : `[${written.join('; ')}]`, line);
  };
}

const citeAs =
  (command: string): Handler =>
  ({ content, line }, reader) =>
    reader.inlines(`\\${command}{${content}}`, line);

const styled =
  (tag: string, classes?: string): Handler =>
  ({ content, line }) => [element(tag, line, [content], classes ? { class: classes } : {})];

const notRun: Handler = ({ content, line }, { warn }) => {
  warn(
    'left-out',
    'Inline code is not run, so it is shown in place of its value.',
    line,
    'Write the value itself.',
  );
  return [element('code', line, [content])];
};

const HANDLERS = new Map(
  (
    [
      ['ref any', ref],
      ['numref prf:ref proof:ref', numref],
      ['eq math:numref', (role) => ['(', reference(role, ''), ')']],
      ['doc', (role, reader) => [link(role.target, role, reader)]],
      [
        'term',
        (role, reader) =>
          ref({ ...role, text: role.text ?? role.target, target: `term-${role.target}` }, reader),
      ],
      ['download button', ({ text, target }) => [text ?? target]],
      ['cite:author cite:authors', citeAs('citeauthor')],
      ['cite:year', citeAs('citeyear')],
      ['cite:yearpar', citeAs('citeyearpar')],
      ['cite:empty', citeAs('nocite')],
      ['cite cite:p cite:ps cite:alp cite:alps footcite footcite:p', cite(false)],
      ['cite:t cite:ts cite:ct cite:cts footcite:t', cite(true)],
      ['math m', styled('#math')],
      ['sub subscript', styled('sub')],
      ['sup superscript', styled('sup')],
      ['kbd keyboard', styled('kbd')],
      ['u underline', styled('u')],
      ['del delete strike', styled('s')],
      ['sc smallcaps', styled('span', 'smallcaps')],
      ['emphasis dfn title-reference', styled('em')],
      ['strong guilabel command program', styled('strong')],
      ['code literal file samp envvar option', styled('code')],
      [
        'menuselection',
        (role, reader) => styled('strong')({ ...role, content: role.content.replaceAll('-->', '→') }, reader),
      ],
      ['abbr', ({ content }) => [content.replace(/\s*\(.*\)$/s, '')]],
      ['index', ({ text, target, line }) => [...indexMarks(target, line), text ?? target]],
      ['eval glue glue: glue:text glue:any', notRun],
    ] satisfies [string, Handler][]
  ).flatMap(([names, handler]) => names.split(' ').map((name) => [name, handler as Handler] as const)),
);

/** References into a program's documentation, such as {py:func}`~pkg.name`. */
const CODE_OBJECT = /^(\w+:)?(func|class|meth|mod|attr|obj|exc|data|const)$/;

export const roleNodes: Expander = (node, reader) => {
  const { line, attributes } = node;
  const { name = '' } = attributes;
  const content = textOf(node).replaceAll('\n', ' ').trim();
  const opening = content.endsWith('>') ? content.lastIndexOf('<') : -1;
  const text = opening > 0 ? content.slice(0, opening).trim() : undefined;
  const target = opening >= 0 ? content.slice(opening + 1, -1) : content;
  const handler = HANDLERS.get(name);
  if (handler) return handler({ content, text, target, line }, reader);
  if (CODE_OBJECT.test(name)) return [element('code', line, [text ?? target.replace(/^~.*\.|^[!~.]/, '')])];
  reader.warn('unknown-tag', `The role {${name}} is not known; only its text is kept.`, line);
  return [text ?? content];
};
