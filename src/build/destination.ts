import { readFileSync, rmSync, statSync } from 'node:fs';
import { access, constants, copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import type { FormatError } from '../diagnostics/failure.js';
import { realPath } from '../disk/real-path.js';
import { replaceWhole } from '../disk/temporary.js';
import type { Format } from '../formats/format.js';
import type { Input } from '../manuscript/manuscript.js';
import { writeError } from './errors.js';
import type { BuiltJob } from './job.js';
import type { BuildResult, FormatResult } from './result.js';

export const RESULT_SUFFIX = '.result.json';

/** Where one book's files go. */
export interface Destination {
  cwd: string;
  /** As the user gave it. */
  out: string;
  name: string;
}

/** Makes the output folder, or says why nothing can be put there. */
export async function prepareFolder({ cwd, out }: Destination): Promise<FormatError | undefined> {
  try {
    // With the final separator, a file in the folder's place fails as "not a directory".
    const folder = resolve(cwd, out) + sep;
    await access(folder).catch((thrown) => {
      if (thrown.code !== 'ENOENT') throw thrown;
      return mkdir(folder, { recursive: true });
    });
    await access(folder, constants.W_OK);
    return undefined;
  } catch (thrown) {
    return writeError(out, thrown);
  }
}

/** Why a file must not be written, if the book is made from it. */
export async function inputClash(
  { cwd, out, name }: Destination,
  suffix: string,
  inputs: readonly Input[],
): Promise<FormatError | undefined> {
  const real = (path: string) => realPath(path).catch(() => undefined);
  const target = await real(resolve(cwd, out, name + suffix));
  if (target === undefined) return undefined;
  const sources = await Promise.all(
    inputs.filter(({ kind, unused }) => kind === 'file' && !unused).map(({ path }) => real(path)),
  );
  if (!sources.includes(target)) return undefined;
  return {
    code: 'io',
    message: `${join(out, name + suffix)} is one of the book's own files, and was not overwritten.`,
    hint: 'Choose another folder with --out.',
  };
}

/** Why a file must not be written, if the one in its place may hold somebody's work. */
export async function editedClash(
  { cwd, out, name }: Destination,
  { suffix, isReplaceable }: Format,
): Promise<FormatError | undefined> {
  if (!isReplaceable) return undefined;
  const existing = await readFile(resolve(cwd, out, name + suffix)).catch(() => undefined);
  if (!existing || (await isReplaceable(existing))) return undefined;
  return {
    code: 'io',
    message: `${join(out, name + suffix)} was saved by another program, and was not overwritten.`,
    hint: 'It may hold an editor’s work. Move or delete it, or choose another folder with --out.',
  };
}

/** Puts a finished file in its place. */
export async function publish(
  { cwd, out, name }: Destination,
  { suffix }: Format,
  { artifact, via, cached, attempts, durationMs }: BuiltJob,
): Promise<FormatResult> {
  const path = name + suffix;
  try {
    await replaceWhole(resolve(cwd, out, path), (temporary) =>
      copyFile(artifact.path, temporary, constants.COPYFILE_FICLONE),
    );
  } catch (thrown) {
    return { status: 'failed', attempts, durationMs, error: writeError(join(out, path), thrown) };
  }
  const { bytes, sha256, rendered } = artifact;
  return {
    status: 'built',
    path,
    bytes,
    sha256,
    ...(rendered.pages !== undefined && { pages: rendered.pages }),
    ...(via !== undefined && { via }),
    cached,
    attempts,
    durationMs,
  };
}

/** Removes an earlier build's result map. Any other file of that name is left, since the book may be made from it. */
export function removeResultMap({ cwd, out, name }: Destination): void {
  const path = resolve(cwd, out, name + RESULT_SUFFIX);
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
    const { version, formats } = JSON.parse(readFileSync(path, 'utf8'));
    if (version === 1 && formats) rmSync(path);
  } catch {
    // Writing the new map reports what is wrong with this place.
  }
}

export async function writeResultMap(
  { cwd, out, name }: Destination,
  result: BuildResult,
): Promise<FormatError | undefined> {
  const path = resolve(cwd, out, name + RESULT_SUFFIX);
  try {
    await replaceWhole(path, (temporary) => writeFile(temporary, `${JSON.stringify(result, null, 2)}\n`));
    return undefined;
  } catch (thrown) {
    // An earlier build's map would pass for this one's.
    await rm(path, { force: true }).catch(() => {});
    return writeError(join(out, name + RESULT_SUFFIX), thrown);
  }
}
