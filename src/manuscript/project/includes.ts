import { dirname, join, resolve } from 'node:path';
import { didYouMean } from '../../config/suggest.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { Dialect } from '../dialects/rules.js';
import { BLOCK_INCLUDES, type BlockInclude, type IncludedFile, languageOfFile } from './block-includes.js';
import type { Conventions, SourceContext } from './documents.js';
import { MARKDOWN_FILE } from './folder.js';
import { splitFrontMatter } from './front-matter.js';
import { LIMITS, MEGABYTE } from './limits.js';
import { fileText, joinLines, type Line, type MappedText, remapped, splitLines } from './mapped-text.js';
import { type Entry, fileIdentity, identities } from './outline.js';

const QUARTO_INCLUDE = /()(?<!\{)\{\{< {0,9}(include) ["']?([^"'{}>]+?)["']? ?>\}\}/g;

/** Includes that may stand within a line. Each gives a backslash that keeps it as text, its name and its argument. */
const DIRECTIVES: Partial<Record<Dialect, RegExp>> = {
  markdown: /()(!)(?<!.!)\[\[([^[\]#|\n]+)(?:\|[^[\]\n]*)?\]\] *$/gm,
  mdbook: /(\\?)\{\{\s{0,9}#(include|rustdoc_include|playground|title)\s([^{}]+)\}\}/g,
  gitbook: /(\\?)\{%\s{0,9}(include)\s+["']([^"'{}]+)["']\s*%\}/g,
  quarto: QUARTO_INCLUDE,
  bookdown: QUARTO_INCLUDE,
};

/** The lines that start and end a stretch in which a tool leaves its directives alone. */
const CODE_FENCE = /^ *(?:```|~~~)/;
const VERBATIM: Partial<Record<Dialect, RegExp>> = {
  markdown: CODE_FENCE,
  gitbook: /\{% ?(?:end)?raw ?%\}/,
};

/** Longer than any that the file is likely to hold. */
const FENCE = '`'.repeat(8);

/** What a draft shows for a file that it lacks. It reads the same in code and in prose. */
export function missingFileMark(name: string): string {
  return `\`[Missing file: ${name.replace(/[`\n]/g, '')}]\``;
}

const ANCHOR = /ANCHOR(_END)?:\s*([\w-]+)/;
const RANGE = /^(\d*)(?:(:)(\d*))?$/;

/** Expands includes in the text, before it is parsed, as the tools do. One serves a whole book. */
export class Includes {
  private count = 0;
  private characters = 0;
  private readonly texts = new Map<string, Line[] | undefined>();
  private title?: string;
  private chapters?: Set<string>;

  constructor(
    private readonly conventions: Conventions,
    private readonly outline: Entry[],
    private readonly context: SourceContext,
  ) {}

  /** `title` is from mdBook's `{{#title}}`. */
  async expand(source: MappedText, path: string): Promise<MappedText & { title?: string }> {
    const { dialect } = this.conventions;
    const signs = [DIRECTIVES[dialect], BLOCK_INCLUDES[dialect]?.sign];
    if (!signs.some((sign) => sign && source.text.search(sign) >= 0)) return source;
    this.title = undefined;
    const written = splitLines(source);
    const lines = await this.expandLines(written, path, [path]);
    return { ...joinLines(lines, source.origin(written.length - 1)), title: this.title };
  }

  /** `chain` holds the includes that are open, each as its file and the part of it, after the chapter's own file. */
  private async expandLines(lines: Line[], path: string, chain: string[]): Promise<Line[]> {
    const { dialect } = this.conventions;
    const findBlock = BLOCK_INCLUDES[dialect]?.finder();
    const directive = DIRECTIVES[dialect];
    const expanded: Line[] = [];
    let verbatim = false;
    let next = 0;
    for (const [number, { text, at }] of lines.entries()) {
      if (number < next) continue;
      const block = findBlock?.(lines, number);
      if (block) {
        for (const line of await this.followBlock(block, path, at, chain)) expanded.push(line);
        next = number + block.length;
        continue;
      }
      const edges = text.split(VERBATIM[dialect] ?? '\n').length - 1;
      if (edges % 2 === 1) verbatim = !verbatim;
      let open: Line = { text: '', at };
      let done = 0;
      for (const match of verbatim || edges > 0 || !directive ? [] : text.matchAll(directive)) {
        const [whole, escaped, name = '', argument = ''] = match;
        const included = escaped ? [] : await this.follow(name, argument.trim(), path, at, chain);
        if (!included) continue;
        open.text += text.slice(done, match.index) + (escaped ? whole.slice(1) : '');
        done = match.index + whole.length;
        for (const [index, line] of included.entries()) {
          if (index > 0) expanded.push(open);
          const before = index === 0 ? open.text : '';
          open = { text: before + line.text, at: before.trim() ? open.at : line.at };
        }
      }
      expanded.push({ text: open.text + text.slice(done), at: open.at });
    }
    return expanded;
  }

  /** Nothing keeps the directive as text. */
  private async follow(
    name: string,
    argument: string,
    from: string,
    at: Source,
    chain: string[],
  ): Promise<Line[] | undefined> {
    if (name === 'title') {
      this.title = argument;
      return [];
    }
    const [target = '', ...selection] = (
      name === 'playground' ? argument.replace(/\s.*/, '') : argument
    ).split(':');
    const part = selection.join(':');
    const path = name === '!' ? await this.locateNote(target) : await this.locate(target, from, chain);
    if (!path) return undefined;
    const select = (lines: Line[]) =>
      this.select(lines, this.context.files.name(path), part, name === 'rustdoc_include', at);
    const fenceInfo = name === 'playground' ? languageOfFile(path) : undefined;
    const lines = await this.include(path, { part, select }, fenceInfo, at, chain);
    // An embedded note is a block of its own, even between two lines of a paragraph.
    return name === '!' ? [{ text: '', at }, ...lines, { text: '', at }] : lines;
  }

  private async followBlock(
    { files, indent, fenceInfo }: BlockInclude,
    from: string,
    at: Source,
    chain: string[],
  ): Promise<Line[]> {
    const lines: Line[] = [];
    for (const file of files) {
      const path = await this.locate(file.name, from, chain);
      const isSkipped = this.conventions.optionalIncludes && !(await this.exists(path));
      if (isSkipped)
        this.context.files.report(
          diagnostic('empty-include', `${file.name} is not among the book's files.`, at),
        );
      const included = isSkipped
        ? this.placeholder(file.name, at)
        : await this.include(path, file, fenceInfo, at, chain);
      for (const line of included)
        lines.push({ text: indent + line.text.replaceAll('\n', `\n${indent}`), at: line.at });
    }
    return lines;
  }

  /** With `fenceInfo` the file is shown as code. */
  private async include(
    path: string,
    { part, select }: Omit<IncludedFile, 'name'>,
    fenceInfo: string | undefined,
    at: Source,
    chain: string[],
  ): Promise<Line[]> {
    const { files } = this.context;
    const link = part ? `${path}:${part}` : path;
    if (!this.mayEnter(link, chain, at)) return [];
    if (!this.texts.has(path)) this.texts.set(path, await this.read(path, at));
    const all = this.texts.get(path);
    if (!all) return this.placeholder(files.name(path), at);
    // The whole file counts, however little of it is shown, since all of it is searched.
    this.characters += all.reduce((sum, { text }) => sum + text.length + 1, 0);
    const lines = select ? select(all) : all;
    if (!lines) files.report(diagnostic('empty-include', `${files.name(path)} has no part "${part}".`, at));
    if (!lines) return this.placeholder(files.name(link), at);
    if (fenceInfo === undefined) return this.expandLines(lines, path, [...chain, link]);
    return [{ text: FENCE + fenceInfo, at }, ...lines, { text: FENCE, at }];
  }

  private placeholder(name: string, at: Source): Line[] {
    return this.context.draft ? [{ text: missingFileMark(name), at }] : [];
  }

  /** A note that is a chapter already is linked to, and not printed twice. */
  private async locateNote(name: string): Promise<string | undefined> {
    const { files, vault } = this.context;
    this.chapters ??= new Set((await identities(this.outline, files)).values());
    const path = await vault.find([MARKDOWN_FILE.test(name) ? name : `${name}.md`]);
    return path && !this.chapters.has(await fileIdentity(path)) ? path : undefined;
  }

  /** The first of the places where the tool looks that has the file, or else the first place. */
  private async locate(name: string, from: string, [chapter = from]: string[]): Promise<string> {
    const { dialect, source, includePath = [] } = this.conventions;
    if (dialect !== 'mdbook' && name.startsWith('/')) return join(source, name);
    const beside = dirname(from);
    const folders: Partial<Record<Dialect, string[]>> = {
      quarto: [dirname(chapter), beside],
      bookdown: [source, beside],
      myst: [beside, dirname(chapter)],
      leanpub: [beside, join(source, 'resources'), source],
    };
    const paths = [...includePath, ...(folders[dialect] ?? [beside])].map((folder) => resolve(folder, name));
    for (const path of paths.length > 1 ? paths : []) if (await this.exists(path)) return path;
    return paths[0] ?? name;
  }

  private async exists(path: string): Promise<boolean> {
    return this.texts.has(path) || (await this.context.files.quiet().list(path)) === 'file';
  }

  private async read(path: string, at: Source): Promise<Line[] | undefined> {
    const { files, filters } = this.context;
    const whole = await files.text(path, at);
    if (whole === undefined) return undefined;
    const file = files.name(path);
    const isMarkdown = MARKDOWN_FILE.test(path);
    const { text, origin } = remapped(
      isMarkdown && filters ? await filters.source(whole, file) : whole,
      fileText(whole, file),
    );
    const hidesFrontMatter = isMarkdown && this.conventions.dialect !== 'mdbook';
    const body = hidesFrontMatter ? splitFrontMatter(text, file, files.report).body : text;
    return splitLines({ text: body.replace(/\n$/, ''), origin });
  }

  private mayEnter(link: string, chain: string[], at: Source): boolean {
    const { files } = this.context;
    if (this.count === Number.POSITIVE_INFINITY) return false;
    if (chain.includes(link)) {
      const route = [...chain.slice(chain.indexOf(link)), link].map((step) => files.name(step)).join(' → ');
      files.report(diagnostic('include-cycle', `A file includes itself: ${route}.`, at));
    } else if (chain.length > LIMITS.includeDepth) {
      files.report(
        diagnostic('limit-exceeded', `Includes are nested more than ${LIMITS.includeDepth} deep.`, at),
      );
    } else if (++this.count > LIMITS.includes || this.characters > LIMITS.textBytes) {
      const message = `The book is past the limit of ${LIMITS.includes} includes or ${LIMITS.textBytes / MEGABYTE} MB of included text.`;
      files.report(diagnostic('limit-exceeded', message, at));
    } else return true;
    // One refusal is enough, and going on could take exponential time.
    this.count = Number.POSITIVE_INFINITY;
    return false;
  }

  /** With `hideRest`, the other lines stay as rustdoc's hidden lines. */
  private select(lines: Line[], file: string, selector: string, hideRest: boolean, at: Source): Line[] {
    const refuse = (code: 'empty-include' | 'bad-include', message: string, hint?: string) => {
      this.context.files.report(diagnostic(code, message, at, hint));
      return this.placeholder(`${file}:${selector}`, at);
    };
    const kept = (line: Line, isShown: boolean | undefined): Line[] => {
      if (isShown) return [line];
      return hideRest ? [{ text: `# ${line.text}`, at: line.at }] : [];
    };
    const [ranged, first, colon, last] = RANGE.exec(selector) ?? [];
    if (ranged !== undefined) {
      const start = first ? Number(first) - 1 : 0;
      const end = last ? Number(last) : first && !colon ? start + 1 : lines.length;
      if (start >= Math.min(end, lines.length))
        return refuse('bad-include', `${file} has no lines ${selector}; it ends at line ${lines.length}.`);
      return lines.flatMap((line, index) => kept(line, index >= start && index < end));
    }
    const anchors = lines.map(({ text }) => ANCHOR.exec(text));
    if (!anchors.some((anchor) => anchor?.[2] === selector && !anchor[1])) {
      const names = anchors.flatMap((anchor) => anchor?.[2] ?? []);
      return refuse('empty-include', `${file} has no anchor "${selector}".`, didYouMean(selector, names));
    }
    const showing = betweenAnchors(anchors, selector, hideRest);
    return lines.flatMap((line, index) => (anchors[index] ? [] : kept(line, showing[index])));
  }
}

/** Whether each line lies between the anchors of this name. mdBook's `include` takes one such run, and its `rustdoc_include` all. */
function betweenAnchors(anchors: (RegExpExecArray | null)[], name: string, takesAll: boolean): boolean[] {
  let [isWithin, isDone] = [false, false];
  return anchors.map((anchor) => {
    if (anchor?.[2] !== name || isDone) return isWithin;
    isDone = isWithin && Boolean(anchor[1]) && !takesAll;
    isWithin = !anchor[1];
    return isWithin;
  });
}
