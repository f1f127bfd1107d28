// What goes wrong between a title's editions: one ISBN for two products, and a link that sends a store's reader to another.

import type { Book } from '../book/book.js';
import { allInlines, ownRuns, sectionBlocks } from '../book/walk.js';
import { restoreStated } from '../config/plain-stated.js';
import { diagnostic, type Source } from '../diagnostics/diagnostic.js';
import type { ListedEdition } from '../manuscript/project/editions.js';
import { eanOf } from '../paint/cover/barcode.js';
import type { CheckedFormat, Verdict } from './check.js';
import { type Finding, finding } from './finding.js';
import { RIVAL_LINKS, STORE_NAMES, type Store } from './rules.js';

const PRINTED = ['print', 'cover', 'all'];
const EBOOKS = ['epub', 'mobi', 'azw3', 'kfx', 'all'];

/** What an edition sells. The same product keeps its ISBN in every store, and any other needs its own. */
function productsOf({ formats = ['epub'], stated: { values } }: ListedEdition): string[] {
  const names = formats.map((name) => name.toLowerCase());
  const { binding = 'paperback', color = false } = (values.print ?? {}) as {
    binding?: string;
    color?: boolean;
  };
  const text = [values.lang, values.chapters, values.sample];
  const printed = [
    binding,
    color,
    values.trim ?? { width: 432, height: 648 },
    values.theme === 'large-print',
  ];
  return [
    ...(names.some((name) => PRINTED.includes(name)) ? [JSON.stringify([text, printed])] : []),
    ...(names.some((name) => EBOOKS.includes(name)) ? [JSON.stringify([text, 'ebook'])] : []),
  ];
}

/** Whether an edition makes this file, or lists no formats and so may. */
export function isMadeIn(edition: ListedEdition | undefined, format: CheckedFormat): boolean {
  const names = format === 'print' ? PRINTED : ['epub', 'all'];
  return edition?.formats?.some((name) => names.includes(name.toLowerCase())) ?? true;
}

/** For `edition`, or for the book itself when none is named. */
export function betweenEditions(editions: readonly ListedEdition[], edition?: string): Verdict {
  const unseen = edition === undefined ? editions.map(({ name }) => name) : [];
  return {
    findings: checkIsbns(editions, edition),
    checked: editions.length > 1 ? ['That no two kinds of book share an ISBN'] : [],
    notChecked:
      unseen.length > 0 ? [`The files of the editions (${unseen.join(', ')}); pass --edition all`] : [],
  };
}

function checkIsbns(editions: readonly ListedEdition[], edition?: string): Finding[] {
  const digits = ({ isbn }: ListedEdition) => isbn && (eanOf(isbn) ?? isbn);
  const sold = editions.filter((one) => one.isbn && productsOf(one).length > 0);
  return sold.flatMap((one, index) => {
    if (edition !== undefined && one.name !== edition) return [];
    // Without an edition, each pair is told of once.
    const others = sold.filter(
      (other, at) => other !== one && digits(other) === digits(one) && (edition !== undefined || at < index),
    );
    const { placeOf } = restoreStated(one.stated);
    const at = placeOf('isbn') ?? placeOf('identifier');
    const products = productsOf(one);
    const hint =
      'Each binding, size and kind of book needs its own. Give the edition another, or "isbn: none".';
    const both = `The edition "${one.name}" has one ISBN, ${one.isbn}, for a printed book and an ebook.`;
    return [
      ...(products.length > 1 ? [diagnostic('duplicate-isbn', both, at, hint)] : []),
      ...others.map((other) => {
        const message = `The editions "${other.name}" and "${one.name}" both have the ISBN ${one.isbn}.`;
        return String(productsOf(other)) === String(products)
          ? diagnostic(
              'shared-isbn',
              message,
              at,
              'That is right if they are the same book, and the ISBN is your own.',
            )
          : diagnostic('duplicate-isbn', message, at, hint);
      }),
    ];
  });
}

/** The hosts of each retailer's shop. Others of the same firm, such as its documentation, are no rivals. */
const SHOPS: { name: string; store?: Store; address: RegExp }[] = [
  {
    name: 'Amazon',
    store: 'kdp',
    address:
      /^((www|smile|read)\.)?(amazon\.(com?\.)?[a-z]{2,3}|amzn\.(to|eu|com|asia)|a\.co|audible\.(com?\.)?[a-z]{2,3})\//,
  },
  { name: 'Apple Books', store: 'apple', address: /^((geo\.)?(books|itunes)\.apple\.com|apple\.co)\// },
  { name: 'Kobo', store: 'kobo', address: /^((www|store)\.)?kobo(books)?\.com\// },
  { name: 'Barnes & Noble', address: /^(www\.)?(barnesandnoble|bn)\.com\// },
  { name: 'Google Play', address: /^play\.google\.com\/store\/(audio)?books/ },
  { name: 'Smashwords', address: /^(www\.)?smashwords\.com\// },
];

function webLinks({ sections }: Book): { url: string; at: Source }[] {
  return sections
    .flatMap((section) => [
      { at: section.at, run: section.title },
      ...sectionBlocks(section).flatMap((block) => ownRuns(block).map((run) => ({ at: block.at, run }))),
    ])
    .flatMap(({ at, run }) => {
      let { line } = at;
      return allInlines(run).flatMap((inline) => {
        if (inline.kind === 'text') line += inline.text.split('\n').length - 1;
        return inline.kind === 'link' && 'url' in inline.target
          ? { url: inline.target.url, at: { ...at, line } }
          : [];
      });
    });
}

export function checkRivalLinks(book: Book): Finding[] {
  return webLinks(book).flatMap(({ url, at }) => {
    const { hostname, pathname } = URL.canParse(url) ? new URL(url) : { hostname: '', pathname: '' };
    const shop = SHOPS.find(({ address }) => address.test(hostname + pathname));
    return RIVAL_LINKS.filter(({ store }) => shop && store !== shop.store).map(({ store, ...rule }) =>
      finding(
        { store, ...rule },
        'rival-link',
        `This link leads to ${shop?.name}, and ${STORE_NAMES[store]} may refuse a book that links to another store.`,
        at,
        `Give it an address for that store, as in [text](address){${store}="https://…"}, or none with {${store}=""}.`,
      ),
    );
  });
}
