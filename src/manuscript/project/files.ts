import { type Stats, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';
import { digest } from '../../book/digest.js';
import type { Memo } from '../../book/resources.js';
import { didYouMean } from '../../config/suggest.js';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { realPath } from '../../disk/real-path.js';
import type { Input, ReadOptions } from '../manuscript.js';
import { type Decoder, lineAt } from './decode.js';
import { absentInput, fileInput, folderInput, isAbsence, listFolder } from './inputs.js';
import { type KnownPicture, recallPicture, stampOf } from './known-pictures.js';
import { LIMITS, MEGABYTE } from './limits.js';
import type { ReadBuffer } from './read-buffer.js';

export interface FileContent {
  /** With symbolic links resolved. */
  real: string;
  bytes: Buffer;
  digest: string;
}

export type PictureFile = (FileContent & { stamp?: string }) | { real: string; known: KnownPicture };

/** `absent` is the caller's to judge. `refused` has been reported. */
export type Lookup<T> = T | 'absent' | 'refused';

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

interface FileScope {
  cwd: string;
  root: string;
  realRoot: string;
  /** The file that the user named, who may name any. */
  given?: string;
  decoder: Decoder;
  unsaved?: ReadOptions['unsaved'];
  signal?: AbortSignal;
}

export const ROOT_HINT = 'Move it inside, or name a folder that holds both with --root.';

/** The only way from a manuscript to the disk. It keeps to the root, and records all that it looks at. */
export class BookFiles {
  constructor(
    private readonly scope: FileScope,
    readonly report: Report,
    private readonly seen = new Map<string, Input>(),
  ) {}

  /** The same files, for a search whose dead ends are nobody's fault. */
  quiet(): BookFiles {
    return new BookFiles(this.scope, () => {}, this.seen);
  }

  /** The same files, with their problems sent elsewhere. */
  reportingTo(report: Report): BookFiles {
    return new BookFiles(this.scope, report, this.seen);
  }

  /** The same for another root, which the user and not a manuscript has named. */
  async rootedAt(folder: string): Promise<BookFiles> {
    if (this.holds(folder)) return this;
    const realRoot = await realPath(folder).catch(() => folder);
    return new BookFiles({ ...this.scope, root: folder, realRoot }, this.report, this.seen);
  }

  get root(): string {
    return this.scope.root;
  }

  get cwd(): string {
    return this.scope.cwd;
  }

  get inputs(): Input[] {
    return [...this.seen.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  markUnused(path: string): void {
    const input = this.seen.get(path);
    if (input) this.seen.set(path, { ...input, unused: true });
  }

  /** A path as diagnostics give it. */
  name(path: string): string {
    return relative(this.scope.cwd, path).replaceAll(sep, '/') || '.';
  }

  pathOf({ file }: Source): string {
    return resolve(this.scope.cwd, file);
  }

  /** Where a file name leads that was written at `at`, with either kind of slash. */
  named(name: string, at: Source | undefined): string {
    return resolve(at ? dirname(this.pathOf(at)) : this.scope.cwd, name.replaceAll('\\', '/'));
  }

  /** Whether a path is under the root as it is spelt, wherever its links lead. */
  holds(path: string): boolean {
    return isInside(this.scope.root, path) || isInside(this.scope.realRoot, path);
  }

  /** A hint for a file that does not exist, from the names beside it. */
  async suggest(path: string): Promise<string | undefined> {
    const listing = await this.quiet().list(dirname(path));
    const names = typeof listing === 'string' ? [] : listing;
    // Windows and macOS hide extensions, so people leave them out.
    const whole = names.find((name) => basename(name, extname(name)) === basename(path));
    return didYouMean(whole ?? basename(path), names);
  }

  /** `at` is the place that names the file. */
  bytes(path: string, limit: number, at?: Source): Promise<Lookup<FileContent>> {
    return this.visitFile(path, limit, at, async (real) => this.content(path, real, await readFile(real)));
  }

  /** The same for a picture, which is not read if the memo knows it. Its bytes last until the buffer's next read. */
  picture(path: string, at: Source, buffer: ReadBuffer, memo?: Memo): Promise<Lookup<PictureFile>> {
    return this.visitFile<PictureFile>(path, LIMITS.assetBytes, at, async (real, stats) => {
      const stamp = stampOf(real, stats);
      const known = await recallPicture(memo, stamp);
      if (!known) return { ...this.content(path, real, await buffer.read(real, stats.size)), stamp };
      this.seen.set(path, fileInput(path, real, known.asset));
      return { real, known };
    });
  }

  /** A file's text, or nothing when there is no such file or it was refused. */
  async optionalText(path: string, limit = LIMITS.textBytes): Promise<string | undefined> {
    const { unsaved } = this.scope;
    if (path === unsaved?.path) return this.decoded(Buffer.from(unsaved.text), path);
    const found = await this.bytes(path, limit);
    return typeof found === 'string' ? undefined : this.decoded(found.bytes, path);
  }

  /** The text of a file that must exist. When there is none, it has reported why. */
  async text(path: string, at?: Source): Promise<string | undefined> {
    const found = await this.bytes(path, LIMITS.textBytes, at);
    if (found === 'absent') {
      const file = this.name(path);
      this.report(
        diagnostic('missing-file', `${file} does not exist.`, at ?? { file }, await this.suggest(path)),
      );
    }
    return typeof found === 'string' ? undefined : this.decoded(found.bytes, path);
  }

  /** The names in a folder, as `listFolder` gives them. */
  list(path: string, at?: Source): Promise<Lookup<string[]> | 'file'> {
    return this.visit(path, at, async (real) => {
      if (!statSync(real).isDirectory()) {
        if (this.seen.get(path)?.kind === 'absent') this.seen.delete(path);
        return 'file';
      }
      const listing = await listFolder(real);
      this.seen.set(path, folderInput(path, real, listing));
      return listing;
    });
  }

  private content(path: string, real: string, bytes: Buffer): FileContent {
    const content = { real, bytes, digest: digest(bytes) };
    this.seen.set(path, fileInput(path, real, content.digest));
    return content;
  }

  private visitFile<T>(
    path: string,
    limit: number,
    at: Source | undefined,
    read: (real: string, stats: Stats) => Promise<T>,
  ): Promise<Lookup<T>> {
    return this.visit(path, at, async (real) => {
      const found = statSync(real);
      const place = at ?? { file: this.name(path) };
      if (!found.isFile()) {
        const kind = found.isDirectory() ? 'a folder, not a file' : 'not an ordinary file';
        this.report(diagnostic('unreadable-file', `${this.name(path)} is ${kind}.`, place));
        return 'refused';
      }
      if (found.size > limit) {
        const message = `${this.name(path)} is larger than the limit of ${limit / MEGABYTE} MB.`;
        this.report(diagnostic('limit-exceeded', message, place));
        return 'refused';
      }
      return read(real, found);
    });
  }

  private async visit<T>(
    path: string,
    at: Source | undefined,
    look: (real: string) => Promise<T>,
  ): Promise<Lookup<T>> {
    const { root, realRoot, given, signal } = this.scope;
    signal?.throwIfAborted();
    const place = at ?? { file: this.name(path) };
    // Until it has been read it counts as absent, so that a reading that was refused something is never reused.
    if (!this.seen.has(path) && this.holds(path)) this.seen.set(path, absentInput(path));
    try {
      const real = await realPath(path);
      if (path === given || isInside(realRoot, real)) return await look(real);
    } catch (error) {
      // What lies outside is refused alike whether it exists or not, so that a manuscript cannot find out.
      if (path === given || this.holds(path)) {
        if (isAbsence(error)) {
          this.seen.set(path, absentInput(path));
          return 'absent';
        }
        const { code } = error as NodeJS.ErrnoException;
        const reason = code === 'EACCES' || code === 'EPERM' ? 'permission is denied' : code;
        this.report(diagnostic('unreadable-file', `${this.name(path)} cannot be read: ${reason}.`, place));
        return 'refused';
      }
    }
    const leads = this.holds(path) ? 'is a link that leads' : 'lies';
    const message = `${this.name(path)} ${leads} outside the book's root, ${root}.`;
    this.report(diagnostic('outside-root', message, place, ROOT_HINT));
    return 'refused';
  }

  private decoded(bytes: Buffer, path: string): string | undefined {
    const { encoding, decode } = this.scope.decoder;
    const file = this.name(path);
    let text: string;
    try {
      text = decode(bytes, { fatal: true });
      if (!text.includes('\0')) return text;
    } catch {
      text = decode(bytes, { fatal: false });
    }
    if (text.includes('\0')) {
      const hint =
        extname(path).toLowerCase() === '.epub'
          ? 'Convert it to Markdown first; pandoc can.'
          : 'A manuscript is Markdown or .docx. If this is UTF-16 without a byte-order mark, pass --encoding utf-16le.';
      this.report(diagnostic('binary-file', `${file} is a binary file, not text.`, { file }, hint));
    } else {
      const at = { file, line: lineAt(text, text.indexOf('\uFFFD')) };
      const message = `${file} has bytes that are not ${encoding.toUpperCase()}.`;
      const hint = 'Save it as UTF-8, or name its encoding, as in --encoding windows-1252.';
      this.report(diagnostic('bad-encoding', message, at, hint));
    }
    return undefined;
  }
}
