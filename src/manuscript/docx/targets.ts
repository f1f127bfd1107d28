import GithubSlugger from 'github-slugger';
import { wordsFor } from '../../book/words.js';
import { element, isElement } from '../tree/element.js';
import type { Target } from './inline-tree.js';
import { isShown, type Paragraph, textOfPieces, withoutStart } from './model.js';

const KINDS = { figure: 'fig', table: 'tbl', listing: 'lst' } as const;
const NUMBERED = /^\s*(\p{L}+)\s(\d+)(?:\s*[.:–—]\s+|\s+-\s+|[.:]?\s*$|\s+(?=\p{Lu}))/u;

function bookmarksOf({ pieces }: Paragraph): string[] {
  return pieces.flatMap(
    ({ content }) => (isElement(content) && content.tag === '#bookmark' && content.attributes.name) || [],
  );
}

/**
 * Says what each bookmark stands for, and gives `id`s to the headings that are linked to. A caption that Word would
 * number as the book does loses its typed label and gets an id, so that the book numbers it.
 */
export function findTargets(
  paragraphs: Paragraph[],
  captioned: Set<Paragraph>,
  linked: Set<string>,
  lang: string,
): Map<string, Target> {
  const targets = new Map<string, Target>();
  const slugger = new GithubSlugger();
  const [own, english] = [wordsFor(lang), wordsFor('en')];
  const counts = { figure: 0, table: 0, listing: 0 };
  for (const paragraph of paragraphs) {
    const { role, pieces, text } = paragraph;
    let target: Target | undefined;
    if (role === 'heading' && bookmarksOf(paragraph).some((name) => linked.has(name)))
      target = { id: slugger.slug(text) || slugger.slug('section') };
    const [typed, word, number] = (captioned.has(paragraph) && NUMBERED.exec(text)) || [];
    const kind = (['figure', 'table', 'listing'] as const).find(
      (one) => own[one] === word || english[one] === word,
    );
    if (typed && kind && Number(number) === counts[kind] + 1) {
      target = { id: `${KINDS[kind]}-${++counts[kind]}`, label: `${word} ${number}` };
      const indent = textOfPieces(pieces).search(/\S/);
      paragraph.pieces = withoutStart(pieces, typed.length + indent);
    }
    if (target) {
      paragraph.id = target.id;
      for (const name of bookmarksOf(paragraph)) targets.set(name, target);
    }
    // A cross reference to a note names a bookmark around its mark.
    let open: string[] = [];
    for (const piece of pieces) {
      const { tag, attributes } = isElement(piece.content) ? piece.content : element('', 0);
      if (tag === '#bookmark') open.push(attributes.name ?? '');
      else if (open.length > 0 && isShown(piece)) {
        if (tag === '#note-reference')
          for (const name of open) targets.set(name, { id: name, ...target, note: attributes.label });
        open = [];
      }
    }
  }
  return targets;
}
