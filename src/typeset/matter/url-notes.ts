import type { Note, Section } from '../../book/book.js';
import type { Inline, Link, Numbering } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import { allBlocks, allInlines, ownRuns, plainText, sectionInlines } from '../../book/walk.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { asInlines } from '../flow/lines.js';

/**
 * A section for paper, where no link can be followed: each address that the text hides is spelt out in a footnote,
 * or in brackets where the link is in a note already. The section's own text keeps its runs and offsets.
 */
export function spellOutUrls(original: Section, numbering: Numbering): { section: Section; added: Note[] } {
  if (!sectionInlines(original).some(hiddenAddress)) return { section: original, added: [] };
  const section = structuredClone(original);
  const added: Note[] = [];
  const inNote = (link: Inline[], at: Source): Inline[] => {
    const label = numeral(added.length + 1, numbering);
    // No id of the Book's has a colon.
    const id = `${section.id}:url-${label}`;
    const reference = `${id}:mark`;
    added.push({
      at,
      id,
      label,
      reference,
      blocks: [{ kind: 'paragraph', at, inlines: link, align: 'start' }],
    });
    return [{ kind: 'note-reference', id: reference, note: id, label }];
  };
  if (section.showTitle) follow(section.opener?.title ?? section.title, (link) => inNote(link, section.at));
  for (const block of allBlocks(section.blocks)) {
    for (const run of ownRuns(block)) follow(run, (link) => inNote(link, block.at));
  }
  for (const block of allBlocks(section.notes.flatMap(({ blocks }) => blocks))) {
    for (const run of ownRuns(block)) follow(run, (link) => [...asInlines(' ('), ...link, ...asInlines(')')]);
  }
  return { section, added };
}

/** Puts what `spell` makes of its address after each link of a run. */
function follow(run: Inline[], spell: (address: Inline[]) => Inline[]): void {
  const lists = [
    run,
    ...allInlines(run).flatMap((inline) => ('children' in inline ? [inline.children] : [])),
  ];
  for (const list of lists) {
    for (const inline of list.splice(0)) {
      list.push(inline);
      const address = hiddenAddress(inline);
      if (address) list.push(...spell([{ ...(inline as Link), children: asInlines(address) }]));
    }
  }
}

function hiddenAddress(inline: Inline): string | undefined {
  if (inline.kind !== 'link' || !('url' in inline.target)) return undefined;
  const address = inline.target.url.replace(/^(mailto|tel):/, '');
  const bare = (text: string) => text.replace(/^https?:\/\/|\/$/g, '');
  const shown = plainText(inline.children).trim();
  return [shown, encodeURI(shown)].some((text) => bare(text) === bare(address)) ? undefined : address;
}
