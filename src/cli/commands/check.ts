import { INSTALLED } from '../../build/format-set.js';
import type { BuilderOptions } from '../../build/options.js';
import { openRuntime } from '../../build/runtime.js';
import { type CheckResult, checkEdition } from '../../check/check-edition.js';
import type { ReadOptions } from '../../manuscript/manuscript.js';
import { CHECKED_FORMATS, formatsFor } from '../../stores/check.js';
import type { Money } from '../../stores/cost.js';
import { STORE_NAMES, STORES } from '../../stores/rules.js';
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

export async function check(manuscript: string, flags: CheckFlags): Promise<number> {
  const { store, formats: wanted, edition: typed, strict, json, ...reading } = flags;
  const stores = chosen('store', STORES, store);
  const formats = chosen('format to check', CHECKED_FORMATS, wanted);
  if (formatsFor(stores, formats).length === 0)
    throw new UsageError(`None of ${stores.join(', ')} takes ${wanted?.join(' or ')}.`);
  await checkReadingFlags(reading);

  return interruptible(async (signal) => {
    const asked = { stores: store && stores, formats: wanted && formats, strict };
    const options = { ...reading, signal };
    try {
      const { list, names } = await findEditions(manuscript, options, typed);
      const results: CheckResult[] = [];
      for (const edition of names.length > 0 ? names : [undefined]) {
        const result = await checkEdition(manuscript, list, asked, { ...options, edition });
        if (edition && !json) print(`${results.length > 0 ? '\n' : ''}Edition ${edition}\n`);
        printDiagnostics(result.diagnostics);
        if (!json) print(summary(result));
        results.push(result);
      }
      if (json) print(`${JSON.stringify(namesSeveral(typed) ? results : results[0], null, 2)}\n`);
      return results.some(({ status }) => status === 'failed') ? EXIT.failed : EXIT.built;
    } catch (thrown) {
      if (!signal.aborted) throw thrown;
      return EXIT.failed;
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
