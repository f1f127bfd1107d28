import { join, resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { BookFiles, FileContent, Lookup } from './files.js';
import { LIMITS } from './limits.js';
import type { Tray } from './tray.js';
import type { Vault } from './vault.js';

/** Knows the places where an image's name may lead. */
export class ImageFiles {
  /** `source` is where another tool's project keeps its chapters. */
  constructor(
    private readonly files: BookFiles,
    private readonly bookFolder: string,
    private readonly vault: Vault,
    private readonly source = bookFolder,
  ) {}

  /** `folder` is that of the file that names the image. */
  async read(
    reference: string,
    folder: string,
    at: Source,
    embed: boolean,
    tray: Tray,
  ): Promise<Lookup<FileContent>> {
    const names = spellings(reference);
    for (const path of new Set(names.flatMap((name) => this.places(name, folder)))) {
      const found = await this.files.bytes(path, LIMITS.assetBytes, at, tray);
      if (found !== 'absent') return found;
    }
    const path = embed || (await this.vault.exists()) ? await this.vault.find(names) : undefined;
    return path ? this.files.bytes(path, LIMITS.assetBytes, at, tray) : 'absent';
  }

  private places(name: string, folder: string): string[] {
    const held = (paths: string[]) => paths.filter((path) => this.files.holds(path));
    const tops = [this.source, this.bookFolder, this.files.root, this.files.cwd];
    const fromTop = tops.map((top) => join(top, name));
    // A leading slash means the top of the book, as on a website, before it means the top of the disk.
    if (name.startsWith('/')) return held([...fromTop, name]);
    // pandoc starts every path from the working folder, so its users write images/a.png in chapters/1.md.
    return [resolve(folder, name), ...(name.includes('/') && !name.startsWith('.') ? held(fromTop) : [])];
  }
}

const FILE_SCHEME = /^file:(?:\/\/(?:localhost(?=\/))?)?/i;
/** In `file:///C:/a.png` the slash before the drive is no part of the path. */
const DRIVE = /^\/([a-z])(?::|\||%3A)(?=[/\\])/i;

/** The file names that a reference may stand for, the likeliest first. */
function spellings(reference: string): string[] {
  const path = reference.replace(FILE_SCHEME, '').replace(DRIVE, '$1:');
  const decoded = [path, path.replace(/[?#].*/s, '')].map((text) =>
    percentDecoded(text).replaceAll('\\', '/'),
  );
  // macOS stores an accented letter in a file's name as two code points, and people type it as one.
  const forms = (name: string) => [name, name.normalize('NFC'), name.normalize('NFD')];
  return [...new Set([...decoded, path].filter((name) => name.trim()).flatMap(forms))];
}
