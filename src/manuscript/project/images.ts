import { dirname, resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import pLimit from 'p-limit';
import type { ImageInfo } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { WordDocument } from '../docx/read.js';
import type { AssetSource, Edition, ReadOptions } from '../manuscript.js';
import { download } from './download.js';
import { type BookFiles, ROOT_HINT } from './files.js';
import type { ImageFiles } from './image-files.js';
import { FILES_AT_ONCE } from './inputs.js';
import { LIMITS } from './limits.js';
import { Tray } from './tray.js';

const REMOTE = /^(https?:)?\/\//i;
const DATA_URI = /^data:([^,]*),/i;

/** What came of one reference. A `problem` is told at every place that makes the reference. */
interface Outcome {
  info?: ImageInfo;
  problem?: {
    code: 'missing-image' | 'bad-image' | 'remote-image' | 'svg-cleaned' | 'limit-exceeded';
    message: string;
    hint?: string;
  };
}

/** Finds and probes each image once. It keeps where the bytes are, and not the bytes of a file. */
export class ImageFinder {
  readonly assets: Edition['assets'] = {};
  private downloads = 0;
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly spareTrays: Tray[] = [];
  private readonly limit = pLimit(FILES_AT_ONCE);

  constructor(
    private readonly files: BookFiles,
    private readonly imageFiles: ImageFiles,
    private readonly options: ReadOptions,
  ) {}

  get usedNetwork(): boolean {
    return this.downloads > 0;
  }

  /** `from` is the file that names the image. When there is none to show, it has reported why. */
  async find(reference: string, from: string, at: Source, embed = false): Promise<ImageInfo | undefined> {
    const local = !REMOTE.test(reference) && !DATA_URI.test(reference);
    const key = local ? JSON.stringify([dirname(from), reference, embed]) : reference;
    const outcome =
      this.outcomes.get(key) ??
      this.limit(() => {
        if (!local) return this.fromUrl(reference);
        const tray = this.spareTrays.pop() ?? new Tray();
        return this.fromDisk(reference, dirname(from), at, embed, tray).finally(() =>
          this.spareTrays.push(tray),
        );
      });
    this.outcomes.set(key, outcome);
    return this.reported(outcome, at);
  }

  /** The same for a picture inside a Word file. */
  findInWord(reference: string, word: WordDocument, at: Source): Promise<ImageInfo | undefined> {
    const key = JSON.stringify([at.file, reference]);
    const outcome =
      this.outcomes.get(key) ??
      this.limit(async () => {
        const { name, bytes } = await word.picture(reference);
        return this.probeBytes(name, bytes);
      });
    this.outcomes.set(key, outcome);
    return this.reported(outcome, at);
  }

  private async reported(outcome: Promise<Outcome>, at: Source): Promise<ImageInfo | undefined> {
    const { info, problem } = await outcome;
    if (problem) this.files.report(diagnostic(problem.code, problem.message, at, problem.hint));
    return info;
  }

  private async fromDisk(
    reference: string,
    folder: string,
    at: Source,
    embed: boolean,
    tray: Tray,
  ): Promise<Outcome> {
    const name = percentDecoded(reference);
    const found = await this.imageFiles.read(reference, folder, at, embed, tray);
    if (found === 'refused') return {};
    if (found !== 'absent') return this.probe(name, found.bytes, found.digest, { path: found.real });
    const path = resolve(folder, name);
    if (name.startsWith('/') && !this.files.holds(path)) {
      const message = `The image "${name}" does not exist inside the book's root, ${this.files.root}.`;
      return { problem: { code: 'missing-image', message, hint: ROOT_HINT } };
    }
    const hint = await this.files.suggest(path);
    return { problem: { code: 'missing-image', message: `The image "${name}" does not exist.`, hint } };
  }

  private async fromUrl(url: string): Promise<Outcome> {
    const [header, type = ''] = DATA_URI.exec(url) ?? [];
    if (header) {
      const payload = percentDecoded(url.slice(header.length));
      return this.probeBytes('data:…', Buffer.from(payload, /;base64$/i.test(type) ? 'base64' : 'utf8'));
    }
    const leftOut = (reason: string, hint?: string): Outcome => ({
      problem: { code: 'remote-image', message: `The image ${url} was left out: ${reason}.`, hint },
    });
    if (!this.options.allowRemote)
      return leftOut('it is on the web', 'Save it with the book, or pass --allow-remote.');
    if (++this.downloads > LIMITS.downloads) {
      return {
        problem: {
          code: 'limit-exceeded',
          message: `The book has more than the limit of ${LIMITS.downloads} remote images.`,
        },
      };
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
    const [{ cleanTree }, { brokenParts }, { decodeSvg }] = await Promise.all([
      import('../../images/svg.js'),
      import('../../images/svg-parts.js'),
      import('../../images/svg-tree.js'),
    ]);
    const dropped = new Set<string>();
    for (const part of await brokenParts(cleanTree(decodeSvg(bytes), dropped))) dropped.add(part);
    if (dropped.size === 0) return { info };
    const message = `The image "${name}" is shown without ${[...dropped].join(', ')}.`;
    return {
      info,
      problem: { code: 'svg-cleaned', message, hint: 'An SVG must hold all that it shows, and no script.' },
    };
  }
}
