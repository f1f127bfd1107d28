import GithubSlugger from 'github-slugger';
import MarkdownIt, { type Token } from 'markdown-it';
import type { Book, Section } from '../book/book.js';
import type { Alignment, Block, Cell, Inline } from '../book/nodes.js';
import { plainText } from '../book/walk.js';
import type { Source } from '../diagnostics/diagnostic.js';
import type { Document, Draft } from './draft.js';

export interface Composition {
  sections: Section[];
  images: Book['images'];
  title?: string;
}
interface Node {
  token: Token;
  children: Node[];
}

function nest(tokens: Token[]): Node[] {
  const top: Node[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node = { token, children: token.children ? nest(token.children) : [] };
    open.at(-1)?.push(node);
    if (token.nesting > 0) open.push(node.children);
  }
  return top;
}

export async function composeBook(draft: Draft): Promise<Composition> {
  const parser = new MarkdownIt({ typographer: draft.smartPunctuation });
  const images: Book['images'] = {};
  const slugger = new GithubSlugger();
  async function inlines(nodes: Node[], from: Document, at: Source): Promise<Inline[]> {
    const out: Inline[] = [];
    for (const { token, children } of nodes) {
      const inner = await inlines(children, from, at);
      const href = String(token.attrGet('href') ?? '');
      if (token.type === 'text' && token.content) out.push({ kind: 'text', text: token.content });
      else if (token.type === 'softbreak') out.push({ kind: 'text', text: '\n' });
      else if (token.type === 'hardbreak') out.push({ kind: 'line-break' });
      else if (token.type === 'code_inline') out.push({ kind: 'inline-code', text: token.content });
      else if (token.tag === 'em') out.push({ kind: 'styled', style: 'emphasis', children: inner });
      else if (token.tag === 'strong') out.push({ kind: 'styled', style: 'strong', children: inner });
      else if (token.tag === 's') out.push({ kind: 'styled', style: 'strike', children: inner });
      else if (/^https?:/.test(href)) out.push({ kind: 'link', target: { url: href }, children: inner });
      else if (token.type === 'image') {
        const info = await draft.image(String(token.attrGet('src')), from, at);
        if (info) images[info.asset] = info;
        out.push(
          ...(info ? [{ kind: 'image' as const, at, asset: info.asset, alt: plainText(inner) }] : inner),
        );
      } else out.push(...inner);
    }
    return out;
  }
  async function blocks(nodes: Node[], from: Document): Promise<Block[]> {
    const out: Block[] = [];
    for (const { token, children } of nodes) {
      const at = from.origin(token.map?.[0] ?? 0);
      if (token.tag === 'p') {
        const run = await inlines(children, from, at);
        const [image] = run;
        out.push(
          run.length === 1 && image?.kind === 'image'
            ? { kind: 'figure', at, image }
            : { kind: 'paragraph', at, inlines: run },
        );
      } else if (token.type === 'heading_open') {
        const run = await inlines(children, from, at);
        const id = `h-${slugger.slug(plainText(run).replace(/[^\w ]/g, ''))}`;
        out.push({ kind: 'heading', at, id, level: Number(token.tag[1]), inlines: run, listed: true });
      } else if (token.tag === 'blockquote')
        out.push({ kind: 'quotation', at, blocks: await blocks(children, from) });
      else if (token.tag === 'hr') out.push({ kind: 'scene-break', at });
      else if (token.tag === 'code')
        out.push({
          kind: 'code',
          at,
          lines: token.content
            .replace(/\n$/, '')
            .split('\n')
            .map((text) => (text ? [{ text }] : [])),
        });
      else if (token.tag === 'ul' || token.tag === 'ol') {
        const items = await Promise.all(
          children.map(async (item) => ({ blocks: await blocks(item.children, from) })),
        );
        const ordered = { start: Number(token.attrGet('start') ?? 1), numbering: 'decimal' as const };
        out.push({
          kind: 'list',
          at,
          items,
          tight: children[0]?.children[0]?.token.hidden ?? true,
          ...(token.tag === 'ol' && { ordered }),
        });
      } else if (token.tag === 'table') {
        const cell = async (node: Node): Promise<Cell> => ({
          blocks: [{ kind: 'paragraph', at, inlines: await inlines(node.children, from, at) }],
          header: node.token.tag === 'th',
        });
        const [head = [], body = []] = await Promise.all(
          children.map((group) =>
            Promise.all(group.children.map((row) => Promise.all(row.children.map(cell)))),
          ),
        );
        const columns = (children[0]?.children[0]?.children ?? []).map(({ token }): Alignment => {
          const style = String(token.attrGet('style'));
          return style.includes('right') ? 'end' : style.includes('center') ? 'center' : 'start';
        });
        out.push({ kind: 'table', at, columns, head, body });
      }
    }
    return out;
  }
  const flow: Block[] = [];
  for (const entry of draft.entries)
    if (entry.kind === 'document') flow.push(...(await blocks(nest(parser.parse(entry.text, {})), entry)));
  const top = Math.min(...flow.flatMap((block) => (block.kind === 'heading' ? [block.level] : [])));
  const common = { matter: 'body', role: 'chapter', depth: 0, showTitle: true, listed: true } as const;
  const sections: Section[] = [];
  for (const block of flow) {
    if (block.kind === 'heading' && block.level === top) {
      sections.push({ ...common, at: block.at, id: block.id, title: block.inlines, blocks: [], notes: [] });
      continue;
    }
    if (sections.length === 0)
      sections.push({
        ...common,
        role: 'preamble',
        at: block.at,
        id: 'start',
        title: [],
        showTitle: false,
        listed: false,
        blocks: [],
        notes: [],
      });
    sections
      .at(-1)
      ?.blocks.push(block.kind === 'heading' ? { ...block, level: block.level - top + 1 } : block);
  }
  return { sections, images };
}
