import type { Inline, InlineStyle, Text } from '../../book/nodes.js';
import { composed, oneLine } from '../text/characters.js';
import { type Piece, punctuate } from '../text/punctuation.js';
import { collapseSpaces, LINE_BREAK } from '../text/spaces.js';
import {
  classesOf,
  type Element,
  element,
  hasAttributes,
  hasClass,
  isElement,
  type TreeNode,
  textOf,
} from '../tree/element.js';
import { BLOCK_TAGS, INTERACTIVE, isHtmlElement, LEFT_OUT } from '../tree/html-names.js';
import { attributesOf, styleOf, within } from './attributes.js';
import { citationOf, withCitationsAsMarks } from './citations.js';
import { imageOf } from './figures.js';
import { formulaOf } from './formulas.js';
import { headingId } from './headings.js';
import { hyperlink, innerLink, wikilink } from './hyperlinks.js';
import { indexMark } from './index-marks.js';
import { append } from './links.js';
import { noteMark } from './notes.js';
import { rubyOf } from './ruby.js';
import { idOf, type NodeScope, sourceOf } from './scope.js';

/** The state of one paragraph while its inlines are collected. */
export interface InlineRun {
  scope: NodeScope;
  pieces: Piece[];
  inLink: boolean;
}

const STYLES = new Map(
  (
    [
      ['emphasis', 'em i cite dfn var'],
      ['strong', 'strong b'],
      ['strike', 's del strike'],
      ['underline', 'u ins .underline .ul underline'],
      ['superscript', 'sup'],
      ['subscript', 'sub'],
      ['small-caps', '.smallcaps .small-caps .sc small-caps'],
      ['highlight', 'mark .mark'],
      ['keyboard', 'kbd .kbd'],
    ] satisfies [InlineStyle, string][]
  ).flatMap(([style, signs]) => signs.split(' ').map((sign) => [sign, style] as const)),
);

const CODE_TAGS = ['code', 'tt', 'samp', 'pre'];

/** The finished inlines of one paragraph, heading, cell or caption. */
export function inlinesOf(nodes: readonly TreeNode[], scope: NodeScope): Inline[] {
  const { links, punctuation } = scope.book;
  const waiting = links.requests.size;
  const run: InlineRun = { scope, pieces: [], inLink: false };
  const rough = gather(nodes, run);
  collapseSpaces(run.pieces);
  if (punctuation) punctuate(run.pieces, punctuation, scope.speech);
  const inlines = tidy(rough);
  if (links.requests.size > waiting) links.runs.push(inlines);
  return inlines;
}

/** Text from an attribute, which has no markup but is punctuated like the rest. */
export function plainProse(typed: string, { book, lang }: Pick<NodeScope, 'book' | 'lang'>): string {
  const node = { text: composed(oneLine(typed)) };
  if (book.punctuation) punctuate([{ node, fixed: false, lang }], book.punctuation, { unfinished: false });
  return node.text;
}

/** Joins neighbouring texts, and drops what has turned out empty. */
function tidy(inlines: Inline[]): Inline[] {
  const kept: Inline[] = [];
  for (const inline of inlines) {
    if ('children' in inline) inline.children = tidy(inline.children);
    const isEmpty =
      'children' in inline
        ? inline.kind !== 'link' && inline.children.length === 0
        : 'text' in inline && inline.text === '';
    if (!isEmpty) append(kept, inline);
  }
  return kept;
}

export function gather(nodes: readonly TreeNode[], run: InlineRun): Inline[] {
  const inlines: Inline[] = [];
  for (const node of withCitationsAsMarks(nodes, run)) {
    if (isElement(node)) for (const inline of elementInlines(node, run)) inlines.push(inline);
    else inlines.push(text(node, run));
  }
  return inlines;
}

export function text(content: string, run: InlineRun, fixed = false): Text {
  const node: Text = { kind: 'text', text: fixed ? content : composed(content) };
  run.pieces.push({ node, fixed, lang: run.scope.lang });
  return node;
}

/** Something that is not text counts as a word for the spaces and quotation marks beside it. */
function word(inline: Inline, run: InlineRun): Inline[] {
  text('x', run, true);
  return [inline];
}

function elementInlines(node: Element, run: InlineRun): Inline[] {
  if (node.tag === 'img') return image(node, run);
  if (node.tag === '#citation') return citationOf(node, run);
  if (hasAttributes(node) || node.tag === '#title') return attributed(node, run);
  const style = STYLES.get(node.tag);
  return style ? [{ kind: 'styled', style, children: gather(node.children, run) }] : content(node, run);
}

/** An element's own content, inside whatever its attributes ask for. */
function attributed(node: Element, run: InlineRun): Inline[] {
  const { scope } = run;
  const { classes = [], ...attributes } = attributesOf(node, scope);
  const id = node.tag === '#title' ? headingId(node, scope, {}) : idOf(node, scope);
  let inlines = content(node, attributes.lang ? { ...run, scope: within(scope, attributes) } : run);
  const signs = [
    node.tag,
    ...classesOf(node).map((name) => `.${name}`),
    styleOf(node, 'font-variant'),
    styleOf(node, 'text-decoration'),
  ];
  for (const style of new Set(signs.map((sign) => STYLES.get(sign ?? '')))) {
    if (style) inlines = [{ kind: 'styled', style, children: inlines }];
  }
  const own = classes.filter((name) => !STYLES.has(`.${name}`) && name !== 'index' && name !== 'page');
  if (own.length > 0 || attributes.lang || attributes.direction)
    inlines = [{ kind: 'span', ...(own.length > 0 && { classes: own }), ...attributes, children: inlines }];
  const [span] = inlines;
  if (hasClass(node, 'term') && span?.kind === 'span' && !run.inLink)
    scope.book.terms.push({ span, name: node.attributes.term?.split('!').at(-1), at: sourceOf(node, scope) });
  if (hasClass(node, 'index')) inlines.unshift(...indexMark(node, scope));
  return id ? [{ kind: 'anchor', id }, ...inlines] : inlines;
}

function content(node: Element, run: InlineRun): Inline[] {
  const { tag, line, attributes, children } = node;
  const { scope } = run;
  if (CODE_TAGS.includes(tag)) return code(node, run);
  switch (tag) {
    case '#literal':
      return [text(textOf(node), run, true)];
    case 'br':
      text(LINE_BREAK, run, true);
      return [{ kind: 'line-break' }];

    case '#math':
    case '#equation': {
      const formula = formulaOf(node, scope);
      if (formula === 'blank') return [];
      return formula ? word({ kind: 'inline-math', ...formula }, run) : code(node, run);
    }
    case '#note':
    case '#note-reference':
      return noteMark(node, scope) ?? [text(`[^${attributes.label}]`, run, true)];
    case 'a':
      return attributes.href === undefined ? gather(children, run) : hyperlink(node, attributes.href, run);
    case '#wikilink':
      return wikilink(node, run);
    case '#reference': {
      const kind = attributes.bare === undefined ? 'reference' : 'number';
      return innerLink(
        { ...node, children: [] },
        {
          kind,
          written: textOf(node),
          path: '',
          fragment: attributes.name ?? '',
          parenthesized: attributes.bare === 'parenthesized',
          byName: attributes.bare === 'name',
        },
        run,
      );
    }
    case '#command':
      scope.document.warn(
        'unknown-tag',
        `The command \\${attributes.name} is printed as it was typed.`,
        line,
        'Outside formulas, write Markdown rather than LaTeX.',
      );
      return [text(textOf(node), run, true)];
    case '#title':
      return [];
    case 'q':
      return gather(['"', ...children, '"'], run);
    case 'ruby':
      return rubyOf(node, run);
    case 'rt':
      return gather(['(', ...children, ')'], run);
    case 'rp':
      return [];
    default:
      if (!keepsContent(node, scope)) return [];
      return gather(
        BLOCK_TAGS.has(tag) || tag === 'td' || tag === 'th' ? [' ', ...children, ' '] : children,
        run,
      );
  }
}

/** Warns of an element that a book cannot show as a browser would, and says whether its content is still text. */
export function keepsContent({ tag, line, attributes }: Element, { document }: NodeScope): boolean {
  if (LEFT_OUT.has(tag))
    document.warn(
      'left-out',
      `<${tag}> was left out.`,
      line,
      'A book runs no scripts, and takes its styles from its settings.',
    );
  else if (INTERACTIVE.has(tag)) {
    const hint = attributes.src ? 'Link to it instead.' : undefined;
    document.warn('left-out', `A book cannot show <${tag}>; only the text inside it is kept.`, line, hint);
  } else if (!isHtmlElement(tag) && !tag.startsWith('#'))
    document.warn(
      'unknown-tag',
      `<${tag}> is not known; only its content is kept.`,
      line,
      'To print the tag itself, put it in backticks.',
    );
  return !LEFT_OUT.has(tag);
}

function code(node: Element, run: InlineRun): Inline[] {
  const isMarkup = (child: TreeNode) => isElement(child) && child.tag !== '#literal';
  if (!node.children.some(isMarkup)) {
    const typed = textOf(node).replace(/[\t\n]/g, ' ');
    return typed ? word({ kind: 'inline-code', text: typed }, run) : [];
  }
  // Code holds only text, so a link or emphasis inside `<code>` is put around it.
  const asCode = (child: TreeNode): TreeNode => {
    if (!isElement(child) || child.tag === '#literal') return element('code', node.line, [child]);
    if (child.tag.startsWith('#')) return child;
    return {
      ...child,
      tag: CODE_TAGS.includes(child.tag) ? 'span' : child.tag,
      children: child.children.map(asCode),
    };
  };
  return gather(node.children.map(asCode), run);
}

function image(node: Element, run: InlineRun): Inline[] {
  const id = idOf(node, run.scope);
  const found = imageOf(node, run.scope);
  const shown = found ? word(found, run) : [text(oneLine(node.attributes.alt ?? ''), run)];
  return id ? [{ kind: 'anchor', id }, ...shown] : shown;
}
