/**
 * The themes that have golden pages. `every page` keeps the whole specimen in each format. `sample` keeps three
 * pictures: the PDF's title page, and the first chapter's opening in the PDF and the EPUB.
 */
export const GOLDEN_THEMES = {
  novel: 'every page',
  technical: 'every page',
  'large-print': 'every page',
  academic: 'sample',
  classic: 'sample',
  fantasy: 'sample',
  literary: 'sample',
  memoir: 'sample',
  poetry: 'sample',
  romance: 'sample',
  thriller: 'sample',
};

const TITLE_PAGE = /specimenofeverypage/i;
const FIRST_CHAPTER = /nobodyonthequay/i;

/** Whether a theme keeps the picture of a page. Spaces do not count, since letter-spacing adds some. */
export function isKept(theme, format, text) {
  if (GOLDEN_THEMES[theme] === 'every page') return true;
  const wanted = { pdf: [TITLE_PAGE, FIRST_CHAPTER], epub: [FIRST_CHAPTER], html: [] }[format];
  return wanted.some((pattern) => pattern.test(text.replace(/[\s-]/g, '')));
}
