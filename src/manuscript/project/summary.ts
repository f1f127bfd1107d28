import { dirname, join } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import MarkdownIt, { type Token } from 'markdown-it';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import type { BookFiles } from './files.js';
import { splitFrontMatter } from './front-matter.js';
import type { Entry } from './outline.js';

const ELSEWHERE = /^([a-z][a-z\d+.-]+:|\/\/)/i;

/** A list item that opens or ends with a link, or a line that is nothing else. */
const ENTRY =
  /^\s*(?:[-*+]|\d+[.)])\s+(?:[*_]*\[.*\]\(|.*\]\([^()]*\)\s*$)|^\s*(?:#+ )?[*_]*\[[^\]]*\]\([^()]*\)[*_\\\s]*$/;
/** Headings, rules and short list items without links, which name and divide parts. */
const DIVIDER = /^\s*(?:#|[-=*_]{3}|(?:[-*+]|\d+[.)])\s[^[]{0,60}$|$)/;

/** The first heading is the summary's own title if it is of the first level, or has these words. */
const OWN_TITLE = /^(?:summary|(?:table of )?contents)$/i;

/** Whether a `SUMMARY.md` is a synopsis, and not a table of contents: its prose outweighs its entries. */
export function isSynopsis(text: string): boolean {
  const { body } = splitFrontMatter(text, '', () => {});
  const lines = body.replace(/<!--[\s\S]*?(?:-->|$)/g, '').split('\n');
  const length = (some: string[]) => some.join('').length;
  const entries = lines.filter((line) => ENTRY.test(line) && !/\]\(https?:/.test(line));
  const prose = lines.filter((line) => !ENTRY.test(line) && !DIVIDER.test(line));
  return entries.length < Math.max(2, prose.length) && length(entries) < length(prose);
}

/** The chapters and parts that a `SUMMARY.md` lists. A heading below `partLevel` is no part. */
export function summaryOutline(text: string, path: string, files: BookFiles, partLevel = 6): Entry[] {
  const file = files.name(path);
  return readSummary(splitFrontMatter(text, file, files.report).body, path, file, files.report, partLevel);
}

export function readSummary(
  text: string,
  path: string,
  file: string,
  report: Report,
  partLevel = 6,
): Entry[] {
  const tokens = new MarkdownIt({ html: true }).parse(text, {});
  const entries: Entry[] = [];
  const listed = new Set<string>();
  let lists = 0;
  let numbered = false;
  let titled = false;
  for (const [index, token] of tokens.entries()) {
    if (token.tag === 'ul' || token.tag === 'ol') lists += token.nesting;
    if (token.type !== 'inline') continue;
    const opening = tokens[index - 1];
    const line = (token.map?.[0] ?? 0) + 1;
    const links = linksOf(token, file, line);
    const depth = Math.max(0, lists - 1);
    numbered ||= lists > 0;
    if (links.length === 0) {
      const heading = opening?.type === 'heading_open';
      const isTitle =
        !titled && entries.length === 0 && (opening?.tag === 'h1' || OWN_TITLE.test(token.content));
      const isPart = heading ? !isTitle : lists > 0;
      titled ||= heading;
      if (isPart && !(heading && Number(opening.tag.slice(1)) > partLevel))
        entries.push({
          kind: 'part',
          title: markdownOf(token.children ?? []),
          ...(!heading && { item: true }),
          at: { file, line },
          depth,
        });
    }
    for (const { title, href, at } of links) {
      const target = join(dirname(path), percentDecoded(href.replace(/#.*/s, '')));
      if (href === '') entries.push({ kind: 'part', title, item: true, at, depth });
      else if (ELSEWHERE.test(href))
        report(diagnostic('skipped-entry', `"${title}" is on the web, so it is not in the book.`, at));
      // A link to a place in a file that is already listed adds nothing.
      else if (!href.startsWith('#') && !(href.includes('#') && listed.has(target))) {
        const matter = lists > 0 ? undefined : numbered ? 'back' : 'front';
        listed.add(target);
        entries.push({ kind: 'file', path: target, title, at, depth, matter });
      }
    }
  }
  // Without numbered chapters there is nothing for the others to stand before.
  return numbered
    ? entries
    : entries.map((entry) => (entry.kind === 'file' ? { ...entry, matter: undefined } : entry));
}

function linksOf(
  { children, content }: Token,
  file: string,
  firstLine: number,
): { title: string; href: string; at: Source }[] {
  const inlines = children ?? [];
  const links = [];
  let line = firstLine;
  let opened = 0;
  for (const [index, { type }] of inlines.entries()) {
    if (type === 'softbreak' || type === 'hardbreak') line++;
    else if (type === 'link_open') opened = index;
    else if (type === 'link_close') {
      const href = String(inlines[opened]?.attrGet('href'));
      links.push({ title: markdownOf(inlines.slice(opened, index)), href, at: { file, line } });
    }
  }
  // mdBook takes spaces in a path as they are typed, though CommonMark does not.
  const [, title, href] = /^\[([^\]]*)\]\((.+)\)$/.exec(content) ?? [];
  return links.length === 0 && title && href ? [{ title, href, at: { file, line: firstLine } }] : links;
}

/** A title as it was typed, but for its links, images and comments. */
function markdownOf(inlines: Token[]): string {
  return inlines.map(tokenMarkdown).join('').trim();
}

function tokenMarkdown({ type, content, markup }: Token): string {
  if (type === 'text' || type === 'image') return content.replace(/[\\*_`[\]<&]/g, '\\$&');
  if (type === 'code_inline') return markup + content + markup;
  if (type === 'html_inline') return /^<(!--|\/?a\b)/.test(content) ? '' : content;
  return type.endsWith('break') ? ' ' : type.startsWith('link') ? '' : markup;
}
