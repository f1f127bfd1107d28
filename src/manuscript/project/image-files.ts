import { join, normalize, resolve, sep } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { BookFiles, FileContent, Lookup } from './files.js';
import { filesUnder, findVault } from './folder.js';
import { LIMITS } from './limits.js';

/** Knows the places where an image's name may lead. */
export class ImageFiles {
  private vault?: Promise<string | undefined>;
  private everyFile?: Promise<string[]>;

  /** `source` is where an mdBook or GitBook project keeps its chapters. */
  constructor(
    private readonly files: BookFiles,
    private readonly bookFolder: string,
    private readonly source = bookFolder,
  ) {}

  /** `folder` is that of the file that names the image. */
  async read(reference: string, folder: string, at: Source, embed: boolean): Promise<Lookup<FileContent>> {
    const names = spellings(reference);
    for (const path of new Set(names.flatMap((name) => this.places(name, folder)))) {
      const found = await this.files.bytes(path, LIMITS.assetBytes, at);
      if (found !== 'absent') return found;
    }
    const path = await this.byName(names, embed);
    return path ? this.files.bytes(path, LIMITS.assetBytes, at) : 'absent';
  }

  private places(name: string, folder: string): string[] {
    const held = (paths: string[]) => paths.filter((path) => this.files.holds(path));
    const fromTop = [this.source, this.bookFolder, this.files.root].map((top) => join(top, name));
    // A leading slash means the top of the book, as on a website, before it means the top of the disk.
    if (name.startsWith('/')) return held([...fromTop, name]);
    // pandoc starts every path from the working folder, so its users write images/a.png in chapters/1.md.
    return [resolve(folder, name), ...(name.includes('/') && !name.startsWith('.') ? held(fromTop) : [])];
  }

  /** Obsidian leaves out a file's folders, and of several files with one name means the one nearest the top. */
  private async byName(names: string[], embed: boolean): Promise<string | undefined> {
    this.vault ??= findVault(this.bookFolder, this.files);
    const vault = await this.vault;
    if (!vault && !embed) return undefined;
    this.everyFile ??= filesUnder(vault ?? this.bookFolder, this.files.quiet());
    const endings = names.map((name) => sep + normalize(name).toLowerCase());
    const matches = (await this.everyFile).filter((path) =>
      endings.some((end) => path.toLowerCase().endsWith(end)),
    );
    return matches.toSorted((a, b) => a.split(sep).length - b.split(sep).length)[0];
  }
}

/** The file names that a reference may stand for, the likeliest first. */
function spellings(reference: string): string[] {
  const path = reference.replace(/^file:\/\//i, '');
  const decoded = [path, path.replace(/[?#].*/s, '')].map((text) =>
    percentDecoded(text).replaceAll('\\', '/'),
  );
  // macOS stores an accented letter in a file's name as two code points, and people type it as one.
  const forms = (name: string) => [name, name.normalize('NFC'), name.normalize('NFD')];
  return [...new Set([...decoded, path].filter((name) => name.trim()).flatMap(forms))];
}
