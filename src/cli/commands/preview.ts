import { existsSync } from 'node:fs';
import { reasonOf } from '../../build/errors.js';
import { INSTALLED } from '../../build/format-set.js';
import type { BookOptions, BuilderOptions } from '../../build/options.js';
import type { ReadRequest } from '../../build/reader.js';
import { openRuntime } from '../../build/runtime.js';
import type { Findings } from '../../preview/follow.js';
import { listen, servePreview } from '../../preview/preview.js';
import { diagnosticLines, hintLine, printDiagnostics } from '../diagnostics.js';
import { editionsNamed } from '../editions.js';
import { EXIT, UsageError } from '../exit.js';
import { interruptible } from '../interruption.js';
import { checkReadingFlags } from '../reading.js';
import { harmless, styled } from '../text.js';
import { warnUnwatched } from '../watch.js';

interface PreviewFlags extends Omit<BookOptions, 'edition'>, BuilderOptions {
  edition?: string[];
  port?: number;
}

/** The same each time where it can be, so that a page left open finds the next preview. */
const USUAL_PORT = 4310;

export async function preview(
  manuscript: string,
  { edition: typed, ...flags }: PreviewFlags,
): Promise<number> {
  await checkReadingFlags(flags);
  // Any other error can be mended while the preview runs.
  if (!existsSync(manuscript)) {
    const { loadManuscript } = await import('../../manuscript/load.js');
    printDiagnostics((await loadManuscript(manuscript, flags)).diagnostics);
    return EXIT.failed;
  }
  return interruptible(async (signal) => {
    const edition = typed && (await firstEdition({ path: manuscript, options: flags, signal }, typed));
    const { server, url } = await listenOn(flags.port);
    const onProof = findingsPrinter(manuscript);
    const served = servePreview(server, manuscript, {
      ...flags,
      edition,
      signal,
      onProof,
      onTrouble: warnUnwatched,
    });
    process.stdout.write(`${url}\n`);
    process.stderr.write('Open that address in a browser. It follows each save, until Ctrl-C.\n');
    await served;
    return EXIT.built;
  });
}

/** A preview shows one book, so of several editions it shows the first. */
async function firstEdition(request: ReadRequest & { options: BuilderOptions }, typed: string[]) {
  const runtime = openRuntime(INSTALLED, { ...request.options, oneBook: true });
  const [first, ...others] = await editionsNamed(runtime.reader, request, typed).finally(runtime.close);
  if (others.length > 0) process.stderr.write(`Showing the edition "${first}".\n`);
  return first;
}

function listenOn(port: number | undefined): ReturnType<typeof listen> {
  const listening = port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port);
  return listening.catch((thrown) => {
    throw new UsageError(
      `Cannot listen on port ${port ?? 0}: ${reasonOf(thrown)}. Choose another with --port.`,
    );
  });
}

/** Prints a book's problems when they differ from those printed last. */
function findingsPrinter(manuscript: string): (findings: Findings) => void {
  let printed = '';
  return ({ diagnostics, failure }) => {
    const lines = diagnostics.flatMap(diagnosticLines);
    if (failure) {
      const { code, message, hint } = failure;
      lines.push(`${harmless(manuscript)}: ${styled('red', 'error')}: ${harmless(message)} [${code}]`);
      if (hint) lines.push(hintLine(hint));
    }
    const text = lines.join('\n');
    if (text !== printed) process.stderr.write(`\n${text || 'No problems are left.'}\n`);
    printed = text;
  };
}
