import { readFile } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Book } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { realPath } from '../../disk/real-path.js';
import type { Filter, Input } from '../manuscript.js';
import { absentInput, fileInput } from '../project/inputs.js';

interface NamedFilter {
  name: string;
  /** Of its module, as diagnostics give it. */
  file?: string;
  filter: Filter;
}

/** The caller's filters, in order. Whatever goes wrong in one is an error that names it. */
export class Filters {
  /** Their modules, so that a watch notices an edit. */
  readonly inputs: Input[] = [];

  private constructor(
    private readonly filters: NamedFilter[],
    private readonly report: Report,
  ) {}

  static async load(given: readonly (string | Filter)[], cwd: string, report: Report): Promise<Filters> {
    const loaded = new Filters([], report);
    for (const [index, one] of given.entries()) {
      const path = typeof one === 'string' ? resolve(cwd, one) : undefined;
      const file = path && relative(cwd, path).replaceAll(sep, '/');
      const named = { name: file ?? `number ${index + 1}`, file, filter: {} };
      const filter = path
        ? await loaded.#attempt(named, 'cannot be loaded', () => importFilter(path, loaded.inputs))
        : (one as Filter);
      if (filter === FAILED) continue;
      const exported = [filter?.source, filter?.book].filter((step) => step !== undefined);
      if (exported.length > 0 && exported.every((step) => typeof step === 'function'))
        loaded.filters.push({ ...named, filter });
      else
        loaded.#fail(
          named,
          'has no function called "source" or "book".',
          'Write export function book(book) { … }.',
        );
    }
    return loaded;
  }

  /** A file's Markdown, after each filter in turn. One that has failed is not asked again. */
  async source(text: string, file: string): Promise<string> {
    let current = text;
    for (const named of this.filters.filter(({ filter }) => filter.source)) {
      const result = await this.#attempt(named, `failed on ${file}`, () =>
        named.filter.source?.(current, { file }),
      );
      if (typeof result === 'string') current = result.replace(/\r\n?/g, '\n');
      else {
        if (result !== FAILED)
          this.#fail(named, `returned no text for ${file}.`, 'Return the text, changed or not.');
        named.filter = {};
      }
    }
    return current;
  }

  /** After an error it is the Book of the last filter that worked. */
  async book(book: Book): Promise<Book> {
    let current = book;
    for (const named of this.filters.filter(({ filter }) => filter.book)) {
      const warn = (message: unknown, at?: Partial<Source>) =>
        this.report(diagnostic('filter-warning', `${String(message)} (filter ${named.name})`, placeOf(at)));
      // Through JSON, so that the formats get plain data that the filter holds no part of.
      const json = await this.#attempt(named, 'failed', async () =>
        JSON.stringify(await named.filter.book?.(structuredClone(current), { warn })),
      );
      if (json === FAILED) break;
      const { checkedBook } = await import('./check-book.js');
      const checked = checkedBook(JSON.parse(json ?? 'null'), current);
      if (typeof checked === 'string') {
        this.#fail(
          named,
          `returned a malformed Book: ${checked}.`,
          json ? undefined : 'Return the Book, changed or not.',
        );
        break;
      }
      current = checked;
    }
    return current;
  }

  async #attempt<Value>(
    named: NamedFilter,
    what: string,
    work: () => Value,
  ): Promise<Awaited<Value> | typeof FAILED> {
    try {
      return await work();
    } catch (thrown) {
      const reason = (thrown instanceof Error ? thrown.message : String(thrown)).replace(/\.?$/, '.');
      // Its module is the only one that is imported with a digest.
      const line = thrown instanceof Error ? /\?digest=\w+:(\d+)/.exec(thrown.stack ?? '')?.[1] : undefined;
      this.#fail(named, `${what}: ${reason}`, undefined, line ? Number(line) : undefined);
      return FAILED;
    }
  }

  #fail({ name, file }: NamedFilter, what: string, hint?: string, line?: number): void {
    this.report(diagnostic('filter-failed', `The filter ${name} ${what}`, file ? { file, line } : {}, hint));
  }
}

const FAILED = Symbol('failed');

/** Node keeps a module by its address, so the address has to change with the text for a warm worker to see an edit. */
async function importFilter(path: string, inputs: Input[]): Promise<Filter> {
  const bytes = await readFile(path).catch(() => {
    inputs.push(absentInput(path));
    throw new Error('there is no such file');
  });
  inputs.push(fileInput(path, await realPath(path), digest(bytes)));
  const module = await import(/* @vite-ignore */ `${pathToFileURL(path).href}?digest=${digest(bytes)}`);
  return module.source || module.book ? module : module.default;
}

function placeOf(at: Partial<Source> | undefined): Partial<Source> {
  return typeof at?.file === 'string'
    ? { file: at.file, line: Number.isInteger(at.line) ? at.line : undefined }
    : {};
}
