import type { Inline, Link } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { oneLine } from '../text/characters.js';
import { type Element, hasClass, isElement, textOf } from '../tree/element.js';
import { quoted } from '../warn.js';
import { gather, type InlineRun, text } from './inlines.js';
import type { LinkRequest } from './links.js';
import { readAddress } from './urls.js';

export function hyperlink(node: Element, href: string, run: InlineRun): Inline[] {
  const { warn } = run.scope.document;
  // `[name](){.ref}` is a cross reference.
  if (!href && hasClass(node, 'ref', 'eqref')) {
    const written = textOf(node);
    return innerLink(
      { ...node, children: [] },
      { kind: 'reference', written, path: '', fragment: written },
      run,
    );
  }
  // An empty link takes its text from where it leads. In HTML it is only an empty link.
  if (node.children.length === 0 && (!href || node.attributes.markdown === undefined)) return [];
  const address = readAddress(href);
  const written = oneLine(href);
  if (address.kind === 'relative')
    return innerLink(node, { ...address, written, kind: hasClass(node, 'page') ? 'page' : 'link' }, run);
  // An address that is its own text is not prose.
  const typed = textOf(node);
  const isAddress = node.children.length === 0 || (typed !== '' && written.endsWith(typed));
  const shown = (inner: InlineRun) =>
    isAddress && !node.children.some(isElement)
      ? [text(typed || written, inner, true)]
      : gather(node.children, inner);
  if (address.kind === 'url')
    return run.inLink
      ? shown(run)
      : linked(node, { url: address.url }, shown({ ...run, inLink: true }), true);
  if (address.kind === 'malformed')
    warn('dead-link', `${quoted(written)} is not a well-formed address.`, node.line);
  else
    warn(
      'unsafe-link',
      `Links to ${address.scheme}: addresses are not kept; their text is.`,
      node.line,
      'Use https: or mailto:.',
    );
  return shown(run);
}

export function wikilink(node: Element, run: InlineRun): Inline[] {
  const { target = '', embeds } = node.attributes;
  const [path = '', ...headings] = target.split('#');
  if (embeds)
    run.scope.document.warn(
      'left-out',
      'A note or file that is embedded with ![[…]] is only named, not copied in.',
      node.line,
    );
  return innerLink(
    node,
    { kind: 'wikilink', written: target, path: path.trim(), fragment: headings.at(-1) ?? '' },
    run,
  );
}

export function innerLink(
  node: Element,
  request: Omit<LinkRequest, 'document' | 'line'>,
  run: InlineRun,
): Inline[] {
  const { book, document } = run.scope;
  const isBare = node.children.length === 0;
  if (run.inLink) return isBare ? [text(request.written, run, true)] : gather(node.children, run);
  if (isBare) text('x', run, true);
  const inlines = linked(node, { id: '' }, gather(node.children, { ...run, inLink: true }), !isBare);
  const [link] = inlines;
  if (link?.kind === 'link') book.links.requests.set(link, { ...request, document, line: node.line });
  return inlines;
}

/** A link, followed by the note references and anchors that were written inside it. */
function linked(
  { attributes }: Element,
  target: Link['target'],
  inside: Inline[],
  needsContent: boolean,
): Inline[] {
  const after: Inline[] = [];
  const without = (inlines: Inline[]): Inline[] =>
    inlines.filter((inline) => {
      if ('children' in inline) inline.children = without(inline.children);
      return (inline.kind !== 'note-reference' && inline.kind !== 'anchor') || !after.push(inline);
    });
  const children = without(inside);
  if (needsContent && !hasSubstance(children)) return [...children, ...after];
  const title = oneLine(attributes.title ?? '');
  return [{ kind: 'link', target, ...(title && { title }), children }, ...after];
}

function hasSubstance(inlines: Inline[]): boolean {
  return inlines.some((inline) =>
    'children' in inline
      ? hasSubstance(inline.children)
      : inline.kind === 'image' || plainText([inline]).trim() !== '',
  );
}
