// EPUB Accessibility 1.1's discovery metadata. Each claim follows from the book; conformance is never claimed,
// since that takes a person's judgement.
import type { Book } from '../../book/book.js';
import { contents } from '../../book/contents.js';
import { allBlocks, shownImages } from '../../book/walk.js';
import { textElement } from '../../markup/xml.js';

/** What only the finished files show. */
interface Findings {
  mathml: boolean;
  pageList: boolean;
  /** Some image is SVG, which can move; other renditions are stills. */
  svg: boolean;
  extraCss: string;
}

/** A size or a spacing that the reader cannot change. */
const FIXED_TYPE = /(font|line-height)[^;{}]*\d(px|pt|pc|cm|mm|in)\b|!important/i;

export function accessibilityMetadata(book: Book, { mathml, pageList, svg, extraCss }: Findings): string[] {
  const pictures = shownImages(book).filter(({ decorative }) => !decorative);
  const described = pictures.every(({ alt }) => alt.trim());
  const headed = book.sections.some(({ showTitle, title }) => showTitle && title.length > 0);
  const features = {
    tableOfContents: contents(book, 2).length > 0,
    readingOrder: true,
    structuralNavigation: headed && !skipsLevels(book),
    displayTransformability: !FIXED_TYPE.test(extraCss),
    ARIA: true,
    alternativeText: pictures.length > 0 && described,
    MathML: mathml,
    index: book.sections.some(({ blocks }) => blocks.some(({ kind }) => kind === 'index')),
    pageNavigation: pageList,
    pageBreakMarkers: pageList,
  };
  const summary = [
    'The text reflows and is in reading order.',
    features.tableOfContents && 'It has a table of contents.',
    features.alternativeText && 'Its images have text alternatives.',
    !described && 'Some of its images have no text alternative.',
    mathml && 'Mathematics is MathML.',
    pageList && 'The page numbers of the printed book are marked.',
  ];
  const meta = (property: string) => (value: string) =>
    textElement('meta', { property: `schema:${property}` }, value);
  return [
    ...['textual', ...(pictures.length > 0 ? ['visual'] : [])].map(meta('accessMode')),
    ...[...(described ? ['textual'] : []), ...(pictures.length > 0 ? ['textual,visual'] : [])].map(
      meta('accessModeSufficient'),
    ),
    ...Object.entries(features)
      .flatMap(([feature, present]) => (present ? [feature] : []))
      .map(meta('accessibilityFeature')),
    meta('accessibilityHazard')(svg || /animation|data:/i.test(extraCss) ? 'unknown' : 'none'),
    textElement(
      'meta',
      { property: 'schema:accessibilitySummary', 'xml:lang': 'en' },
      summary.filter(Boolean).join(' '),
    ),
  ];
}

function skipsLevels(book: Book): boolean {
  return book.sections.some((section) => {
    const levels = allBlocks(section.blocks).flatMap((block) =>
      block.kind === 'heading' ? [block.level] : [],
    );
    return levels.some((level, index) => level > (levels[index - 1] ?? 1) + 1);
  });
}
