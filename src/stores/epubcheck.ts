import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { execa } from 'execa';
import { findCommand } from '../converters/locate.js';
import { type Diagnostic, diagnostic } from '../diagnostics/diagnostic.js';

/** Debian's launcher needs a kernel module to start, and its jar does not. */
const DEBIAN_JAR = '/usr/share/java/epubcheck.jar';

/** Its schemas recurse deeply, and a run is too short for Java's optimising compiler to pay. */
const JAVA_OPTIONS = ['-Xss4m', '-XX:TieredStopAtLevel=1'];
const TIMEOUT_MS = 10 * 60 * 1000;

interface EpubcheckReport {
  checker: { checkerVersion: string };
  messages: { ID: string; severity: string; message: string; locations: { path: string; line: number }[] }[];
}

type EpubcheckRun = { version: string; diagnostics: Diagnostic[] } | { notRun: string };

/** Runs EPUBCheck where it is installed. It writes its report beside the EPUB, which must be in a scratch folder. */
export async function runEpubcheck(epub: string, signal?: AbortSignal): Promise<EpubcheckRun> {
  const chosen = process.env.CODEXIS_EPUBCHECK;
  const debian = process.platform === 'linux' && existsSync(DEBIAN_JAR);
  const program = chosen ? resolve(chosen) : debian ? DEBIAN_JAR : findCommand('epubcheck');
  if (!program) return { notRun: 'it is not installed; install it, or set CODEXIS_EPUBCHECK to its jar' };
  if (!existsSync(program)) return { notRun: `CODEXIS_EPUBCHECK names ${chosen}, which does not exist` };
  const [command, leading] = program.endsWith('.jar')
    ? [findCommand('java'), [...JAVA_OPTIONS, '-jar', program]]
    : [program, []];
  if (!command) return { notRun: 'it needs Java' };
  const reportPath = `${epub}.json`;
  const run = await execa(command, [...leading, epub, '--json', reportPath], {
    cwd: dirname(epub),
    reject: false,
    timeout: TIMEOUT_MS,
    cancelSignal: signal,
  });
  signal?.throwIfAborted();
  try {
    return interpret(JSON.parse(await readFile(reportPath, 'utf8')));
  } catch {
    return {
      notRun: `it gave no report (${run.stderr?.split(/\r?\n/)[0] || run.shortMessage || 'and no reason'})`,
    };
  }
}

function interpret({ checker, messages }: EpubcheckReport): EpubcheckRun {
  const diagnostics = messages
    .filter(({ severity }) => ['FATAL', 'ERROR', 'WARNING'].includes(severity))
    .map(({ ID, severity, message, locations: [place] }) => {
      const where = place ? ` in ${place.path}${place.line > 0 ? `:${place.line}` : ''}` : '';
      return diagnostic(
        severity === 'WARNING' ? 'epubcheck-warning' : 'epubcheck-error',
        `EPUBCheck ${ID}${where}: ${message}`,
      );
    });
  return { version: checker.checkerVersion, diagnostics };
}
