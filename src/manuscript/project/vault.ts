import { dirname, join, normalize, sep } from 'node:path';
import type { BookFiles } from './files.js';
import { filesUnder } from './folder.js';

/** An embedded file, which only Obsidian writes. */
const EMBED = /!(?<!\w!)\[\[[^[\]\n]+\.[a-z]{3,4}[#|\]]/i;

/** The Obsidian vault that a book may lie in, where a file is named without its folders. */
export class Vault {
  private top?: Promise<string | undefined>;
  private everyFile?: Promise<string[]>;
  private hasEmbeds = false;

  constructor(
    private readonly bookFolder: string,
    private readonly files: BookFiles,
  ) {}

  /** A vault's own folder of settings is often not shared with its notes, so their text is evidence too. */
  notice(text: string): void {
    this.hasEmbeds ||= EMBED.test(text);
  }

  async exists(): Promise<boolean> {
    return this.hasEmbeds || (await this.findTop()) !== undefined;
  }

  /** Obsidian shows each end of a line as a break, unless it is told not to. */
  async keepsLineEnds(): Promise<boolean> {
    const top = await this.findTop();
    if (!top) return false;
    const settings = await this.files.quiet().optionalText(join(top, '.obsidian', 'app.json'));
    return !/"strictLineBreaks":\s*true/.test(settings ?? '');
  }

  /** Of the files whose paths end in one of `names`, the one nearest the top. */
  async find(names: readonly string[]): Promise<string | undefined> {
    const top = (await this.findTop()) ?? this.bookFolder;
    this.everyFile ??= filesUnder(top, this.files.quiet());
    const endings = names.map((name) => sep + normalize(name).toLowerCase());
    const matches = (await this.everyFile).filter((path) =>
      endings.some((end) => path.toLowerCase().endsWith(end)),
    );
    return matches.toSorted((a, b) => a.split(sep).length - b.split(sep).length)[0];
  }

  private findTop(): Promise<string | undefined> {
    const search = async (folder: string): Promise<string | undefined> => {
      if (!this.files.holds(folder)) return undefined;
      if (Array.isArray(await this.files.quiet().list(join(folder, '.obsidian')))) return folder;
      return folder === dirname(folder) ? undefined : search(dirname(folder));
    };
    this.top ??= search(this.bookFolder);
    return this.top;
  }
}
