import type { Metadata } from '../../../book/book.js';
import { digest } from '../../../book/digest.js';
import type { Fragments, Name } from './fragments.js';
import { type Ion, list, string, struct } from './ion.js';
import { FIELD } from './symbols.js';

const CATEGORIES = 491;
const CATEGORY = 495;

/** From the book's identifier and not its text, so that a Kindle takes a new draft for the same book. */
function code(purpose: string, { identifier }: Metadata, length: number): string {
  return digest(`${purpose}\n${identifier}`).slice(0, length).toUpperCase();
}

export function containerId(metadata: Metadata): string {
  return `CR!${code('container', metadata, 28)}`;
}

export function addMetadata(metadata: Metadata, cover: Name | undefined, fragments: Fragments): void {
  // With any other length there is no thumbnail in the library.
  const contentId = code('content', metadata, 32);
  const categories = [
    category('kindle_title_metadata', [
      ['title', metadata.title],
      ...metadata.authors.map((author): Pair => ['author', author]),
      ['language', metadata.lang],
      ['publisher', metadata.publisher],
      ['description', metadata.description],
      ['issue_date', metadata.published && `${metadata.published}-01-01`.slice(0, 'YYYY-MM-DD'.length)],
      ['asset_id', containerId(metadata)],
      ['ASIN', contentId],
      ['content_id', contentId],
      ['book_id', code('book', metadata, 23)],
      // A personal document, for which a Kindle makes its own thumbnail.
      ['cde_content_type', 'PDOC'],
      ['cover_image', cover?.text],
      ['is_sample', false],
      ['override_kindle_font', false],
    ]),
    category('kindle_ebook_metadata', [
      ['selection', 'enabled'],
      ['nested_span', 'enabled'],
    ]),
    category('kindle_capability_metadata', []),
  ];
  fragments.add('metadata', struct({ [CATEGORIES]: list(categories) }));
}

type Pair = [key: string, value: string | boolean | undefined];

function category(name: string, pairs: Pair[]): Ion {
  const given = pairs
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) =>
      struct({ [FIELD.key]: string(key), [FIELD.value]: typeof value === 'string' ? string(value) : value }),
    );
  return struct({ [CATEGORY]: string(name), [FIELD.pairs]: list(given) });
}
