import type { Inline, InlineStyle } from '../book/nodes.js';
import { composed, oneLine, withoutForbidden } from './text/characters.js';
import { typesEmDashAsTwoHyphens } from './text/conventions.js';
import { type Piece, punctuate } from './text/punctuation.js';
import { collapseSpaces } from './text/spaces.js';
import { isElement, type TreeNode, textOf } from './tree/element.js';
import { titleTree } from './tree/from-tokens.js';

const AS_TYPED = ['#literal', 'code', '#math'];

const STYLES = new Map<string, InlineStyle>([
  ['em', 'emphasis'],
  ['i', 'emphasis'],
  ['cite', 'emphasis'],
  ['strong', 'strong'],
  ['b', 'strong'],
]);

interface TextOptions {
  lang: string;
  smartPunctuation: boolean;
}

/** One paragraph of inline Markdown, such as a title in the metadata, as plain text. */
export function markdownToText(markdown: string, options: TextOptions): string {
  const pieces = styledPieces(markdown, options);
  return composed(oneLine(pieces.map(({ node }) => node.text).join('')));
}

/** The same with its italics and bold, as for a blurb. */
export function markdownToInlines(markdown: string, options: TextOptions): Inline[] {
  return styledPieces(markdown, options)
    .filter(({ node }) => node.text)
    .map(({ node, styles }) =>
      styles.reduceRight((inner: Inline, style): Inline => ({ kind: 'styled', style, children: [inner] }), {
        kind: 'text',
        text: composed(withoutForbidden(node.text)),
      }),
    );
}

type StyledPiece = Piece & { styles: InlineStyle[] };

function styledPieces(markdown: string, { lang, smartPunctuation }: TextOptions): StyledPiece[] {
  const piecesOf = (node: TreeNode, styles: InlineStyle[]): StyledPiece[] => {
    if (!isElement(node) || node.tag === 'br' || AS_TYPED.includes(node.tag))
      return [{ node: { text: textOf(node) }, fixed: isElement(node), lang, styles }];
    const inner = styles.concat(STYLES.get(node.tag) ?? []);
    return node.tag === '#note' ? [] : node.children.flatMap((child) => piecesOf(child, inner));
  };
  const pieces = titleTree(markdown, 0).flatMap((node) => piecesOf(node, []));
  collapseSpaces(pieces);
  if (smartPunctuation)
    punctuate(pieces, { typescriptDashes: typesEmDashAsTwoHyphens([markdown]) }, { unfinished: false });
  return pieces;
}
