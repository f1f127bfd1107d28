import { readdirSync, readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { parseFragment } from 'parse5';
import { expect, it } from 'vitest';
import { ownRuns, plainText, sectionBlocks } from '../../src/book/walk.js';
import { brokenInvariants, compose } from '../support/compose.js';
import { describeWith, shared } from '../support/needs.js';

const markdownIn = (folder) =>
  readdirSync(shared('corpus', folder), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);

const source = (name) =>
  readFileSync(shared('corpus', name), 'utf8')
    .replaceAll('\r', '')
    .replace(/^---\n[\s\S]*?\n---\n/, '');

/** In a script without spaces, each character counts as a word. */
function wordCounts(text) {
  const counts = new Map();
  for (const [word] of text.matchAll(/[\p{Lu}\p{Ll}\p{N}]+|\p{L}/gu))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** What a browser shows of the plain CommonMark rendering. */
function browserText(node) {
  if (node.nodeName === 'br') return ' ';
  return node.value ?? (node.childNodes ?? []).map(browserText).join('');
}

function bookText({ title, sections }) {
  const code = (block) =>
    block.kind === 'code' ? block.lines.map((line) => line.map(({ text }) => text).join('')) : [];
  const texts = sections.flatMap((section) => [
    plainText(section.title),
    ...sectionBlocks(section).flatMap((block) => [...ownRuns(block).map(plainText), ...code(block)]),
  ]);
  return [title, ...texts].join(' ');
}

describeWith(['../shared'], 'the real books', () => {
  it('lose no word, and are warned only of links that leave them', async () => {
    const novels = ['hamlet.md', 'moby-dick.md', 'pride-and-prejudice.md', 'war-and-peace.md'];
    for (const name of [...novels, ...markdownIn('command-line'), ...markdownIn('nomicon/src')]) {
      const text = source(name);
      const book = await compose(text);
      // A note's label is no word of the text, nor is the address of a link with a space before it.
      const prose = text.replace(/\[\^[^\]]+\]:?/g, '').replaceAll('] (http', '](http');
      const html = new MarkdownIt({ html: true }).render(prose);
      const kept = wordCounts(bookText(book));
      const lost = [...wordCounts(browserText(parseFragment(html)))].filter(
        ([word, count]) => (kept.get(word) ?? 0) < count,
      );
      const warnings = book.warnings.filter((warning) => !/^(dead-link|assumed-)/.test(warning));
      expect
        .soft({ name, lost, warnings, faults: brokenInvariants(book) })
        .toEqual({ name, lost: [], warnings: [], faults: [] });
    }
  }, 120_000);

  it('War and Peace has all its chapters inside its parts', async () => {
    const { sections } = await compose(source('war-and-peace.md'));
    const count = (role, depth) => sections.filter((one) => one.role === role && one.depth === depth).length;
    expect([count('part', 0), count('chapter', 1), count('chapter', 0)]).toEqual([17, 365, 0]);
  });
});
