import { extname } from 'node:path';
import { didYouMean } from '../../config/suggest.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { Dialect, Document } from '../draft.js';
import type { BookFiles } from './files.js';
import { MARKDOWN_FILE } from './folder.js';
import { splitFrontMatter } from './front-matter.js';
import { LIMITS, MEGABYTE } from './limits.js';

interface Line {
  text: string;
  at: Source;
}

type Expanded = Pick<Document, 'text' | 'origin' | 'title'>;

/** Each gives a backslash that keeps it as text, its name and its argument. */
const DIRECTIVES: Record<Dialect, RegExp> = {
  markdown: /()(!)(?<!.!)\[\[([^[\]#|\n]+)(?:\|[^[\]\n]*)?\]\] *$/gm,
  mdbook: /(\\?)\{\{\s{0,9}#(include|rustdoc_include|playground|title)\s([^{}]+)\}\}/g,
  gitbook: /(\\?)\{%\s{0,9}(include)\s+["']([^"'{}]+)["']\s*%\}/g,
  quarto: /()(?<!\{)\{\{< {0,9}(include) ["']?([^"'{}>]+?)["']? ?>\}\}/g,
  leanpub: /()^(<<)(?:\[[^\]\n]*\])?\(([^()\n]+)\)/gm,
};

/** The lines that start and end a stretch in which a tool leaves its directives alone. */
const CODE_FENCE = /^ *(?:```|~~~)/;
const VERBATIM: Partial<Record<Dialect, RegExp>> = {
  markdown: CODE_FENCE,
  leanpub: CODE_FENCE,
  gitbook: /\{% ?(?:end)?raw ?%\}/,
};

/** These show a file as code. */
const LISTINGS = ['playground', '<<'];
/** Longer than any that the file is likely to hold. */
const FENCE = '`'.repeat(8);

/** Where an include leads. Nothing keeps it as text. */
export type Locate = (target: string, from: string) => Promise<string | undefined> | string;

const ANCHOR = /ANCHOR(_END)?:\s*([\w-]+)/;
const RANGE = /^(\d*)(?:(:)(\d*))?$/;

/** Expands includes in the text, before it is parsed, as the tools do. One serves a whole book. */
export class Includes {
  private count = 0;
  private characters = 0;
  private readonly texts = new Map<string, string[] | undefined>();
  private title?: string;

  constructor(
    private readonly files: BookFiles,
    private readonly dialect: Dialect,
    private readonly locate: Locate,
  ) {}

  /** Nothing, for text without a directive. */
  async expand(text: string, path: string): Promise<Expanded | undefined> {
    if (text.search(DIRECTIVES[this.dialect]) < 0) return undefined;
    const file = this.files.name(path);
    this.title = undefined;
    const written = text.split('\n').map((line, index) => ({ text: line, at: { file, line: index + 1 } }));
    const lines = await this.expandLines(written, path, [path]);
    const places = lines.map(({ at }) => at);
    return {
      text: lines.map((line) => line.text).join('\n'),
      origin: (line) => places[line] ?? { file, line: written.length },
      title: this.title,
    };
  }

  /** `chain` holds the includes that are open, each as its file and the part of it. */
  private async expandLines(lines: Line[], path: string, chain: string[]): Promise<Line[]> {
    const expanded: Line[] = [];
    let verbatim = false;
    for (const { text, at } of lines) {
      const edges = text.split(VERBATIM[this.dialect] ?? '\n').length - 1;
      if (edges % 2 === 1) verbatim = !verbatim;
      let open: Line = { text: '', at };
      let done = 0;
      for (const match of verbatim || edges > 0 ? [] : text.matchAll(DIRECTIVES[this.dialect])) {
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
    const selector = selection.join(':');
    const path = await this.locate(target, from);
    if (!path) return undefined;
    const link = selector ? `${path}:${selector}` : path;
    if (!this.mayEnter(link, chain, at)) return [];
    if (!this.texts.has(path)) this.texts.set(path, await this.read(path, at));
    const texts = this.texts.get(path);
    if (!texts) return [];
    // The whole file counts, however little of it is shown, since all of it is searched.
    this.characters += texts.reduce((sum, text) => sum + text.length + 1, 0);
    const lines = this.select(texts, this.files.name(path), selector, name === 'rustdoc_include', at);
    if (LISTINGS.includes(name)) {
      const language = extname(path).slice(1).replace(/^rs$/, 'rust');
      return [{ text: FENCE + language, at }, ...lines, { text: FENCE, at }];
    }
    const expanded = await this.expandLines(lines, path, [...chain, link]);
    // An embedded note is a block of its own, even between two lines of a paragraph.
    return name === '!' ? [{ text: '', at }, ...expanded, { text: '', at }] : expanded;
  }

  private async read(path: string, at: Source): Promise<string[] | undefined> {
    const whole = await this.files.text(path, at);
    const hidesFrontMatter = this.dialect !== 'mdbook' && MARKDOWN_FILE.test(path);
    const text =
      whole && hidesFrontMatter
        ? splitFrontMatter(whole, this.files.name(path), this.files.report).body
        : whole;
    return text?.replace(/\n$/, '').split('\n');
  }

  private mayEnter(link: string, chain: string[], at: Source): boolean {
    const { files } = this;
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
  private select(texts: string[], file: string, selector: string, hideRest: boolean, at: Source): Line[] {
    const [ranged, first, colon, last] = RANGE.exec(selector) ?? [];
    const anchors = texts.map((text) => ANCHOR.exec(text));
    let start = first ? Number(first) - 1 : 0;
    let end = last ? Number(last) : first && !colon ? start + 1 : texts.length;
    if (ranged === undefined) {
      start = anchors.findIndex((anchor) => anchor?.[2] === selector && !anchor[1]);
      const closing = anchors.findIndex(
        (anchor, index) => index > start && anchor?.[2] === selector && anchor[1],
      );
      end = closing < 0 ? texts.length : closing;
      if (start < 0) {
        const hint = didYouMean(
          selector,
          anchors.flatMap((anchor) => anchor?.[2] ?? []),
        );
        this.files.report(diagnostic('bad-include', `${file} has no anchor "${selector}".`, at, hint));
        return [];
      }
    } else if (start >= Math.min(end, texts.length)) {
      this.files.report(
        diagnostic('bad-include', `${file} has no lines ${selector}; it ends at line ${texts.length}.`, at),
      );
      return [];
    }
    return texts.flatMap((text, index) => {
      const shown = index >= start && index < end;
      if ((ranged === undefined && anchors[index]) || !(shown || hideRest)) return [];
      return { text: shown ? text : `# ${text}`, at: { file, line: index + 1 } };
    });
  }
}
