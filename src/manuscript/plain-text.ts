import { composed, oneLine } from './text/characters.js';
import { typesEmDashAsTwoHyphens } from './text/conventions.js';
import { type Piece, punctuate } from './text/punctuation.js';
import { collapseSpaces } from './text/spaces.js';
import { isElement, type TreeNode, textOf } from './tree/element.js';
import { titleTree } from './tree/from-tokens.js';

const AS_TYPED = ['#literal', 'code', '#math'];

/** One paragraph of inline Markdown, such as a title in the metadata, as plain text. */
export function markdownToText(
  markdown: string,
  options: { lang: string; smartPunctuation: boolean },
): string {
  const { lang, smartPunctuation } = options;
  const piecesOf = (node: TreeNode): Piece[] => {
    if (!isElement(node) || node.tag === 'br' || AS_TYPED.includes(node.tag))
      return [{ node: { text: textOf(node) }, fixed: isElement(node), lang }];
    return node.tag === '#note' ? [] : node.children.flatMap(piecesOf);
  };
  const pieces = titleTree(markdown, 0).flatMap(piecesOf);
  collapseSpaces(pieces);
  if (smartPunctuation)
    punctuate(pieces, { typescriptDashes: typesEmDashAsTwoHyphens([markdown]) }, { unfinished: false });
  return composed(oneLine(pieces.map(({ node }) => node.text).join('')));
}
