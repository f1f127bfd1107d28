import { dirname, resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import pLimit from 'p-limit';
import type { ImageInfo } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import { remembered } from '../../book/remembered.js';
import type { Memo } from '../../book/resources.js';
import { thisMachine } from '../../converters/locate.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { DrawingContext } from '../../diagrams/drawing.js';
import { placeholderSvg } from '../../diagrams/placeholder.js';
import type { WordDocument } from '../docx/read.js';
import type { AssetSource, PreparedBook, ReadOptions } from '../manuscript.js';
import type { DiagramSource } from '../tree/diagrams.js';
import { download } from './download.js';
import { type BookFiles, type PictureFile, ROOT_HINT } from './files.js';
import type { ImageFiles } from './image-files.js';
import { FILES_AT_ONCE } from './inputs.js';
import { keepPicture } from './known-pictures.js';
import { LIMITS } from './limits.js';
import { ReadBuffer } from './read-buffer.js';

const REMOTE = /^(https?:)?\/\//i;
const DATA_URI = /^data:([^,]*),/i;
const PRINT_FORMAT = /^%(PDF|!PS)/;
const VECTOR = ['.svg'];
const RASTER = ['.png', '.jpg', '.jpeg'];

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
  readonly assets: PreparedBook['assets'] = {};
  private downloads = 0;
  private ranProgram = false;
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly spareBuffers: ReadBuffer[] = [];
  private readonly limit = pLimit(FILES_AT_ONCE);
  private readonly drawing: DrawingContext;

  constructor(
    private readonly files: BookFiles,
    private readonly imageFiles: ImageFiles,
    private readonly options: ReadOptions,
    private readonly memo?: Memo,
  ) {
    this.drawing = { memo, signal: options.signal };
  }

  /** Whether an image depends on the network, or on a program that this machine has or lacks. */
  get usedOutside(): boolean {
    return this.downloads > 0 || this.ranProgram;
  }

  /** As `find`, with a placeholder in a draft. `embed` marks Obsidian's `![[name]]`, whose file may lie in any folder. */
  async findOrMark(
    reference: string,
    from: string,
    at: Source,
    embed: boolean,
  ): Promise<ImageInfo | undefined> {
    return (await this.find(reference, from, at, embed)) ?? this.placeholder(percentDecoded(reference));
  }

  /** Nothing, but in a draft. */
  async placeholder(name: string): Promise<ImageInfo | undefined> {
    return this.options.draft
      ? (await this.probeBytes(name.slice(0, 200), placeholderSvg(name))).info
      : undefined;
  }

  /** `scale` is the share of its own size at which its labels suit a book. When there is none, it has reported why. */
  async draw(
    { language, text, file }: DiagramSource,
    from: string,
    at: Source,
  ): Promise<{ info: ImageInfo; scale: number } | undefined> {
    const written = file ? await this.files.text(resolve(dirname(from), file), at) : text;
    if (written === undefined) return undefined;
    this.ranProgram ||= language === 'mermaid';
    const { drawDiagram } = await import('../../diagrams/draw.js');
    const drawing = await drawDiagram(language, written, this.drawing);
    const { info, problem } =
      'bytes' in drawing
        ? await this.probeBytes(`the ${language} diagram`, drawing.bytes)
        : {
            info: undefined,
            problem: {
              message: `This diagram is shown as its source. ${drawing.problem}`,
              hint: drawing.hint,
            },
          };
    if (problem)
      this.files.report(
        diagnostic(info ? 'svg-cleaned' : 'diagram-not-drawn', problem.message, at, problem.hint),
      );
    return info && { info, scale: ('scale' in drawing && drawing.scale) || 1 };
  }

  /** `from` is the file that names the image. When there is none to show, it has reported why. */
  async find(reference: string, from: string, at: Source, embed = false): Promise<ImageInfo | undefined> {
    const local = !REMOTE.test(reference) && !DATA_URI.test(reference);
    const key = local ? JSON.stringify([from, at.file, reference, embed]) : reference;
    const outcome =
      this.outcomes.get(key) ??
      this.limit(() => {
        if (!local) return this.fromUrl(reference);
        const buffer = this.spareBuffers.pop() ?? new ReadBuffer();
        return this.fromDisk(reference, from, at, embed, buffer).finally(() =>
          this.spareBuffers.push(buffer),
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
        const { name, bytes, part } = await word.picture(reference);
        if (!part || !word.file) return this.probeBytes(name, bytes);
        const source = { path: word.file.real, part: { ...part, archive: word.file.digest } };
        return this.probe(name, bytes, digest(bytes), source);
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
    from: string,
    at: Source,
    embed: boolean,
    buffer: ReadBuffer,
  ): Promise<Outcome> {
    const name = percentDecoded(reference);
    const read = (one: string) => this.imageFiles.read(one, from, at, embed, buffer, this.memo);
    /** The first that exists of the files that differ from this one only in their extension. */
    const twin = async (extensions: string[]) => {
      for (const extension of extensions) {
        const found = await read(reference.replace(/(\.(pdf|eps|\*))?$/i, extension));
        if (found !== 'absent') return found;
      }
      return 'absent';
    };
    let found = await read(reference);
    // pandoc, Quarto and Sphinx let a name leave its extension to the format.
    if (found === 'absent' && /(\.(pdf|eps|\*)|(^|\/)[^./]+)$/i.test(reference))
      found = await twin([...VECTOR, ...RASTER, '.pdf']);
    if (
      typeof found !== 'string' &&
      'bytes' in found &&
      PRINT_FORMAT.test(found.bytes.toString('latin1', 0, 5))
    ) {
      const bytes = Buffer.from(found.bytes);
      found = await twin(VECTOR);
      const converted = found === 'absent' ? await this.fromPdf(name, bytes) : undefined;
      if (converted?.info) return converted;
      if (converted) found = await twin(RASTER);
      if (converted && found === 'absent') return converted;
    }
    if (found === 'refused') return {};
    if (found !== 'absent') return this.fromFile(name, found);
    const path = resolve(dirname(from), name);
    if (name.startsWith('/') && !this.files.holds(path)) {
      const message = `The image "${name}" does not exist inside the book's root, ${this.files.root}.`;
      return { problem: { code: 'missing-image', message, hint: ROOT_HINT } };
    }
    const hint = await this.files.suggest(path);
    return { problem: { code: 'missing-image', message: `The image "${name}" does not exist.`, hint } };
  }

  private async fromFile(name: string, file: PictureFile): Promise<Outcome> {
    const source = { path: file.real };
    if ('known' in file) {
      const { asset, ...facts } = file.known;
      this.assets[asset] = source;
      return { info: { asset, name, ...facts } };
    }
    const outcome = await this.probe(name, file.bytes, file.digest, source);
    if (outcome.info && !outcome.problem) await keepPicture(outcome.info, this.memo, file.stamp);
    return outcome;
  }

  private async fromPdf(name: string, bytes: Buffer): Promise<Outcome> {
    this.ranProgram = true;
    const { POPPLER, pdfAsSvg } = await import('../../diagrams/programs.js');
    const isPdf = bytes.toString('latin1', 0, 4) === '%PDF';
    const drawing = isPdf ? await pdfAsSvg(bytes, this.drawing) : { problem: 'It is PostScript.' };
    if (drawing && 'bytes' in drawing) return this.probeBytes(name, drawing.bytes);
    const reason = drawing?.problem ?? "A PDF is placed with Poppler's pdftocairo, which was not found.";
    const hint = `Save it as an SVG or PNG of the same name, beside it.${drawing ? '' : ` Or get Poppler. ${POPPLER.installHint(thisMachine())}`}`;
    return { problem: { code: 'bad-image', message: `The image "${name}" cannot be used. ${reason}`, hint } };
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
    if (++this.downloads > LIMITS.downloads)
      return leftOut(`the book has more than the limit of ${LIMITS.downloads} remote images`);
    const bytes = await download(url.replace(/^\/\//, 'https://'), LIMITS, this.options.signal);
    if ('problem' in bytes) return leftOut(bytes.problem);
    const outcome = await this.probeBytes(url, bytes);
    return outcome.info ? outcome : leftOut('what the server sent cannot be used as an image');
  }

  private probeBytes(name: string, bytes: Buffer): Promise<Outcome> {
    return this.probe(name, bytes, digest(bytes), { base64: bytes.toString('base64') });
  }

  private async probe(name: string, bytes: Buffer, asset: string, source: AssetSource): Promise<Outcome> {
    // The asset is the hash of the bytes. A fault is not kept, since decoding also fails for want of memory.
    const { probed, dropped } = await remembered(
      this.memo,
      'image facts',
      asset,
      async () => (await import('../../images/probe.js')).examineImage(bytes),
      (found) => 'format' in found.probed && found.dropped.length === 0,
    );
    if ('problem' in probed) {
      const code = probed.pastLimit ? 'limit-exceeded' : 'bad-image';
      return { problem: { code, message: `The image "${name}" cannot be used. ${probed.problem}` } };
    }
    this.assets[asset] = source;
    const info = { asset, name, ...probed };
    if (dropped.length === 0) return { info };
    const message = `The image "${name}" is shown without ${dropped.join(', ')}.`;
    return {
      info,
      problem: { code: 'svg-cleaned', message, hint: 'An SVG must hold all that it shows, and no script.' },
    };
  }
}
