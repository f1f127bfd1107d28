import { dirname, join, resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { Memo } from '../../book/resources.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { OwnBook } from '../draft.js';
import type { BookFiles, Lookup, PictureFile } from './files.js';
import type { ReadBuffer } from './read-buffer.js';
import { volumesIn } from './volumes.js';

/** Knows the places where an image's name may lead. */
export class ImageFiles {
  /** The folders that the author or the tool adds to those where an image is looked for. */
  private readonly resourcePath: string[];
  /** A volume's files look first where they would in a book of their own. By their paths. */
  private readonly inVolumes = new Map<string, ImageFiles>();

  constructor(
    private readonly files: BookFiles,
    private readonly bookFolder: string,
    private readonly project: OwnBook,
  ) {
    const { dialect, source = bookFolder, stated } = project;
    const named = (stated.values['resource-path'] ?? []).flatMap((list) => list.split(/;|(?<!^[a-z]):/i));
    const usual =
      dialect === 'leanpub' ? [join(source, 'resources'), source] : dialect === 'bookdown' ? [source] : [];
    this.resourcePath = [
      ...named.map((name) => files.named(name, stated.placeOf('resource-path'))),
      ...usual,
    ];
    for (const { own, folder } of volumesIn(project.entries)) {
      const images = new ImageFiles(files, folder, own);
      for (const entry of own.entries) if (entry.kind === 'document') this.inVolumes.set(entry.path, images);
    }
  }

  /** `from` is the chapter that has the image, and `at` may be in a file that it includes. */
  async read(
    reference: string,
    from: string,
    at: Source,
    embed: boolean,
    buffer: ReadBuffer,
    memo?: Memo,
  ): Promise<Lookup<PictureFile>> {
    const names = spellings(reference);
    const books = [this.inVolumes.get(from) ?? [], this].flat();
    const places = (name: string) => [
      ...books.flatMap((book) => book.places(name, from, at)),
      // A path that leaves the root is refused, so it is tried last.
      ...(name.startsWith('/') ? [] : [resolve(dirname(from), name)]),
    ];
    for (const path of new Set(names.flatMap(places))) {
      const found = await this.files.picture(path, at, buffer, memo);
      if (found !== 'absent') return found;
    }
    for (const { vault } of books.map(({ project }) => project)) {
      const path = embed || (await vault.exists()) ? await vault.find(names) : undefined;
      if (path) return this.files.picture(path, at, buffer, memo);
    }
    return 'absent';
  }

  private places(name: string, from: string, at: Source): string[] {
    const held = (paths: string[]) => paths.filter((path) => this.files.holds(path));
    const tops = [this.project.source ?? this.bookFolder, this.bookFolder, this.files.root, this.files.cwd];
    const fromTop = tops.map((top) => join(top, name));
    // A leading slash means the top of the book, as on a website, before it means the top of the disk.
    if (name.startsWith('/')) return held([...fromTop, name]);
    // pandoc starts every path from the working folder, so its users write images/a.png in chapters/1.md.
    const pandocs = name.includes('/') && !name.startsWith('.') ? fromTop : [];
    // MkDocs publishes `a.md` as `a/`, and leaves the paths in raw HTML to start from there.
    const published = this.project.dialect === 'mkdocs' ? [from.replace(/\.md$/i, '')] : [];
    const others = [...this.resourcePath, dirname(this.files.pathOf(at)), ...published].map((folder) =>
      resolve(folder, name),
    );
    return held([resolve(dirname(from), name), ...others, ...pandocs]);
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
