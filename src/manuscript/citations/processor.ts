// Formats a book's citations and its bibliography with citeproc.

import { createRequire } from 'node:module';
import type { Engine } from 'citeproc';
import {
  creatorsOf,
  entriesOf,
  shortenAddedNames,
  withGroupDelimiter,
  withMinorWords,
  wordByWord,
} from './agreements.js';
import { bundledLocale, localeName } from './bundled-styles.js';
import { cslItem } from './csl-items.js';
import {
  type Citation,
  type Cite,
  type CslItem,
  type CslNode,
  childNamed,
  cslDescendants,
  type FormattedCitations,
  isMention,
  OTHERS,
  type StyleChoice,
  type Work,
} from './job.js';
import { type Located, locatorReader } from './locators.js';
import { positionCounter } from './positions.js';

// Required, since to import CommonJS Node first parses all of it twice, to find its exports.
const CSL: typeof import('citeproc').default = createRequire(import.meta.url)('citeproc');

// citeproc's own `debug` prints to the terminal.
CSL.debug = () => {};

type Request = Located & { id: string; prefix: string; 'suppress-author'?: boolean; 'author-only'?: boolean };

const NOTHING_PRINTED = /\[NO_PRINTED_FORM\]|\[CSL STYLE ERROR[^\]]*\]/;
const MARKED = /<cite data-key="[^"]*">|<\/cite>/g;

const PAGES = /\b\w+(?:[:./–-]\w+){2,}/g;
const hyphenated = (pages: string) => pages.replaceAll('–', '-');

function expanded({ n, a = {}, c = [] }: CslNode): object {
  return {
    name: n,
    attrs: { ...a },
    children: c.map((one) => (typeof one === 'string' ? one : expanded(one))),
  };
}

const linked = (key: string, html: string) => `<cite data-key="${encodeURIComponent(key)}">${html}</cite>`;

const escaped = (text: unknown) =>
  String(text)
    .replace(/<[^<>]*>/g, '')
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const withoutBrackets = (html: string) =>
  html.replace(/^((?:<[^<>]*>)*)[([](.*)[)\]]((?:<[^<>]*>)*)$/s, '$1$2$3');

/** A style made ready for one book. It is given the works once, and then each citation in reading order. */
export class Processor {
  readonly #engine: Engine;
  readonly #items = new Map<string, CslItem>();
  readonly #locate: (suffix: string) => Located;
  readonly #options: Record<string, string | undefined>;
  readonly #layout: Record<string, string | undefined>;
  readonly #usesNotes: boolean;
  readonly #variables: Set<string | undefined>;
  readonly #authors = new Map<string, string>();
  /** Ranges such as 12:1–12:30, whose dash citeproc loses, by their spelling with hyphens. */
  readonly #ranges = new Map<string, string>();
  readonly #positionsOf: ReturnType<typeof positionCounter>;
  #entries: FormattedCitations['entries'] = [];

  constructor(private readonly choice: StyleChoice) {
    const { style, lang } = choice;
    const citation = childNamed(style, 'citation');
    this.#options = citation?.a ?? {};
    this.#layout = childNamed(citation, 'layout')?.a ?? {};
    this.#usesNotes = style.a?.class === 'note';
    this.#variables = new Set(usedBy(childNamed(citation, 'layout'), style).map(({ a }) => a?.variable));
    this.#locate = locatorReader([bundledLocale('en'), bundledLocale(lang)]);
    this.#positionsOf = positionCounter({
      nearNoteDistance: Number(this.#options['near-note-distance'] ?? 5),
      restartsEachSection: this.#variables.has('first-reference-note-number'),
    });
    this.#engine = new CSL.Engine(
      {
        retrieveLocale: (name) => expanded(withMinorWords(bundledLocale(name))),
        stringCompare: wordByWord(lang),
        retrieveItem: (id) => this.#items.get(id),
        variableWrapper: ({ itemData, context }, before, text, after) =>
          before + (context === 'citation' && text ? linked(itemData.id, text) : text) + after,
      },
      expanded(withGroupDelimiter(style)),
      localeName(lang),
      true,
    );
    // With `field_hack`, lines in a work's `note` would set its other fields.
    Object.assign(this.#engine.opt.development_extensions, { wrap_url_and_doi: true, field_hack: false });
  }

  /** Sorts the works and tells them apart, and gives their entries. */
  list(works: Work[]): Omit<FormattedCitations, 'citations'> {
    const { style, lang } = this.choice;
    const problems: FormattedCitations['problems'] = [];
    for (const work of works) {
      this.#items.set(
        work.key,
        cslItem(work, lang, (message) => problems.push({ key: work.key, message })),
      );
    }
    for (const { page } of this.#items.values())
      for (const pages of String(page).match(PAGES) ?? [])
        if (pages.includes('–') && /[:./-]/.test(pages)) this.#ranges.set(hyphenated(pages), pages);
    this.#engine.updateItems(works.map(({ key }) => key));
    shortenAddedNames(this.#engine, this.#items);
    this.#entries = entriesOf(this.#engine, this.#items, style);
    return { entries: this.#entries.map(({ key, html }) => ({ key, html: this.#finished(html) })), problems };
  }

  cite(citation: Citation): FormattedCitations['citations'][number] {
    if (isMention(citation.form)) return { html: this.#finished(this.#mention(citation)) };
    const requests = this.#ordered(citation.cites);
    const positions = this.#positionsOf(citation, requests);
    const placed = requests.map((request, index) => ({ ...request, ...positions[index] }));
    const { html, author } = this.#citation(citation, placed);
    if (!this.#isNumeric) return { html: this.#finished(html), author: author && this.#finished(author) };
    const [first] = citation.cites;
    // A raised number cannot be the subject of a sentence.
    const subject =
      first?.mode === 'in-text' && this.#layout['vertical-align'] === 'sup' ? this.#subject(first.key) : '';
    return { html: this.#finished(subject + withLinkedNumbers(html, requests, this.#entries)) };
  }

  /** Authors or years alone. They do not count as a citation for "ibid." or a short note. */
  #mention({ cites, form }: Citation): string {
    if (form === 'none') return '';
    const parts = cites.map(({ key, prefix, suffix }) => {
      const words = form === 'year' ? this.#year(key) : this.#names(key);
      const after = suffix.replace(/^(?=[^,])\s*/, ', ');
      return `${escaped(prefix)} ${linked(key, words)}${escaped(after)}`.trim();
    });
    return parts.join(form === 'year' ? ', ' : '; ');
  }

  #names(id: string): string {
    const styled = this.#isNumeric || this.#usesNotes ? '' : this.#author(id).replace(MARKED, '');
    return styled || this.#subject(id);
  }

  /** With the letter that tells it from the author's other works of that year. */
  #year(id: string): string {
    const year = /\d{3,4}/.exec(JSON.stringify(this.#items.get(id)?.issued ?? ''))?.[0];
    if (!year) return this.#engine.getTerm('no date');
    const cited = this.#render([{ id, prefix: '', suffix: '', 'suppress-author': true }]);
    return new RegExp(`\\b${year}[a-z]\\b`).exec(cited.replace(/<[^<>]*>/g, ''))?.[0] ?? year;
  }

  #finished(html: string): string {
    return this.#withEtAl(html).replace(PAGES, (pages) => this.#ranges.get(hyphenated(pages)) ?? pages);
  }

  #withEtAl(html: string): string {
    if (!html.includes(OTHERS)) return html;
    const etAl = this.#engine.getTerm('et-al');
    const and = this.#engine.getTerm('and').replace(/[^\p{L}]/gu, '.');
    const pattern = new RegExp(`(?:(?<=\\s)(?:${and}|&#38;)\\s)?${OTHERS}((?:<[^<>]*>)*)(\\.?)`, 'giu');
    return html.replace(pattern, (_, tags, stop) => etAl + tags + (etAl.endsWith('.') ? '' : stop));
  }

  get #isNumeric(): boolean {
    return this.#variables.has('citation-number');
  }

  #render(requests: Request[]): string {
    const engine = this.#engine;
    engine.tmp.citation_errors = [];
    const html = CSL.getCitationCluster.call(
      engine,
      requests.map((one) => [engine.retrieveItem(one.id), { ...one }]),
    );
    return NOTHING_PRINTED.test(html) ? '' : html;
  }

  /** The names that a first citation of the work has. */
  #author(id: string): string {
    const known =
      this.#authors.get(id) ?? this.#render([{ id, prefix: '', suffix: '', 'author-only': true }]);
    this.#authors.set(id, known);
    return known;
  }

  /** What a sentence calls a work whose style gives it no names. */
  #subject(id: string): string {
    const item = this.#items.get(id);
    const [first, ...others] = creatorsOf(item).map(({ family, literal }) => family ?? literal);
    if (!first) return `<i>${escaped(item?.['title-short'] ?? item?.title ?? id)}</i>`;
    const rest =
      others.length > 1
        ? [this.#engine.getTerm('et-al')]
        : others.flatMap((name) => [this.#engine.getTerm('and'), name]);
    return escaped([first, ...rest].join(' '));
  }

  /** As in pandoc, no cite is sorted past the author's own words, or before one that is part of the sentence. */
  #ordered(cites: Cite[]): Request[] {
    const runs: Request[][] = [];
    for (const [index, { key, mode, prefix, suffix }] of cites.entries()) {
      const request: Request = { id: key, prefix, ...this.#locate(suffix) };
      if (mode === 'suppress-author' && !this.#isNumeric) request['suppress-author'] = true;
      const run = runs.at(-1);
      const isFree = run?.every((one) => !one.prefix && !one.suffix) && !prefix && !request.suffix;
      if (run && isFree && cites[index - 1]?.mode !== 'in-text') run.push(request);
      else runs.push([request]);
    }
    return runs.flatMap((run) => (run.length > 1 ? this.#grouped(this.#sorted(run)) : run));
  }

  #sorted(run: Request[]): Request[] {
    const engine = this.#engine;
    if (engine.citation_sort.tokens.length === 0) return run;
    return run
      .map((request): [Record<string, unknown>, { sortkeys: unknown[]; request: Request }] => {
        const item = engine.retrieveItem(request.id);
        return [item, { sortkeys: CSL.getSortKeys.call(engine, item, 'citation_sort'), request }];
      })
      .sort(engine.citation.srt.compareCompositeKeys)
      .map(([, { request }]) => request);
  }

  /** Brings the works of one author together, where the style names that author only once. */
  #grouped(run: Request[]): Request[] {
    if (!this.#options.collapse?.startsWith('year') && !this.#options['cite-group-delimiter']) return run;
    const authors = run.map(({ id }) => this.#author(id) || id);
    return [...new Set(authors)].flatMap((author) => run.filter((_, index) => authors[index] === author));
  }

  #citation(
    { cites, form, note, ownNote, opensNote }: Citation,
    requests: Request[],
  ): { author?: string; html: string } {
    const [first, ...others] = requests;
    const isInText = first && cites[0]?.mode === 'in-text' && !this.#isNumeric;
    const whole = () =>
      this.#render(requests) || this.#render(requests.map(({ id }) => ({ id, prefix: '', suffix: '' })));
    const shaped = (html: string) => (form === 'bare' && !this.#isNumeric ? withoutBrackets(html) : html);
    if (this.#usesNotes && note > 0 && !ownNote) {
      const { suffix = '' } = this.#layout;
      const html = whole();
      const bare = suffix && html.endsWith(suffix) ? html.slice(0, -suffix.length) : html;
      return { html: isInText ? bare : opensNote ? html : shaped(`(${bare})`) };
    }
    if (!isInText) return { html: shaped(whole()) };
    const names = this.#render([
      { ...first, prefix: '', suffix: '', locator: undefined, 'author-only': true },
    ]);
    const author = (names || this.#author(first.id)).replace(MARKED, '');
    if (!author) return { html: whole(), ...(ownNote && { author: this.#subject(first.id) }) };
    const rest = this.#render([{ ...first, 'suppress-author': true }, ...others]);
    if (ownNote) return { author, html: rest || whole() };
    return { html: `${linked(first.id, author)} ${shaped(rest)}`.trim() };
  }
}

/** The elements of a layout, with those of the macros that it calls. */
function usedBy(layout: CslNode | undefined, style: CslNode): CslNode[] {
  const macros = new Map(
    cslDescendants(style).flatMap((node) => (node.n === 'macro' ? [[node.a?.name, node]] : [])),
  );
  // A set's loop reaches what is added to it, and each macro is added once.
  const parents = new Set([layout]);
  const used: CslNode[] = [];
  for (const parent of parents) {
    for (const node of cslDescendants(parent)) {
      used.push(node);
      if (node.a?.macro) parents.add(macros.get(node.a.macro));
    }
  }
  return used;
}

/** citeproc does not say which work a number is for, but the number does. A page that has the same number is passed. */
function withLinkedNumbers(html: string, requests: Request[], entries: { key: string }[]): string {
  const waiting = [...requests];
  return html.replace(/<cite .*?<\/cite>|<[^>]*>|&#\d+;|\d+/g, (found) => {
    const index = /^\d/.test(found)
      ? waiting.findIndex(({ id }) => entries[Number(found) - 1]?.key === id)
      : -1;
    const [request] = index < 0 ? [] : waiting.splice(index, 1);
    return request ? linked(request.id, found) : found;
  });
}
