// The directives of Sphinx, Jupyter Book and mystmd, as elements.

import { capitalized } from '../../text/characters.js';
import { underCondition } from '../../tree/conditional.js';
import { diagramAttributes } from '../../tree/diagrams.js';
import {
  type AttributeMap,
  type Element,
  element,
  findTag,
  isElement,
  type TreeNode,
  textOf,
  wordSet,
} from '../../tree/element.js';
import { rawElement } from '../../tree/fences.js';
import { calloutElement, figureElement, imageElement, titledElement, warnNotRun } from '../elements.js';
import type { Expander, TreeReader } from '../rules.js';
import { type Directive, labelOf, readDirective } from './directive.js';
import { indexMarks } from './roles.js';

type Handler = (directive: Directive, reader: TreeReader) => TreeNode[];

const idOf = ({ options: { name, label = name } }: Directive) => (label ? labelOf(label) : undefined);
const bodyOf: Handler = ({ body, bodyLine }, reader) => reader.blocks(body, bodyLine);
const titleOf: Handler = ({ argument, line }, reader) => reader.inlines(argument, line);

/** The callouts whose titles Codexis has in the book's language. */
const TONES = wordSet('note tip important warning caution');
const OTHER_TONES = wordSet('hint attention danger error');

const admonition: Handler = (directive, reader) => {
  const { name, argument, options, body, line } = directive;
  const tone = [name, ...(options.class?.split(/\s+/) ?? [])].find(
    (one) => TONES.has(one) || OTHER_TONES.has(one),
  );
  const usual =
    name === 'seealso' ? 'See also' : OTHER_TONES.has(name) || name === 'todo' ? capitalized(name) : '';
  // In Sphinx only `admonition` and the like take a title, and what follows `{note}` is the start of its text.
  const isText = (TONES.has(name) || usual) && (!body.trim() || /[.,;]$/.test(argument));
  const content =
    isText && argument ? reader.blocks(`${argument}\n${body}`, line) : bodyOf(directive, reader);
  const title = argument && !isText ? titleOf(directive, reader) : [usual];
  return [calloutElement(tone ?? 'note', title, content, line, idOf(directive))];
};

const versionNote: Handler = (directive, reader) => {
  const words = { versionadded: 'Added', versionchanged: 'Changed' }[directive.name] ?? 'Deprecated';
  const title = [`${words} in version `, ...titleOf(directive, reader)];
  return [calloutElement('note', title, bodyOf(directive, reader), directive.line)];
};

const titled: Handler = (directive, reader) => {
  const { options, body, bodyLine, line } = directive;
  const href = options.link ?? options.url;
  const words = titleOf(directive, reader);
  const target = options['link-type'] === 'ref' ? `#${href}` : href;
  const title = href && words.length > 0 ? [element('a', line, words, { href: target })] : words;
  // A card's header and footer are parted from its text by these lines.
  const content = reader.blocks(body.replace(/^(\^{3,}|\+{3,})[ \t]*$/gm, ''), bodyLine);
  const [header = [], footer = []] = [options.header, options.footer].map((text) =>
    text ? reader.blocks(text, line) : [],
  );
  return [titledElement(title, [...header, ...content, ...footer], line, idOf(directive))];
};

const wrapper: Handler = (directive, reader) => [
  titledElement([], bodyOf(directive, reader), directive.line, idOf(directive)),
];

function imageOf({ options, line }: Directive, source: AttributeMap): Element {
  const { alt, width = options.figwidth, height, scale } = options;
  return imageElement(line, { ...source, alt, width, height, '#scale': scale });
}

const figure: Handler = (directive, reader) => {
  const { argument, line } = directive;
  const [first, ...legend] = bodyOf(directive, reader);
  // Without a file, the content is the pictures and then their caption.
  if (!argument || argument.startsWith('#')) {
    if (argument) reader.warn('left-out', `The output "${argument}" is not copied into this figure.`, line);
    const content = first ? [first, ...legend] : [];
    const last = content.at(-1);
    const isCaption = isElement(last) && last.tag === 'p' && !findTag(last.children, 'img');
    const caption = element('figcaption', line, isCaption ? last.children : []);
    return [
      element('figure', line, [...content.slice(0, isCaption ? -1 : undefined), caption], {
        id: idOf(directive),
      }),
    ];
  }
  const isCaption = isElement(first) && first.tag === 'p';
  const image = imageOf(directive, { src: argument });
  const shown = figureElement([image], isCaption ? first.children : [], line, idOf(directive));
  return [shown, ...(first && !isCaption ? [first] : []), ...legend];
};

const diagram: Handler = (directive, reader) => {
  const { name, argument, options, body, line } = directive;
  const source = diagramAttributes(name, body, body.trim() ? undefined : argument) ?? {};
  const caption = reader.inlines(options.caption ?? '', line);
  return [figureElement([imageOf(directive, source)], caption, line, idOf(directive))];
};

const code: Handler = (directive) => {
  const { argument, options, body, bodyLine } = directive;
  const language = argument.split(' ')[0]?.replace(/^i?python\d?$/i, 'python');
  const caption = options.caption || options.filename;
  return [element('pre', bodyLine, [body], { language, caption, id: idOf(directive) })];
};

const codeCell: Handler = (directive, reader) => {
  const has = (tag: string) => directive.options.tags?.replaceAll('_', '-').includes(tag);
  if (has('remove-cell')) return [];
  if (!has('remove-output') && !has('skip-execution')) warnNotRun(reader, directive.line);
  return has('remove-input') ? [] : code(directive, reader);
};

function withCaption(table: Element, directive: Directive, reader: TreeReader): Element {
  const caption = titleOf(directive, reader);
  if (caption.length > 0) table.children.unshift(element('caption', directive.line, caption));
  table.attributes.id = idOf(directive);
  return table;
}

const table: Handler = (directive, reader) => {
  const content = bodyOf(directive, reader);
  const own = findTag(content, 'table');
  if (own) withCaption(own, directive, reader);
  const caption = element('figcaption', directive.line, titleOf(directive, reader));
  return own ? content : [element('figure', directive.line, [...content, caption], { id: idOf(directive) })];
};

function tableOfRows(
  rows: TreeNode[][][],
  headers: number,
  directive: Directive,
  reader: TreeReader,
): Element {
  const { line } = directive;
  const group = (tag: string, cell: string, some: TreeNode[][][]) =>
    element(
      tag,
      line,
      some.map((row) =>
        element(
          'tr',
          line,
          row.map((nodes) => element(cell, line, nodes)),
        ),
      ),
    );
  const groups = [group('thead', 'th', rows.slice(0, headers)), group('tbody', 'td', rows.slice(headers))];
  return withCaption(element('table', line, groups), directive, reader);
}

const listTable: Handler = (directive, reader) => {
  const content = bodyOf(directive, reader);
  const itemsOf = (nodes: TreeNode[]) => findTag(nodes, 'ul')?.children.filter(isElement) ?? [];
  const rows = itemsOf(content).map((row) => itemsOf(row.children).map((cell) => cell.children));
  if (content.length === 1 && rows.length > 0 && rows.every((row) => row.length > 0))
    return [tableOfRows(rows, Number(directive.options['header-rows']) || 0, directive, reader)];
  reader.warn(
    'unknown-tag',
    'This list-table is not a list of lists, so it is set as it stands.',
    directive.line,
  );
  return content;
};

const NAMED_DELIMITERS = new Map([
  ['tab', '\t'],
  ['space', ' '],
]);

function delimiterOf(typed: string): string {
  const code = /^U\+([\da-f]{4})$/i.exec(typed)?.[1];
  return code ? String.fromCharCode(Number.parseInt(code, 16)) : (NAMED_DELIMITERS.get(typed) ?? typed);
}

function csvRows(text: string, delimiter: string): string[][] {
  // As its code, so that no sign means anything to the pattern.
  const sign = `\\u{${delimiter.codePointAt(0)?.toString(16)}}`;
  const blanks = `(?:(?!${sign})[ \\t])*`;
  const field = new RegExp(`${blanks}(?:"((?:[^"]|"")*)"${blanks}|([^${sign}\\n]*))(${sign} *|\\n|$)`, 'guy');
  const rows: string[][] = [[]];
  for (const [, quoted, bare = '', end] of text.replace(/^(?: *\n)+|\n\s*$/g, '').matchAll(field)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === '') break;
    if (end === '\n') rows.push([]);
  }
  return rows;
}

const csvTable: Handler = (directive, reader) => {
  const { options, body, line } = directive;
  if (options.file || options.url) return leftOut(directive, reader);
  const delimiter = delimiterOf(options.delim || ',');
  const { header } = options;
  // Older versions of docutils read the header by commas, whatever parts the rows.
  const head = header ? csvRows(header, header.includes(delimiter) ? delimiter : ',') : [];
  const fields = [...head, ...(header && !body.trim() ? [] : csvRows(body, delimiter))];
  const rows = fields.map((row) => row.map((text) => reader.inlines(text, line)));
  const headers = (Number(options['header-rows']) || 0) + (options.header ? 1 : 0);
  return [tableOfRows(rows, headers, directive, reader)];
};

const math: Handler = (directive) => [
  element('#equation', directive.line, [`${directive.argument}\n${directive.body}`], { id: idOf(directive) }),
];

const quotation: Handler = (directive, reader) => [
  element('blockquote', directive.line, bodyOf(directive, reader), {
    class: directive.name === 'epigraph' ? 'epigraph' : undefined,
  }),
];

/** Terms start at the margin, and their definitions are indented or follow a colon. Each term can be referred to. */
const glossary: Handler = ({ body, bodyLine }, reader) => {
  const entries: { term: string; line: number; text: string[] }[] = [];
  for (const [index, text] of body.split('\n').entries()) {
    if (/^[^\s:]/.test(text)) entries.push({ term: text.trim(), line: bodyLine + index, text: [] });
    else entries.at(-1)?.text.push(text.replace(/^: {1,3}|^ {1,4}/, ''));
  }
  return entries.flatMap(({ term, line, text }) => [
    element('p', line, [element('span', line, reader.inlines(term, line), { id: `term-${labelOf(term)}` })]),
    ...(text.join('').trim() ? [element('dd', line, reader.blocks(text.join('\n'), line + 1))] : []),
  ]);
};

/** A theorem, proof, exercise or solution, as bookdown writes one. `exercise-start` is ended by `exercise-end`. */
const theorem: Handler = (directive, reader) => {
  const { argument, line } = directive;
  const [, kind = '', edge] = /^(?:\w+:)?(.*?)(?:-(start|end))?$/.exec(directive.name) ?? [];
  if (edge === 'end') return [element('#closing', line, [`{${directive.name}}`], { fence: kind })];
  const isSolution = kind === 'solution' && argument;
  const attributes = {
    class: kind,
    id: idOf(directive),
    name: isSolution ? undefined : argument || undefined,
  };
  const exercise = isSolution ? [element('p', line, reader.inlines(`({numref}\`${argument}\`)`, line))] : [];
  const content = [...exercise, ...bodyOf(directive, reader)];
  if ('nonumber' in directive.options) attributes.class += ' unnumbered';
  return edge
    ? [element('#opening', line, [], { ...attributes, fence: kind }), ...content]
    : [element('div', line, content, { ...attributes, fence: kind })];
};

const raw: Handler = ({ argument, body, bodyLine }) =>
  // Jupyter's is for the notebook that a reader may download.
  argument === 'jupyter' ? [] : [rawElement(argument.toLowerCase(), body, bodyLine)];

/** Sphinx's builders, as formats. */
const only: Handler = (directive, reader) => {
  const [, not, builder] = /^(not )?(html|latex|epub)$/.exec(directive.argument) ?? [];
  if (!builder) return unknown(directive, reader);
  const formats = builder === 'latex' ? 'pdf print' : builder === 'epub' ? 'ebook' : 'html ebook';
  return [
    element('div', directive.line, bodyOf(directive, reader), {
      [not ? 'except' : 'only']: formats,
      fence: ':::',
    }),
  ];
};

const link: Handler = (directive, reader) => {
  const { argument: href, line } = directive;
  return [element('p', line, [element('a', line, [href], { href })]), ...bodyOf(directive, reader)];
};

function leftOut({ name, line }: Directive, { warn }: TreeReader): TreeNode[] {
  warn('left-out', `The directive {${name}} was left out.`, line);
  return [];
}

function unknown(directive: Directive, reader: TreeReader): TreeNode[] {
  reader.warn(
    'unknown-tag',
    `The directive {${directive.name}} is not known; only its content is kept.`,
    directive.line,
  );
  return titled(directive, reader);
}

const HANDLERS = new Map(
  (
    [
      [
        `${[...TONES, ...OTHER_TONES].join(' ')} admonition seealso todo margin sidebar aside topic`,
        admonition,
      ],
      ['versionadded versionchanged deprecated', versionNote],
      ['tab-item tab tabbed dropdown toggle card grid-item-card rubric centered', titled],
      ['tab-set tab-set-code tabs grid grid-item card-carousel div container panels', wrapper],
      ['figure', figure],
      ['image', (one) => [figureElement([imageOf(one, { src: one.argument })], [], one.line, idOf(one))]],
      ['mermaid graphviz', diagram],
      ['code code-block sourcecode', code],
      ['code-cell', codeCell],
      ['myst', (one, reader) => [...code({ ...one, argument: 'markdown' }, reader), ...bodyOf(one, reader)]],
      ['table', table],
      ['list-table', listTable],
      ['csv-table', csvTable],
      ['math', math],
      ['epigraph pull-quote blockquote highlights', quotation],
      ['glossary', glossary],
      ['index', ({ argument, body, line }) => [element('p', line, indexMarks(`${argument}\n${body}`, line))]],
      ['exercise exercise-start exercise-end solution solution-start solution-end proof', theorem],
      ['bibliography', ({ line }) => [element('div', line, [], { id: 'refs', fence: ':::' })]],
      ['raw', raw],
      ['only', only],
      ['iframe', link],
      ['eval-rst embed', leftOut],
      // Every book has its contents and its index.
      ['tableofcontents toctree toc contents show-index footbibliography', () => []],
    ] satisfies [string, Handler][]
  ).flatMap(([names, handler]) => names.split(' ').map((name) => [name, handler as Handler] as const)),
);

export const directiveNodes: Expander = (node, reader) => {
  const directive = readDirective(node.attributes.info ?? '', textOf(node), node.line);
  const handler = HANDLERS.get(directive.name) ?? (/^(prf|proof):/.test(directive.name) ? theorem : unknown);
  const nodes = handler(directive, reader);
  const { only, except, class: classes } = directive.options;
  const opening = findTag(nodes, '#opening');
  if (!opening) return underCondition({ only, except, class: classes }, nodes, node.line);
  // It becomes a division when its end has been found.
  const own = [opening.attributes.class, ...(classes?.match(/\S+-only\b/g) ?? [])];
  Object.assign(opening.attributes, { only, except, class: own.join(' ') });
  return nodes;
};
