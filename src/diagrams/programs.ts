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
  /** The file that it writes there. */
  output: string;
}

const PATIENCE_SECONDS = 60;
/** Each run of mmdc is a browser. */
const atOnce = pLimit(2);

/** Runs a program in a folder of its own, unless the cache has what the same program made of the same input. */
export async function convert(conversion: Conversion, { memo, signal }: DrawingContext): Promise<Drawing> {
  const { path, inputs, args } = conversion;
  const { size, mtimeMs, ctimeMs } = statSync(path);
  const contents = Object.values(inputs).map((content) => digest(content));
  const key = JSON.stringify(['picture', path, size, mtimeMs, ctimeMs, args, contents]);
  const kept = await memo?.get(key);
  if (kept) return { bytes: kept };
  const drawing = await atOnce(() => withTemporaryFolder((cwd) => runInFolder(cwd, conversion, signal)));
  if ('bytes' in drawing) await memo?.set(key, drawing.bytes);
  return drawing;
}

async function runInFolder(
  cwd: string,
  { program, path, inputs, args, output }: Conversion,
  outer?: AbortSignal,
): Promise<Drawing> {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  try {
    for (const [name, content] of Object.entries(inputs)) await writeFile(join(cwd, name), content);
    const { exitCode, lines } = await run({
      path,
      args,
      cwd,
      signal: AbortSignal.any([timeout, outer ?? timeout]),
    });
    const bytes = exitCode === 0 ? await readFile(join(cwd, output)).catch(() => undefined) : undefined;
    if (bytes?.length) return { bytes };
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
    { program: POPPLER, path, inputs: { 'in.pdf': pdf }, args, output: 'out.svg' },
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
