import { opensWithDash, withTies } from '../book/line-rules.js';
import { listedWords, splitAtListed } from '../book/listed-words.js';
import type { Formula, Id, Inline, InlineStyle, Link, NoteReference } from '../book/nodes.js';
import { escapeXml, type XmlAttributes } from '../book/xml.js';
import { inLanguageOf, leftToRight, type MarkupContext, nodeAttributes, semantics } from './context.js';
import { imageMarkup } from './image.js';
import { legibleByNight } from './math-colors.js';
import { element, emptyElement, textElement } from './xml.js';

const STYLE_ELEMENTS: Record<InlineStyle, [name: string, attributes?: XmlAttributes]> = {
  emphasis: ['em'],
  strong: ['strong'],
  strike: ['del'],
  underline: ['u'],
  superscript: ['sup'],
  subscript: ['sub'],
  'small-caps': ['span', { class: 'small-caps' }],
  highlight: ['mark'],
  keyboard: ['kbd'],
};

/** In ems. */
const WIDE_PICTURE = 12;

export function inlinesMarkup(inlines: readonly Inline[], context: MarkupContext): string {
  const parts = inlines.map((inline) => inlineMarkup(inline, context));
  if (context.profile !== 'kindle') holdPunctuation(inlines, parts);
  return parts.join('');
}

/** A browser breaks a line on either side of a formula, even before a comma. This joins it to the marks that it touches. */
function holdPunctuation(inlines: readonly Inline[], parts: string[]): void {
  for (let index = 0; index < inlines.length; index++) {
    if (inlines[index]?.kind !== 'inline-math') continue;
    const take = (place: number, marks: RegExp) => {
      const [taken = ''] = (inlines[place]?.kind === 'text' && marks.exec(parts[place] ?? '')) || [];
      if (taken) parts[place] = parts[place]?.replace(marks, '') ?? '';
      return taken;
    };
    const [before, after] = [
      take(index - 1, /[\p{Ps}\p{Pi}]{1,3}$/u),
      take(index + 1, /^[\p{Pe}\p{Pf},.;:!?-]+/u),
    ];
    if (before || after)
      parts[index] = element('span', { class: 'math-held' }, before + parts[index] + after);
  }
}

/** Justification does not reach into an inline block. The styles are inline, since few books need them. */
const DIALOGUE_DASH = { class: 'dialogue-dash', style: 'display:inline-block;text-indent:0' };
const LISTED_WORD = { class: 'listed-word', style: '-webkit-hyphens:manual;hyphens:manual' };

/** A paragraph's text: its listed words are divided, and the space after its dialogue dash is fixed. */
export function proseMarkup(inlines: readonly Inline[], outer: MarkupContext): string {
  const listed = outer.design.hyphenate ? listedWords(outer.design.hyphenation) : undefined;
  const context = listed ? { ...outer, listed } : outer;
  let markup = '';
  let opensLine = true;
  for (const inline of inlines) {
    if (opensLine && inline.kind === 'text' && opensWithDash(inline.text)) {
      markup += element('span', DIALOGUE_DASH, `${inline.text.charAt(0)}\u00a0`);
      markup += textMarkup(inline.text.slice(2), context);
    } else markup += inlineMarkup(inline, context);
    if (inline.kind !== 'anchor') opensLine = inline.kind === 'line-break';
  }
  return markup;
}

function textMarkup(typed: string, { book, lang = book.metadata.lang, listed }: MarkupContext): string {
  const text = withTies(typed, lang);
  if (!listed) return escapeXml(text);
  return splitAtListed(text, listed)
    .map((part) => (part.listed ? textElement('span', LISTED_WORD, part.text) : escapeXml(part.text)))
    .join('');
}

/** A reader that has no ruby shows the brackets. */
function rubyMarkup(base: string, reading: string): string {
  return `<ruby>${base}<rp>(</rp>${textElement('rt', {}, reading)}<rp>)</rp></ruby>`;
}

function inlineMarkup(inline: Inline, context: MarkupContext): string {
  switch (inline.kind) {
    case 'text':
      return textMarkup(inline.text, context);
    case 'line-break':
      return '<br/>\n';
    case 'styled': {
      const [name, attributes = {}] = STYLE_ELEMENTS[inline.style];
      return element(name, attributes, inlinesMarkup(inline.children, context));
    }
    case 'inline-code':
      return textElement('code', { dir: leftToRight(context) }, inline.text);
    case 'span':
      if (inline.ruby) return rubyMarkup(inlinesMarkup(inline.children, context), inline.ruby);
      return element(
        'span',
        nodeAttributes(inline, context),
        inlinesMarkup(inline.children, inLanguageOf(inline, context)),
      );
    case 'link':
      return linkMarkup(inline, context);
    case 'image':
      return imageMarkup(inline, context);
    case 'inline-math':
      return inlineFormulaMarkup(inline, context);
    case 'note-reference':
      return noteReferenceMarkup(inline, context);
    case 'page-reference':
      return textElement('a', { href: context.href(inline.target) }, inline.fallback);
    case 'anchor':
      return anchorMarkup(inline.id, context);
  }
}

function linkMarkup({ target, title, children }: Link, context: MarkupContext): string {
  const href = 'id' in target ? context.href(target.id) : target.url;
  return element('a', { href, title }, inlinesMarkup(children, context));
}

function noteReferenceMarkup({ id, note, label }: NoteReference, context: MarkupContext): string {
  const link = { id, href: context.href(note), ...semantics(context, 'noteref', 'doc-noteref') };
  return element('sup', { class: 'note-reference' }, textElement('a', link, label));
}

export function anchorMarkup(id: Id, context: MarkupContext): string {
  const folio = context.folios?.get(id);
  if (folio === undefined) return element('span', { id });
  return element('span', { id, ...semantics(context, 'pagebreak', 'doc-pagebreak'), 'aria-label': folio });
}

/** The parts of a formula that can wrap are like words, which right-to-left text around them would put in reverse. */
function inlineFormulaMarkup(formula: Formula, context: MarkupContext): string {
  const markup = formulaMarkup(formula, context);
  return markup.includes('class="math-part"') ? element('span', { dir: 'ltr' }, markup) : markup;
}

export function formulaMarkup(formula: Formula, context: MarkupContext): string {
  const picture = context.media.formula?.(formula);
  if (!picture) {
    const width = context.media.formulaWidths?.get(formula.mathml);
    const mathml = legibleByNight(formula.mathml);
    if (!width) return mathml;
    return element('span', { class: 'math-wide', style: `--ems:${width.toFixed(1)}` }, mathml);
  }
  const { src, widthEm, heightEm, descentEm } = picture;
  const em = (length: number) => `${Number(length.toFixed(3))}em`;
  // A wide one may be narrowed to fit the page, and must then keep its shape.
  const height = widthEm < WIDE_PICTURE ? `height:${em(heightEm)};` : '';
  return emptyElement('img', {
    class: 'formula',
    src,
    alt: formula.tex,
    style: `width:${em(widthEm)};${height}vertical-align:${em(-descentEm)}`,
  });
}
