// Includes that take whole lines: MyST's directives, MkDocs's snippets, Markua's resources and knitr's children.
import { extname } from 'node:path';
import { closesFence, codeTracker, dedented, FENCE_LINE } from '../dialects/fenced-lines.js';
import { isOff, optionTexts, rOptions, splitCell } from '../dialects/knitr/cell-options.js';
import { markuaSettings } from '../dialects/markua-settings.js';
import { holdsMarkdown, readDirective } from '../dialects/myst/directive.js';
import type { Dialect } from '../dialects/rules.js';
import type { Line } from './mapped-text.js';

export interface IncludedFile {
  name: string;
  /** The lines to show. Nothing, when the file has no such part. */
  select?(lines: Line[]): Line[] | undefined;
  /** What `select` looks for, for a message. */
  part?: string;
}

export interface BlockInclude {
  /** How many lines it takes. */
  length: number;
  /** What stands before each line that it brings. */
  indent: string;
  files: IncludedFile[];
  /** What follows the opening fence, and lines under that, where a file is shown as code. */
  fenceInfo?: string;
}

/** It is called with each line of a text in turn, but for those that an include took. */
export type IncludeFinder = (lines: Line[], index: number) => BlockInclude | undefined;

interface BlockSyntax {
  /** Every text that has such an include matches this. */
  sign: RegExp;
  finder(): IncludeFinder;
}

export function languageOfFile(name: string): string {
  return extname(name).slice(1).replace(/^rs$/, 'rust');
}

/** The fenced block that opens at `index`, without its indent. */
function fencedBlock(lines: Line[], index: number, opening: RegExp) {
  const [, indent = '', marks, info = ''] = FENCE_LINE.exec(lines[index]?.text ?? '') ?? [];
  if (!marks || !opening.test(info)) return undefined;
  let end = index + 1;
  while (end < lines.length && !closesFence(lines[end]?.text ?? '', marks)) end++;
  const content = lines.slice(index + 1, end).map(({ text }) => `${text.slice(indent.length)}\n`);
  return { indent, info, content: content.join(''), length: end - index + 1 };
}

/** Lines by their numbers, as in `1,3,5-9`. A number that is left out is the first or the last. */
function numbered(lines: Line[], ranges: string, separator: string): Line[] {
  const position = (written: string) =>
    Number(written) < 0 ? lines.length + Number(written) + 1 : Number(written);
  return ranges.split(',').flatMap((range) => {
    const [first = '', last = separator === '-' ? first : ''] = range.trim().split(separator);
    return lines.slice(Math.max(0, position(first) - 1), last ? position(last) : undefined);
  });
}

/** The lines from the first that has `start`, to the first after it that has `end`. */
function between(
  lines: Line[],
  start: [text?: string, keep?: boolean],
  end: [text?: string, keep?: boolean],
) {
  const from = start[0] ? lines.findIndex(({ text }) => text.includes(start[0] ?? '')) : 0;
  const rest = lines.slice(start[0] && !start[1] ? from + 1 : from);
  const to = end[0] ? rest.findIndex(({ text }) => text.includes(end[0] ?? '')) : rest.length;
  return from < 0 || to < 0 ? undefined : rest.slice(0, end[1] ? to + 1 : to);
}

/** A Python function or class, by its dotted name, with its decorators. */
function pythonObject(lines: Line[], name: string): Line[] | undefined {
  let found = lines;
  for (const step of name.split('.')) {
    const start = found.findIndex(
      ({ text }) => /^\s*(?:async +)?(?:def|class) +(\w+)/.exec(text)?.[1] === step,
    );
    const indent = found[start]?.text.search(/\S/);
    if (indent === undefined) return undefined;
    const isAfter = ({ text }: Line, index: number) =>
      index > start && /^\s*[^\s)]/.test(text) && text.search(/\S/) <= indent;
    const end = found.findIndex(isAfter);
    const first = found.findLastIndex(({ text }, index) => index < start && !/^\s*@/.test(text)) + 1;
    found = found.slice(first, end < 0 ? undefined : end);
  }
  return found.slice(0, found.findLastIndex(({ text }) => text.trim()) + 1);
}

function withoutIndent(lines: Line[]): Line[] {
  const texts = dedented(lines.map(({ text }) => text));
  return lines.map(({ at }, index) => ({ text: texts[index] ?? '', at }));
}

function mystIncludes(): IncludeFinder {
  const isCode = codeTracker(holdsMarkdown);
  return (lines, index) => {
    const text = lines[index]?.text ?? '';
    const block = isCode(text) ? undefined : fencedBlock(lines, index, /^\{(literal)?include\}/);
    if (!block) return undefined;
    isCode(lines[index + block.length - 1]?.text ?? '');
    const { name, argument, options } = readDirective(block.info, block.content, 0);
    const {
      'start-at': startAt,
      'start-after': start = startAt,
      'end-at': endAt,
      'end-before': end = endAt,
    } = options;
    const select = (all: Line[]) => {
      const object = options.pyobject ? pythonObject(all, options.pyobject) : all;
      const span = object?.slice(
        Number(options['start-line'] ?? 0),
        Number(options['end-line']) || undefined,
      );
      const part = span && between(span, [start, start === startAt], [end, Boolean(end) && end === endAt]);
      const chosen = part && options.lines ? numbered(part, options.lines, '-') : part;
      return chosen && 'dedent' in options ? withoutIndent(chosen) : chosen;
    };
    const language = options.language ?? options.lang ?? options.code;
    const kept = ['caption', 'name', 'label'].flatMap((key) =>
      options[key] ? `:${key}: ${options[key]}\n` : [],
    );
    const isListing = name === 'literalinclude' || 'literal' in options || language !== undefined;
    const fenceInfo = isListing
      ? `{code-block} ${language || languageOfFile(argument)}\n${kept.join('')}`
      : undefined;
    return {
      ...block,
      files: [{ name: argument, select, part: options.pyobject ?? start ?? end }],
      fenceInfo,
    };
  };
}

const SNIPPET = /^([ \t]*)-+8<-+(?:[ \t]+(["'])(.+)\2)?[ \t]*$/;
const SECTION_MARK = /-+8<-+[ \t]+\[ *(start|end) *: *([\w-]+) *\]/;
const PLUGIN_INCLUDE = /^([ \t]*)\{% *include(?:-markdown)? +(["'])(.+?)\2(.*)%\}[ \t]*$/;

/** `file`, `file:3:9` or `file:section`. The marks of sections are never shown. */
function snippetFile(written: string): IncludedFile {
  const [, name = written, part] = /^(.+?):([\d:,-]+|[a-z][\w-]*)$/i.exec(written) ?? [];
  const markAt = (lines: Line[], edge: string) =>
    lines.findIndex(({ text }) => SECTION_MARK.exec(text)?.slice(1).join() === `${edge},${part}`);
  const select = (lines: Line[]) => {
    const isSection = part !== undefined && /^[a-z]/i.test(part);
    const [start, end] = isSection ? [markAt(lines, 'start'), markAt(lines, 'end')] : [0, -1];
    const shown =
      part && !isSection ? numbered(lines, part, ':') : lines.slice(start, end < 0 ? undefined : end);
    return start < 0 ? undefined : shown.filter(({ text }) => !SECTION_MARK.test(text));
  };
  return { name, select, part };
}

/** Snippets are expanded in code too. There, `{% include %}` is more likely a template that is being shown. */
function mkdocsIncludes(): IncludeFinder {
  const isCode = codeTracker();
  return (lines, index) => {
    const text = lines[index]?.text ?? '';
    const [, indent = '', , name, settings = ''] = (!isCode(text) && PLUGIN_INCLUDE.exec(text)) || [];
    if (!name) return snippet(lines, index);
    const [start, end] = [/\bstart=(["'])(.*?)\1/, /\bend=(["'])(.*?)\1/].map(
      (edge) => edge.exec(settings)?.[2],
    );
    return {
      length: 1,
      indent,
      files: [{ name, select: (all) => between(all, [start], [end]), part: start ?? end }],
    };
  };
}

const snippet: IncludeFinder = (lines, index) => {
  const text = lines[index]?.text ?? '';
  const [mark, indent = '', , name] = SNIPPET.exec(text) ?? [];
  if (!mark) return undefined;
  let end = index + (name ? 0 : 1);
  while (!name && end < lines.length && !SNIPPET.test(lines[end]?.text ?? '')) end++;
  const names = name ? [name] : lines.slice(index + 1, end).map((line) => line.text.trim());
  const wanted = names.filter((one) => one && !one.startsWith(';'));
  return { length: end - index + 1, indent, files: wanted.map(snippetFile) };
};

const RESOURCE = /^([A-Z]> |)(?:<<(?:\[([^\]]*)\])?|(!)\[([^\]]*)\])\(([^()"]+?)(?: +"(.*)")?\)\s*$/;
const NOT_CODE =
  /^https?:|\.(png|jpe?g|gif|svgz?|webp|avif|tiff?|pdf|eps|bmp|mp[34]|webm|mov|aac|ogg|wav)$|^[^.]*$/i;

/** `<<(file)`, and an image's syntax around a file that is no picture. The line above may crop it. */
function leanpubIncludes(): IncludeFinder {
  const isCode = codeTracker();
  return (lines, index) => {
    const text = lines[index]?.text ?? '';
    const [, indent = '', oldTitle, isImage, alt, name, title] = (!isCode(text) && RESOURCE.exec(text)) || [];
    if (!name || (isImage && NOT_CODE.test(name))) return undefined;
    const settings = markuaSettings(/^\{(.*)\}\s*$/.exec(lines[index - 1]?.text ?? '')?.[1] ?? '') ?? {};
    const { 'crop-start-line': oldStart = '', 'crop-end-line': oldEnd = '' } = settings;
    const { 'crop-start': start = oldStart, 'crop-end': end = oldEnd } = settings;
    const caption = (title ?? oldTitle ?? alt)?.replace(/["`]/g, "'");
    const language =
      name.endsWith('.tex') && isImage && settings.type !== 'code' ? 'latexmath' : languageOfFile(name);
    const files = [{ name, select: (all: Line[]) => numbered(all, `${start}:${end}`, ':') }];
    return { length: 1, indent, files, fenceInfo: language + (caption ? ` title="${caption}"` : '') };
  };
}

/** A cell whose `child` option names documents stands for those. */
function childDocuments(): IncludeFinder {
  const isCode = codeTracker();
  return (lines, index) => {
    const block = isCode(lines[index]?.text ?? '') ? undefined : fencedBlock(lines, index, /^\{r[\s,}]/);
    const options = block && {
      ...rOptions(block.info.trim().slice(2, -1)),
      ...splitCell(block.content).options,
    };
    const names = options && !isOff(options, 'eval') ? optionTexts(options, 'child') : [];
    if (!block || names.length === 0) return undefined;
    isCode(lines[index + block.length - 1]?.text ?? '');
    return { ...block, files: names.map((name) => ({ name })) };
  };
}

const CHILDREN = { sign: /\bchild *[=:]/, finder: childDocuments };

export const BLOCK_INCLUDES: Partial<Record<Dialect, BlockSyntax>> = {
  myst: { sign: /include\}/, finder: mystIncludes },
  mkdocs: { sign: /-8<-|\{% *include/, finder: mkdocsIncludes },
  leanpub: { sign: /<<[[(]|!\[/, finder: leanpubIncludes },
  quarto: CHILDREN,
  bookdown: CHILDREN,
};
