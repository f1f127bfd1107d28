import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resourcesOf, unpackBook } from '../../build/build-input.js';
import { openBuilder } from '../../build/builder.js';
import { INSTALLED } from '../../build/format-set.js';
import type { BuilderOptions } from '../../build/options.js';
import { readFormats } from '../../build/readings.js';
import type { BuildResult } from '../../build/result.js';
import { openRuntime } from '../../build/runtime.js';
import { restoreStated } from '../../config/plain-stated.js';
import { type Diagnostic, diagnostic, hasErrors } from '../../diagnostics/diagnostic.js';
import { foldRepeats } from '../../diagnostics/fold.js';
import type { ReadOptions } from '../../manuscript/manuscript.js';
import { bookName } from '../../manuscript/project/name.js';
import { withSourceLines } from '../../manuscript/project/source-lines.js';
import {
  CHECKED_FORMATS,
  type CheckedFormat,
  checkUpload,
  formatsFor,
  type Verdict,
} from '../../stores/check.js';
import { betweenEditions, isMadeIn } from '../../stores/check-editions.js';
import type { Money } from '../../stores/cost.js';
import { STORE_NAMES, STORES, type Store } from '../../stores/rules.js';
import { printDiagnostics } from '../diagnostics.js';
import { editionsNamed, namesSeveral } from '../editions.js';
import { EXIT, UsageError } from '../exit.js';
import { interruptible } from '../interruption.js';
import { checkReadingFlags } from '../reading.js';
import { print } from '../stdout.js';
import { counted } from '../text.js';

type Options = ReadOptions & BuilderOptions;

interface CheckFlags extends Omit<Options, 'edition'> {
  edition?: string[];
  store?: string[];
  formats?: string[];
  strict?: boolean;
  json?: boolean;
}

/** What `--json` prints. */
interface CheckResult extends Omit<Verdict, 'findings'> {
  version: 1;
  manuscript: string;
  edition?: string;
  status: 'passed' | 'failed';
  stores: Store[];
  pages?: number;
  diagnostics: Diagnostic[];
}

export async function check(manuscript: string, flags: CheckFlags): Promise<number> {
  const { store, formats: wanted, edition: typed, strict, json, ...reading } = flags;
  const stores = chosen('store', STORES, store);
  const formats = chosen('format to check', CHECKED_FORMATS, wanted);
  if (formatsFor(stores, formats).length === 0)
    throw new UsageError(`None of ${stores.join(', ')} takes ${wanted?.join(' or ')}.`);
  await checkReadingFlags(reading);

  return interruptible(async (signal) => {
    const out = await mkdtemp(join(tmpdir(), 'codexis-check-'));
    const options = { ...reading, signal };
    try {
      const { list, names } = await findEditions(manuscript, options, typed);
      const results: CheckResult[] = [];
      for (const edition of names.length > 0 ? names : [undefined]) {
        const own = list?.editions.find(({ name }) => name === edition);
        // Flags win over what the edition says.
        const ownStore = own ? own.store : list?.store;
        const judges = store || !ownStore ? stores : [ownStore];
        const files = formatsFor(
          judges,
          wanted ? formats : formats.filter((format) => isMadeIn(own, format)),
        );
        const { findings, ...rest } = await examine(manuscript, judges, files, { ...options, edition }, out);
        const between = betweenEditions(list?.editions ?? [], edition);
        const diagnostics = await withSourceLines(foldRepeats([...findings, ...between.findings]), reading);
        const failed =
          hasErrors(diagnostics) || (strict && diagnostics.some(({ severity }) => severity === 'warning'));
        const result: CheckResult = {
          version: 1,
          manuscript,
          ...(edition && { edition }),
          status: failed ? 'failed' : 'passed',
          stores: judges,
          ...rest,
          checked: [...rest.checked, ...between.checked],
          notChecked: [...rest.notChecked, ...between.notChecked],
          diagnostics,
        };
        if (edition && !json) print(`${results.length > 0 ? '\n' : ''}Edition ${edition}\n`);
        printDiagnostics(diagnostics);
        if (!json) print(summary(result));
        results.push(result);
      }
      if (json) print(`${JSON.stringify(namesSeveral(typed) ? results : results[0], null, 2)}\n`);
      return results.some(({ status }) => status === 'failed') ? EXIT.failed : EXIT.built;
    } catch (thrown) {
      if (!signal.aborted) throw thrown;
      return EXIT.failed;
    } finally {
      await rm(out, { recursive: true, force: true });
    }
  });
}

/** All the book's editions, and the names of those that are asked for. */
async function findEditions(path: string, options: Options & { signal: AbortSignal }, typed?: string[]) {
  const runtime = openRuntime(INSTALLED, { ...options, oneBook: true });
  const request = { path, options, signal: options.signal };
  try {
    const listing = await runtime.reader.listEditions(request);
    const names = await editionsNamed(runtime.reader, request, typed);
    return { list: 'editions' in listing ? listing.editions : undefined, names };
  } finally {
    await runtime.close();
  }
}

function chosen<Name extends string>(noun: string, known: readonly Name[], typed: string[] = []): Name[] {
  const names = typed.map((name) => name.toLowerCase());
  const unknown = names.find((name) => name !== 'all' && !known.some((one) => one === name));
  if (unknown)
    throw new UsageError(`There is no ${noun} called "${unknown}". Choose from ${known.join(', ')}.`);
  return known.filter((name) => names.length === 0 || names.includes('all') || names.includes(name));
}

/** Builds the real files in `out`, and judges those. */
async function examine(
  path: string,
  stores: Store[],
  formats: CheckedFormat[],
  options: Options & { signal: AbortSignal },
  out: string,
): Promise<Verdict & { pages?: number }> {
  const { signal } = options;
  const runtime = openRuntime(INSTALLED, { ...options, oneBook: true });
  const builder = openBuilder(runtime);
  try {
    if (formats.length === 0) {
      return {
        findings: [],
        checked: [],
        notChecked: ['Everything, since none of its files goes to that store'],
      };
    }
    const readings = await readFormats(
      runtime.reader,
      { path, options, signal },
      formats.map((name) => ({ name })),
    );
    signal.throwIfAborted();
    if ('error' in readings) {
      const { message, hint } = readings.error;
      return unread([diagnostic('not-built', message, { file: path }, hint)]);
    }
    const [{ buildInput, stated } = {}] = readings.all;
    if (!buildInput || !stated || readings.all.some((reading) => !reading.buildInput))
      return unread(readings.all.flatMap(({ diagnostics }) => diagnostics));
    const ebookInput = readings.of('epub')?.buildInput ?? buildInput;
    const ebook = ebookInput === buildInput ? undefined : { ...ebookInput, book: unpackBook(ebookInput) };

    const wanted = formats.includes('print') ? [...formats, 'cover'] : formats;
    const built = await builder.submit(path, { ...options, out, formats: wanted }).result;
    signal.throwIfAborted();
    // Workers complete their writes to the cache as they end. With their layouts, advice on length comes sooner.
    await builder.close();
    const { print, epub } = built.formats;
    const pages = print?.status === 'built' ? print.pages : undefined;
    const upload = {
      name: await bookName(path, '.'),
      edition: { ...buildInput, book: unpackBook(buildInput) },
      stated: restoreStated(stated),
      resources: resourcesOf(buildInput, runtime.cache.memo),
      print: print?.status === 'built' && pages ? { bytes: print.bytes, pages } : undefined,
      epub:
        epub?.status === 'built'
          ? { bytes: epub.bytes, path: join(out, epub.path), edition: ebook }
          : undefined,
    };
    const verdict = await checkUpload(upload, stores, signal);
    return {
      pages,
      ...verdict,
      findings: [...built.diagnostics.map(asStoresSeeIt), ...failures(built), ...verdict.findings],
    };
  } finally {
    await builder.close();
    await runtime.cache.flush();
  }
}

/** A build goes on with a wrap of the wrong size, so that it can be looked at. No printer takes it. */
function asStoresSeeIt(found: Diagnostic): Diagnostic {
  return found.code === 'wrap-size' ? { ...found, severity: 'error' } : found;
}

function unread(findings: Diagnostic[]): Verdict {
  return { findings, checked: [], notChecked: ['Everything else, since the book cannot be read'] };
}

function failures({ formats }: BuildResult): Diagnostic[] {
  return Object.entries(formats).flatMap(([name, made]) =>
    made.status === 'built'
      ? []
      : diagnostic(
          'not-built',
          `The ${name} file could not be built. ${made.error.message}`,
          {},
          made.error.hint,
        ),
  );
}

function costLines({ printCost, leastListPrice, savings = [], pages }: CheckResult): string[] {
  if (!printCost || !leastListPrice) return [];
  const price = ({ amount, currency }: Money) => `${amount.toFixed(2)} ${currency}`;
  return [
    `Printing costs ${price(printCost)} a copy, so the least list price is ${price(leastListPrice)}`,
    ...savings.map(
      (saving) =>
        `"${saving.setting}" would save ${price(saving)}${saving.pages === pages ? '' : `, with ${saving.pages} pages`}`,
    ),
  ];
}

function summary(result: CheckResult): string {
  const { status, stores, checked, notChecked, diagnostics } = result;
  const section = (heading: string, items: string[]) =>
    items.length > 0 ? [heading, ...items.map((item) => `  - ${item}`)] : [];
  const count = (severity: string) =>
    counted(diagnostics.filter((found) => found.severity === severity).length, severity);
  const names = stores.map((store) => STORE_NAMES[store]).join(', ');
  return [
    ...section('Checked:', checked),
    ...section('Not checked:', notChecked),
    ...section('At KDP, for Amazon.com:', costLines(result)),
    `${status === 'passed' ? 'Passed' : 'Failed'} for ${names}: ${count('error')}, ${count('warning')}.\n`,
  ].join('\n');
}
