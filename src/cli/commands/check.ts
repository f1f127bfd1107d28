import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resourcesOf } from '../../build/edition.js';
import type { BuilderOptions } from '../../build/options.js';
import { Cache } from '../../cache/cache.js';
import { cacheFolderOf } from '../../cache/location.js';
import { type Diagnostic, diagnostic, hasErrors } from '../../diagnostics/diagnostic.js';
import { foldRepeats } from '../../diagnostics/fold.js';
import { type BuildResult, build } from '../../index.js';
import { loadWithPlaces } from '../../manuscript/load.js';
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
import { STORE_NAMES, STORES, type Store } from '../../stores/rules.js';
import { printDiagnostics } from '../diagnostics.js';
import { EXIT, UsageError } from '../exit.js';
import { interruptible } from '../interruption.js';
import { checkReadingFlags } from '../reading.js';
import { counted } from '../text.js';

type Options = ReadOptions & Pick<BuilderOptions, 'cache' | 'cacheDir' | 'cacheSize'>;

interface CheckFlags extends Options {
  store?: string[];
  formats?: string[];
  strict?: boolean;
  json?: boolean;
}

/** What `--json` prints. */
interface CheckResult extends Omit<Verdict, 'findings'> {
  version: 1;
  manuscript: string;
  status: 'passed' | 'failed';
  stores: Store[];
  pages?: number;
  diagnostics: Diagnostic[];
}

export async function check(manuscript: string, flags: CheckFlags): Promise<number> {
  const { store, formats: wanted, strict, json, ...reading } = flags;
  const stores = chosen('store', STORES, store);
  const formats = formatsFor(stores, chosen('format to check', CHECKED_FORMATS, wanted));
  if (formats.length === 0)
    throw new UsageError(`None of ${stores.join(', ')} takes ${wanted?.join(' or ')}.`);
  await checkReadingFlags(reading);

  return interruptible(async (signal) => {
    const out = await mkdtemp(join(tmpdir(), 'codexis-check-'));
    try {
      const { findings, ...rest } = await examine(manuscript, stores, formats, { ...reading, signal }, out);
      const diagnostics = await withSourceLines(foldRepeats(findings), reading);
      const failed =
        hasErrors(diagnostics) || (strict && diagnostics.some(({ severity }) => severity === 'warning'));
      const result: CheckResult = {
        version: 1,
        manuscript,
        status: failed ? 'failed' : 'passed',
        stores,
        ...rest,
        diagnostics,
      };
      printDiagnostics(diagnostics);
      process.stdout.write(json ? `${JSON.stringify(result, null, 2)}\n` : summary(result));
      return failed ? EXIT.failed : EXIT.built;
    } catch (thrown) {
      if (!signal.aborted) throw thrown;
      return EXIT.failed;
    } finally {
      await rm(out, { recursive: true, force: true });
    }
  });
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
  options: Options,
  out: string,
): Promise<Verdict & { pages?: number }> {
  const {
    manuscript: { edition, diagnostics },
    stated,
  } = await loadWithPlaces(path, options);
  if (!edition || !stated) {
    return {
      findings: diagnostics,
      checked: [],
      notChecked: ['Everything else, since the book cannot be read'],
    };
  }
  const built = await build(path, {
    ...options,
    out,
    formats: formats.includes('print') ? [...formats, 'cover'] : formats,
  });
  options.signal?.throwIfAborted();
  const { print, epub } = built.formats;
  const pages = print?.status === 'built' ? print.pages : undefined;
  // With the layouts that the build kept, advice on length comes sooner.
  const cache = new Cache(cacheFolderOf(options));
  const upload = {
    name: await bookName(path, '.'),
    edition,
    stated,
    resources: resourcesOf(edition, cache.memo),
    print: print?.status === 'built' && pages ? { bytes: print.bytes, pages } : undefined,
    epub: epub?.status === 'built' ? { bytes: epub.bytes, path: join(out, epub.path) } : undefined,
  };
  const verdict = await checkUpload(upload, stores, options.signal).finally(() => cache.flush());
  return { pages, ...verdict, findings: [...built.diagnostics, ...failures(built), ...verdict.findings] };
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

function summary({ status, stores, checked, notChecked, diagnostics }: CheckResult): string {
  const section = (heading: string, items: string[]) =>
    items.length > 0 ? [heading, ...items.map((item) => `  - ${item}`)] : [];
  const count = (severity: string) =>
    counted(diagnostics.filter((found) => found.severity === severity).length, severity);
  const names = stores.map((store) => STORE_NAMES[store]).join(', ');
  return [
    ...section('Checked:', checked),
    ...section('Not checked:', notChecked),
    `${status === 'passed' ? 'Passed' : 'Failed'} for ${names}: ${count('error')}, ${count('warning')}.\n`,
  ].join('\n');
}
