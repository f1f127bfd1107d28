import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseFragment } from 'parse5';
import { beforeAll, expect, it } from 'vitest';
import { defaultSettings } from '../../src/config/resolve.js';
import { markupContext } from '../../src/markup/context.js';
import { markupOptions } from '../../src/markup/options.js';
import { sectionMarkup } from '../../src/markup/section.js';
import { brokenInvariants, compose } from '../support/compose.js';
import { folderWith } from '../support/folder.js';
import { describeWith, shared } from '../support/needs.js';

/** The examples that are read otherwise on purpose, under the reasons that docs/syntax.md gives. */
const { design } = markupOptions(defaultSettings());

const DIFFERENCES = {
  'a heading without text is a scene break': [79],
  'Markdown next to a <div> is read': [150, 151, 155, 161, 188, 191],
  'a table without cells is dropped': [193],
  'a word in angle brackets that is no tag stays text': [203, 493, 496, 526, 538, 615, 617, 625],
  'a malformed address is no link': [348, 602],
  'double brackets are a wikilink': [592],
  'bare addresses are links': [610, 613, 614],
};

function examples() {
  const spec = readFileSync(shared('corpus/commonmark-spec.txt'), 'utf8').replaceAll('→', '\t');
  const found = spec.matchAll(/^`{32} example\n([\s\S]*?)^\.\n([\s\S]*?)^`{32}$/gm);
  return Array.from(found, ([, markdown, html], index) => ({ number: index + 1, markdown, html }));
}

const SAME = { i: 'em', b: 'strong', s: 'del', h1: 'h', h2: 'h', h3: 'h', h4: 'h', h5: 'h', h6: 'h' };
const INLINE = ['em', 'strong', 'del', 'code'];
const BLOCKS = ['h', 'blockquote', 'ul', 'ol', 'li', 'hr', 'br', 'table', 'tr', 'td', 'th'];
const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');

/**
 * Text and structure, without what a book sets in its own way: wrappers, the level of a heading, the caption that
 * repeats an image's description, and links that lead neither to the web nor into the book.
 */
function shape(node) {
  if (node.nodeName === '#text') return node.value.replace(/[ \t\n]+/g, ' ');
  const tag = SAME[node.nodeName] ?? node.nodeName;
  const attribute = (name) => node.attrs.find((one) => one.name === name)?.value;
  if (tag === 'pre') return `¶pre:${JSON.stringify(textOf(node).replace(/\n$/, '')).replaceAll(' ', '·')}¶`;
  if (tag === 'img') return `<img ${attribute('alt') ?? ''}>`;
  if (['figcaption', 'script', 'style'].includes(tag)) return '';
  const inside = (node.childNodes ?? []).map(shape).join('');
  if (tag === 'a' && /^(https?|mailto|irc):/i.test(attribute('href') ?? ''))
    return `<a ${decodeURI(attribute('href')).toLowerCase()}>${inside}</a>`;
  if (INLINE.includes(tag)) return inside.replace(/^([ ¶]*)(.*?)([ ¶]*)$/s, `$1<${tag}>$2</${tag}>$3`);
  if (BLOCKS.includes(tag)) return `¶<${tag}${attribute('start') ?? ''}>¶${inside}¶</${tag}>¶`;
  return ['p', 'div', 'figure', 'section'].includes(tag) ? `¶${inside}¶` : inside;
}

const shapeOf = (html) => `¶${shape(parseFragment(html))}¶`.replace(/ +/g, ' ').replace(/[ ¶]*¶[ ¶]*/g, '¶');

async function build(markdown) {
  // A chapter before the example keeps its first heading from becoming the book's title.
  const composed = await compose(`# Start\n\n${markdown}`, { smartPunctuation: false, title: 'Examples' });
  const book = { ...composed, metadata: { title: 'Examples', lang: 'en', direction: 'ltr' } };
  const context = markupContext(book, 'html', design, { image: () => 'image.png' });
  return { book, xhtml: book.sections.map((section) => sectionMarkup(section, context)).join('') };
}

describeWith(['../shared'], 'the CommonMark examples', () => {
  let built = [];
  beforeAll(async () => {
    built = await Promise.all(
      examples().map(async (example) => ({ ...example, ...(await build(example.markdown)) })),
    );
  });

  it('all make a sound Book', () => {
    expect(built.length).toBeGreaterThan(600);
    expect(
      built.flatMap(({ number, book }) => brokenInvariants(book).map((fault) => `${number}: ${fault}`)),
    ).toEqual([]);
  });

  it('have the expected text and structure, but for the deliberate differences', () => {
    const differing = built.filter(({ html, xhtml }) => shapeOf(xhtml) !== shapeOf(`<h1>Start</h1>${html}`));
    expect(differing.map(({ number }) => number)).toEqual(
      Object.values(DIFFERENCES)
        .flat()
        .sort((a, b) => a - b),
    );
  });

  describeWith(['xmllint'], 'as XHTML', () => {
    it('are well-formed', () => {
      const files = Object.fromEntries(
        built.map(({ number, xhtml }) => [`${number}.xml`, `<body>${xhtml}</body>`]),
      );
      const folder = folderWith(files);
      const paths = Object.keys(files).map((name) => join(folder, name));
      expect(execFileSync('xmllint', ['--noout', ...paths], { encoding: 'utf8' })).toBe('');
    });
  });
});
