// Builds an edition's real files, and has the stores' rules judge them. The command and the preview both use it.
import { join } from 'node:path';
import { resourcesOf, unpackBook } from '../build/build-input.js';
import { openBuilder } from '../build/builder.js';
import { INSTALLED } from '../build/format-set.js';
import type { BuilderOptions } from '../build/options.js';
import { readFormats } from '../build/readings.js';
import type { BuildResult } from '../build/result.js';
import { openRuntime } from '../build/runtime.js';
import { restoreStated } from '../config/plain-stated.js';
import { type Diagnostic, diagnostic, hasErrors, type Source } from '../diagnostics/diagnostic.js';
import { foldRepeats } from '../diagnostics/fold.js';
import { withTemporaryFolder } from '../disk/temporary.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import type { EditionList } from '../manuscript/project/editions.js';
import { bookName } from '../manuscript/project/name.js';
import { withSourceLines } from '../manuscript/project/source-lines.js';
import {
  CHECKED_FORMATS,
  type CheckedFormat,
  checkUpload,
  formatsFor,
  type Verdict,
} from '../stores/check.js';
import { betweenEditions, isMadeIn } from '../stores/check-editions.js';
import type { Finding } from '../stores/finding.js';
import { STORES, type Store } from '../stores/rules.js';

type Options = ReadOptions & BuilderOptions;

/** What is left out is the edition's own, or else all. */
interface Asked {
  stores?: Store[];
  formats?: CheckedFormat[];
  strict?: boolean;
}

/** What `codexis check --json` prints. */
export interface CheckResult extends Omit<Verdict, 'findings'> {
  version: 1;
  manuscript: string;
  edition?: string;
  status: 'passed' | 'failed';
  stores: Store[];
  pages?: number;
  diagnostics: Finding[];
}

/** `list` has all the book's editions, since some faults lie between them. It rejects on the abort. */
export async function checkEdition(
  manuscript: string,
  list: EditionList | undefined,
  { stores, formats, strict }: Asked,
  options: Options & { signal: AbortSignal },
): Promise<CheckResult> {
  const { edition } = options;
  const own = list?.editions.find(({ name }) => name === edition);
  const ownStore = own ? own.store : list?.store;
  const judges = stores ?? (ownStore ? [ownStore] : [...STORES]);
  const files = formatsFor(judges, formats ?? CHECKED_FORMATS.filter((format) => isMadeIn(own, format)));
  const {
    findings,
    leftOutLines = [],
    ...rest
  } = await withTemporaryFolder((out) => examine(manuscript, judges, files, options, out));
  const between = betweenEditions(list?.editions ?? [], edition);
  const diagnostics = await withSourceLines(
    foldRepeats([...findings, ...between.findings]),
    options,
    leftOutLines,
  );
  const failed =
    hasErrors(diagnostics) || (strict && diagnostics.some(({ severity }) => severity === 'warning'));
  return {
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
}

/** Builds the real files in `out`, and judges those. */
async function examine(
  path: string,
  stores: Store[],
  formats: CheckedFormat[],
  options: Options & { signal: AbortSignal },
  out: string,
): Promise<Verdict & { pages?: number; leftOutLines?: Source[] }> {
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
    const leftOutLines = readings.all.flatMap((reading) => reading.leftOutLines ?? []);
    if (!buildInput || !stated || readings.all.some((reading) => !reading.buildInput))
      return { ...unread(readings.all.flatMap(({ diagnostics }) => diagnostics)), leftOutLines };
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
      prepared: { ...buildInput, book: unpackBook(buildInput) },
      stated: restoreStated(stated),
      resources: resourcesOf(buildInput, runtime.cache.memo),
      print: print?.status === 'built' && pages ? { bytes: print.bytes, pages } : undefined,
      epub:
        epub?.status === 'built'
          ? { bytes: epub.bytes, path: join(out, epub.path), prepared: ebook }
          : undefined,
    };
    const verdict = await checkUpload(upload, stores, signal);
    return {
      pages,
      leftOutLines,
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
