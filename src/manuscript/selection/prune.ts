// Takes out of one document's tree what is not for the target.

import { OUTLETS, type Outlet } from '../../config/outlets.js';
import { definesSomething } from '../../math/tex/defines.js';
import { isInvisible } from '../structure/plan.js';
import { roleHintOf } from '../structure/roles.js';
import { topLevel } from '../structure/top-level.js';
import {
  descendants,
  type Element,
  element,
  findTag,
  headingLevel,
  isBlank,
  isElement,
  lineOfText,
  type TreeNode,
  textOf,
  wordSet,
} from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { hasCondition, isHiddenInHtml, namesEdition, outletsShowing, removeCondition } from './conditions.js';
import type { Target } from './names.js';
import { slipIn } from './slips.js';
import { chooseAddress } from './store-links.js';
import { mayHoldSpan, selectedText } from './unparsed-text.js';

/** These keep their place when nothing is left in them. */
const KEPT_EMPTY = ['td', 'th', 'img'];

/** Without its end tag, one of these takes in all that follows. */
const NEED_END_TAG = ['div', 'section', 'aside', 'article', 'details', 'blockquote', 'figure', 'span'];

/** These may share their lines with text that stays. */
const INLINE = wordSet('span a img code em strong b i u s sup sub small mark #math');

export class Pruner {
  /** The outlets for which every condition so far came out as it did for the target. */
  alike: readonly Outlet[] = OUTLETS;
  readonly removed: TreeNode[] = [];
  /** Runs of whole lines that were left out, each from its first line to the one after its last. */
  readonly removedLines: [number, number][] = [];
  /** Runs of lines that hold any text that was left out, beside other text or alone. */
  readonly touchedLines: [number, number][] = [];
  /** The lines of the headings that were written for this edition by name. */
  readonly ownHeadings: number[] = [];
  /** The level of a left-out heading whose text is still running. */
  skipping: number | undefined;
  readonly #emptiedNotes = new Set<string>();

  constructor(
    private readonly document: ParsedDocument,
    private readonly target: Target,
  ) {}

  /** `skipping` is the level of a heading in an earlier file, whose text this file continues. */
  prune(skipping: number | undefined): void {
    const { document } = this;
    for (const [label, note] of document.notes) {
      if (this.#pruneInside(note, note.line)) continue;
      this.#emptiedNotes.add(label);
      document.notes.delete(label);
    }
    const end = document.source.text.split('\n').length;
    const bare = barePages(document.nodes);
    const { kept, skipping: running } = this.#siblings(document.nodes, end, skipping);
    // A page such as "About the Author" goes with its text, but a chapter's heading stays as it was written.
    const emptied = barePages(kept).filter((heading) => !bare.includes(heading));
    this.removed.push(...emptied);
    this.touchedLines.push(...emptied.filter(isElement).map(lineSpan));
    document.nodes = kept.filter((node) => !emptied.includes(node));
    this.skipping = running;
  }

  /** `end` is the line after the last that the nodes can be on. */
  #siblings(nodes: TreeNode[], end: number, carried?: number): { kept: TreeNode[]; skipping?: number } {
    const kept: TreeNode[] = [];
    let skipping = carried;
    // Reversed, so that a wrapper's children can take its place.
    const waiting = nodes.toReversed();
    const putBack = (children: TreeNode[]) => {
      for (const child of children.toReversed()) waiting.push(child);
    };
    for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
      if (!isElement(node)) {
        if (skipping === undefined) add(kept, node);
        else this.removed.push(node);
        continue;
      }
      const until = waiting.findLast(isElement)?.line ?? end;
      const level = headingLevel(node);
      if (level > 0 && level <= (skipping ?? 0)) skipping = undefined;
      const slip = slipIn(node);
      if (slip) this.document.warn('unknown-condition', slip.message, node.line, slip.hint);
      const isConditional = hasCondition(node, this.target);
      if (isConditional && !this.#shows(node)) {
        // HTML's `hidden` hides one element, and not the text under it.
        if (level > 0 && !isHiddenInHtml(node, this.target)) skipping ??= level;
        this.#remove(node, until, kept);
      } else if (isConditional && isBareWrapper(node)) putBack(node.children);
      else if (skipping !== undefined) {
        const pieces = level > 0 ? [] : topLevel([node]);
        const limit = skipping;
        if (pieces.some((piece) => headingLevel(piece) > 0 && headingLevel(piece) <= limit)) putBack(pieces);
        // A command such as \appendix is about the headings after it.
        else if (node.tag === '#matter') kept.push(node);
        else this.#remove(node, until, kept);
      } else if (this.#pruneInside(node, until)) kept.push(node);
    }
    return { kept, skipping };
  }

  #shows(node: Element): boolean {
    const { target, document } = this;
    const showing = outletsShowing(node, target, document.warn);
    const shows = showing.includes(target.outlet);
    this.alike = this.alike.filter((outlet) => showing.includes(outlet) === shows);
    if (!shows) return false;
    if (namesEdition(node, target)) {
      for (const one of descendants([node])) if (headingLevel(one) > 0) this.ownHeadings.push(one.line);
    }
    removeCondition(node, target);
    return true;
  }

  /** Whether there is still a reason to keep the element. */
  #pruneInside(node: Element, end: number): boolean {
    if (node.tag === 'a') chooseAddress(node, this.target, this.document.warn);
    if (node.tag === '#note-reference' && this.#emptiedNotes.has(node.attributes.label?.toLowerCase() ?? ''))
      return false;
    for (const [name, text] of Object.entries(node.attributes))
      if (holdsMarkdown(name, text)) node.attributes[name] = this.selectIn(text, node.line, lineSpan(node));
    if (!node.children.some(isElement)) return true;
    const before = this.removed.length;
    const caption = node.tag === 'figure' ? captionOf(node) : undefined;
    node.children = this.#siblings(node.children, end).kept;
    if (this.removed.length === before) return true;
    if (node.tag === 'img') node.attributes.alt = node.children.map(textOf).join('');
    // A dialect describes a picture by its caption, if the author does not.
    for (const { tag, attributes } of caption ? descendants(node.children) : [])
      if (tag === 'img' && attributes.alt === caption) attributes.alt = captionOf(node);
    return KEPT_EMPTY.includes(node.tag) || !node.children.every(isBlank);
  }

  /** What is left of Markdown that has yet to be parsed. It may be written anywhere in `lines`. */
  selectIn(markdown: string, line: number, lines: [number, number]): string {
    const kept = selectedText(markdown, line, (span) => {
      const isKept = !hasCondition(span, this.target) || this.#shows(span);
      if (!isKept) this.touchedLines.push(lines);
      return isKept;
    });
    return kept === markdown ? markdown : kept.trim();
  }

  #remove(node: Element, until: number, kept: TreeNode[]): void {
    if (node.unclosed && NEED_END_TAG.includes(node.tag) && hasCondition(node, this.target)) {
      const message = `This <${node.tag}> is never closed, so the text after it is left out too.`;
      this.document.warn('unmatched-fence', message, node.line, `End it with </${node.tag}>.`);
    }
    this.removed.push(node);
    this.touchedLines.push(lineSpan(node), [node.line, until]);
    if (!INLINE.has(node.tag)) this.removedLines.push([node.line, until]);
    for (const one of descendants([node])) {
      // A slip in a name is worth a warning wherever it stands.
      if (one !== node && hasCondition(one, this.target))
        outletsShowing(one, this.target, this.document.warn);
      // Quarto's authors define their macros in a hidden formula.
      const tex = texOf(one);
      if (tex && definesSomething(tex)) kept.push(element('#macro', one.line, [], { tex }));
    }
  }

  /** Whether the document had something to show, and has nothing left. */
  get emptied(): boolean {
    return this.removed.length > 0 && this.document.nodes.every(isInvisible);
  }
}

function texOf(node: Element): string | undefined {
  if (node.tag === '#macro') return node.attributes.tex;
  return node.tag === '#equation' || node.tag === '#math' ? textOf(node) : undefined;
}

/** The attributes that hold TeX, an address or a drawing's source. */
const VERBATIM = /^(#|(tex|src|href)$)/;

export function holdsMarkdown(attribute: string, text: string | undefined): text is string {
  return mayHoldSpan(text) && !VERBATIM.test(attribute);
}

function captionOf(figure: Element): string | undefined {
  const caption = findTag(figure.children, 'figcaption');
  return caption && lineOfText(caption);
}

/** From an element's first line to the one after the last that has text of it. */
export function lineSpan(node: Element): [number, number] {
  const ends = descendants([node]).map((one) => one.line + textOf(one).split('\n').length);
  return [node.line, ends.reduce((a, b) => Math.max(a, b))];
}

/** What Codexis fills in itself under the author's heading. */
const FILLED_PAGES: unknown[] = ['index', 'bibliography', 'glossary', 'contents', 'title-page', 'half-title'];

/** The headings of front and back matter that have nothing under them. */
function barePages(nodes: TreeNode[]): TreeNode[] {
  const shown = nodes.filter((node) => !isInvisible(node));
  return shown.filter((node, index) => {
    const level = headingLevel(node);
    const next = index + 1 < shown.length ? headingLevel(shown[index + 1]) : 1;
    if (!isElement(node) || level === 0 || next === 0 || next > level) return false;
    const { role, page, matter = 'body' } = roleHintOf(node, lineOfText(node));
    return matter !== 'body' && role !== 'part' && !FILLED_PAGES.includes(page ?? role);
  });
}

/** A division or span that was there only to carry its condition. */
function isBareWrapper({ tag, attributes }: Element): boolean {
  const says = Object.entries(attributes).some(([name, value]) => name !== 'fence' && value !== undefined);
  return (tag === 'div' || tag === 'span') && !says;
}

/** Joins text to the text before it, as if nothing had stood between. */
function add(nodes: TreeNode[], text: string): void {
  const last = nodes.at(-1);
  if (typeof last === 'string') nodes[nodes.length - 1] = last + text;
  else nodes.push(text);
}
