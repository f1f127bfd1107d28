import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import pLimit from 'p-limit';
import type { ImageInfo } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import type { AssetSource } from '../../book/resources.js';
import { didYouMean } from '../../config/suggest.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { Edition, ReadOptions } from '../manuscript.js';
import { decode } from './decode.js';
import { download } from './download.js';
import { type BookFiles, type FileContent, isInside, type Lookup } from './files.js';
import { filesUnder } from './folder.js';
import { FILES_AT_ONCE } from './inputs.js';
import { LIMITS } from './limits.js';

const REMOTE = /^(https?:)?\/\//i;
const DATA_URI = /^data:([^,]*),/i;

/** What came of one reference. A `problem` is told at every place that makes the reference. */
interface Outcome {
  info?: ImageInfo;
  problem?: { code: 'missing-image' | 'bad-image' | 'remote-image' | 'svg-cleaned' | 'limit-exceeded'; message: string; hint?: string };
}

/** Finds and probes each image once. It keeps where the bytes are, and not the bytes of a file. */
export class ImageFinder {
  readonly assets: Edition['assets'] = {};
  private downloads = 0;
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly limit = pLimit(FILES_AT_ONCE);
  private everyFile?: Promise<string[]>;

  /** `folders` are what a path may also start from: the book's folder, and a project's source folder before it. */
  constructor(
    private readonly files: BookFiles,
    private readonly folders: string[],
    private readonly options: ReadOptions,
  ) {}

  get usedNetwork(): boolean {
    return this.downloads > 0;
  }

  /** `from` is the file that names the image. When there is none to show, it has reported why. */
  async find(reference: string, from: string, at?: Source): Promise<ImageInfo | undefined> {
    const local = !REMOTE.test(reference) && !DATA_URI.test(reference);
    const key = local ? `${dirname(from)}\n${reference}` : reference;
    const outcome =
      this.outcomes.get(key) ??
      this.limit(() => (local ? this.fromDisk(reference, dirname(from), at) : this.fromUrl(reference)));
    this.outcomes.set(key, outcome);
    const { info, problem } = await outcome;
    if (problem) this.files.report(diagnostic(problem.code, problem.message, at, problem.hint));
    return info;
  }

  private async fromDisk(reference: string, folder: string, at?: Source): Promise<Outcome> {
    const name = percentDecoded(reference);
    const found = name.trim() ? await this.lookFor(reference, folder, at) : 'absent';
    if (found === 'refused') return {};
    if (found !== 'absent') return this.probe(name, found.bytes, found.digest, { path: found.real });
    const beside = dirname(resolve(folder, name));
    const listing = isInside(this.files.root, beside) ? await this.files.list(beside, at) : [];
    const hint = didYouMean(basename(name), typeof listing === 'string' ? [] : listing);
    return { problem: { code: 'missing-image', message: `The image "${name}" does not exist.`, hint } };
  }

  private async lookFor(reference: string, folder: string, at?: Source): Promise<Lookup<FileContent>> {
    const { root } = this.files;
    const names = spellings(reference);
    const paths = names.flatMap((name) => {
      const elsewhere = [...this.folders, root].map((base) => join(base, name)).filter((path) => isInside(root, path));
      // A leading slash means the top of the book, as on a website, before it means the top of the disk.
      return name.startsWith('/') ? [...elsewhere, name] : [resolve(folder, name), ...elsewhere];
    });
    for (const path of new Set(paths)) {
      if (reference.startsWith('/') && !isInside(root, path) && !isInside(this.files.realRoot, path)) return this.files.refuseOutside(path, at);
      const found = await this.files.bytes(path, LIMITS.assetBytes, at);
      if (found !== 'absent') return found;
    }
    const path = await this.byName(names, at);
    return path ? this.files.bytes(path, LIMITS.assetBytes, at) : 'absent';
  }

  /** Obsidian names a file without its folder. The name must be that of only one file in the book's folder. */
  private async byName(names: string[], at?: Source): Promise<string | undefined> {
    const bare = names.filter((name) => !name.includes('/') && extname(name));
    if (bare.length === 0) return undefined;
    this.everyFile ??= filesUnder(this.folders.at(-1) ?? this.files.root, this.files, at);
    const matches = (await this.everyFile).filter((path) => bare.some((name) => path.endsWith(sep + name)));
    return matches.length === 1 ? matches[0] : undefined;
  }

  private async fromUrl(url: string): Promise<Outcome> {
    const [header, type = ''] = DATA_URI.exec(url) ?? [];
    if (header) {
      const payload = percentDecoded(url.slice(header.length));
      return this.probeBytes('embedded in the text', Buffer.from(payload, /;base64$/i.test(type) ? 'base64' : 'utf8'));
    }
    const leftOut = (reason: string, hint?: string): Outcome => ({
      problem: { code: 'remote-image', message: `The image ${url} was left out: ${reason}.`, hint },
    });
    if (!this.options.allowRemote) return leftOut('it is on the web', 'Save it with the book, or pass --allow-remote.');
    if (++this.downloads > LIMITS.downloads) {
      return { problem: { code: 'limit-exceeded', message: `The book has more than the limit of ${LIMITS.downloads} remote images.` } };
    }
    const bytes = await download(url.replace(/^\/\//, 'https://'), LIMITS, this.options.signal);
    if ('problem' in bytes) return leftOut(bytes.problem);
    const outcome = await this.probeBytes(url, bytes);
    return outcome.info ? outcome : leftOut('what the server sent cannot be used as an image');
  }

  private probeBytes(name: string, bytes: Buffer): Promise<Outcome> {
    return this.probe(name, bytes, digest(bytes), { base64: bytes.toString('base64') });
  }

  private async probe(name: string, bytes: Buffer, asset: string, source: AssetSource): Promise<Outcome> {
    const { probeImage } = await import('../../images/probe.js');
    const probed = await probeImage(bytes);
    if ('problem' in probed) {
      const code = probed.pastLimit ? 'limit-exceeded' : 'bad-image';
      return { problem: { code, message: `The image "${name}" cannot be used. ${probed.problem}` } };
    }
    this.assets[asset] = source;
    const info = { asset, name, ...probed };
    if (probed.format !== 'svg') return { info };
    const { cleanSvg } = await import('../../images/svg.js');
    const { dropped } = cleanSvg(decode(bytes, 'utf-8', { fatal: false }));
    if (dropped.length === 0) return { info };
    const message = `The image "${name}" is shown without ${[...new Set(dropped)].join(', ')}.`;
    return { info, problem: { code: 'svg-cleaned', message, hint: 'An SVG must hold all that it shows, and no script.' } };
  }
}

/** The file names that a reference may stand for, the likeliest first. */
function spellings(reference: string): string[] {
  const path = reference.replace(/^file:\/\//i, '');
  const decoded = [path, path.replace(/[?#].*/s, '')].map((text) => percentDecoded(text).replaceAll('\\', '/'));
  // macOS stores an accented letter in a file's name as two code points, and people type it as one.
  return [...new Set([...decoded, path].filter(Boolean).flatMap((name) => [name, name.normalize('NFC'), name.normalize('NFD')]))];
}
