// The outside programs that make pictures, and the way that they are run.
import { statSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join, win32 } from 'node:path';
import pLimit from 'p-limit';
import { digest } from '../book/digest.js';
import { locate, type Program } from '../converters/locate.js';
import { run } from '../converters/run.js';
import { withTemporaryFolder } from '../disk/temporary.js';
import type { Drawing, DrawingContext } from './drawing.js';

export const MERMAID: Program = {
  name: 'Mermaid CLI',
  command: 'mmdc',
  variable: 'CODEXIS_MMDC',
  folders: ({ platform, env }) =>
    platform === 'win32'
      ? [win32.join(env.APPDATA ?? 'C:\\', 'npm')]
      : ['/usr/local/bin', '/opt/homebrew/bin'],
  installHint: () => 'Install it with "npm install -g @mermaid-js/mermaid-cli".',
};

export const POPPLER: Program = {
  name: 'Poppler',
  command: 'pdftocairo',
  variable: 'CODEXIS_PDFTOCAIRO',
  folders: ({ platform }) => (platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : []),
  installHint: ({ platform }) =>
    platform === 'linux'
      ? 'Install the package poppler-utils.'
      : `Install it with "${platform === 'darwin' ? 'brew' : 'scoop'} install poppler".`,
};

export interface Conversion {
  program: Program;
  path: string;
  /** The files to put in its working folder. */
  inputs: Record<string, string | Buffer>;
  args: string[];
  /** The files that it writes there. */
  outputs: string[];
}

const PATIENCE_SECONDS = 60;
/** Each run of mmdc is a browser. */
export const RUNS_AT_ONCE = 2;
const atOnce = pLimit(RUNS_AT_ONCE);

/**
 * The one output of a conversion, from the cache if the same program has made it of the same input. `shortcut` may get
 * those bytes in a quicker way, and is tried before the conversion itself.
 */
export async function convert(
  conversion: Conversion,
  { memo, signal }: DrawingContext,
  shortcut?: () => Promise<Buffer | undefined>,
): Promise<Drawing> {
  const { path, inputs, args } = conversion;
  const { size, mtimeMs, ctimeMs } = statSync(path);
  const contents = Object.values(inputs).map((content) => digest(content));
  const key = JSON.stringify(['picture', path, size, mtimeMs, ctimeMs, args, contents]);
  const kept = await memo?.get(key);
  if (kept) return { bytes: kept };
  const quick = await shortcut?.();
  const made = quick ? [quick] : await runProgram(conversion, signal);
  if ('problem' in made) return made;
  const bytes = made[0] as Buffer;
  await memo?.set(key, bytes);
  return { bytes };
}

/** Runs a program in a folder of its own. Gives all its outputs, or why it could not. */
export function runProgram(
  conversion: Conversion,
  signal?: AbortSignal,
): Promise<Buffer[] | { problem: string }> {
  return atOnce(() => withTemporaryFolder((cwd) => runInFolder(cwd, conversion, signal)));
}

async function runInFolder(
  cwd: string,
  { program, path, inputs, args, outputs }: Conversion,
  outer?: AbortSignal,
): Promise<Buffer[] | { problem: string }> {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  try {
    for (const [name, content] of Object.entries(inputs)) await writeFile(join(cwd, name), content);
    const { exitCode, lines } = await run({
      path,
      args,
      cwd,
      signal: AbortSignal.any([timeout, outer ?? timeout]),
    });
    const files = await Promise.all(
      outputs.map((name) => readFile(join(cwd, name)).catch(() => Buffer.of())),
    );
    if (exitCode === 0 && files.every(({ length }) => length > 0)) return files;
    const reason = lines.find((line) => /error/i.test(line)) ?? lines.at(-1) ?? 'it wrote nothing';
    return { problem: `${program.name} failed: ${reason.replace(/^Error: /, '').replace(/[.:]?\s*$/, '.')}` };
  } catch (error) {
    if (!timeout.aborted || outer?.aborted) throw error;
    return { problem: `${program.name} was stopped after ${PATIENCE_SECONDS} seconds.` };
  }
}

/** The first page of a PDF as an SVG, with its text as outlines. Nothing where Poppler is not installed. */
export async function pdfAsSvg(pdf: Buffer, context: DrawingContext): Promise<Drawing | undefined> {
  const path = locate(POPPLER);
  if (!path) return undefined;
  const args = ['-svg', '-f', '1', '-l', '1', 'in.pdf', 'out.svg'];
  const drawing = await convert(
    { program: POPPLER, path, inputs: { 'in.pdf': pdf }, args, outputs: ['out.svg'] },
    context,
  );
  if (!('bytes' in drawing)) return drawing;
  // Cairo's glyphs are symbols that clip nothing. As groups they are plain SVG, which stays a vector in the PDF.
  const svg = drawing.bytes
    .toString()
    .replace(/<symbol overflow="visible"/g, '<g')
    .replaceAll('</symbol>', '</g>');
  return { bytes: Buffer.from(svg.replace(/<path [^>]*d=""\/>/g, '')) };
}
