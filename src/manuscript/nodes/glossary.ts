// Links the terms in a book's text to their entries in its glossary.
import type { Section } from '../../book/book.js';
import type { Block, Id, Inline, Span } from '../../book/nodes.js';
import { allBlocks, allInlines, plainText } from '../../book/walk.js';
import { didYouMean } from '../../config/suggest.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import { quoted } from '../warn.js';
import type { Reading } from './scope.js';

/** Words that the author marked as a term. */
export interface TermUse {
  span: Span;
  /** The entry, where the words are not its own. */
  name?: string;
  at: Source;
}

/** The inlines that name an entry, and get its anchor when something first links to it. */
interface Entry {
  inlines: Inline[];
  id?: Id;
}

const keyOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^ |[ .:–—]+$/g, '');

/** The terms of definition lists, and the bold words that open paragraphs. */
function termsIn(blocks: Block[]): [string, Inline[]][] {
  return blocks.flatMap((block): [string, Inline[]][] => {
    if (block.kind === 'definitions')
      return block.items.flatMap(({ terms }) =>
        terms.map((term): [string, Inline[]] => [plainText(term), term]),
      );
    if (block.kind === 'division') return termsIn(block.blocks);
    const first =
      block.kind === 'paragraph' ? block.inlines.find(({ kind }) => kind !== 'anchor') : undefined;
    return block.kind === 'paragraph' && first?.kind === 'styled' && first.style === 'strong'
      ? [[plainText([first]), block.inlines]]
      : [];
  });
}

const isGlossary = (block: Block) => block.kind === 'division' && block.classes?.includes('glossary');

export function linkTerms(sections: Section[], { terms, draft, places }: Reading): void {
  const entries = new Map<string, Entry>();
  for (const { role, blocks } of sections) {
    for (const [text, inlines] of termsIn(role === 'glossary' ? blocks : blocks.filter(isGlossary))) {
      const entry = { inlines };
      // "Mean sea level (MSL)" is known by either name.
      for (const key of [text, ...text.split(/[()]/)].map(keyOf))
        if (key && !entries.has(key)) entries.set(key, entry);
    }
  }
  if (entries.size === 0) return;
  const entryFor = (text: string) => {
    const key = keyOf(text);
    return [key, key.replace(/s$/, ''), key.replace(/es$/, ''), key.replace(/ies$/, 'y')]
      .map((one) => entries.get(one))
      .find(Boolean);
  };
  const linkTo = (entry: Entry, children: Inline[]): Inline => {
    if (!entry.id) {
      entry.id = places.newId(`term-${plainText(entry.inlines).slice(0, 30)}`);
      entry.inlines.unshift({ kind: 'anchor', id: entry.id });
    }
    return { kind: 'link', target: { id: entry.id }, children };
  };

  for (const { span, name = plainText(span.children), at } of terms) {
    const entry = entryFor(name);
    const holdsLink = allInlines(span.children).some(({ kind }) => /link|reference/.test(kind));
    if (entry && !holdsLink) span.children = [linkTo(entry, span.children)];
    if (entry) continue;
    const hint =
      didYouMean(keyOf(name), entries.keys()) ?? 'Add it, or name its entry: [words]{.term term="entry"}.';
    draft.report(diagnostic('unknown-reference', `The glossary has no term ${quoted(name)}.`, at, hint));
  }

  const wanted = draft.linkTerms ?? (terms.length > 0 ? 'marked' : 'first');
  if (wanted === 'marked') return;
  const count = linkFirstUses(sections, [...entries.keys()], entryFor, linkTo);
  if (count === 0 || draft.linkTerms) return;
  const message = 'The first use of each of the glossary’s terms in a chapter links to its entry.';
  const at = sections.find(({ role }) => role === 'glossary')?.at;
  draft.report(diagnostic('assumed-structure', message, at, 'Set "link-terms" to first or marked.'));
}

/** Says how many links it made. Headings, code and the words of other links are left alone. */
function linkFirstUses(
  sections: Section[],
  keys: string[],
  entryFor: (text: string) => Entry | undefined,
  linkTo: (entry: Entry, children: Inline[]) => Inline,
): number {
  const patterns = keys
    .filter((key) => key.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((key) => key.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll(' ', '\\s'));
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}-])((?:${patterns.join('|') || '(?!)'})(?:e?s)?)(?![\\p{L}\\p{N}-])`,
    'iu',
  );
  let count = 0;
  for (const { blocks } of sections.filter(({ role, matter }) => matter === 'body' && role !== 'glossary')) {
    const linked = new Set<Entry>();
    const piecesOf = (text: string): Inline[] => {
      const pieces: Inline[] = [];
      let plain = '';
      for (const [index, part] of text.split(pattern).entries()) {
        const entry = index % 2 ? entryFor(part) : undefined;
        // "US" is not "us".
        const differs = entry && /^\p{Lu}+$/u.test(plainText(entry.inlines)) && !/^\p{Lu}{2}/u.test(part);
        if (!entry || differs || linked.has(entry)) plain += part;
        else {
          linked.add(entry);
          if (plain) pieces.push({ kind: 'text', text: plain });
          pieces.push(linkTo(entry, [{ kind: 'text', text: part }]));
          plain = '';
        }
      }
      return plain ? [...pieces, { kind: 'text', text: plain }] : pieces;
    };
    const withLinks = (inlines: Inline[]): Inline[] =>
      inlines.flatMap((inline) => {
        if (inline.kind === 'styled') return { ...inline, children: withLinks(inline.children) };
        return inline.kind === 'text' ? piecesOf(inline.text) : inline;
      });
    for (const block of allBlocks(blocks.filter((one) => !isGlossary(one))))
      if (block.kind === 'paragraph') block.inlines = withLinks(block.inlines);
    count += linked.size;
  }
  return count;
}
